// The built site in Chromium, for scripts outside the test runner.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { serve } from "./server.mjs";

/** @typedef {import("@playwright/test").Page} Page */

export async function openSite() {
  const server = await serve(new URL("http://127.0.0.1:0/"), fileURLToPath(new URL("../../dist", import.meta.url)));
  const { port } = /** @type {{ port: number }} */ (server.address());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
  return {
    /** A page in a fresh profile. */
    async newPage() {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
      await page.goto(`http://127.0.0.1:${port}/`);
      await page.getByRole("navigation").waitFor();
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

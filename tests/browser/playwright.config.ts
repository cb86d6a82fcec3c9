import { defineConfig } from "@playwright/test";

const port = Number(process.env.TEST_PORT ?? 8391);
const site = `http://127.0.0.1:${port}/some/sub/path/`;

export default defineConfig({
  outputDir: "../../target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1280, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] },
  },
  webServer: { command: `node server.mjs ${site}`, url: site },
  projects: [
    { name: "site", use: { baseURL: site } },
    { name: "single file", use: { baseURL: new URL("../../dist/costcast.html", import.meta.url).href, offline: true } },
  ],
});

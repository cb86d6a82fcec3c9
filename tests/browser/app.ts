// The page as a user works it. Every test also fails on a script error or a request to another origin.
import { readFileSync } from "node:fs";
import { type Page, test as base, expect } from "@playwright/test";

export class App {
  constructor(readonly page: Page) {}

  async open(text: string | Buffer, name = "costs.csv"): Promise<void> {
    await this.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  }

  async openSample(): Promise<void> {
    await this.click("Try the New Zealand sample");
    await expect(this.headline).toContainText("House cost ($/m2) is forecast to be");
  }

  async visit(step: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("link", { name: step }).click();
    await expect(this.page).toHaveTitle(`${step} · Costcast`);
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  async choose(choices: Record<string, string>): Promise<void> {
    for (const [label, option] of Object.entries(choices)) await this.field(label).selectOption({ label: option });
  }

  /** Adds ARIMA(p,d,q)(P,D,Q), with or without a constant. */
  async addArima(orders: number[], constant: "Yes" | "No"): Promise<void> {
    await this.visit("Models");
    await this.click("Add ARIMA");
    const labels = ["AR (p)", "Differences (d)", "MA (q)", "Seasonal AR (P)", "Seasonal diff. (D)", "Seasonal MA (Q)"];
    await this.choose({ ...Object.fromEntries(orders.map((order, i) => [labels[i], String(order)])), Constant: constant });
    await this.click("Use for the forecast");
  }

  /** The bytes of the file that a button downloads. */
  async download(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return readFileSync(await download.path());
  }

  async visitProjects(): Promise<void> {
    await this.page.getByRole("link", { name: /^Projects/ }).click();
  }

  async saved(): Promise<void> {
    await expect(this.page.getByText("Saved in this browser")).toBeAttached();
  }

  get headline() {
    return this.page.getByRole("heading", { level: 1 });
  }

  rows(table: string) {
    return this.page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
  }

  /** The cells of the row with this heading. */
  cells(table: string, heading: string) {
    return this.rows(table).filter({ has: this.page.getByRole("rowheader", { name: heading, exact: true }) }).locator("td");
  }

  chart(title: string) {
    return this.page.getByRole("img", { name: `Chart: ${title}.` });
  }

  /** How many of a chart's pixels are painted. */
  ink(title: string): Promise<number> {
    return this.chart(title).evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height).data;
      return pixels.filter((value, index) => index % 4 === 3 && value > 0).length;
    });
  }
}

export const test = base.extend<{ app: App; errors: string[] }>({
  errors: async ({ page, baseURL }, use) => {
    const errors: string[] = [];
    const home = new URL(".", baseURL).href;
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => [home, "blob:", "data:"].some((start) => request.url().startsWith(start)) || errors.push(request.url()));
    await use(errors);
    expect(errors).toEqual([]);
  },
  app: async ({ page, baseURL, errors }, use) => {
    await page.goto(baseURL!);
    await expect(page.getByRole("navigation")).toBeVisible();
    expect(errors).toEqual([]);
    await use(new App(page));
  },
});

/** One of R's data sets. */
export function dataset(name: string): string {
  return readFileSync(new URL(`../fixtures/r/data/${name}.csv`, import.meta.url), "utf8");
}

/** Its changes average 3, with a standard deviation of √2.5. */
export const SMALL = "year,cost\n2001,10\n2002,12\n2003,16\n2004,17\n2005,22\n2006,25\n";

/** Simulated values whose gaps and long season make an order search take many seconds. */
export const SLOW = "step,use\n" + Array.from({ length: 3000 }, (_, t) => `${t + 1},${t % 50 === 7 ? "" : (t % 48) + ((t * t * 7919) % 1009) / 100}\n`).join("");

/** An index that grows by exactly 4% a year, from 2015Q1 to 2024Q4. */
export const STEADY = "Quarter,Index\n" + Array.from({ length: 40 }, (_, t) => `${2015 + Math.floor(t / 4)}Q${(t % 4) + 1},${1000 * 1.04 ** (t / 4)}\n`).join("");

export { expect };

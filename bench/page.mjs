// Times the page against its budgets, from the user's action to the result on screen.
// Usage: node bench/page.mjs [FILE]    FILE is for "Forecast all", in place of 756 simulated series.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { openSite } from "../tests/browser/chromium.mjs";
import { simulate, toCsv } from "./series.mjs";

/** @typedef {import("../tests/browser/chromium.mjs").Page} Page */

const REFITS = 3600;
const site = await openSite();
/** @type {Record<string, object>} */
const results = {};

/** @type {(name: string, text: string) => string} */
function scratch(name, text) {
  mkdirSync("target/bench", { recursive: true });
  writeFileSync(`target/bench/${name}`, text);
  return `target/bench/${name}`;
}

/**
 * Measures from the last input event of `act` until `selector` matches something and nothing is busy.
 * @type {(page: Page, title: string, budget: number, selector: string, act: () => Promise<unknown>) => Promise<void>}
 */
async function measure(page, title, budget, selector, act) {
  await page.waitForTimeout(500);
  const watch = await page.evaluateHandle((selector) => {
    const seen = { start: NaN, end: NaN, stall: 0 };
    for (const type of ["click", "change"]) addEventListener(type, (event) => (seen.start = event.timeStamp), { capture: true, once: true });
    new PerformanceObserver((list) => (seen.stall = Math.max(seen.stall, ...list.getEntries().map((task) => task.duration)))).observe({ type: "longtask" });
    const check = () => {
      const isDone = seen.start > 0 && document.querySelector(selector) && !document.querySelector("[aria-busy=true], .working");
      if (isDone) setTimeout(() => (seen.end = performance.now()));
      else requestAnimationFrame(check);
    };
    check();
    return seen;
  }, selector);
  await act();
  await page.waitForFunction((seen) => seen.end > 0, watch, { timeout: 120_000, polling: 100 });
  // Saving follows the result, and may stall too.
  await page.waitForTimeout(2200);
  const { start, end, stall } = await watch.jsonValue();
  results[title] = { measured: Math.round(end - start), budget, unit: "ms", "longest stall (ms)": stall || "under 50" };
}

/**
 * The most memory, in MB, that any tab holds during `work`, its workers included.
 * @type {(page: Page, work: Promise<void>) => Promise<number>}
 */
async function peakMemory(page, work) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const tabs = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo.filter(({ type }) => type === "renderer") ?? [];
  let peak = 0;
  const sample = async () => {
    const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", tabs.map(({ id }) => id).join(",")]);
    peak = Math.max(peak, ...stdout.split("\n").map(Number));
  };
  const timer = setInterval(sample, 100);
  await work.finally(() => clearInterval(timer));
  return Math.round((peak * 1024) / 1e6);
}

/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, step: string) => Promise<void>} */
const visit = (page, step) => page.getByRole("navigation").getByRole("link", { name: step }).click();
/** @type {(page: Page, file: string) => Promise<void>} */
const open = (page, file) => page.locator("input[type=file]").setInputFiles(file);
/** @type {(page: Page, label: string, option: string) => Promise<unknown>} */
const choose = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });

const loaded = readdirSync("dist").filter((name) => name !== "costcast.html");
results["First load, gzipped"] = { measured: Math.round(loaded.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0) / 1e3), budget: 2000, unit: "kB" };
results["Single file"] = { measured: Math.round(statSync("dist/costcast.html").size / 1e3), budget: 8000, unit: "kB" };

let page = await site.newPage();
results["Usable from localhost"] = { measured: Math.round(await page.evaluate(() => performance.now())), budget: 1000, unit: "ms" };
const small = scratch("small.csv", toCsv(simulate(4, 72, 4)));
await measure(page, "Drop 72 quarters, to the forecast", 250, ".plot canvas[width]", () => open(page, small));
await visit(page, "Compare");
await page.getByLabel("Origins", { exact: true }).fill("20");
await visit(page, "Models");
await choose(page, "Series", "Simulated 2");
await visit(page, "Compare");
await page.getByLabel("Origins", { exact: true }).fill("20");
await visit(page, "Data");
await click(page, "Edit Simulated 2");
await page.getByLabel("Name", { exact: true }).fill("Renamed, so that no result is reused");
await click(page, "Done");
await measure(page, "Rolling back-test, 20 origins", 500, "table[aria-label=Ranking]", () => visit(page, "Compare"));
await measure(page, "Budget", 500, ".figures .amount", () => visit(page, "Budget"));
await measure(page, "Report", 1000, ".report svg", () => visit(page, "Report"));

await visit(page, "Forecast");
for (const name of ["Simulated 1", "Simulated 3", "Simulated 4"]) {
  await choose(page, "Another series", name);
  await click(page, "Add as an input");
}
await visit(page, "Models");
await measure(page, "Transfer function, three inputs", 200, ".guide, .equation:has(p + p)", () => click(page, "Add Transfer function"));
await click(page, "Add ARIMA");
for (const label of ["AR (p)", "Differences (d)", "MA (q)", "Seasonal AR (P)", "Seasonal diff. (D)", "Seasonal MA (Q)"]) await choose(page, label, "1");
await measure(page, "Change an order, to the diagnostics", 50, ".equation", () => choose(page, "AR (p)", "2"));

await click(page, "Add Additive Holt-Winters");
const session = await page.context().newCDPSession(page);
/** @param {number} round */
async function memoryAfterRefits(round) {
  await page.getByLabel("Level weight", { exact: true }).evaluate(async (/** @type {HTMLInputElement} */ field, [round, count]) => {
    for (let refit = 0; refit < count; refit++) {
      field.value = `${(round * count + refit + 1) / (3 * count)}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      do await new Promise((resolve) => setTimeout(resolve));
      while (document.querySelector("[aria-busy=true]"));
    }
  }, [round, REFITS / 2]);
  await page.waitForTimeout(2500);
  await session.send("HeapProfiler.collectGarbage");
  const size = "wasm_bindgen.initSync().memory.buffer.byteLength";
  const sizes = await Promise.all([page.evaluate(size), ...page.workers().map((worker) => worker.evaluate(size))]);
  return sizes.map(Number).reduce((sum, own) => sum + own, (await session.send("Runtime.getHeapUsage")).usedSize);
}
const settled = await memoryAfterRefits(0);
results[`Growth of page and workers over the second ${REFITS / 2} refits`] = { measured: Math.round(((await memoryAfterRefits(1)) - settled) / 1e3), unit: "kB" };
await page.close();

for (const study of ["Cost drivers", "Cost and energy"]) {
  page = await site.newPage();
  await visit(page, "Studies");
  await measure(page, `Study: ${study}`, 2000, ".study table", () => page.getByRole("region", { name: study }).getByRole("button", { name: "sample" }).click());
  await page.close();
}

page = await site.newPage();
const many = process.argv[2] ?? scratch("many.csv", toCsv(simulate(756, 48, 4)));
await measure(page, "Open the many series", 1000, ".plot canvas[width]", () => open(page, many));
await visit(page, "Data");
await measure(page, "Forecast all", 6000, ".overview tbody tr", () => click(page, "Forecast all"));
await page.close();

page = await site.newPage();
const large = scratch("large.csv", toCsv(simulate(3330, 480, 12)));
const reading = measure(page, `Read ${Math.round(statSync(large).size / 1e6)} MB of CSV`, 3000, ".series-list tbody tr", () => open(page, large));
results["The tab's peak memory in that"] = { measured: await peakMemory(page, reading), budget: 600, unit: "MB" };

console.table(results);
await site.close();

// Times automatic ARIMA and ETS in our wasm, our native build and three peers, on the same series and one thread each.
// Usage: [SERIES=N] [PEERS="r anofox"] node bench/models.mjs [FILE...]
// Each series' last two years are held out. Only the native time includes starting, reading and writing.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { openSite } from "../tests/browser/chromium.mjs";
import { mase, mean, rowsBySeries, seasonOf, simulate, toCsv } from "./series.mjs";

/** @typedef {import("./series.mjs").Series} Series */

const peers = (process.env.PEERS ?? "r statsforecast anofox").split(" ").filter(Boolean);
const [train, output] = ["train", "forecasts"].map((name) => resolve(`target/bench/${name}.csv`));
const costcast = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/costcast");

/** @type {(program: string, args: string[]) => string} */
const run = (program, args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "inherit"] });

/**
 * An even spread of a file's series, as the peers take seconds over each. They need one frequency and no gaps.
 * @param {string} file
 */
function load(file) {
  const all = [...rowsBySeries(run(costcast, ["read", file])).values()].map((rows, index) => ({
    name: `S${index}`,
    periods: rows.map((row) => row.period),
    values: rows.map((row) => Number(row.value)),
  }));
  const season = seasonOf(all[0]);
  const usable = all.filter((series) => seasonOf(series) === season && series.values.length >= 4 * season + 8);
  const stride = Math.ceil(usable.length / Number(process.env.SERIES ?? (season === 12 ? 30 : 120)));
  return usable.filter((_, index) => index % stride === 0);
}

/** @type {(page: import("../tests/browser/chromium.mjs").Page, model: string, horizon: number) => Promise<Record<string, { seconds: number, csv: string }>>} */
async function contest(page, model, horizon) {
    const wasm = await page.evaluate(`{
    const panel = new wasm_bindgen.Panel(${JSON.stringify(readFileSync(train, "utf8"))});
    // A browser compiles hot code again, better, as a peer's own compiler has before it is timed.
    for (let round = 0; round < 3; round++) panel.forecast("${model}", ${horizon}).free();
    const start = performance.now(), forecasts = panel.forecast("${model}", ${horizon});
    ({ seconds: (performance.now() - start) / 1000, csv: forecasts.csv() });
  }`);
const start = performance.now();
  const csv = execFileSync(costcast, ["forecast", train, "--model", model, "--horizon", `${horizon}`, "--threads", "1"], { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
  const native = { csv, seconds: (performance.now() - start) / 1000 };
  const peer = (/** @type {string} */ name) => [name, { seconds: Number(run("bench/peers/run", [name, train, model, `${horizon}`, output])), csv: readFileSync(output, "utf8") }];
  return { wasm, native, ...Object.fromEntries(peers.map(peer)) };
}

/** @type {(wasm: string, native: string) => number} */
function disagreements(wasm, native) {
  const theirs = rowsBySeries(native);
  return [...rowsBySeries(wasm)].filter(([name, rows]) => rows.some((row, step) => {
    const other = theirs.get(name)?.[step] ?? {};
    return !(Math.abs(Number(row.Forecast) - Number(other.forecast)) <= 1e-3 * (Number(other.hi95) - Number(other.lo95)));
  })).length;
}

mkdirSync("target/bench", { recursive: true });
const files = process.argv.slice(2);
/** @type {[string, Series[]][]} */
const sets = files.length ? files.map((file) => [basename(file), load(file)]) : [["simulated quarters", simulate(120, 64, 4)], ["simulated months", simulate(30, 132, 12)]];
const site = await openSite();
const page = await site.newPage();
for (const [title, all] of sets) {
  const horizon = 2 * seasonOf(all[0]);
  const past = all.map((series) => ({ ...series, values: series.values.slice(0, -horizon) }));
  writeFileSync(train, toCsv(past));
  for (const model of ["arima", "ets"]) {
    const results = await contest(page, model, horizon);
    const table = Object.entries(results).map(([name, { seconds, csv }]) => {
      const forecasts = rowsBySeries(csv);
      const errors = past.flatMap((series, index) => {
        const forecast = forecasts.get(series.name)?.map((row) => Number(row.forecast ?? row.Forecast));
        return forecast ? mase(series, all[index].values.slice(-horizon), forecast) : [];
      });
      const figures = { "ms a series": (1000 * seconds) / all.length, "times wasm's": seconds / results.wasm.seconds, MASE: mean(errors), failed: all.length - errors.length };
      return [name, Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toPrecision(4))]))];
    });
    console.log(`\n${model} on ${all.length} series of ${title}. Wasm and native differ by over a thousandth of the 95% range on ${disagreements(results.wasm.csv, results.native.csv)}.`);
    console.table(Object.fromEntries(table));
  }
}
await site.close();

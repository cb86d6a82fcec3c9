// Times automatic ARIMA and ETS in our wasm, our native build and three peers, on the same series and one thread each.
// Usage: [SERIES=N] [PEERS="r anofox"] [MODELS="arima ets"] node bench/models.mjs [FILE...]
// Each series' last two years are held out. Only the native time includes starting, reading and writing.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { openSite } from "../tests/browser/chromium.mjs";
import { hasGaps, mase, mean, naiveError, rowsBySeries, seasonOf, simulate, toCsv } from "./series.mjs";

/** @typedef {import("./series.mjs").Series} Series */
/** @typedef {Record<string, { seconds: number, csv: string }>} Results */

const peers = (process.env.PEERS ?? "r statsforecast anofox").split(" ").filter(Boolean);
const models = (process.env.MODELS ?? "arima ets auto").split(" ");
const [train, output] = ["train", "forecasts"].map((name) => resolve(`target/bench/${name}.csv`));
const costcast = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/costcast");

/** @type {(program: string, args: string[], messages?: "inherit" | "ignore") => string} */
const run = (program, args, messages = "inherit") => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", messages] });

/** @param {Series} series */
const horizonOf = (series) => 2 * seasonOf(series);
/** @param {Series} series */
const pastOf = (series) => ({ ...series, values: series.values.slice(0, -horizonOf(series)) });

/**
 * For each frequency in a file, an even spread of its series, as the peers take up to seconds over each.
 * @param {string} file
 * @returns {[string, Series[]][]}
 */
function load(file) {
  const all = [...rowsBySeries(run(costcast, ["read", file])).values()].map((rows, index) => ({
    name: `S${index}`,
    periods: rows.map((row) => row.period),
    values: rows.map((row) => Number(row.value)),
  }));
  const usable = all.filter((series) => !hasGaps(series) && pastOf(series).values.length >= 8 && naiveError(pastOf(series)) > 0);
  console.log(`${basename(file)}: ${all.length - usable.length} of ${all.length} series are left out for having gaps, or too few or unchanging values.`);
  return [...new Set(usable.map(seasonOf))].map((season) => {
    const own = usable.filter((series) => seasonOf(series) === season);
    const stride = Math.ceil(own.length / Number(process.env.SERIES ?? (season === 12 ? 30 : 120)));
    return [`${basename(file)} (season ${season})`, own.filter((_, index) => index % stride === 0)];
  });
}

/** @type {(page: import("../tests/browser/chromium.mjs").Page, model: string, horizon: number) => Promise<Results>} */
async function contest(page, model, horizon) {
  const wasm = await page.evaluate(`{
    const panel = new wasm_bindgen.Panel(${JSON.stringify(readFileSync(train, "utf8"))});
    // The browser optimises code only once it has run, and a pass is over in a tenth of a second.
    for (let round = 0; round < 3; round++) panel.forecast("${model}", ${horizon}).free();
    const start = performance.now(), forecasts = panel.forecast("${model}", ${horizon});
    ({ seconds: (performance.now() - start) / 1000, csv: forecasts.csv() });
  }`);
  const start = performance.now();
  const csv = run(costcast, ["forecast", train, "--model", model, "--horizon", `${horizon}`, "--threads", "1"], "ignore");
  const native = { csv, seconds: (performance.now() - start) / 1000 };
  const peer = (/** @type {string} */ name) => [name, { seconds: Number(run("bench/peers/run", [name, train, model, `${horizon}`, output])), csv: readFileSync(output, "utf8") }];
  return { wasm, native, ...Object.fromEntries((model === "auto" ? [] : peers).map(peer)) };
}

/** @type {(wasm: string, native: string) => number} */
function disagreements(wasm, native) {
  const [ours, theirs] = [wasm, native].map(rowsBySeries);
  const isClose = (/** @type {string} */ name) =>
    theirs.get(name)?.every((row, step) => Math.abs(Number(ours.get(name)?.[step].Forecast) - Number(row.forecast)) <= 1e-3 * (Number(row.hi95) - Number(row.lo95)));
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter((name) => !isClose(name)).length;
}

/**
 * A row for each contestant. Accuracy is on the series that all of them forecast.
 * @type {(all: Series[], results: Results) => object}
 */
function score(all, results) {
  const errors = Object.fromEntries(Object.entries(results).map(([name, { csv }]) => {
    const forecasts = rowsBySeries(csv);
    const forecastOf = (/** @type {Series} */ series) => forecasts.get(series.name)?.map((row) => Number(row.forecast ?? row.Forecast)) ?? [];
    return [name, all.map((series) => mase(pastOf(series), series.values.slice(-horizonOf(series)), forecastOf(series)))];
  }));
  const common = (/** @type {number[]} */ own) => own.filter((_, index) => Object.values(errors).every((other) => other[index] >= 0));
  const rounded = (/** @type {number} */ value) => Number(value.toPrecision(4));
  return Object.fromEntries(Object.entries(results).map(([name, { seconds }]) => {
    const gaps = common(errors[name].map((error, index) => error - errors.wasm[index]));
    const doubt = Math.sqrt(mean(gaps.map((gap) => (gap - mean(gaps)) ** 2)) / (gaps.length - 1));
    return [name, {
      "ms a series": rounded((1000 * seconds) / all.length),
      "times wasm's": rounded(seconds / results.wasm.seconds),
      MASE: rounded(mean(common(errors[name]))),
      "less wasm's ± s.e.": `${mean(gaps).toFixed(3)} ± ${doubt.toFixed(3)}`,
      failed: errors[name].filter(Number.isNaN).length,
    }];
  }));
}

mkdirSync("target/bench", { recursive: true });
const files = process.argv.slice(2);
/** @type {[string, Series[]][]} */
const sets = files.length ? files.flatMap(load) : [["simulated quarters", simulate(120, 64, 4)], ["simulated months", simulate(30, 132, 12)]];
const site = await openSite();
const page = await site.newPage();
for (const [title, all] of sets) {
  writeFileSync(train, toCsv(all.map(pastOf)));
  for (const model of models) {
    const results = await contest(page, model, horizonOf(all[0]));
    console.log(`\n${model} on ${all.length} series of ${title}. Wasm and native differ by over a thousandth of the 95% range on ${disagreements(results.wasm.csv, results.native.csv)}.`);
    console.table(score(all, results));
  }
}
await site.close();

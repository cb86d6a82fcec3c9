// Series for the benchmarks: simulated or read, written as long CSV, and scored.

/** @typedef {{ name: string, periods: string[], values: number[] }} Series */

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {Series} series */
export const seasonOf = ({ periods: [first] }) => (first.includes("Q") ? 4 : first.includes("-") ? 12 : 1);

/**
 * Seeded series with persistent growth, a season and noise, each in its own measure.
 * @type {(count: number, length: number, season: number) => Series[]}
 */
export function simulate(count, length, season) {
  let state = 20270102;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const periods = Array.from({ length }, (_, t) => {
    const [year, part] = [2020 - Math.ceil(length / season) + Math.floor(t / season), (t % season) + 1];
    return season === 4 ? `${year}Q${part}` : `${year}-${String(part).padStart(2, "0")}`;
  });
  return Array.from({ length: count }, (_, index) => {
    const [drift, persistence, swing, noise] = [(0.06 * uniform()) / season, 0.8 * uniform(), 0.15 * uniform() ** 2, 0.03 * uniform()];
    const pattern = Array.from({ length: season }, () => swing * normal());
    let [level, growth] = [7, 0];
    const values = periods.map((_, t) => {
      growth = persistence * growth + 0.006 * normal();
      level += drift + growth;
      return Number(Math.exp(level + pattern[t % season] + noise * normal()).toPrecision(7));
    });
    return { name: `Simulated ${index + 1}`, periods, values };
  });
}

/** @param {Series[]} all */
export function toCsv(all) {
  const rows = all.map(({ name, periods, values }) => values.map((value, t) => `${name},${periods[t]},${value}\n`).join(""));
  return `series,period,value\n${rows.join("")}`;
}

/**
 * The rows of a CSV whose only commas are in its first column, by the text of that column.
 * @param {string} text
 */
export function rowsBySeries(text) {
  const [headings, ...lines] = text.trim().split(/\r?\n/).map((line) => line.split(","));
  /** @type {Map<string, Record<string, string>[]>} */
  const groups = new Map();
  for (const cells of lines) {
    const name = cells.splice(0, cells.length - headings.length + 1).join(",");
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(Object.fromEntries(cells.map((cell, column) => [headings[column + 1], cell])));
  }
  return groups;
}

/** @param {Series} series */
export function hasGaps(series) {
  const [first, last] = [series.periods[0], series.periods[series.periods.length - 1]].map((period) => {
    const [year, part = 0] = period.split(/[Q-]/).map(Number);
    return year * seasonOf(series) + part;
  });
  return last - first + 1 !== series.periods.length;
}

/**
 * Seasonal naive's mean absolute error.
 * @param {Series} series
 */
export const naiveError = (series) => mean(series.values.slice(seasonOf(series)).map((value, t) => Math.abs(value - series.values[t])));

/**
 * The mean absolute error of a forecast, over seasonal naive's in the past.
 * @type {(past: Series, future: number[], forecast: number[]) => number}
 */
export function mase(past, future, forecast) {
  return mean(future.map((value, step) => Math.abs(value - forecast[step]))) / naiveError(past);
}

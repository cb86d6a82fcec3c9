import { expect, test } from "./app.js";

/** Simulated: cost follows half of prices' growth after 3 quarters, and a quarter of consents' after 1. */
function drivenCost(): string {
  let seed = 7;
  const noise = () => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
  const [prices, consents] = [0, 1].map(() => Array.from({ length: 103 }, () => 0.06 * noise()));
  const levels = [1000, 500, 200];
  const rows = Array.from({ length: 100 }, (_, t) => {
    [0.5 * prices[t] + 0.25 * consents[t + 2] + 0.002 * noise(), prices[t + 3], consents[t + 3]].forEach((rate, i) => (levels[i] *= Math.exp(0.01 + rate)));
    return `${2000 + Math.floor(t / 4)}Q${(t % 4) + 1},${levels.join(",")}`;
  });
  return ["quarter,cost,prices,consents", ...rows].join("\n");
}

test("a cost and two inputs go through the CCF to a scenario forecast", async ({ app, page }) => {
  await app.open(drivenCost());
  await expect(app.headline).toContainText("cost is forecast");
  await app.visit("Models");
  await app.click("Add Transfer function");
  for (const [name, delay] of [["prices", 3], ["consents", 1]] as const) {
    await app.choose({ "Another series": name });
    await app.click("Add as an input");
    const guide = page.getByRole("group", { name, exact: true });
    await expect(guide).toContainText(`The first bar to leave the band is at lag ${delay}, so b = ${delay}.`);
    await guide.getByRole("button", { name: "Use these lags" }).click();
    await expect(guide.getByLabel("Delay (b)")).toHaveValue(String(delay));
  }
  await expect(app.cells("Estimates", "ω₀: prices").first()).toHaveText(/^0\.(49|50)/);
  await expect(app.cells("Estimates", "ω₀: consents").first()).toHaveText(/^0\.2[45]/);
  await expect(app.chart("Step response to a lasting 10% rise, in %")).toHaveCount(2);

  await app.click("Use for the forecast");
  await app.visit("Forecast");
  await expect(page.getByRole("list", { name: "Effects" })).toContainText("A lasting 10% rise in prices goes with a 4.9% rise in cost, starting after 3 quarters.");
  await app.click("Add a scenario");
  await app.field("Name").fill("Slump");
  await app.choose({ prices: "Has a one-off shock" });
  await app.field("Shock (%)").fill("-19");
  // The square root of 0.81 is 0.9.
  await expect(app.cells("Scenarios", "Slump").last()).toHaveText(/^−(9\.9|10\.0|10\.1)%$/);
});

test("leading indicators are found, used by the default, and compared one by one", async ({ app, page }) => {
  await app.open(drivenCost());
  await app.click("Find leading indicators");
  await expect(app.rows("Leading indicators").locator("th")).toHaveText(["prices", "consents"]);
  await app.click("Use prices");
  await app.click("Use consents");
  await expect(app.rows("Members").first()).toContainText("75%");

  await app.visit("Compare");
  const ladder = ["Automatic ARIMA, in logs", "Transfer function with prices", "Transfer function with consents", "Transfer function with prices and consents"];
  await expect(app.rows("What the inputs add").locator("th")).toHaveText(ladder);
  const ranked = await app.rows("Ranking").allTextContents();
  await app.field("Also try the inputs' actual future values").check();
  await expect(app.cells("With the inputs' actual future values", ladder[3]).last()).toHaveText(/^9\d%$/);
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  expect(await app.rows("Ranking").allTextContents()).toEqual(ranked);
});

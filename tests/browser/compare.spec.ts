import { SLOW, SMALL, expect, test } from "./app.js";

const annual = (values: number[]) => ["year,cost", ...values.map((value, t) => `${2001 + t},${value}`)].join("\n");

test("the default shows its members, and a mistyped value can be overruled", async ({ app, page }) => {
  await app.open(annual(Array.from({ length: 16 }, (_, t) => (100 + 4 * t) * (t === 12 ? 10 : 1))));
  await expect(app.headline).toContainText("to be 168.0 in 2018");
  await expect(app.rows("Members")).toHaveCount(4);
  await expect(page.getByText("2013 is 1,480.0, where the values around it point to about 147.9.")).toBeVisible();
  await app.click("Treat as real: 2013");
  await expect(app.headline).not.toContainText("168.0");
  await app.click("Treat as a slip: 2013");
  await expect(app.headline).toContainText("168.0");
});

test("Compare ranks models beside the baselines, overall and by horizon", async ({ app, page }) => {
  await app.open(annual(Array.from({ length: 30 }, (_, t) => 100 + 4 * t)));
  await app.visit("Compare");
  await expect(app.headline).toHaveText("Too close to call.");
  await expect(page.getByText("It does clearly beat Naive.")).toBeVisible();
  // Naive misses by 4 and by 8.
  await expect(app.cells("Ranking", "Naive")).toContainText(["6.325", "6.000", "1.500", "Clearly worse"]);
  await app.click("Add Theta");
  await app.choose({ "Rank by": "MAE", At: "2 years ahead" });
  await expect(app.cells("Ranking", "Theta").nth(1)).toHaveText("4.000");
  expect(await app.ink("Past forecasts and what happened")).toBeGreaterThan(5000);

  await app.choose({ Test: "Single hold-out" });
  await app.choose({ "Train up to": "2026 (hold out 4 years)", At: "All steps ahead" });
  await expect(app.cells("Ranking", "Naive").nth(1)).toHaveText("10.00");
});

test("Forecast all fills a sortable table, and one bad series does not stop the rest", async ({ app }) => {
  const rows = Array.from({ length: 10 }, (_, t) => `${2001 + t},${100 + t},${t < 2 ? 5 : ""},${100 + 10 * t}`);
  await app.open(["year,slow,short,fast", ...rows].join("\n"));
  await expect(app.headline).toContainText("slow is forecast");
  await app.visit("Data");
  await app.click("Forecast all");
  await expect(app.cells("All forecasts", "fast")).toContainText(["190.0", "2012", "210.0", "+10.5%"]);
  await expect(app.cells("All forecasts", "short")).toContainText("needs at least 3 values");
  await app.click("Change");
  await expect(app.rows("All forecasts").locator("th")).toHaveText(["fast", "slow", "short"]);
});

test("Forecast all shows progress and can be cancelled", async ({ app, page }) => {
  await app.open(SLOW);
  await app.field("Season length").fill("48");
  await app.visit("Data");
  await app.click("Forecast all");
  await expect(page.getByText("Forecasting series… 0 of 1")).toBeVisible();
  await app.click("Cancel");
  await expect(app.cells("All forecasts", "use")).toHaveText("Cancelled.");
  await app.open(SMALL);
  await expect(app.headline).toContainText("cost is forecast");
});

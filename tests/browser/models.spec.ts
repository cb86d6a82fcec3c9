import { readFileSync } from "node:fs";
import { SMALL, dataset, expect, test } from "./app.js";

test("the sample goes to a forecast with residual diagnostics", async ({ app }) => {
  await app.openSample();
  await expect(app.rows("Forecast").locator("th")).toHaveText(["2026Q4", "2027Q1", "2027Q2", "2027Q3", "2027Q4", "2028Q1", "2028Q2", "2028Q3"]);
  await app.visit("Models");
  await expect(app.cells("Residual tests", "Ljung-Box").nth(1)).toHaveText("18");
  for (const title of ["Residuals", "ACF", "PACF", "Histogram", "Q-Q plot"]) expect(await app.ink(title)).toBeGreaterThan(5000);
});

test("a typed ARIMA shows R's numbers", async ({ app, page }) => {
  await app.open(dataset("AirPassengers"));
  await app.addArima([0, 1, 1, 0, 1, 1], "No");
  await app.field("Logs").check();
  await expect(app.cells("Estimates", "MA 1")).toHaveText(["0.4018", "0.0896", "4.48", "<0.001"]);
  await expect(app.cells("Fit statistics", "AICc")).toHaveText("−483.20");
  await expect(app.field("Equation")).toHaveText("(1 − B)(1 − B¹²)yₜ = (1 − 0.402B)(1 − 0.557B¹²)aₜ");

  await app.choose({ "AR (p)": "Auto", "MA (q)": "Auto" });
  await page.getByText("candidates tried").click();
  await expect(app.cells("Candidates tried", "ARIMA(0,1,1)(0,1,1)₁₂")).toHaveText(["−483.20", "Chosen"]);

  await app.visit("Forecast");
  await expect(app.cells("Forecast", "1961-01").first()).toHaveText("450.4");
});

test("Holt-Winters weights can be fixed, and a cut-off scores the hold-out", async ({ app, page }) => {
  await app.open(SMALL + "2007,30\n");
  await app.visit("Models");
  await app.click("Add Additive Holt-Winters");
  await app.field("Level weight").fill("1");
  await app.field("Trend weight").fill("1");
  await page.keyboard.press("Tab");
  await app.choose({ "Train up to": "2006 (hold out 1 year)" });
  // With both weights at 1 the last change repeats, so 2007 is forecast as 28.
  await expect(app.cells("Hold-out errors", "2007 to 2007")).toHaveText(["2.000", "6.67%", "2.000", "1 of 1"]);
  await expect(app.cells("Estimates", "Level").last()).toHaveText("Fixed");

  await app.field("Trend weight").fill("1.5");
  await expect(page.getByRole("alert")).toHaveText("Trend weight must be a number from 0 to 1. It stays at 1.");
  await app.click("Use for the forecast");
  await app.visit("Forecast");
  await expect(app.cells("Forecast", "2008").first()).toHaveText("35.00");
});

test("the horizon and the level can be chosen, and the table downloaded", async ({ app, page }) => {
  await app.open(SMALL);
  await app.addArima([0, 1, 0], "Yes");
  await app.visit("Forecast");
  await expect(app.cells("Forecast", "2007")).toHaveText(["28.00", "25.97", "30.03", "24.90", "31.10", "+12.0%"]);
  await app.field("Years ahead").fill("4");
  await app.field("Other range (%)").fill("90");
  await expect(app.cells("Forecast", "2010")).toHaveText(["37.00", "31.80", "42.20", "+8.8%"]);

  const download = page.waitForEvent("download");
  await app.click("CSV: Forecast");
  const [headings, first] = readFileSync(await (await download).path(), "utf8").trim().split("\n");
  expect(headings).toBe("Period,Forecast,90% low,90% high,Change on year");
  expect(Number(first.split(",")[2])).toBeCloseTo(25.39926, 4);
});

test("a model that fails affects only itself", async ({ app, page }) => {
  await app.open(SMALL.replace("2002,12", "2002,-12"));
  await app.addArima([0, 1, 0], "Yes");
  await app.click("Duplicate");
  await app.field("Logs").check();
  await expect(page.getByRole("alert")).toHaveText("Logs need values above zero, but 2002 is -12. Turn logs off.");
  await expect(app.rows("Models").filter({ hasText: "Could not fit" })).toHaveCount(1);
  await app.rows("Models").nth(1).getByRole("radio").check();
  await expect(app.cells("Estimates", "Constant").first()).toHaveText("3.0000");
});

test("Explore gives R's correlogram under any differencing", async ({ app, page }) => {
  await app.open(dataset("UKgas"));
  await app.visit("Explore");
  expect(await app.ink("Seasonal plot")).toBeGreaterThan(5000);
  await expect(app.cells("Stationarity tests", "KPSS").last()).toHaveText("Not stationary");
  await app.field("Logs").check();
  await app.choose({ Differences: "1", "Seasonal differences": "1" });
  await app.click("Show as table: PACF");
  await expect(app.cells("PACF", "2")).toHaveText(["−0.458", "−0.193", "0.193"]);
  await expect(page.getByText("These values look stationary")).toBeVisible();
});

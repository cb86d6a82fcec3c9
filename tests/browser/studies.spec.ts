import { expect, test } from "./app.js";

test("the cost-drivers study runs on its sample, and leaves editable models", async ({ app, page }) => {
  await app.visit("Studies");
  await page.getByRole("region", { name: "Cost drivers" }).getByRole("button", { name: "simulated sample" }).click();
  await expect(page.getByRole("list", { name: "Conclusions" })).toContainText(/rise in House prices \(simulated\) goes with a \d\.\d% rise in Low-rise cost \(simulated\), starting after 3 quarters/);
  await expect(page.getByText("These are not real data.")).toBeVisible();
  await expect(app.rows("Table 5. Forecasts of the held-out periods")).toHaveCount(12);
  const [rmse] = await app.rows("Table 5. Forecasts of the held-out periods").nth(3).locator("td.number").allTextContents();

  await page.getByRole("link", { name: "Edit these models" }).click();
  await expect(app.rows("Models")).toHaveCount(5);
  await expect(app.cells("Hold-out errors", "2015Q1 to 2018Q4").first()).toHaveText(rmse);
});

test("the cost-and-energy study runs on its sample, and its network can be inspected and changed", async ({ app, page }) => {
  await app.visit("Studies");
  await page.getByRole("region", { name: "Cost and energy" }).getByRole("button", { name: "simulated sample" }).click();
  await expect(app.rows("Table 1. Correlations")).toHaveCount(15);
  await expect(app.rows("Table 9. Cost forecasts of the held-out periods").filter({ hasText: "Lowest" })).toHaveCount(5);
  await expect(app.cells("Table 6, continued", "All").first()).toHaveText("52");

  await app.visit("Models");
  await app.choose({ Series: "Gas (simulated)" });
  await app.rows("Models").nth(1).getByRole("radio").check();
  await app.choose({ "Hidden units": "3" });
  await app.choose({ "Second layer": "2" });
  await expect(page.getByRole("heading", { name: "Neural network on levels 5-3-2-1" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Network diagram" }).locator("line")).toHaveCount(5 * 3 + 3 * 2 + 2);
  await expect(app.rows("Weights")).toHaveCount(6 + 4 + 3);
});

test("a study runs on the user's own series in one click", async ({ app, page }) => {
  await app.openSample();
  await app.visit("Studies");
  await page.getByRole("region", { name: "Cost drivers" }).getByRole("button", { name: "Run on these series" }).click();
  await expect(page.getByRole("list", { name: "Conclusions" })).toContainText("forecasting House cost ($/m2) after 2022Q3");
  await expect(page.getByText("These are not real data.")).toHaveCount(0);
});

test("Explore says when two series only share a trend", async ({ app, page }) => {
  // Simulated: b is exactly twice a, and c drifts on its own.
  let [seed, a, c] = [3, 100, 50];
  const noise = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const rows = Array.from({ length: 50 }, (_, t) => `${1970 + t},${(a *= 1 + 0.04 * noise())},${2 * a},${(c *= 1 + 0.04 * noise())}`);
  await app.open(["year,a,b,c", ...rows].join("\n"));
  await expect(app.headline).toContainText("a is forecast");
  await app.visit("Explore");
  await expect(app.rows("Correlations").first().locator("td")).toHaveText(["b", "50", "1.000", "<0.001", "1.000", "<0.001", "Move together"]);
  await page.getByRole("button", { name: /^Levels: a with c, (0\.9|1\.0)/ }).click();
  await expect(page.getByText("a and c only share a trend")).toBeVisible();
  expect(await app.ink("Changes (%): a")).toBeGreaterThan(2000);
});

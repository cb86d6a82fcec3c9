import { SLOW, SMALL, expect, test } from "./app.js";

test("long work shows progress, and can be cancelled without harming the rest", async ({ app, page }) => {
  await app.open(SLOW);
  await app.addArima([], "No");
  await app.visit("Forecast");
  await app.field("Season length").fill("48");
  await expect(page.getByText(/Candidates tried: \d+/)).toBeVisible();
  await app.click("Cancel");
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await expect(app.rows("Forecast")).toHaveCount(0);

  await app.open(SMALL);
  await expect(app.headline).toContainText("cost is forecast");
});

test("a crashed worker fails one model, and is replaced", async ({ app, page }) => {
  await app.open(SMALL);
  await app.addArima([0, 1, 0], "Yes");
  await expect(app.cells("Estimates", "Constant").first()).toHaveText("3.0000");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.onmessage = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await app.click("Add Additive Holt-Winters");
  await expect(page.getByRole("alert")).toContainText("The calculation stopped unexpectedly");
  await expect(app.rows("Models").nth(1)).toContainText("1.581");

  await expect(async () => {
    await app.click("Try again");
    await expect(app.rows("Estimates")).toHaveCount(2, { timeout: 2000 });
  }).toPass();
});

test("rapid edits and file swaps end on the last thing asked, and nothing older is shown as settled", async ({ app, page }) => {
  await app.open(SLOW, "slow.csv");
  await app.addArima([], "No");
  await app.open(SMALL);
  await expect(app.headline).toContainText("cost is forecast");
  await app.addArima([0, 1, 0], "Yes");
  await app.visit("Forecast");
  await expect(app.rows("Forecast")).toHaveCount(2);

  const stale = await app.field("Years ahead").evaluate(async (field: HTMLInputElement) => {
    const mismatches = [];
    for (let edit = 0; edit < 200; edit++) {
      field.value = `${1 + ((edit * 7) % 40)}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, edit % 9));
      const rows = document.querySelectorAll("table[aria-label=Forecast] tbody tr").length;
      if (!document.querySelector("[aria-busy=true]") && `${rows}` !== field.value) mismatches.push(edit);
    }
    return mismatches;
  });
  expect(stale).toEqual([]);

  for (const series of ["use", "cost", "use", "cost"]) await app.choose({ Series: series });
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expect(app.rows("Forecast")).toHaveCount(34);
  await expect(app.cells("Forecast", "2040").first()).toHaveText("127.00");
});

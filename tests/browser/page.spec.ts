import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { SMALL, expect, test } from "./app.js";

test.describe("on a HiDPI screen", () => {
  test.use({ deviceScaleFactor: 3 });

  test("charts are sharp, resize, and give their values", async ({ app, page }) => {
    await app.open(SMALL);
    const chart = app.chart("cost");
    const density = () => chart.evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBe(3);
    await page.setViewportSize({ width: 390, height: 800 });
    await expect.poll(density).toBe(3);
    expect((await chart.boundingBox())!.width).toBeLessThan(390);

    await chart.hover({ position: { x: 5, y: 50 } });
    await expect(page.locator(".readout")).toHaveText("2001Actual10.00");
    await chart.press("ArrowRight");
    await expect(page.locator(".readout")).toHaveText("2002Actual12.00");
    await app.click("Show as table: cost");
    await expect(app.cells("cost", "2003").first()).toHaveText("16.00");
  });
});

test("the policy stops requests to another origin", async ({ app, errors }) => {
  const blocked = await app.page.evaluate(() => {
    const violation = new Promise((resolve) => document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)));
    fetch(`http://localhost:${location.port || 8391}/`).catch(() => {});
    return violation;
  });
  expect(blocked).toBe("connect-src");
  // The browser logs what it blocked.
  await expect.poll(() => errors.length).toBeGreaterThan(0);
  await app.page.close();
  errors.length = 0;
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]] as const) {
  test(`every step fits ${width} pixels and passes axe, in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await app.openSample();
    for (const step of await page.getByRole("navigation").getByRole("link").allTextContents()) {
      await app.visit(step);
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), step).toBeLessThanOrEqual(width);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${step}: ${id} at ${nodes[0].html}`)).toEqual([]);
    }
  });
}

test("the keyboard alone goes from the first screen to a budget", async ({ app, page }) => {
  const tabTo = async (control: Locator) => {
    await expect(control).toBeVisible();
    while (!(await control.evaluate((element) => element === document.activeElement))) await page.keyboard.press("Tab");
  };
  await tabTo(page.getByRole("button", { name: "Try the New Zealand sample" }));
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("is forecast to be");
  await tabTo(page.getByRole("navigation").getByRole("link", { name: "Budget" }));
  await page.keyboard.press("Enter");
  await tabTo(app.field("Estimate"));
  await page.keyboard.type("2000000");
  await expect(page.locator(".figures .amount").first()).toHaveText("$2,000,000");

  await page.getByRole("button", { name: "Remove the budget" }).press("Enter");
  await expect(page.locator(":focus")).toContainText("Your estimate");
});

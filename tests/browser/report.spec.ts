import { readSheet } from "read-excel-file/node";
import { SMALL, STEADY, expect, test } from "./app.js";

test("a file becomes a budget, a report and a workbook with the same numbers", async ({ app, page }) => {
  await app.open(STEADY);
  await expect(app.headline).toContainText("Index is forecast");
  await app.visit("Models");
  await app.click("Add Drift");
  await app.field("Logs").check();
  await app.click("Use for the forecast");

  await app.visit("Budget");
  await app.field("Estimate").fill("5,000,000");
  await app.field("Price base date").fill("2024-03-10");
  await app.field("Tender date").fill("2025-03-10");
  await expect(app.cells("Escalation", "Cost at tender").first()).toHaveText("5,200,000");
  await expect(app.cells("Escalation", "Outturn cost").first()).toHaveText("5,408,000");
  const finding = await app.headline.innerText();
  const totals = await app.cells("Totals ($)", "As forecast").allTextContents();

  await app.visit("Report");
  await app.field("Project").fill("Harbour School");
  await expect(page.getByRole("article", { name: "The report" })).toContainText(finding);
  const html = (await app.download("Save as a web page")).toString();
  for (const part of ["Harbour School", finding, "Track record", "Method", "Diagnostics", "Data sources", "<svg"]) expect(html).toContain(part);

  const [name, ...numbers] = (await readSheet(await app.download("Save as an Excel workbook"), "Totals"))[3];
  expect([name, ...numbers.map((number) => Math.round(number as number).toLocaleString("en"))]).toEqual(["As forecast", ...totals]);
  expect(typeof numbers[0]).toBe("number");

  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(page.getByRole("article", { name: "The report" })).toBeVisible();
});

test("a study exports as a report does", async ({ app, page }) => {
  await app.visit("Studies");
  await page.getByRole("region", { name: "Cost drivers" }).getByRole("button", { name: "simulated sample" }).click();
  expect((await app.download("Save as a web page")).toString()).toMatch(/not real data[^]*Table 5[^]*<svg/);
  expect((await readSheet(await app.download("Save as an Excel workbook"), "Table 4. Fit"))[2]).toContain("RMSE");
});

test("a chart saves as a picture", async ({ app }) => {
  await app.open(SMALL);
  const png = await app.download("PNG: cost");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.length > 20_000]).toEqual(["PNG", 2400, true]);
  expect((await app.download("SVG: cost")).toString()).toMatch(/^<svg xmlns[^]*Forecast[^]*<\/svg>\s*$/);
});

test("a hostile name stays text in the page, the report, an SVG, a CSV and the workbook", async ({ app, page }) => {
  const name = `=1+1</text></title><img src=x onerror=alert(1)><script>alert(2)</script>&'`;
  const elements = (text: Buffer, type: DOMParserSupportedType) =>
    page.evaluate(([text, type]) => {
      const parsed = new DOMParser().parseFromString(text.replace(/<style>[^]*<\/style>|<meta http-equiv[^>]*>/g, ""), type as DOMParserSupportedType);
      return { markup: parsed.querySelectorAll("img, script, parsererror").length, text: parsed.documentElement.textContent };
    }, [text.toString(), type]);
  await app.open(STEADY.replace("Index", name));
  expect(await elements(await app.download(`SVG: ${name}`), "image/svg+xml")).toEqual({ markup: 0, text: expect.stringContaining(name) });

  await app.visit("Report");
  await app.field("Prepared for").fill(name);
  await expect(page.getByRole("article", { name: "The report" })).toContainText(`Prepared for ${name}`);
  await expect(page.locator("main img, main script")).toHaveCount(0);
  expect(await elements(await app.download("Save as a web page"), "text/html")).toEqual({ markup: 0, text: expect.stringContaining(name) });
  expect((await readSheet(await app.download("Save as an Excel workbook"), "Data"))[2]).toEqual(["Period", name]);

  await app.visit("Data");
  await app.click("Forecast all");
  expect((await app.download("Download CSV")).toString()).toContain(`\n'${name},2025Q1`);
});

test("a refused entry does not leave its first digits standing", async ({ app, page }) => {
  await app.open(STEADY);
  await expect(app.headline).toContainText("Index is forecast");
  await app.visit("Budget");
  for (const [label, keys] of [["Estimate", "12.5m"], ["Months to build", "300"]]) {
    await app.field(label).selectText();
    await app.field(label).pressSequentially(keys);
  }
  await expect(page.getByRole("alert")).toHaveText("Months to build must be a whole number from 1 to 240. It stays at 24.");
  await expect(app.cells("Escalation", "Estimate at base prices").first()).toHaveText("12,500,000");
  await expect(page.getByText("Construction runs 24 months")).toBeVisible();
});

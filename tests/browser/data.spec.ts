import { SMALL, expect, test } from "./app.js";

test("giving the file input a CSV shows a forecast with no further click", async ({ app }) => {
  const values = Array.from({ length: 24 }, (_, t) => `${2019 + Math.floor(t / 4)}Q${(t % 4) + 1},${1000 + 10 * t}`);
  await app.open(["Quarter,Cost", ...values].join("\n"));
  await expect(app.headline).toHaveText("Cost is forecast to be 1,310 in 2026Q4, up 6.5% on 2024Q4.");
  await expect(app.rows("Forecast")).toHaveCount(8);
  await expect(app.cells("Forecast", "2025Q1").first()).toHaveText("1,240");
  expect(await app.ink("Cost")).toBeGreaterThan(5000);
});

test("a dropped long file and pasted cells are listed with their ranges and gaps", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["series,period,value\na,2001-01,1\na,2001-02,2\na,2001-04,4\nb,2001-01,5\nb,2001-02,7"], "long.csv"));
    return data;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(app.headline).toContainText("a is forecast");
  await page.goBack();
  await expect(app.cells("Series in long.csv", "a")).toHaveText(["", "Monthly, 2001-01 to 2001-04", "3", "1", "4.000"]);

  await app.click("Paste cells");
  await app.field("Cells to read").fill(SMALL.replaceAll(",", "\t"));
  await app.click("Read these cells");
  await expect(app.headline).toContainText("cost is forecast");
});

test("undated values take a season length", async ({ app }) => {
  await app.open("use\n" + "10\n50\n30\n".repeat(8));
  await app.field("Season length").fill("3");
  await expect(app.rows("Forecast").locator("td:nth-of-type(1)")).toHaveText(["10.00", "50.00", "30.00", "10.00", "50.00", "30.00"]);
});

test("a bad file is explained, and the work already done stays", async ({ app, page }) => {
  await app.open(SMALL);
  await app.addArima([0, 1, 0], "Yes");
  await app.open("year,price\n2001,5\n2002,six\n2003,7", "bad.csv");
  await expect(page.getByRole("alert")).toContainText("Row 3, column B: “six” is not a number. Correct it");
  await expect(app.cells("Estimates", "Constant").first()).toHaveText("3.0000");
});

test("an unclear decimal mark is asked about", async ({ app }) => {
  await app.open("year;cost\n2001;1.200\n2002;1.200\n2003;1.200");
  await app.click("Comma: 1.234,5");
  await expect(app.headline).toContainText("to be 1,200 in 2005");
});

test("a removed file can be brought back", async ({ app }) => {
  await app.openSample();
  await app.visit("Data");
  await app.click("Remove file");
  await expect(app.headline).toContainText("What will it cost");
  await app.click("Undo");
  await expect(app.rows("Series in New Zealand sample")).toHaveCount(6);
});

test("a series' name stays text", async ({ app, page }) => {
  await app.open(SMALL.replace("cost", "<img src=x><b>bold</b>"));
  await expect(app.headline).toContainText("<img src=x><b>bold</b> is forecast");
  await expect(page.locator("main img, h1 b")).toHaveCount(0);
});

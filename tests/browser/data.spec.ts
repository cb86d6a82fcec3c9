import { readFileSync } from "node:fs";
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
  await expect(app.cells("Series in long.csv", "a")).toHaveText(["", "Monthly, 2001-01 to 2001-04", "3", "4", "Gaps", "Edit"]);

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
  await app.visit("Models");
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

test("a workbook is shown as it was read, and a range can be pointed at", async ({ app, page }) => {
  await app.open(readFileSync(new URL("../fixtures/workbooks/made-up.xls", import.meta.url)), "book.xls");
  await expect(app.headline).toContainText("Cost is forecast");
  await app.visit("Data");
  await page.getByText("See how the file was read").click();
  const sheet = page.getByRole("table", { name: "The sheet" });
  await expect(sheet.locator(".period")).toHaveText(["2021-03-01", "2021-06-01", "2021-09-01", "2021-12-01"]);
  await sheet.getByRole("cell", { name: "2021-06-01" }).click();
  await sheet.locator("[data-cell=C6]").click();
  await expect(app.field("Range")).toHaveValue("B4:C6");
  await expect(app.cells("Series in book.xls", "Cost").nth(1)).toHaveText("Quarterly, 2021Q2 to 2021Q4");
});

test("daily readings become months when the user says how", async ({ app }) => {
  const days = Array.from({ length: 130 }, (_, t) => `${new Date(Date.UTC(2023, 0, 20 + t)).toISOString().slice(0, 10)},2`);
  await app.open(["Day,kWh", ...days].join("\n"));
  await app.click("Total");
  await app.visit("Data");
  await expect(app.cells("Series in costs.csv", "kWh")).toHaveText(["", "Monthly, 2023-02 to 2023-04", "3", "60", "", "Edit"]);
});

test("a series is renamed, corrected and converted, and all of that follows the next download", async ({ app, page }) => {
  const file = (months: number) => "Month,n\n" + Array.from({ length: months }, (_, t) => `2023-${String(t + 1).padStart(2, "0")},${t === 4 ? 0 : 100 + t}\n`).join("");
  await app.open(file(10));
  await expect(app.headline).toContainText("n is forecast");
  await app.visit("Data");
  await app.click("Edit n");
  await app.field("Name").fill("Consents");
  await app.click("Make them gaps");
  await expect(app.field("2023-05")).toHaveValue("");
  await app.field("2023-05").fill("104");
  await page.keyboard.press("Enter");
  await app.choose({ By: "Total" });
  await app.click("Make it");
  const quarters = app.cells("Series in costs.csv", "Consents, quarterly total");
  await expect(quarters.nth(3)).toHaveText("321");
  await app.click("Undo the last change");
  await expect(quarters).toHaveCount(0);
  await app.click("Redo");

  await app.open(file(12).replace("109", "119"), "next.csv");
  await expect(app.cells("What this download changed", "Consents")).toHaveText("Added 2 values, 2023-11 to 2023-12. Revised 2023-10 from 109.0 to 119.0.");
  await expect(app.cells("Series in next.csv", "Consents, quarterly total").nth(3)).toHaveText("340");
  await expect(page.getByRole("region", { name: "costs.csv" })).toHaveCount(0);
});

test("one series is picked from a file of thousands", async ({ app }) => {
  await app.open("Name,2001,2002,2003,2004\n" + Array.from({ length: 4000 }, (_, i) => `Town ${i} east,${i},${i + 1},${i + 2},${i + 3}\n`).join(""));
  await app.field("Find a series").fill("east 3210");
  await app.click("Add Town 3210 east");
  await app.visit("Forecast");
  await expect(app.headline).toContainText("Town 3210 east is forecast to be 3,215 in 2006");
});

import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { App, SMALL, STEADY, expect, test } from "./app.js";
import { serve } from "./server.mjs";

async function withBudget(app: App): Promise<string> {
  await app.openSample();
  await app.visit("Budget");
  await app.field("Estimate").fill("2500000");
  await expect(app.cells("Escalation", "Estimate at base prices").first()).toHaveText("2,500,000");
  await app.saved();
  return app.headline.innerText();
}

test("work survives a reload, and is gone once erased", async ({ app, page }) => {
  const finding = await withBudget(app);
  await page.reload();
  await expect(app.headline).toHaveText(finding);

  await app.visitProjects();
  page.once("dialog", (dialog) => dialog.accept());
  await app.click("Erase everything");
  await expect(page.getByText("Everything is erased")).toBeVisible();
  expect(await page.evaluate(async () => [await indexedDB.databases(), (await self.caches?.keys()) ?? []])).toEqual([[], []]);
  await page.reload();
  await expect(page.getByText("There are no projects here.")).toBeVisible();
});

test("a project file reopens beside other work, and a damaged or newer one harms nothing", async ({ app, page }) => {
  const finding = await withBudget(app);
  await app.visitProjects();
  const file = (await app.download("Save project file")).toString();
  await app.click("New project");
  await expect(app.headline).toContainText("What will it cost");
  await app.open(SMALL);
  await expect(app.headline).toContainText("cost is forecast");

  const faults = { "ends too soon": file.slice(0, 5000), "has changed since": file.replace("2500000", "2600000"), "newer Costcast": file.replace('"version": 1', '"version": 2') };
  for (const [reason, text] of Object.entries(faults)) {
    await app.open(text, "job.costcast.json");
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(app.headline).toContainText("cost is forecast");
  }
  await app.open(file, "job.costcast.json");
  await expect(app.headline).toContainText("House cost");
  await app.visit("Budget");
  await expect(app.headline).toHaveText(finding);
  await app.visitProjects();
  await expect(app.rows("Projects")).toHaveCount(3);
});

test("a link opens in a fresh profile, and leaves the recipient's own work alone", async ({ app, page, browser, baseURL }) => {
  const finding = await withBudget(app);
  await app.visitProjects();
  await app.click("Copy link");
  await expect(page.getByText(/contains your data/)).toBeVisible();
  const link = await app.field("Link").inputValue();

  const other = new App(await (await browser.newContext()).newPage());
  await other.page.goto(link);
  await expect(other.headline).toContainText("House cost");
  await other.page.context().close();

  const busy = new App(await (await browser.newContext()).newPage());
  await busy.page.goto(baseURL!);
  await busy.open(SMALL);
  await expect(busy.headline).toContainText("cost is forecast");
  await busy.page.goto(link.slice(0, -200));
  await expect(busy.page.getByRole("alert")).toContainText("The link is incomplete");
  await busy.page.goto(link);
  await expect(busy.headline).toContainText("House cost");
  await busy.visit("Budget");
  await expect(busy.headline).toHaveText(finding);
  await busy.visitProjects();
  await busy.click("Open costs.csv");
  await expect(busy.headline).toContainText("cost is forecast");
});

test("two tabs on one project do not overwrite each other", async ({ app, context, baseURL }) => {
  await app.open(STEADY);
  await app.saved();
  const second = new App(await context.newPage());
  await second.page.goto(`${baseURL}#forecast`);
  await second.field("Quarters ahead").fill("3");
  await expect(second.rows("Forecast")).toHaveCount(3);
  await second.saved();

  await expect(app.page.getByText("Another tab has changed or deleted this project")).toBeVisible();
  await app.field("Quarters ahead").fill("5");
  await expect(app.page.getByRole("alert")).toContainText("kept apart, as “costs.csv (copy)”");
  await app.saved();
  for (const [tab, rows] of [[app, 5], [second, 3]] as const) {
    await tab.page.reload();
    await expect(tab.rows("Forecast")).toHaveCount(rows);
  }
});

test("a failed save is shown, with a way to keep the work", async ({ app, page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); };
  });
  await app.open(SMALL);
  await expect(page.getByRole("alert")).toContainText("Your work is not being saved");
  expect(JSON.parse((await app.download("Save project file")).toString()).project.entries[0].series.name).toBe("cost");
});

test.describe("the hosted site", () => {
  test.skip(({ baseURL }) => baseURL!.startsWith("file:"), "The single file needs no host.");

  test("is installable, offers the single file, and works with the network off", async ({ app, page, context }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { manifest, errors } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
    expect([manifest.display, errors]).toEqual(["kStandalone", []]);
    await app.visitProjects();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download the app" }).click()]);
    expect(readFileSync(await download.path()).equals(readFileSync(new URL("../../dist/costcast.html", import.meta.url)))).toBe(true);

    await context.setOffline(true);
    await page.reload();
    await app.visit("Data");
    await app.openSample();
  });

  test("takes an update only when all of its files have arrived", async ({ page }, { outputDir }) => {
    cpSync(new URL("../../dist", import.meta.url), outputDir, { recursive: true });
    const server = await serve(new URL("http://127.0.0.1:0/"), outputDir);
    const { port } = server.address() as { port: number };
    const hash = (text: string) => createHash("sha256").update(text).digest("base64");
    const update = () => page.evaluate(async () => {
      const worker = (await (await navigator.serviceWorker.ready).update() as unknown as ServiceWorkerRegistration).installing!;
      while (!["activated", "redundant"].includes(worker.state)) await new Promise((resolve) => setTimeout(resolve, 20));
      return worker.state;
    });
    await page.goto(`http://127.0.0.1:${port}/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const [old, worker] = ["index.html", "offline.js"].map((name) => readFileSync(`${outputDir}/${name}`, "utf8"));
    const next = old.replace('lang="en"', 'lang="en-NZ"');
    writeFileSync(`${outputDir}/offline.js`, worker.replace(hash(old), hash(next)).replace('"version":"', '"version":"next'));
    expect(await update()).toBe("redundant");
    writeFileSync(`${outputDir}/index.html`, next);
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    await expect.poll(async () => {
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await page.reload();
      return page.locator("html").getAttribute("lang");
    }).toBe("en-NZ");
    await expect(page.getByRole("navigation")).toBeVisible();
    server.closeAllConnections();
    server.close();
  });
});

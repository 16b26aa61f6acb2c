// What a visitor takes away: a printed sheet, a download, the recipe.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PDFDocument } from "@cantoo/pdf-lib";
import { decode } from "fast-png";
import { findProgram } from "../../support/absent.ts";
import { statusSays, zoomIn } from "./visit.ts";

async function printed(page, format) {
  const pdf = await page.pdf({ format, preferCSSPageSize: true });
  assert.equal((await PDFDocument.load(pdf)).getPageCount(), 1);
  return execFileSync("pdftoppm", ["-png", "-r", "40"], { input: pdf });
}

/** The greater of the shares of a sheet's width and height that have ink on them. */
function inkedSpan(png) {
  const { width, height, data, channels } = decode(png), columns = new Set(), rows = new Set();
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[pixel * channels] > 200) continue;
    columns.add(pixel % width);
    rows.add(Math.floor(pixel / width));
  }
  return Math.max(columns.size / width, rows.size / height);
}

export async function takeawaySteps(step, { desktop: page, visit, site }) {
  await step({
    name: "prints one clean, whole sheet, whatever is on the screen",
    ignore: findProgram("pdftoppm") === undefined,
    async fn() {
      for (const [name, format] of [["tall", "A4"], ["grid", "Letter"], ["long-firth", "A4"]]) {
        await visit(page, `${name}/`);
        await statusSays(page, /Take the dot|start a route/);
        const clean = await printed(page, format);
        assert.ok(inkedSpan(clean) > 0.7, name);
        if (name !== "long-firth") await page.click("#answer");
        await page.focus(".window");
        for (const key of ["ArrowDown", "Enter", "ArrowRight"]) await page.keyboard.press(key);
        await zoomIn(page, 2);
        await page.emulateMedia({ colorScheme: "dark" });
        assert.ok(clean.equals(await printed(page, format)), name);
        await page.emulateMedia({ colorScheme: "light" });
      }
      await visit(page, "endless/");
      await page.waitForSelector(".window.endless");
      assert.ok(inkedSpan(await printed(page, "A4")) > 0.7);
    },
  });

  await step("names each download after its entry", async () => {
    const downloads = [
      ["grid", "PNG", "map.png", "grid.png"],
      ["grid", "The answer", "solution.svg", "grid-solution.svg"],
      ["é/dots", "with its files", "recipe-files.zip", "dots-recipe-files.zip"],
      ["isle", "PNG", "map.png", "isle.png"],
    ];
    for (const [entry, label, file, name] of downloads) {
      await visit(page, `${entry}/`);
      const link = page.locator("a[download]", { hasText: label });
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      assert.equal(download.suggestedFilename(), name);
      const [saved, published] = [await download.path(), site.path(`_site/${entry}/${file}`)];
      assert.ok(readFileSync(saved).equals(readFileSync(published)));
    }
  });

  await step("copies the recipe without the clipboard API, as on plain http", async () => {
    await page.context().grantPermissions(["clipboard-read"]);
    await page.evaluate(() => navigator.clipboard.writeText = undefined);
    await page.click("#copy");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.trim(), (await page.textContent("#recipe")).trim());
  });
}

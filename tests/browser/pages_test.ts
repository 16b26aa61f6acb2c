import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browse, inChromium } from "../support/browser.ts";
import { HOSTILE, sampleGallery } from "../support/gallery.ts";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
const DESKTOP = { viewport: { width: 1280, height: 900 }, colorScheme: "light" };

/** Where a cell's middle is on the screen. */
function screenPointOf(page, [x, y]) {
  return page.evaluate(([x, y]) => {
    const toScreen = document.querySelector(".sheet > svg").getScreenCTM();
    const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(toScreen);
    return [point.x, point.y];
  }, [x, y]);
}

const statusSays = (page, text) => page.locator(".status", { hasText: text }).waitFor();

Deno.test("the gallery in Chromium", inChromium, async ({ step }) => {
  using site = await sampleGallery();
  await using browser = await browse(site.path("_site"));
  // Each new page costs a process, so the steps share one.
  const page = await browser.open("404.html", { reducedMotion: "reduce" });
  const visit = (path) => page.goto(browser.base + path);

  await step("has no accessibility violation or overflow, on a phone or a desktop", async () => {
    const playground = "wayloom/playground/?from=../../isle/";
    for (const path of ["404.html", "", "isle/", "hedge/", "about/", playground]) {
      await visit(path);
      if (path === playground) {
        await page.waitForSelector("#painter canvas");
        await page.$$eval("details", (groups) => groups.forEach((group) => group.open = true));
      }
      await page.evaluate(AXE);
      for (const { viewport, colorScheme } of [PHONE, DESKTOP]) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme });
        const violations = await page.evaluate(async () => {
          const { violations } = await axe.run({ resultTypes: ["violations"] });
          return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        });
        assert.deepEqual(violations, [], path);
        assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), path);
      }
    }
  });

  await step("works without scripts, and shows no control that needs them", async () => {
    const page = await browser.open("isle/", { javaScriptEnabled: false });
    assert.ok(await page.isVisible(".sheet img"));
    assert.equal(await page.locator("button:visible").count(), 0);
    await page.close();
  });

  await step("searches every page of a listing, whatever the accents", async () => {
    await visit("");
    await page.fill("search input", "ile VERT");
    await statusSays(page, "1 map found");
    assert.deepEqual(await page.locator(".card h2").allTextContents(), ["Île verte"]);
    await visit("?q=tom");
    await statusSays(page, "1 map found");
    assert.deepEqual(await page.locator(".card h2").allTextContents(), [HOSTILE]);
    await visit("kinds/maze/?q=puzzles");
    await statusSays(page, "1 map found");
  });

  await step(
    "names the cell pointed at, routes to it, and keeps the route in the URL",
    async () => {
      await visit("hostile/");
      await statusSays(page, "start a route");
      await page.mouse.move(...await screenPointOf(page, [2, 1]));
      await statusSays(page, "[2, 1] wall (blocked)");
      await page.mouse.click(...await screenPointOf(page, [0, 2]));
      await page.mouse.move(...await screenPointOf(page, [4, 2]));
      await statusSays(page, `10 ${HOSTILE} in 10 steps`);
      await page.mouse.click(...await screenPointOf(page, [4, 2]));
      await page.waitForURL(/#from=0,2&to=4,2$/);
      await page.reload();
      await statusSays(page, "in 10 steps");
    },
  );

  await step("zooms and pans, and still knows the cell", async () => {
    await visit("isle/");
    await statusSays(page, "start a route");
    const [left] = await screenPointOf(page, [0, 12]);
    await page.click("#zoom-in");
    await page.waitForSelector('.sheet[style*="scale(1.6"]');
    const [x, y] = await screenPointOf(page, [16, 12]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 60, y, { steps: 3 });
    await page.mouse.up();
    await page.waitForFunction(() =>
      /translate\(-/.test(document.querySelector(".sheet").style.transform)
    );
    assert.ok((await screenPointOf(page, [0, 12]))[0] < left - 60);
    assert.ok(!page.url().includes("from"));
    await page.mouse.move(...await screenPointOf(page, [18, 11]));
    await statusSays(page, "[18, 11]");
  });

  await step("plans a route by keys, and the zoomed view follows them", async () => {
    for (const key of ["+", "+", "Shift+ArrowLeft", "Shift+ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    await statusSays(page, "[0, 11]");
    await page.waitForFunction(() => {
      const [cursor, view] = [".cursor", ".window"]
        .map((selector) => document.querySelector(selector).getBoundingClientRect());
      return cursor.width > 80 && cursor.right > view.left + 80 && cursor.right < view.right;
    });
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("Enter");
    await statusSays(page, "choose where it ends");
    await page.keyboard.press("ArrowLeft");
    await statusSays(page, "in 1 step");
  });

  await step("copies the recipe without the clipboard API, as on plain http", async () => {
    await page.context().grantPermissions(["clipboard-read"]);
    await page.evaluate(() => navigator.clipboard.writeText = undefined);
    await page.click("#copy");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.trim(), (await page.textContent("#recipe")).trim());
  });

  await step("plays a terrain's collapse", async () => {
    await page.click("#collapse");
    const frame = () => page.locator(".sheet canvas").evaluate((canvas) => canvas.toDataURL());
    const first = await frame();
    await page.waitForFunction(
      (first) => document.querySelector(".sheet canvas").toDataURL() !== first,
      first,
      { polling: 300 },
    );
  });

  assert.deepEqual(browser.faults, []);

  await step("leads home from a missing page at any depth", async () => {
    await visit("no/such/page");
    await page.waitForSelector(`a[href="${browser.base}"]`);
  });
});

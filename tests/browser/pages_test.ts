import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { browse, inChromium } from "../support/browser.ts";
import { HOSTILE, sampleGallery } from "../support/gallery.ts";
import { siteOf } from "../support/sites.ts";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };

/** Where a cell's middle is on the screen. */
function screenPointOf(page, [x, y]) {
  return page.evaluate(([x, y]) => {
    const toScreen = document.querySelector(".sheet > svg").getScreenCTM();
    const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(toScreen);
    return [point.x, point.y];
  }, [x, y]);
}

const statusSays = (page, text) => page.locator(".status", { hasText: text }).waitFor();

async function downloadOf(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path());
}

async function settled(page, entry) {
  await page.waitForFunction(
    (source) => new RegExp(source).test(document.querySelector("#entry").value),
    entry.source,
  );
  await page.waitForSelector('#preview[aria-busy="false"] img');
}

Deno.test("the gallery in Chromium", inChromium, async ({ step }) => {
  using site = await sampleGallery();
  await using browser = await browse(site.path("_site"));

  await step("has no accessibility violation or overflow, on a phone or a desktop", async () => {
    for (const options of [PHONE, {}]) {
      const page = await browser.open("", options);
      for (const path of ["", "isle/", "hedge/", "about/", "404.html", "wayloom/playground/"]) {
        await page.goto(browser.base + path);
        if (path.includes("playground")) await page.waitForSelector("#painter canvas");
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => axe.run());
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], path);
        assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), path);
      }
    }
  });

  await step("works without scripts, and shows no control that needs them", async () => {
    const page = await browser.open("isle/", { javaScriptEnabled: false });
    assert.ok(await page.isVisible(".sheet img"));
    assert.equal(await page.locator("button:visible").count(), 0);
  });

  await step("searches every page of a listing, whatever the accents", async () => {
    const page = await browser.open("");
    await page.fill("search input", "ile VERT");
    await statusSays(page, "1 map found");
    assert.deepEqual(await page.locator(".card h2").allTextContents(), ["Île verte"]);
    await page.goto(`${browser.base}?q=tom`);
    await statusSays(page, "1 map found");
    assert.deepEqual(await page.locator(".card h2").allTextContents(), [HOSTILE]);
    await page.goto(`${browser.base}kinds/maze/?q=puzzles`);
    await statusSays(page, "1 map found");
  });

  await step(
    "names the cell pointed at, routes to it, and keeps the route in the URL",
    async () => {
      const page = await browser.open("hostile/");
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
    const page = await browser.open("isle/");
    await statusSays(page, "start a route");
    const [left] = await screenPointOf(page, [0, 12]);
    await page.click("#zoom-in");
    await page.waitForFunction(() => document.getAnimations().length === 0);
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

  await step("plays a terrain's collapse", async () => {
    const page = await browser.open("isle/");
    await statusSays(page, "start a route");
    await page.click("#collapse");
    const frame = () => page.locator(".sheet canvas").evaluate((canvas) => canvas.toDataURL());
    const first = await frame();
    await page.waitForFunction(
      (first) => document.querySelector(".sheet canvas").toDataURL() !== first,
      first,
      { polling: 300 },
    );
    await page.close();
  });

  await step("remixes a map into an entry that builds the very same map", async () => {
    const page = await browser.open("isle/");
    await page.click("text=Remix");
    await settled(page, /32x24/);
    assert.equal(String(await downloadOf(page, "#save-json")), site.read("_site/isle/map.json"));

    await page.fill("#seed", "010");
    await page.selectOption("#option-shape", "coast");
    await page.getByLabel("forest").check();
    await page.click("#painter canvas", { position: { x: 60, y: 150 } });
    await settled(page, /seed: 010[^]*coast[^]*sample: \|/);
    using copy = await siteOf({ "content/copy.md": await page.inputValue("#entry") });
    await copy.build();
    assert.equal(String(await downloadOf(page, "#save-json")), copy.read("_site/copy/map.json"));
    assert.equal((await downloadOf(page, "#save-png")).toString("latin1", 1, 4), "PNG");

    await page.fill("#entry", "---\nseed: 1\nmap: { sise: 9 }\n---\n");
    await page.locator("#problem", { hasText: 'Did you mean "size"?' }).waitFor();
  });

  assert.deepEqual(browser.faults, []);
});

// The built pages, driven in Chromium. Every step shares one site, one browser and two tabs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browse, inChromium } from "../support/browser.ts";
import { failureSteps } from "./pages/failures.ts";
import { listingSteps } from "./pages/listings.ts";
import { countCovered, playSteps } from "./pages/play.ts";
import { routeSteps } from "./pages/routes.ts";
import { takeawaySteps } from "./pages/takeaways.ts";
import { builtSite, bytesMoved, PHONE } from "./pages/visit.ts";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

Deno.test("the gallery in Chromium", inChromium, async ({ step }) => {
  using site = await builtSite();
  await using browser = await browse(site.path("_site"));
  const { base } = browser;
  const desktop = await browser.open("about/", { reducedMotion: "reduce" });
  const phone = await browser.open("about/", { ...PHONE, colorScheme: "dark" });
  const visit = (page, path) => page.goto(base + path);
  const mapOf = (name) => JSON.parse(site.read(`_site/${name}/map.json`));
  const shared = { site, base, desktop, phone, visit, mapOf };

  await step("a first visit to a default map moves under 250 kB, gzipped", async () => {
    const bytes = await bytesMoved(browser, "plain/");
    assert.ok(bytes > 100_000 && bytes < 250_000, `${bytes} bytes`);
  });

  await step("has no accessibility violation or overflow, on a phone or a desktop", async () => {
    for (const path of ["404.html", "tags/coast/", "isle/", "hedge/", "log/7/"]) {
      for (const page of [phone, desktop]) {
        await visit(page, path);
        await page.evaluate(AXE);
        const violations = await page.evaluate(async () => {
          const { violations } = await axe.run({ resultTypes: ["violations"] });
          return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        });
        assert.deepEqual(violations, [], path);
        const width = await page.evaluate(() => document.body.scrollWidth);
        assert.ok(width <= page.viewportSize().width, path);
      }
    }
  });

  await step("works without scripts, and shows no control that needs them", async () => {
    const page = await browser.open("isle/", { javaScriptEnabled: false });
    assert.ok(await page.isVisible(".sheet img"));
    assert.equal(await page.locator("button:visible").count(), 0);
    await page.close();
  });

  await step("gives help that fits the device, and names the keys", async () => {
    for (const path of ["isle/", "grid/"]) {
      for (const page of [phone, desktop]) await visit(page, path);
      assert.match(await desktop.innerText("#help"), /click.*Arrows move/is);
      assert.match(await phone.innerText("#help"), /Pinch/);
      assert.doesNotMatch(await phone.innerText("#help"), /click|arrows/i);
    }
  });

  await step("a collapse uncovers the map's own tiles", async () => {
    await visit(desktop, "é/dots/");
    await desktop.click("#collapse");
    const canvas = await desktop.waitForSelector(".sheet canvas");
    const area = await canvas.evaluate(({ width, height }) => width * height), shares = [];
    while (await canvas.evaluate(({ isConnected }) => isConnected)) {
      shares.push(await canvas.evaluate(countCovered) / area);
      await desktop.waitForTimeout(300);
    }
    assert.ok(new Set(shares).size > 2 && await canvas.evaluate(countCovered) === 0, `${shares}`);
  });

  await routeSteps(step, shared);
  await takeawaySteps(step, shared);
  await playSteps(step, shared);
  assert.deepEqual(browser.faults, []);

  // These make requests that fail.
  await listingSteps(step, shared);
  await failureSteps(step, shared);
});

import assert from "node:assert/strict";
import { HOSTILE } from "../../support/gallery.ts";
import { statusSays } from "./visit.ts";

export async function listingSteps(step, { desktop: page, visit, base }) {
  const titles = () => page.locator(".cards h2, .page-cards h2").allTextContents();

  await step("search forgives accents, punctuation and plurals, and finds places", async () => {
    await visit(page, "?q=tom");
    await statusSays(page, "1 map found");
    assert.deepEqual(await titles(), [HOSTILE]);
    const titlesByQuery = {
      "ile VERT": ["Île verte"],
      "hex-crawl": ["A Day’s Ride"],
      "day's ride": ["A Day’s Ride"],
      "days ride!": ["A Day’s Ride"],
      "mazes": ["Grid", "Hedge", "Tall"],
      "session 17": ["Session 17"],
      "kraken": [],
      "seal isle": ["Long Firth"],
    };
    for (const [q, wanted] of Object.entries(titlesByQuery)) {
      await page.fill("search input", q);
      await page.waitForURL((url) => url.searchParams.get("q") === q);
      assert.deepEqual(await titles(), wanted, q);
    }
    assert.equal(await page.textContent(".found"), "On this map: Seal Isle");
    await visit(page, "kinds/maze/?q=puzzles");
    await statusSays(page, "1 map found");
  });

  await step("forty ordinary pages have one link in the header, an order and tags", async () => {
    await visit(page, "");
    assert.deepEqual(await page.locator(".masthead nav a").allTextContents(), [
      "Pages",
      "Playground",
    ]);
    await page.click(".masthead >> text=Pages");
    await page.waitForURL(/kinds\/page/);
    const sessions = Array.from({ length: 40 }, (_, index) => `Session ${index + 1}`);
    assert.deepEqual(await titles(), ["About", ...sessions]);
    await page.click("text='Session 7'");
    await page.click(".page .chips >> text=coast");
    await page.waitForURL(/tags\/coast/);
    assert.deepEqual(await titles(), ["Long Firth", "Session 7"]);
    await page.fill("search input", "coasts");
    await statusSays(page, "1 map and 1 page found");
  });

  await step("the author's 404 page has its style, picture and links at any depth", async () => {
    for (const path of ["gone", "no/such/folder/"]) {
      await visit(page, path);
      await page.waitForFunction(() =>
        getComputedStyle(document.body).display === "flex" &&
        document.querySelector("main img").naturalWidth === 9
      );
      assert.equal(await page.$eval("main a", (link) => link.href), `${base}isle/`);
    }
  });
}

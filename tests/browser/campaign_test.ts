import assert from "node:assert/strict";
import { browse, inChromium } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";

const entry = (options, body = "") => `---\nseed: 2\nmap: { ${options} }\n---\n${body}`;
const DUNGEON = "sample: dungeon, size: 24x18";

Deno.test("a visitor clicks from a continent down to a dungeon's room", inChromium, async () => {
  using site = await siteOf({
    "content/world.md": entry("size: 32x24, places: { name: Keep, at: [16, 12] }"),
    "content/vale.md": entry("within: { entry: world.md, area: [10, 8, 12, 9], zoom: 2 }"),
    "content/keep.md": entry(DUNGEON),
    "content/pit.md": entry(`${DUNGEON}, below: keep.md`, "## 2. The well"),
  });
  await site.build();
  await using visit = await browse(site.path("_site"));
  const page = await visit.open("world/");
  const follow = async (selector, url) => {
    await page.locator("#zoom-in").waitFor();
    await page.locator(selector).click();
    await page.waitForURL(visit.base + url);
  };
  await follow(".links .to-map .tab", "vale/");
  await follow(".links .to-page", "keep/");
  await follow(".links .to-page", "pit/");
  await follow(".links .to-heading", "pit/#room-2");
  assert.equal(await page.locator(":target").textContent(), "2. The well");
  assert.equal(await page.locator('th a[href="#room-2"]').textContent(), "2");
  await follow(".whereabouts figcaption a", "keep/");

  const phone = await visit.open("world/", {
    viewport: { width: 390, height: 760 },
    isMobile: true,
    hasTouch: true,
  });
  const { x, y, width, height } = await phone.locator(".links .to-page .line").boundingBox();
  assert.ok(width < 18);
  await phone.touchscreen.tap(x + width / 2 + 11, y + height / 2);
  await phone.waitForURL(`${visit.base}keep/`, { timeout: 10_000 });
  assert.deepEqual(visit.faults, []);
});

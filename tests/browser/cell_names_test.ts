import assert from "node:assert/strict";
import { browse, inChromium } from "../support/browser.ts";
import { siteOf } from "../support/sites.ts";
import { cellOnScreen, statusSays } from "./pages/visit.ts";

Deno.test("a tile's cell is called a village, and not village 6", inChromium, async () => {
  const map = "{ kind: tiles, tileset: countryside, size: 6x6, pins: { at: [2, 3], is: village } }";
  using site = await siteOf({ "content/a.md": `---\nseed: 1\nmap: ${map}\n---\n` });
  await site.build();
  const { legend, cells } = JSON.parse(site.read("_site/a/map.json"));
  assert.match(legend[cells[3 * 6 + 2]].name, /^village \d/);

  await using browser = await browse(site.path("_site"));
  const page = await browser.open("a/");
  await statusSays(page, "start a route");
  await page.mouse.move(...await cellOnScreen(page, [2, 3]));
  await statusSays(page, "[2, 3] village");
  assert.doesNotMatch(await page.textContent("main"), /village \d/);
});

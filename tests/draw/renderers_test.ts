import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { Resvg } from "@resvg/resvg-js";
import { PNG } from "pngjs";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { draw } from "../../src/kinds/mod.ts";
import { Rendering } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { findProgram } from "../support/absent.ts";
import { inChromium, launchChromium } from "../support/browser.ts";
import { mapOf } from "../support/entries.ts";
import {
  EVERY_SYMBOL,
  plainTerrains,
  randomMap,
  rollingMap,
  terrainsOf,
} from "../support/pictures.ts";

const rsvgConvert = findProgram("rsvg-convert");
/** Pixels are compared in blocks this wide, since no two renderers soften an edge alike. */
const BLOCK = 4;

function drawings() {
  const island = mapOf(
    "seed: 7\nmap: { size: 32x24, places: 3, routes: { from: west, to: east } }",
  );
  const everything = rollingMap(32, 24, terrainsOf(EVERY_SYMBOL), 20);

  const scenes = [
    draw(island, { overlay: { grid: "hex", size: 4 } }),
    draw(island, { theme: "pixel", routeStyle: "dots" }),
    drawCellMap(everything),
    drawCellMap(everything, { theme: "ink" }),
  ];
  return scenes.map((scene) => svgOf(scene, 24));
}

function svgOf(scene, scale) {
  return Rendering.atScale(scene, scale, new Lettering()).svg();
}

/** Ground that is embedded as pixels. */
function busy(scale) {
  return svgOf(drawCellMap(randomMap(200, 160, plainTerrains(9), 1), { theme: "pixel" }), scale);
}

function assertLikeResvg(svg, png, what) {
  const { width, height, pixels } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  const theirs = PNG.sync.read(Buffer.from(png));
  assert.deepEqual([theirs.width, theirs.height], [width, height]);
  const sums = new Float64Array(4 * width * height);
  for (let at = 0; at < pixels.length; at++) {
    const x = Math.floor((at >> 2) % width / BLOCK), y = Math.floor((at >> 2) / width / BLOCK);
    sums[4 * (y * width + x) + (at & 3)] += pixels[at] - theirs.data[at];
  }
  const worst = sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0) / (BLOCK * BLOCK);
  assert.ok(worst < 48, `${what}: a block differs by ${worst} of 255`);
}

Deno.test("rsvg-convert draws what resvg does", { ignore: !rsvgConvert }, async () => {
  // librsvg 2.54 smooths any pixels that it enlarges, whatever it is told.
  for (const [index, input] of (await Promise.all([...drawings(), busy(1)])).entries()) {
    assertLikeResvg(
      input,
      execFileSync(rsvgConvert, { input, maxBuffer: 1e8 }),
      `picture ${index}`,
    );
  }
});

Deno.test("Chromium draws what resvg does", inChromium, async () => {
  await using browser = await launchChromium();
  const page = await browser.newPage();
  for (const [index, svg] of (await Promise.all([...drawings(), busy(4)])).entries()) {
    await page.setContent(
      `<img src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`,
    );
    assertLikeResvg(svg, await page.locator("img").screenshot(), `picture ${index}`);
  }
});

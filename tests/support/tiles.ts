import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";
import { encode } from "fast-png";
import { readBitmap } from "../../src/formats/bitmap.ts";
import { findProgram } from "./absent.ts";

export const tmxrasterizer = findProgram("tmxrasterizer");

/** A PNG whose pixel at x, y is `colorAt(x, y)`, as [red, green, blue, alpha]. */
export function pngOf(width, height, colorAt) {
  const pixels = Array.from(
    { length: width * height },
    (_, at) => colorAt(at % width, Math.floor(at / width)),
  );
  return encode({ width, height, data: Uint8Array.from(pixels.flat()) });
}

/** A picture in which no two pixels are alike, so that any slip or flip shows. */
export function gradientPng(width, height, blue = 90) {
  return pngOf(width, height, (x, y) => [x * 9 % 256, y * 13 % 256, blue, 255]);
}

export function svgOf(inside, attributes = 'viewBox="0 0 100 100"') {
  return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>\n${inside}</svg>`;
}

function bitmapOfPng(bytes) {
  return readBitmap({ path: "picture.png", bytes, open: () => assert.fail() });
}

/** What tmxrasterizer draws of a map on disk, or else of the first of some `{ name, bytes }`. */
export function drawnByTiled(source, hiddenLayers = []) {
  const folder = mkdtempSync(join(tmpdir(), "wayloom-"));
  try {
    const files = typeof source === "string" ? [] : source;
    for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
    const map = files.length > 0 ? join(folder, files[0].name) : source,
      picture = join(folder, "drawn.png");
    const { success, stderr } = new Deno.Command(tmxrasterizer, {
      args: [
        "--no-smoothing",
        ...hiddenLayers.flatMap((name) => ["--hide-layer", name]),
        map,
        picture,
      ],
      env: { QT_QPA_PLATFORM: "offscreen" },
    }).outputSync();
    assert.ok(success, new TextDecoder().decode(stderr));
    return bitmapOfPng(readFileSync(picture));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The share of pixels that differ by more than `slack` in a channel, weighed by their alpha. */
export function differingShare(a, b, slack = 3) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const shown = ({ rgba }, at) => at % 4 === 3 ? rgba[at] : rgba[at] * rgba[at | 3] / 255;
  let count = 0;
  for (let at = 0; at < a.rgba.length; at++) {
    if (Math.abs(shown(a, at) - shown(b, at)) <= slack) continue;
    count++;
    at |= 3;
  }
  return count / (a.width * a.height);
}

/** What resvg draws of an SVG, `width` pixels wide. */
export function drawnByResvg(svg, width) {
  const options = { fitTo: { mode: "width", value: width }, font: { loadSystemFonts: false } };
  return bitmapOfPng(new Resvg(svg, options).render().asPng());
}

/** A Tiled map of 4-pixel cells round `inside`; `sheet.png` is to be its picture of 3×2 tiles. */
export function tmxOf(inside, attributes = 'width="3" height="2"', tilesets = SHEET) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" tilewidth="4" tileheight="4" ${attributes}>
${tilesets}
${inside}
</map>`;
}

export const SHEET = '<tileset firstgid="1" name="sheet" tilewidth="4" tileheight="4">' +
  '<image source="sheet.png" width="12" height="8"/></tileset>';

export function layerOf(numbers, attributes = 'name="Ground"') {
  return `<layer width="3" height="2" ${attributes}><data encoding="csv">${numbers}</data></layer>`;
}

export function filesOf(contents) {
  return Object.entries(contents).map(([name, content]) => (
    { name, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content }
  ));
}

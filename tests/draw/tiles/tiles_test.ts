import assert from "node:assert/strict";
import { toSvg } from "../../../src/draw/svg.ts";
import { cellWithin, tileLayers } from "../../../src/draw/tiles.ts";
import { mapOf } from "../../support/entries.ts";
import { differingShare, drawnByResvg, svgOf } from "../../support/tiles.ts";

/** A map of one tile, which fits itself. */
function mapWith(inside, size = 4) {
  const files = { "set.yml": "tiles: { a: { picture: a.svg, edges: a } }", "a.svg": svgOf(inside) };
  return mapOf(`seed: 1\nmap: { kind: tiles, tileset: set.yml, size: ${size} }`, files);
}

function pictureOf({ width, height }, layers, pixels, margin = 0) {
  const bounds = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  return drawnByResvg(toSvg({ bounds, frame: bounds, layers }), pixels);
}

const BACKGROUND = '<rect width="100" height="100" fill="#000"/>';
const SLANT = 'stroke="#fff" stroke-width="30"';

Deno.test("no seam shows where a shape runs on into the next tile", () => {
  const map = mapWith(`${BACKGROUND}<path d="M-50 100 100-50M0 150 150 0" ${SLANT}/>`);
  const lines = [0, 1, 2, 3, 4, 5, 6, 7].map((line) => `M${100 * line + 150}-100l-600 600`).join(
    "",
  );
  // At this width, the joins fall within pixels.
  const whole = drawnByResvg(
    svgOf(`<rect width="400" height="400"/><path d="${lines}" ${SLANT}/>`, 'viewBox="0 0 400 400"'),
    246,
  );
  const [tiles, joins] = tileLayers(map);
  assert.ok(differingShare(pictureOf(map, [tiles], 246), whole, 50) > 0.003);
  assert.ok(differingShare(pictureOf(map, [tiles, joins], 246), whole, 50) < 0.001);
});

Deno.test("the strips over the joins hide no detail near an edge", () => {
  const map = mapWith(
    `${BACKGROUND}<rect y="20" width="100" height="60" fill="#fff"/><rect x="1" y="40" width="1" height="20" fill="red"/>`,
    2,
  );
  const [tiles, joins] = tileLayers(map);
  assert.ok(joins.shapes.length > 0);
  assert.equal(
    differingShare(pictureOf(map, [tiles, joins], 400), pictureOf(map, [tiles], 400)),
    0,
  );
});

Deno.test("a tile is cut off at its cell", () => {
  const map = mapWith(
    '<circle cx="50" cy="50" r="65" fill="red" stroke="blue" stroke-width="40"/>',
    1,
  );
  const { rgba } = pictureOf(map, tileLayers(map), 60, 1);
  const inked = rgba.filter((value, at) => at % 4 === 3 && value > 0).length;
  assert.equal(inked, 20 * 20);
});

Deno.test("a large map is one picture of bounded size", () => {
  const map = mapWith(`${BACKGROUND}<circle cx="50" cy="50" r="30" fill="red"/>`, 1);
  const large = { ...map, width: 1500, height: 80, cells: Array(120_000).fill(0) };
  const [{ shapes: [image, ...others] }] = tileLayers(large);
  assert.deepEqual([image.type, image.bitmap.width, others], ["image", 1500 * 8, []]);
  assert.deepEqual(
    cellWithin({ width: 2048, height: 2048 }, { width: 48, height: 24 }, 4096 * 4096),
    { width: 2, height: 1 },
  );
});

import assert from "node:assert/strict";
import { readTileset } from "../../../src/formats/tileset/read.ts";
import { assertRefused, openerOf } from "../../support/entries.ts";
import { gradientPng, svgOf } from "../../support/tiles.ts";

const PICTURES = {
  "plain.svg": svgOf('<rect width="100" height="100" fill="#396"/>'),
  "line.svg": svgOf('<path d="M50 0v100" stroke="red" stroke-width="20"/>'),
  "bend.svg": svgOf(
    '<path d="M50 0A50 50 0 0 0 100 50" fill="none" stroke="red" stroke-width="20"/>',
  ),
  "odd.PNG": gradientPng(8, 8),
};

const read = (yaml, subset) =>
  readTileset(openerOf({ ...PICTURES, "set.yml": yaml })("set.yml"), subset);
const named = ({ legend }, pairs) =>
  pairs.map((pair) => pair.map((item) => legend[item].name).join(" | "));

Deno.test("a tile has as many orientations as differ, and they share its weight", () => {
  const { legend, weights, art } = read(`tiles:
  plain: { picture: plain.svg, edges: a, rotate: true, mirror: true, weight: 3, cost: 2.5 }
  line: { picture: line.svg, edges: [b, a, b, a], rotate: true }
  bend: { picture: bend.svg, edges: [b, b, a, a], rotate: true, mirror: true, cost: blocked }
  odd: { picture: odd.PNG, edges: a, rotate: true, mirror: true }`);
  assert.deepEqual(weights, [3, 0.5, 0.5, ...Array(4).fill(0.25), ...Array(8).fill(0.125)]);
  assert.deepEqual(legend.slice(0, 4).map(({ name, cost }) => [name, cost]), [
    ["plain 0", 2.5],
    ["line 0", 1],
    ["line 1", 1],
    ["bend 0", null],
  ]);
  assert.equal(legend[0].color, "#339966");
  assert.deepEqual(art.cell, { width: 8, height: 8 });
});

Deno.test("turns are clockwise, and tiles meet where their labels do", () => {
  const tileset = read("tiles:\n  bend: { picture: bend.svg, edges: [b, b, a, a], rotate: true }");
  const rightOfFirst = named(tileset, tileset.right).filter((pair) => pair.startsWith("bend 0"));
  assert.deepEqual(rightOfFirst, ["bend 0 | bend 2", "bend 0 | bend 3"]);
});

Deno.test("a label with a slash fits its reverse, and a mirror reverses it", () => {
  const shore = "shore: { picture: odd.PNG, edges: [land, land/sea, sea, Sea / land]";
  const turned = read(`tiles:\n  ${shore}, rotate: true }`);
  assert.deepEqual(named(turned, turned.right).filter((pair) => pair.startsWith("shore 0")), [
    "shore 0 | shore 0",
  ]);
  const flipped = read(`tiles:\n  ${shore}, mirror: true }\nrim: [land, sea]`);
  assert.equal(flipped.right.length, 4);
});

Deno.test("roads lie side by side only where they join, and walls mark their sides", () => {
  const tiles = `tiles:
  plain: { picture: plain.svg, edges: a }
  line: { picture: line.svg, edges: [b, a, b, a] }\n`;
  assert.ok(named(read(tiles), read(tiles).right).includes("line | line"));
  const kept = read(`${tiles}roads: b\nwalls: a\nsubsets: { bare: plain }`);
  assert.deepEqual(named(kept, kept.right), ["plain | plain", "plain | line", "line | plain"]);
  assert.deepEqual(named(kept, kept.down), ["plain | plain", "line | line"]);
  assert.deepEqual(kept.legend.map(({ walls }) => walls), [0b1111, 0b1010]);
  assert.equal(read(`${tiles}subsets: { bare: plain }`, "bare").legend.length, 1);
});

Deno.test("a slip in a YAML tileset is named, with its line", () => {
  const refused = (yaml, message) =>
    assertRefused("seed: 1\nmap: { kind: tiles, tileset: set.yml }", message, {
      ...PICTURES,
      "set.yml": `tiles:\n  ${yaml}`,
    });
  refused(
    "a: { picture: gone.svg, edges: a }",
    /^set.yml:2:8: tile "a" needs the picture "gone.svg"/,
  );
  refused(
    "a: { picture: plain.svg, edges: [a, a, a] }",
    /^set.yml:2:\d+: "edges" must be one label, or four/,
  );
  refused("a: { picture: plain.svg, edges: a, wieght: 2 }", /Did you mean "weight"/);
  refused(
    "a: { picture: plain.svg, edges: [a, road, a, raod] }",
    /nothing fits the east edge of "a"/,
  );
  refused("a: { picture: plain.svg, edges: wall }\nwalls: wal", /^set.yml:3:.*Did you mean "wall"/);
  refused("a: { picture: plain.svg, edges: a }\nsubsets: { few: [b] }", /^set.yml:3:.*no tile "b"/);
});

Deno.test("four edges are four with or without their brackets", () => {
  const shore = (edges) =>
    read(`tiles:\n  a:\n    picture: line.svg\n    rotate: true\n    edges: ${edges}`);
  for (const typed of ["land, land/sea, sea, sea/land", "Land  land / sea sea sea/land"]) {
    assert.deepEqual(shore(typed), shore("[land, land/sea, sea, sea/land]"));
  }
  assert.equal(shore("deep water").right.length, 4);
  assert.throws(() => shore("land, sea"), /set.yml:5:.*one label, or four/);
});

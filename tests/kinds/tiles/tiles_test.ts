import assert from "node:assert/strict";
import { areasOf } from "../../../src/art/flatten.ts";
import { toSvg } from "../../../src/draw/svg.ts";
import { draw, generate, kindOf } from "../../../src/kinds/mod.ts";
import { plots } from "../../../src/kinds/tiles/built-in/countryside/plots.ts";
import { builtInTileset } from "../../../src/kinds/tiles/built-in/mod.ts";
import { assertRefused, entryOf, mapOf } from "../../support/entries.ts";
import { svgOf } from "../../support/tiles.ts";

const entry = (options, seed = 1) => `seed: ${seed}\nmap: { kind: tiles, ${options} }`;
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

function assertLegal({ width, height, cells }, { right, down }, wrap) {
  const [across, below] = [right, down].map((pairs) => new Set(pairs.map(String)));
  cells.forEach((item, cell) => {
    const x = cell % width, y = Math.floor(cell / width);
    if (wrap || x + 1 < width) {
      assert.ok(across.has(`${item},${cells[y * width + (x + 1) % width]}`));
    }
    if (wrap || y + 1 < height) {
      assert.ok(below.has(`${item},${cells[(y + 1) % height * width + x]}`));
    }
  });
}

const SUBSETS = {
  countryside: [undefined, "wilderness", "lowlands"],
  knotwork: [undefined, "gold", "three colours"],
};

for (const [name, subsets] of Object.entries(SUBSETS)) {
  Deno.test(`${name} gives legal and varied maps, wrapped or not`, () => {
    for (const subset of subsets) {
      for (const wrap of [false, true]) {
        const map = mapOf(
          entry(`tileset: ${name}, wrap: ${wrap}${subset ? `, subset: ${subset}` : ""}`),
        );
        assertLegal(map, builtInTileset(name, subset), wrap);
        assert.equal(map.stats.tiles, map.legend.length);
        assert.equal(new Set(map.legend.map(({ name }) => name)).size, map.legend.length);
        assert.ok(new Set(map.cells).size > map.legend.length / 4);
      }
    }
  });

  Deno.test(`every ${name} tile stays within its cell`, () => {
    const { legend, art: { sheets: [{ pictures }] } } = builtInTileset(name);
    for (const { name, tiles: [{ picture }] } of legend) {
      const parts = pictures[picture].paths.flatMap((path) => areasOf(path, 0.01)).flatMap((
        { rings },
      ) => rings.flat(2));
      assert.ok(parts.every((part) => part > -0.001 && part < 1.001), name);
    }
  });
}

Deno.test("map.json alone draws the map again, and a recipe survives JSON", () => {
  const { recipe } = entryOf(entry("size: 8x6, routes: [{ from: west, to: east }]"));
  const map = generate(recipe), text = JSON.stringify(map);
  assert.deepEqual(generate(JSON.parse(JSON.stringify(recipe))), map);
  assert.equal(
    toSvg(draw(mapOf("map: { kind: file, source: map.json }", { "map.json": text }))),
    toSvg(draw(map)),
  );
});

Deno.test("a route through the countryside steps from road to road only where they join", () => {
  const ways = plots().map(({ ways }) => ways);
  let steps = 0;
  for (const seed of SEEDS) {
    const { width, cells, routes } = mapOf(entry("routes: [{ from: west, to: east }]", seed));
    routes[0].steps.slice(1).forEach(([x, y], at) => {
      const [lastX, lastY] = routes[0].steps[at];
      const [from, to] = [cells[lastY * width + lastX], cells[y * width + x]].map((item) =>
        ways[item]
      );
      if (!from.includes("r") || !to.includes("r")) return;
      assert.equal(from[y < lastY ? 0 : x > lastX ? 1 : y > lastY ? 2 : 3], "r");
      steps++;
    });
  }
  assert.ok(steps > 50);
});

Deno.test("a knot is closed at the edge of the map", () => {
  const { legend, cells } = mapOf(entry("tileset: knotwork, size: 9x7"));
  const family = (cell) => legend[cells[cell]].family;
  for (let x = 0; x < 9; x++) assert.notEqual(family(x), "plait");
  for (const corner of [0, 8, 54, 62]) assert.match(family(corner), /point|loop|rosette/);
});

Deno.test("pins, shares and shapes steer the countryside", () => {
  for (const seed of SEEDS.slice(0, 3)) {
    const { legend, cells } = mapOf(
      entry(
        "shape: island, border: lake, pins: [{ at: [15, 10], is: castle }], shares: { woods: { least: 15% } }",
        seed,
      ),
    );
    const families = cells.map((item) => legend[item].family);
    assert.deepEqual([families[0], families[10 * 30 + 15]], ["lake", "castle"]);
    assert.ok(families.filter((family) => family === "woods").length >= 0.15 * cells.length);
  }
});

const ROOMS = {
  "rooms.yml": `walls: wall\nrim: wall\ntiles:
  hall: { picture: a.svg, edges: [open, wall, open, wall], rotate: true }
  turn: { picture: a.svg, edges: [open, open, wall, wall], rotate: true }
  fork: { picture: a.svg, edges: [open, open, open, wall], rotate: true, weight: 0.1 }
  end: { picture: a.svg, edges: [open, wall, wall, wall], rotate: true }`,
  "a.svg": svgOf(""),
};

Deno.test("`connect` opens walls until a route can reach every cell without crossing one", () => {
  for (const seed of SEEDS) {
    const options =
      "tileset: rooms.yml, size: 12, connect: all, routes: [{ from: [0, 0], to: [11, 11] }]";
    const { legend, cells, routes } = mapOf(entry(options, seed), ROOMS);
    const exits = (cell) =>
      [-12, 1, 12, -1].filter((_, side) => !(legend[cells[cell]].walls >> side & 1)).map((step) =>
        cell + step
      );
    const reached = new Set([0]);
    for (const cell of reached) exits(cell).forEach((next) => reached.add(next));
    assert.equal(reached.size, 144);
    routes[0].steps.map(([x, y]) => 12 * y + x).reduce((
      from,
      to,
    ) => (assert.ok(exits(from).includes(to)), to));
  }
});

Deno.test("the page shows every oriented tile by name", () => {
  const { recipe } = entryOf(entry("tileset: rooms.yml"), ROOMS);
  const [{ scene: { layers: [tiles, names] } }] = kindOf(recipe).sourcePictures(recipe);
  assert.equal(tiles.shapes.length, 14);
  assert.deepEqual(names.shapes.slice(0, 3).map(({ text }) => text), [
    "hall 0",
    "hall 1",
    "turn 0",
  ]);
});

Deno.test("an unknown tileset or subset suggests the nearest", () => {
  assertRefused(entry("tileset: knotwrok"), /^a.md:3:\d+: .*Did you mean "knotwork"/);
  assertRefused(entry("subset: wildrness"), /^a.md:3:\d+: .*Did you mean "wilderness"/);
});

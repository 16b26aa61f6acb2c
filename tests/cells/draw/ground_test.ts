import assert from "node:assert/strict";
import * as fc from "fast-check";
import { drawCellMap, drawPlain } from "../../../src/cells/draw/mod.ts";
import { toSvg } from "../../../src/draw/svg.ts";
import { THEME_NAMES } from "../../../src/draw/theme.ts";
import {
  cellMap,
  EVERY_SYMBOL,
  mapOfRows,
  only,
  plainTerrains,
  randomMap,
  rasterOf,
  rollingMap,
  shapesOf,
  terrainsOf,
} from "../../support/pictures.ts";

const side = fc.integer({ min: 1, max: 14 });
const anyMap = fc.tuple(side, side, fc.integer({ min: 1, max: 6 }), fc.nat())
  .map(([width, height, count, seed]) => randomMap(width, height, plainTerrains(count), seed));

function assertCellColors(map, { colorAt }, offsets) {
  map.cells.forEach((item, cell) => {
    const x = cell % map.width, y = Math.floor(cell / map.width);
    for (const offset of offsets) {
      assert.equal(colorAt(x + offset, y + offset), map.legend[item].color, `[${x}, ${y}]`);
    }
  });
}

Deno.test("the pixel theme is exact squares to the very edge", async () => {
  const check = (map) => {
    const scene = drawCellMap(map, { theme: "pixel" });
    assert.deepEqual(scene.bounds, { x: 0, y: 0, width: map.width, height: map.height });
    assertCellColors(map, rasterOf(scene, 3), [0.1, 0.9]);
  };
  await fc.assert(fc.property(anyMap, check), { seed: 1, numRuns: 40 });
});

Deno.test("ground too busy to trace is still exact", () => {
  const map = randomMap(200, 160, plainTerrains(200), 1), scene = drawPlain(map);
  assert.equal(shapesOf(scene, "ground")[0].type, "image");
  assertCellColors(map, rasterOf(scene, 3), [0.1, 0.9]);
});

Deno.test("squares keep a sample's transparency", () => {
  const legend = plainTerrains(3).map((terrain, item) => ({
    ...terrain,
    opacity: [1, 0, 0.6][item],
  }));
  const { alphaAt } = rasterOf(drawPlain(cellMap(4, 1, legend, (x) => x % 3)), 2);
  assert.deepEqual([0, 1, 2].map((x) => alphaAt(x, 0)), [255, 0, 153]);
});

Deno.test("smoothing leaves the middle of every cell in its legend's colour", async () => {
  const check = (map) => assertCellColors(map, rasterOf(only(drawCellMap(map), "land"), 25), [0.5]);
  await fc.assert(fc.property(anyMap, check), { seed: 2, numRuns: 40 });
});

Deno.test("the ground beneath never shows between two regions", () => {
  // Red is the commonest, and so lies under everything; it has no cell on the right.
  const colors = ["#ff0000", "#0000ff", "#00ff00", "#00ffff", "#000000"];
  const legend = colors.map((color) => ({ name: color, color, cost: 1 }));
  for (
    const patches of [rollingMap(40, 24, legend.slice(1), 3), randomMap(40, 24, legend.slice(1), 1)]
  ) {
    const map = cellMap(40, 24, legend, (x, y) => x < 18 ? 0 : 1 + patches.cells[y * 40 + x]);
    const { colorAt } = rasterOf(only(drawCellMap(map), "land"), 16);
    for (let y = 0; y < 24; y += 1 / 16) {
      for (let x = 19; x < 40; x += 1 / 16) assert.match(colorAt(x, y), /^#00/, `${x}, ${y}`);
    }
  }
});

Deno.test("a slanting coast has no staircase", () => {
  const map = cellMap(60, 36, terrainsOf(".~"), (x, y) => y > 2 + x / 2 ? 1 : 0);
  const { alphaAt } = rasterOf({ ...only(drawCellMap(map), "water"), background: undefined }, 20);
  const shoreAt = (x) => {
    let y = 0;
    while (alphaAt(x, y) < 128) y += 0.05;
    return y;
  };
  // The cells themselves drop by a whole one at each step.
  for (let x = 2; x < 58; x += 0.25) assert.ok(shoreAt(x + 0.25) - shoreAt(x) < 0.5, String(x));
});

Deno.test("the ink theme has nothing but black and white", () => {
  const legend = [...terrainsOf(EVERY_SYMBOL), ...plainTerrains(3)];
  const map = {
    ...rollingMap(40, 30, legend),
    places: [{ name: "Here", at: [5, 5] }],
    routes: [{ name: "Way", cost: 1, steps: [[5, 5], [6, 5]] }],
    reach: [{
      name: "Near",
      from: [0, 0],
      limits: [1],
      bandByCell: rollingMap(40, 30, [0, 1]).cells,
    }],
  };
  for (const shown of [map, rollingMap(200, 200, legend, 80)]) {
    const svg = toSvg(drawCellMap(shown, { theme: "ink", overlay: { grid: "hex" } }));
    assert.deepEqual(new Set(svg.match(/#[\da-f]{6}/g)), new Set(["#000000", "#ffffff"]));
    assert.doesNotMatch(svg, /opacity/);
  }
});

Deno.test("in ink, terrains with no look still differ", () => {
  const map = cellMap(24, 3, plainTerrains(8), (x) => Math.floor(x / 3));
  const { colorAt } = rasterOf(drawCellMap(map, { theme: "ink" }), 30);
  const patternOf = (item) =>
    Array.from({ length: 900 }, (_, at) => colorAt(3 * item + 1 + at % 30 / 30, 1 + at / 900))
      .join();
  assert.equal(new Set(map.legend.map((_, item) => patternOf(item))).size, 8);
});

Deno.test("hatching stays in the stone", () => {
  const map = rollingMap(30, 24, terrainsOf("%_"), 4);
  const scene = { ...drawCellMap(map, { theme: "ink" }), background: undefined };
  const layerOf = (shapes) => rasterOf({ ...scene, layers: [{ name: "part", shapes }] }, 16).pixels;
  const [stone, hatching] = shapesOf(scene, "stone");
  const solid = layerOf([stone, ...shapesOf(scene, "walls")]), strokes = layerOf([hatching]);
  const inked = [...strokes.keys()].filter((at) => at % 4 === 3 && strokes[at] > 64);
  assert.ok(inked.length > 5000);
  assert.deepEqual(inked.filter((at) => solid[at] === 0), []);
});

Deno.test("a door lies across its passage", () => {
  const isLeaf = (rows, x, y) =>
    rasterOf(drawCellMap(mapOfRows(...rows)), 40).colorAt(1 + x, 1 + y) === "#a9713c";
  const [east, south] = [["###", "_+_", "###"], ["#_#", "#+#", "#_#"]];
  assert.deepEqual([isLeaf(east, 0.5, 0.25), isLeaf(east, 0.25, 0.5)], [true, false]);
  assert.deepEqual([isLeaf(south, 0.5, 0.25), isLeaf(south, 0.25, 0.5)], [false, true]);
});

Deno.test("every theme draws any legend at any shape", () => {
  const legends = [terrainsOf(EVERY_SYMBOL), plainTerrains(200), ...[..."~H+#B"].map(terrainsOf)];
  for (const [width, height] of [[1, 1], [2, 3], [90, 1], [1, 90]]) {
    for (const legend of legends) {
      for (const theme of THEME_NAMES) {
        const scene = drawCellMap(randomMap(width, height, legend, 1), { theme });
        assert.doesNotMatch(toSvg(scene), /NaN|Infinity|undefined|\0/);
        const bare = rasterOf({ ...scene, background: undefined }, 2);
        assert.equal(bare.alphaAt(width / 2, height / 2), 255);
      }
    }
  }
});

Deno.test("in ink, terrains of one look differ unless they have one name", () => {
  const marksOf = (symbol, names) => {
    const legend = names.map((name) => ({ ...terrainsOf(symbol)[0], name }));
    const map = cellMap(20, 10, legend, (x) => x < 12 ? 0 : 1);
    return shapesOf(drawCellMap(map, { theme: "ink" }), "marks");
  };
  for (const symbol of "T.~") {
    assert.notDeepEqual(marksOf(symbol, ["tame", "wild"]), marksOf(symbol, ["tame", "tame"]));
  }
});

Deno.test("on a large map, broken woods have trees and specks of land have no shallows", () => {
  const woods = cellMap(200, 200, terrainsOf(".T"), (x, y) => x % 4 > 0 && y % 4 > 0 ? 1 : 0);
  assert.ok(shapesOf(drawCellMap(woods), "marks").length > 0);
  const sea = cellMap(200, 200, terrainsOf("~."), (x, y) => x % 20 === 9 && y % 20 === 9 ? 1 : 0);
  const [specked, open] = [sea, { ...sea, cells: sea.cells.map(() => 0) }]
    .map((map) => JSON.stringify(shapesOf(drawCellMap(map), "depths")));
  assert.ok(specked === open);
});

Deno.test("in ink, a grid rules the floor and not the rock", () => {
  const map = cellMap(24, 12, terrainsOf("_%"), (x) => x < 8 ? 0 : 1);
  for (const grid of ["square", "hex"]) {
    const [plain, ruled] = [undefined, { grid, size: 2, numbers: false }]
      .map((overlay) => rasterOf(drawCellMap(map, { theme: "ink", overlay }), 40));
    const rowOf = ({ colorAt }, from) =>
      Array.from({ length: 200 }, (_, at) => colorAt(from + at / 40, 5.5));
    assert.notDeepEqual(rowOf(ruled, 1), rowOf(plain, 1));
    assert.deepEqual(rowOf(ruled, 14), rowOf(plain, 14));
  }
});

Deno.test("no tree stands in a river", () => {
  const points = [[0.2, 6.1], [23.8, 6.1]], woods = cellMap(24, 12, terrainsOf("T"), () => 0);
  const coverOf = (rivers) => {
    const marks = only(drawCellMap({ ...woods, rivers }), "marks");
    const { alphaAt } = rasterOf({ ...marks, background: undefined }, 10);
    return Array.from({ length: 200 }, (_, at) => alphaAt(2 + at / 10, 6.1) > 128).filter(Boolean);
  };
  assert.ok(coverOf([]).length > 100);
  assert.ok(coverOf([{ points, widths: [0.2, 0.2], into: null }]).length < 20);
});

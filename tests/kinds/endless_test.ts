import assert from "node:assert/strict";
import { endless, generate } from "../../src/engines.ts";
import { EndlessMap, tileModel } from "../../src/engines/wfc/mod.ts";
import { Solver } from "../../src/engines/wfc/solver.ts";
import { builtInTileset } from "../../src/kinds/tiles/built-in/mod.ts";
import { checkPairs, checkWindows } from "../checkers/wfc.ts";
import { DRAWN, sampleOption } from "../support/drawn-samples.ts";
import { assertRefused, entryOf } from "../support/entries.ts";

const recipeOf = (options, seed = 1) => entryOf(`seed: ${seed}\nmap: { ${options} }`).recipe;
const partOf = (map, x, y, width, height) => ({
  width,
  height,
  cells: map.cellsAt(x, y, width, height),
});

const CASES = [
  "sample: islands",
  "sample: caves",
  "sample: dungeon",
  "kind: tiles",
  "kind: tiles, tileset: knotwork",
];
const CORNERS = [[-50, -40], [1e9, -1e9], [-(2 ** 52), 2 ** 52]];

for (const options of CASES) {
  Deno.test(`an endless map of ${options} is legal, and the same in any order`, () => {
    const recipe = recipeOf(options), map = endless(recipe), other = endless(recipe);
    const parts = CORNERS.map(([x, y]) => partOf(map, x, y, 90, 60));
    for (const part of parts) {
      if (recipe.sample) checkWindows(part, false, recipe.sample, recipe);
      else checkPairs(part, false, builtInTileset(recipe.tileset.builtIn));
    }
    assert.ok(new Set(parts.flatMap(({ cells }) => cells)).size >= 3);
    // The other is read in strips, from the far end of the last part.
    for (const index of [2, 1, 0]) {
      const [x, y] = CORNERS[index];
      for (let left = 81; left >= 0; left -= 9) {
        const strip = parts[index].cells.filter((_, cell) =>
          Math.floor(cell % 90 / 9) === left / 9
        );
        assert.deepEqual(other.cellsAt(x + left, y, 9, 60), strip);
      }
    }
    assert.notDeepEqual(endless(recipeOf(options, 2)).cellsAt(-50, -40, 90, 60), parts[0].cells);
  });
}

Deno.test("no row or column of an endless map stands out, and it has its sample's mix", () => {
  const recipe = recipeOf("sample: dungeon"), side = 336;
  const cells = endless(recipe).cellsAt(0, 0, side, side);
  const wallsIn = (items) => items.filter((item) => item === 0).length / items.length;
  const walls = wallsIn(cells);
  assert.ok(Math.abs(walls - wallsIn(recipe.sample.cells)) < 0.05);
  // A grid would show as more or less wall along every so many rows or columns.
  for (const period of [24, 28]) {
    for (const lineOf of [(cell) => cell % side, (cell) => Math.floor(cell / side)]) {
      for (let phase = 0; phase < period; phase++) {
        const share = wallsIn(cells.filter((_, cell) => lineOf(cell) % period === phase));
        assert.ok(Math.abs(share - walls) < 0.08, `${share} against ${walls}`);
      }
    }
  }
});

Deno.test("roads that end only at other roads are in an endless map too", () => {
  for (const seed of [1, 2]) {
    const map = endless(recipeOf(sampleOption(DRAWN.farms), seed));
    assert.equal(new Set(map.cellsAt(500, 500, 60, 60)).size, map.legend.length);
  }
});

Deno.test("a sample of one long coast does not go on as stripes, unless n is written", () => {
  const sample = sampleOption(DRAWN.shore), side = 132;
  // Stripes would put the same terrain again one background further on.
  const recurring = (options, seed) => {
    const cells = endless(recipeOf(options, seed)).cellsAt(900, 900, side, side);
    return Math.max(
      ...[20, 22, 26, 30].map((period) =>
        cells.filter((item, cell) => item === cells[cell + period * (side + 1)]).length /
        (side - period) / side
      ),
    );
  };
  for (const seed of [1, 2]) assert.ok(recurring(sample, seed) < 0.4);
  assert.ok(recurring(`${sample}, n: 3`, 1) > 0.7);
});

Deno.test("a part that was forgotten comes back the same", () => {
  const pairs = [[0, 0], [0, 1], [1, 0]];
  const map = new EndlessMap(tileModel({ weights: [2, 1], right: pairs, down: pairs }), {
    seed: "1",
  });
  const first = map.cellsAt(0, 0, 40, 40);
  map.cellsAt(1000, 0, 40_000, 1);
  assert.deepEqual(map.cellsAt(0, 0, 40, 40), first);
});

Deno.test("blocks that cannot be solved whole are patched, legally and the same in any order", () => {
  const { fill } = Solver.prototype;
  Solver.prototype.fill = function (...request) {
    return fill.apply(this, request) && this.random.below(2) === 0;
  };
  try {
    const recipe = recipeOf("kind: tiles, tileset: knotwork"), other = endless(recipe);
    const part = partOf(endless(recipe), 500, 500, 60, 50);
    checkPairs(part, false, builtInTileset("knotwork"));
    const bottom = other.cellsAt(500, 540, 60, 10);
    assert.deepEqual([...other.cellsAt(500, 500, 60, 40), ...bottom], part.cells);
  } finally {
    Solver.prototype.fill = fill;
  }
});

Deno.test("a map with no plain background still goes on", () => {
  const pairs = [[0, 1], [1, 2], [2, 0]], rules = { weights: [1, 1, 1], right: pairs, down: pairs };
  checkPairs(
    partOf(new EndlessMap(tileModel(rules), { seed: "1" }), -40, -40, 80, 80),
    false,
    rules,
  );
  const deadEnds = tileModel({ weights: [1, 1], right: [[0, 1]], down: [[0, 0], [1, 1]] });
  assert.throws(() => new EndlessMap(deadEnds, { seed: "1" }), /cannot go on for ever/);
});

Deno.test("with endless: true, the map is the first part of the endless one", () => {
  for (const options of ["size: 30x20", "kind: tiles, tileset: knotwork"]) {
    const { cells, places, rivers } = generate(recipeOf(`${options}, endless: true`));
    assert.deepEqual(cells, endless(recipeOf(options)).cellsAt(0, 0, 30, 20));
    assert.deepEqual([places, rivers], [[], undefined]);
  }
});

Deno.test("what cannot be endless is refused by name", () => {
  const REFUSED = {
    wrap: "true",
    border: "sea",
    pins: "{ is: sea }",
    reroll: "{ area: [0, 0, 9, 9] }",
    shares: "{ sea: { least: 0.2 } }",
    connect: "all",
    shape: '["X.", ".X"]',
    ground: "true",
  };
  for (const [option, value] of Object.entries(REFUSED)) {
    const message = new RegExp(`^a.md:5:3: "${option}" cannot be endless, since`);
    assertRefused(`seed: 1\nmap:\n  endless: true\n  ${option}: ${value}`, message);
  }
  const wedge = 'sample: ["....", "..##", "..##", "..##"], n: 2, symmetry: none, sampleWrap: false';
  assert.throws(() => endless(recipeOf(wedge)), /little but its background fits/);
  assert.throws(() => endless(recipeOf("kind: maze")), /only terrain and tiles can be endless/);
  const map = endless(recipeOf("sample: caves"));
  assert.deepEqual(map.cellsAt(0, 0, 0, 1e15), []);
  for (
    const box of [[0.5, 0, 1, 1], [0, 0, -1, 1], [0, NaN, 1, 1], [0, 0, 1e5, 1e5], [
      2 ** 53 - 9,
      0,
      1,
      1,
    ]]
  ) {
    assert.throws(() => map.cellsAt(...box), { name: "InputError" });
  }
});

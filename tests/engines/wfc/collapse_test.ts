import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { Random } from "../../../src/core/random.ts";
import {
  collapse,
  connect,
  learnModel,
  type Pair,
  SYMMETRIES,
  tileModel,
  type TileRules,
} from "../../../src/engines/wfc/mod.ts";
import { checkPairs, checkWindows } from "../../checkers/wfc.ts";
import { cellars, chessboard, coast, FLOOR } from "./samples.ts";

const between = (min: number, max: number) => fc.integer({ min, max });
const seeds = fc.nat().map(String);

/** Tiles with random weights, where each pair is allowed with the given chance. */
function randomTiles(count: number, chance: number, seed: string): TileRules {
  const random = new Random(seed, "tiles");
  const tiles = [...Array(count).keys()];
  const pairs = () =>
    tiles.flatMap((a) => tiles.map((b): Pair => [a, b])).filter(() => random.fraction() < chance);
  return { weights: tiles.map(() => random.between(0.1, 5)), right: pairs(), down: pairs() };
}

/** Tries every way to fill the picture. */
function canBeTiled(rules: TileRules, width: number, height: number, wrap: boolean) {
  const count = rules.weights.length;
  for (let code = 0; code < count ** (width * height); code++) {
    const cells = Array.from(
      { length: width * height },
      (_, at) => Math.floor(code / count ** at) % count,
    );
    const fits = (pairs: readonly Pair[], a: number, b: number) =>
      pairs.some(([first, second]) => first === cells[a] && second === cells[b]);
    const isLegal = cells.every((_, at) => {
      const x = at % width, below = at + width;
      return (!wrap && x === width - 1 || fits(rules.right, at, at - x + (x + 1) % width)) &&
        (!wrap && below >= cells.length || fits(rules.down, at, below % cells.length));
    });
    if (isLegal) return true;
  }
  return false;
}

Deno.test("every window of a picture occurs in its sample", async () => {
  const rules = fc.record({
    n: between(1, 3),
    symmetry: fc.constantFrom(...SYMMETRIES),
    sampleWrap: fc.boolean(),
    ground: fc.constant(false),
  });
  const maps = fc.record({
    width: between(3, 30),
    height: between(3, 30),
    wrap: fc.boolean(),
    seed: seeds,
  });
  await fc.assert(
    fc.property(rules, maps, (learning, map) => {
      const { sample } = learning.n === 3 ? cellars : coast;
      const cells = collapse(learnModel(sample, learning), map);
      checkWindows({ ...map, cells }, map.wrap, sample, learning);
    }),
    { seed: 2, numRuns: 150 },
  );
});

Deno.test("a side view has the sample's ground along its bottom, and its sky along the top", () => {
  const sample = { width: 5, height: 5, cells: [..."0000000200002001111111111"].map(Number) };
  const learning = { n: 2, symmetry: "mirror", sampleWrap: false, ground: true } as const;
  for (let seed = 0; seed < 20; seed++) {
    const map = { width: 14, height: 9, wrap: false, seed: String(seed) };
    checkWindows(
      { ...map, cells: collapse(learnModel(sample, learning), map) },
      false,
      sample,
      learning,
    );
  }
});

Deno.test("every pair of tiles is allowed, with domains of one word or several", async () => {
  const maps = fc.record({
    width: between(4, 16),
    height: between(4, 16),
    wrap: fc.boolean(),
    seed: seeds,
  });
  await fc.assert(
    fc.property(between(28, 100), maps, (count, map) => {
      const rules = randomTiles(count, 0.45, map.seed);
      checkPairs({ ...map, cells: collapse(tileModel(rules), map) }, map.wrap, rules);
    }),
    { seed: 3, numRuns: 40 },
  );
});

Deno.test("a tiny picture is solved just when some way to fill it exists", async () => {
  const maps = fc.record({
    width: between(1, 3),
    height: between(1, 2),
    wrap: fc.boolean(),
    seed: seeds,
  });
  await fc.assert(
    fc.property(between(1, 3), maps, (count, map) => {
      const rules = randomTiles(count, 0.45, map.seed);
      const solve = () => collapse(tileModel(rules), map);
      if (!canBeTiled(rules, map.width, map.height, map.wrap)) assert.throws(solve, /no solution/);
      else checkPairs({ ...map, cells: solve() }, map.wrap, rules);
    }),
    { seed: 4, numRuns: 300 },
  );
});

Deno.test("tiles that fit anywhere appear in proportion to their weights", () => {
  const model = tileModel({ ...randomTiles(2, 1, ""), weights: [0.001, 0.003] });
  const cells = collapse(model, { width: 100, height: 100, wrap: false, seed: "1" });
  assert.ok(Math.abs(cells.filter((tile) => tile === 0).length - 2500) < 150);
});

Deno.test("a map of several districts is legal, and depends on its seed alone", () => {
  const map = { width: 300, height: 140, wrap: true, seed: "a" };
  const cells = collapse(coast.model, map);
  checkWindows({ ...map, cells }, true, coast.sample, coast.learning);
  assert.deepEqual(collapse(coast.model, map), cells);
  assert.notDeepEqual(collapse(coast.model, { ...map, seed: "b" }), cells);
});

Deno.test("a chessboard that wraps round an odd side is proved impossible", () => {
  const map = { width: 301, height: 40, wrap: true, seed: "1" };
  assert.throws(() => collapse(chessboard.model, map), /there is no solution.*turning wrap off/);
});

Deno.test("a search that cannot end stops at the same step each time, and says where", () => {
  // Halves of dominoes: left, right, top, bottom. They cannot cover an odd number of cells.
  const pairs = (first: number, second: number) =>
    [0, 1, 2, 3].flatMap((a) => [0, 1, 2, 3].map((b): Pair => [a, b])).filter(([a, b]) =>
      (a === first) === (b === second)
    );
  const model = tileModel({ weights: [1, 1, 1, 1], right: pairs(0, 1), down: pairs(2, 3) });
  const [first, second] = [1, 2].map(() => {
    try {
      return String(collapse(model, { width: 9, height: 9, wrap: true, seed: "1" }));
    } catch (error) {
      return (error as InputError).problem;
    }
  });
  assert.match(first, /no solution was found in [\d,]+ steps: .* fits at \[\d, \d\].* Try /);
  assert.equal(second, first);
  const stepsIn = (message: string) =>
    Number(/in ([\d,]+) steps/.exec(message)[1].replaceAll(",", ""));
  assert.throws(
    () => collapse(model, { width: 9, height: 9, wrap: true, seed: "1", patience: 1000 }),
    (error) => stepsIn(error.problem) < stepsIn(first) / 20,
  );
});

Deno.test("a map that would not fit in memory is refused with an estimate", () => {
  const model = tileModel({ weights: Array(4096).fill(1), right: [], down: [] });
  assert.throws(() => collapse(model, { width: 2048, height: 2048, wrap: false, seed: "1" }), {
    message: /about 2,048 MiB.*largest that fits is 1024x1024/,
    origin: { option: ["size"] },
  });
});

Deno.test("a map smaller than a window is refused", () => {
  assert.throws(
    () => collapse(cellars.model, { width: 9, height: 2, wrap: false, seed: "1" }),
    InputError,
  );
});

Deno.test("replaying what is watched gives the picture, which watching does not change", () => {
  const constraints = [connect({ items: [FLOOR], option: [] })];
  const map = { width: 31, height: 23, wrap: false, seed: "1", constraints };
  const replay = Array(31 * 23).fill(-1);
  let reopened = 0;
  const cells = collapse(cellars.model, {
    ...map,
    watch(cell, item) {
      replay[cell] = item;
      if (item === -1) reopened++;
    },
  });
  assert.ok(reopened > 0);
  assert.deepEqual(replay, cells);
  assert.deepEqual(collapse(cellars.model, map), cells);
});

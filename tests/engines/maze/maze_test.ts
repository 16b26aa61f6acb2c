import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DIFFICULTIES } from "../../../src/engines/difficulty.ts";
import { GRIDS } from "../../../src/engines/maze/board.ts";
import { ALGORITHMS, needsSquares } from "../../../src/engines/maze/carve.ts";
import { makeMaze } from "../../../src/engines/maze/mod.ts";
import { checkMaze, waysOf } from "../../checkers/maze.ts";
import { mapOf } from "../../support/entries.ts";

const FRAME = { width: 3, height: 3, cells: [1, 1, 1, 1, 0, 1, 1, 1, 1] };

function mazeOf(width, height, changes = {}) {
  return makeMaze({ seed: "1", width, height, ...changes });
}

const seeds = (count) => Array.from({ length: count }, (_, seed) => `${seed}`);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const COMBINATIONS = GRIDS.flatMap((grid) =>
  ALGORITHMS.filter((algorithm) => grid === "square" || !needsSquares(algorithm))
    .map((algorithm) => ({ grid, algorithm }))
);

Deno.test("every algorithm makes a sound maze on every grid and outline", async () => {
  for (const combination of COMBINATIONS) {
    const side = fc.integer({ min: 14, max: 26 });
    const changes = fc.record({
      seed: fc.string(),
      outline: fc.constantFrom("rectangle", "circle", "heart", FRAME),
      difficulty: fc.constantFrom(undefined, undefined, undefined, ...DIFFICULTIES),
      braid: fc.constantFrom(0, 0, 0.4, 1),
    });
    const isSound = (width, height, changes) => {
      const maze = mazeOf(width, height, { ...combination, ...changes });
      checkMaze(maze);
      assert.equal(maze.stats.loops > 0, changes.braid > 0);
    };
    await fc.assert(fc.property(side, side, changes, isSound), { seed: 1, numRuns: 12 });
  }
});

Deno.test("the smallest and thinnest grids work", () => {
  for (const combination of COMBINATIONS) {
    const sizes = combination.grid === "circle"
      ? [[4, 4], [5, 9]]
      : [[2, 2], [2, 9], [9, 2], [3, 3]];
    for (const [width, height] of sizes) {
      for (const difficulty of DIFFICULTIES) {
        const maze = mazeOf(width, height, { ...combination, difficulty });
        checkMaze(maze);
        if (combination.grid !== "circle") assert.equal(maze.centres.length, width * height);
      }
    }
  }
});

Deno.test("a seed and a size are enough, and the defaults are an entry's", () => {
  const { format: _, kind: __, seed, ...maze } = mapOf("seed: 1\nmap: { kind: maze, size: 9x7 }");
  assert.deepEqual(makeMaze({ seed, width: 9, height: 7, grid: undefined }), maze);
  for (
    const [changes, message] of [
      [{ width: 1 }, /cannot be 1×7/],
      [{ width: 3000, height: 3000 }, /at most 4,194,304/],
      [{ grid: "hex", algorithm: "eller" }, /only on the square grid/],
      [{ gates: [[20, 0], "south"] }, /outside the 9×7 maze/],
    ]
  ) assert.throws(() => mazeOf(9, 7, changes), { name: "InputError", message });
});

Deno.test("the longest grid overflows no stack", () => {
  for (const algorithm of ALGORITHMS.filter((algorithm) => algorithm !== "wilson")) {
    assert.equal(mazeOf(16384, 2, { algorithm }).passages.length, 32767);
  }
});

Deno.test("the checker rejects a loop, a gap, a leap and a false solution", () => {
  const maze = mazeOf(6, 6), { passages, solution } = maze;
  const ways = waysOf(maze),
    walled = [0, 1, 2, 3, 4].find((cell) => !ways[cell].includes(cell + 1));
  const spoilt = [
    { passages: [...passages, [walled, walled + 1]] },
    { passages: passages.slice(1) },
    { passages: [...passages.slice(1), [0, 35]] },
    { solution: solution.toSpliced(1, 1) },
    { stats: { ...maze.stats, waste: maze.stats.waste + 0.001 } },
  ];
  for (const changes of spoilt) assert.throws(() => checkMaze({ ...maze, ...changes }));
});

Deno.test("dead ends at 100×100 agree within a point with the known shares", () => {
  const known = { backtracker: 10, "binary-tree": 25, wilson: 29.3, kruskal: 30.6, prim: 35.6 };
  for (const [algorithm, share] of Object.entries(known)) {
    const mazes = seeds(5).map((seed) => mazeOf(100, 100, { seed, algorithm }));
    const found = mean(mazes.map((maze) => waysOf(maze).filter((it) => it.length === 1).length));
    assert.ok(Math.abs(found / 100 - share) < 1, `${algorithm} has ${found / 100}%`);
  }
});

Deno.test("Wilson's algorithm makes the 192 mazes of a 3×3 grid equally often, and Kruskal's not", () => {
  const chiSquared = (algorithm) => {
    const trees = seeds(192 * 60).map((seed) =>
      mazeOf(3, 3, { seed, algorithm }).passages.map((pair) => `${pair.toSorted()}`).sort().join(
        " ",
      )
    );
    const counts = [...Map.groupBy(trees, (tree) => tree).values()].map(({ length }) => length);
    assert.equal(counts.length, 192);
    return counts.reduce((sum, count) => sum + (count - 60) ** 2 / 60, 0);
  };
  // With 191 degrees of freedom, a fair sample passes 257 once in a thousand tries.
  assert.ok(chiSquared("wilson") < 257);
  assert.ok(chiSquared("kruskal") > 257);
});

Deno.test("each difficulty wastes what the manual says, on every grid and algorithm", () => {
  for (const combination of COMBINATIONS) {
    const [easy, medium, hard] = DIFFICULTIES.map((difficulty) =>
      seeds(3).map((seed) => mazeOf(30, 20, { ...combination, seed, difficulty }).stats)
    );
    const name = JSON.stringify(combination);
    assert.ok(easy.every(({ waste, choices }) => waste <= 0.06 && choices >= 6), name);
    assert.ok(easy.every(({ detour }) => detour >= 1.7), name);
    assert.ok(medium.every(({ waste }) => waste >= 0.12 && waste <= 0.16), name);
    assert.ok(hard.every(({ waste }) => waste >= 0.18), name);
    const least = combination.algorithm === "backtracker" ? 0.35 : 0.25;
    assert.ok(mean(hard.map(({ waste }) => waste)) >= least, name);
  }
});

Deno.test("the three levels of a seed are different mazes", () => {
  const [easy, medium, hard] = DIFFICULTIES.map((difficulty) =>
    new Set(mazeOf(30, 20, { difficulty }).passages.map((pair) => `${pair.toSorted()}`))
  );
  // Two unrelated mazes share about half their passages.
  for (const [a, b] of [[easy, medium], [medium, hard], [hard, easy]]) {
    assert.ok(a.intersection(b).size < 0.6 * a.size);
  }
});

Deno.test("the smallest mazes have a real choice", () => {
  for (const [width, height] of [[5, 6], [4, 4], [3, 3]]) {
    for (const difficulty of DIFFICULTIES) {
      for (const seed of seeds(15)) {
        assert.ok(mazeOf(width, height, { seed, difficulty }).stats.choices >= 1);
      }
    }
  }
});

Deno.test("difficulty survives light braiding", () => {
  const [easy, medium, hard] = DIFFICULTIES.map((difficulty) =>
    mean(seeds(10).map((seed) => mazeOf(20, 16, { seed, difficulty, braid: 0.2 }).stats.waste))
  );
  assert.ok(easy < medium && medium < hard, `${[easy, medium, hard]}`);
});

Deno.test("braiding opens the share of dead ends that it is asked to", () => {
  const [none, half, all] = [0, 0.5, 1].map((braid) =>
    mazeOf(30, 30, { braid, algorithm: "prim" })
  );
  assert.ok(Math.abs(half.stats.deadEnds - none.stats.deadEnds / 2) <= 2);
  assert.equal(all.stats.deadEnds, 0);
  assert.deepEqual(all.passages.slice(0, 899), none.passages);
});

Deno.test("passages are in carving order: a growing tree adds each to what is there", () => {
  for (const algorithm of ["backtracker", "wilson", "prim", "growing-tree", "hunt-and-kill"]) {
    const { passages } = mazeOf(12, 9, { algorithm }), reached = new Set([passages[0][0]]);
    for (const [from, to] of passages) {
      assert.ok(reached.has(from) && !reached.has(to), algorithm);
      reached.add(to);
    }
  }
});

Deno.test("gates open where they are asked to, and do not change the maze", () => {
  const gatesAt = (gates) => {
    const maze = mazeOf(9, 7, { gates });
    assert.deepEqual(maze.passages, mazeOf(9, 7).passages);
    return maze.gates.map((cell, index) => [cell % 9, Math.floor(cell / 9), maze.gateSides[index]]);
  };
  assert.deepEqual(gatesAt(["northwest", "southeast"]), [[0, 0, 0], [8, 6, 2]]);
  assert.deepEqual(gatesAt(["west", "east"]), [[0, 3, 3], [8, 3, 1]]);
  assert.deepEqual(gatesAt([[2, 0], [6, 1]]), [[2, 0, 0], [6, 0, 0]]);
  assert.deepEqual(gatesAt(["south", "centre"]), [[4, 6, 2], [4, 3, null]]);
});

Deno.test("no gate opens into a hole, even one that meets the outside at a corner", () => {
  const rows = ["XXXXX", "XXXXX", "XXXXX", "XXX.X", "XXXX."];
  const outline = {
    width: 5,
    height: 5,
    cells: [...rows.join("")].map((it) => Number(it === "X")),
  };
  const { centres, gates } = mazeOf(5, 5, { outline, gates: ["north", [2, 3]] });
  assert.deepEqual(centres[gates[1]], [2.5, 4.5]);
});

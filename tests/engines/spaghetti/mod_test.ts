import assert from "node:assert/strict";
import * as fc from "fast-check";
import { spaghettiWaypoints } from "../../../src/browser/puzzle/waypoints.ts";
import { DIFFICULTIES } from "../../../src/engines/difficulty.ts";
import { gateTarget, SHAPES } from "../../../src/engines/outline.ts";
import { corridorsOf } from "../../../src/engines/spaghetti/corridors.ts";
import { growSpaghetti } from "../../../src/engines/spaghetti/mod.ts";
import { speckleOf, uphillAt } from "../../../src/engines/spaghetti/tips.ts";
import { COMPASS_POINTS } from "../../../src/grid/directions.ts";
import { checkSpaghetti, whorlDepthOf } from "../../checkers/spaghetti.ts";
import { wasteByDefinition } from "../../checkers/waste.ts";
import { anyRecipe, holedRecipe, recipeOf } from "../../support/spaghetti.ts";

const grow = (changes) => growSpaghetti(recipeOf(changes));
const seeds = (count) => Array.from({ length: count }, (_, seed) => String(seed));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

Deno.test("every promise holds for any size, outline, gates and parameters", async () => {
  await fc.assert(
    fc.property(anyRecipe(40), (recipe) => {
      let maze;
      try {
        maze = growSpaghetti(recipe);
      } catch (error) {
        const isTinyMask = typeof recipe.outline !== "string" &&
          Math.min(recipe.width, recipe.height) < 24;
        fc.pre(!(error.name === "InputError" && (isTinyMask || /too close/.test(error.message))));
        throw error;
      }
      checkSpaghetti(maze);
    }),
    { seed: 1, numRuns: 80 },
  );
});

Deno.test("the smallest and the thinnest mazes keep the promises", () => {
  for (const seed of seeds(8)) {
    for (const outline of SHAPES) checkSpaghetti(grow({ seed, outline, width: 8, height: 8 }));
  }
  checkSpaghetti(grow({ width: 8, height: 200 }));
});

Deno.test("from 40×30 the solution keeps off the border, and is no roomier than the rest", () => {
  const roominess = seeds(24).map((seed) => {
    const maze = grow({ seed, width: 40, height: 30, difficulty: DIFFICULTIES[+seed % 3] });
    const { borderShare, solutionRoom, wallLength } = checkSpaghetti(maze);
    assert.ok(borderShare <= 0.3);
    assert.ok(Math.abs(borderShare - maze.stats.borderShare) < 0.05);
    // Every wall but the outer one has a passage on each side.
    return 2 * solutionRoom / (40 * 30 / (wallLength - 40 - 30));
  });
  assert.ok(mean(roominess) < 1, `${mean(roominess)}`);
});

Deno.test("difficulties are ordered over 16 seeds, and hard is four times the straight line", () => {
  const [easy, medium, hard] = DIFFICULTIES.map((difficulty) =>
    seeds(16).map((seed) => grow({ seed, difficulty }).stats)
  );
  for (const figure of ["score", "solutionLength"]) {
    const [low, middle, high] = [easy, medium, hard].map((all) =>
      median(all.map((one) => one[figure]))
    );
    assert.ok(1.1 * low < middle && 1.1 * middle < high, `${figure}: ${[low, middle, high]}`);
  }
  assert.ok(median(hard.map(({ solutionLength }) => solutionLength)) > 4 * Math.hypot(60, 45));
  assert.ok(easy.every(({ score }, seed) => score < hard[seed].score));
  assert.ok(
    mean(hard.map(({ choices }) => choices)) > 1.3 * mean(easy.map(({ choices }) => choices)),
  );
  assert.ok(easy.every(({ choices }) => choices >= 8));
  const [little, some, much] = [easy, medium, hard].map((all) => mean(all.map((one) => one.waste)));
  assert.ok(little < 0.11 && some > 0.12 && some < 0.18 && much >= 0.25, `${[little, some, much]}`);
});

Deno.test("the levels of a seed are different mazes", () => {
  const [easy, ...others] = DIFFICULTIES.map((difficulty) =>
    grow({ difficulty, width: 30, height: 24 })
  );
  const endsOf = ({ walls, stats }) =>
    walls.slice(stats.outerWalls).map(({ curve }) => curve.slice(6));
  for (const other of others.map(endsOf)) {
    const shared = endsOf(easy).filter((end) => other.some((point) => gap(end, point) < 0.2));
    assert.ok(shared.length < 0.15 * other.length);
  }
});

Deno.test("a hard solution goes into the eye of a whorl", () => {
  for (const seed of seeds(4)) {
    const maze = grow({ seed, difficulty: "hard" });
    assert.ok(whorlDepthOf(maze, speckleOf(maze)) > 0.7, `seed ${seed}`);
  }
});

Deno.test("the waste is what its definition gives for the maze that a visitor plays", () => {
  const misses = seeds(6).map((seed) => {
    const maze = grow({ seed, difficulty: DIFFICULTIES[+seed % 3] }),
      play = spaghettiWaypoints(maze);
    const waypoints = new Set([play.entrance]);
    for (const from of waypoints) play.waysFrom(from).forEach((to) => waypoints.add(to));
    const list = [...waypoints], numberOf = new Map(list.map((node, index) => [node, index]));
    const ways = list.map((node) => play.waysFrom(node).map((to) => numberOf.get(to)));
    const gates = [0, numberOf.get(play.exit)];
    return Math.abs(wasteByDefinition(list.map(play.pointOf), ways, gates) - maze.stats.waste);
  });
  // The waypoints are other cells than the engine's, so a close fork may go the other way.
  assert.ok(median(misses) < 0.04, `${misses}`);
});

Deno.test("holes and a room leave one way through, wherever they are", () => {
  fc.assert(
    fc.property(holedRecipe, (recipe) => {
      assert.equal(checkSpaghetti(growSpaghetti(recipe)).holes, recipe.holes);
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("gates open at the nearest place on the outline, even on one side", () => {
  const size = { width: 24, height: 18 };
  const pairs = COMPASS_POINTS.map((gate, index) => [gate, COMPASS_POINTS.at(index - 1)]);
  for (const gates of [...pairs, [[8, 0], [15, 0]], [[24, 14], [24, 3]]]) {
    const maze = grow({ ...size, gates });
    checkSpaghetti(maze);
    gates.forEach((gate, index) => assert.ok(gap(maze.gates[index], gateTarget(gate, size)) < 1));
  }
  assert.deepEqual(grow(size).gates.map((gate) => gate.map(Math.floor)), [[2, 0], [21, 18]]);
});

Deno.test("gates side by side still make a long solution", () => {
  for (const seed of seeds(10)) {
    const { stats } = grow({ seed, width: 40, height: 30, gates: [[15, 0], [20 + +seed, 0]] });
    assert.ok(stats.solutionLength > 50, `seed ${seed}: ${stats.solutionLength}`);
  }
});

/** Figures of the inner walls, averaged over a few seeds. */
function figuresOf(changes) {
  const mazes = seeds(4).map((seed) => grow({ seed, ...changes }));
  const curves = mazes.flatMap(({ walls, stats }) =>
    walls.slice(stats.outerWalls).map(({ curve }) => curve)
  );
  const unitLength = mean(curves.map((curve) => gap(curve, curve.slice(6))));
  const turn = mean(curves.map(([x0, y0, x1, y1, x2, y2, x3, y3]) => {
    const angle = Math.atan2(y3 - y2, x3 - x2) - Math.atan2(y1 - y0, x1 - x0);
    return Math.acos(Math.cos(angle));
  }));
  return {
    unitLength,
    curvature: turn / unitLength,
    totalLength: unitLength * curves.length,
    freeEnds: mean(mazes.map(({ stats }) => stats.freeEnds)),
  };
}

for (
  const [option, figure, rising, leastRatio] of [
    ["featureSize", "curvature", [60, 18, 8], 1.15],
    ["wallLength", "unitLength", [1, 2, 5], 1.08],
    ["wallLength", "curvature", [5, 3, 1], 1.15],
    ["branching", "freeEnds", [0, 0.15, 1], 1.1],
    ["spacing", "totalLength", [2, 1.6, 1.25], 1.05],
  ]
) {
  Deno.test(`${option} changes the walls' ${figure}`, () => {
    const [low, middle, high] = rising.map((value) => figuresOf({ [option]: value })[figure]);
    assert.ok(leastRatio * low < middle && leastRatio * middle < high, `${[low, middle, high]}`);
  });
}

Deno.test("a seed and a size are enough, and the defaults are an entry's", () => {
  const options = { seed: "1", width: 20, height: 15 };
  assert.deepEqual(growSpaghetti({ ...options, spacing: undefined }), grow(options));
  for (
    const [changes, message] of [
      [{ width: 7 }, /cannot be 7×15/],
      [{ width: 20.5 }, /whole numbers/],
      [{ height: undefined }, /whole numbers/],
      [{ width: 600, height: 600 }, /at most 250,000/],
      [{ spacing: 0 }, /"spacing" must be from 1.25/],
      [{ branching: NaN }, /"branching"/],
    ]
  ) assert.throws(() => growSpaghetti({ ...options, ...changes }), { name: "InputError", message });
});

Deno.test("no seed is refused, even where most tries have a thorn", () => {
  const cramped = {
    outline: "heart",
    width: 8,
    height: 8,
    wallLength: 5,
    spacing: 1.25,
    branching: 0.8,
    gates: ["west", "east"],
  };
  for (const seed of seeds(20)) checkSpaghetti(grow({ ...cramped, seed }));
});

Deno.test("a seed always grows the same maze, as plain JSON, and another seed another", () => {
  const small = { width: 20, height: 15 }, maze = grow(small);
  assert.deepEqual(JSON.parse(JSON.stringify(grow(small))), maze);
  assert.notDeepEqual(grow({ ...small, seed: "2" }).walls, maze.walls);
});

Deno.test("the corridors of a saved maze lead from gate to gate along its solution", () => {
  for (const outline of SHAPES) {
    const maze = grow({ outline, width: 30, height: 30 }), corridors = corridorsOf(maze);
    const way = corridors.wayThrough().map((node) => corridors.pointOf(node));
    assert.ok(gap(way[0], maze.gates[0]) < 1.5 && gap(way.at(-1), maze.gates[1]) < 1.5);
    assert.ok(way.every((point) => maze.solution.some((other) => gap(point, other) < 1)));
    const choices = corridors.wrongTurnDepths().filter((depth) => depth >= 2).length;
    assert.ok(Math.abs(choices - maze.stats.choices) <= 2);
  }
});

Deno.test("the checker notices each kind of flaw", () => {
  const maze = grow({ width: 20, height: 15 }), { walls, stats } = maze;
  const kinked = { ...walls[0], curve: walls[0].curve.with(5, 0.1) };
  const { group, curve } = walls[1], spike = [...curve.slice(6), 8, 4, 10, 8, 12, 10];
  const flaws = [
    [{ walls: [...walls, { group, root: 1, curve: spike }] }, /a passage apart/],
    [{ walls: walls.slice(0, stats.outerWalls + 10) }, /area is filled/],
    [{ walls: walls.with(0, kinked) }, /joins are smooth/],
    [{ solution: maze.solution.toSpliced(20, 10) }, /no long steps/],
  ];
  for (const [change, message] of flaws) {
    assert.throws(() => checkSpaghetti({ ...maze, ...change }), message);
  }
});

Deno.test("a maze that was grown again names the speckle that its walls follow", () => {
  const maze = seeds(9).values().map((seed) => grow({ seed, difficulty: "hard" }))
    .find(({ speckleSeed }) => !speckleSeed.endsWith("try 1"));
  const meanClimb = (speckle) =>
    mean(
      maze.walls.slice(maze.stats.outerWalls).map(({ curve: [x0, y0, , , , , x, y] }) => {
        const [uphillX, uphillY] = uphillAt(speckle, x, y);
        return Math.abs(uphillX * (x - x0) + uphillY * (y - y0)) / gap([x0, y0], [x, y]);
      }),
    );
  const first = speckleOf({ ...maze, speckleSeed: maze.speckleSeed.replace(/\d+$/, "1") });
  assert.ok(meanClimb(speckleOf(maze)) < 0.7 * meanClimb(first));
});

// Grid mazes of 1000×1000 beside the npm generators. `carve` does a peer's job: it builds the grid
// and carves it. `generate` also places gates, and solves and rates the maze.
import assert from "node:assert/strict";
import mazeGeneration from "maze-generation";
import * as ROT from "rot-js";
import { Random } from "../../src/core/random.ts";
import { boardOf, GRIDS, latticeOf } from "../../src/engines/maze/board.ts";
import { type Algorithm, ALGORITHMS, carve } from "../../src/engines/maze/carve.ts";
import { planMaze } from "../../src/engines/maze/mod.ts";
import type { MazeRecipe } from "../../src/kinds/maze/mod.ts";
import { generate } from "../../src/kinds/mod.ts";
import { type Job, type Outcome, race, verdict } from "../race.ts";

const SIDE = 1000, ROUNDS = 6;

function recipeOf(changes: Partial<MazeRecipe>, side: number = SIDE): MazeRecipe {
  return { kind: "maze", ...planMaze({ seed: "1", width: side, height: side, ...changes }) };
}

function carveAlone(algorithm: Algorithm): Job {
  return (round) => {
    const board = boardOf(latticeOf("square", { width: SIDE, height: SIDE }));
    assert.equal(carve(board, algorithm, new Random(`${round}`, "maze")).count, SIDE * SIDE - 1);
  };
}

function depthFirstPeer(round: number): Outcome {
  const start = performance.now();
  const { cells } = mazeGeneration({ width: SIDE, height: SIDE, seed: round + 1 });
  const milliseconds = performance.now() - start;
  const isWhole = (row: { visited: boolean }[]): boolean => row.every((cell) => cell.visited);
  return { milliseconds, finished: cells.every(isWhole) };
}

/** rot-js counts walls as cells, so the same maze is twice as wide. */
function ellerPeer(round: number): void {
  ROT.RNG.setSeed(round + 1);
  let open = 0;
  new ROT.Map.EllerMaze(2 * SIDE + 1, 2 * SIDE + 1).create((_x, _y, isWall) => open += 1 - isWall);
  assert.equal(open, 2 * SIDE * SIDE - 1);
}

async function compare(
  algorithm: Algorithm,
  name: string,
  peer: Job,
  atLeast: number,
): Promise<void> {
  // Two races, or the garbage of whole maps would be collected in the engine's time.
  const ours: Record<string, Job> = {
    carve: carveAlone(algorithm),
    generate: (round) => void generate(recipeOf({ algorithm, seed: `${round}` })),
  };
  for (const [part, job] of Object.entries(ours)) {
    await race({ peer, job }, 1);
    const times = await race({ peer, job }, ROUNDS);
    const [theirs, mine] = [times.peer.milliseconds, times.job.milliseconds];
    const what = `${algorithm} ${part} (${mine.toFixed(0)} ms), ${name} (${theirs.toFixed(0)} ms)`;
    verdict(what, theirs / mine, { atLeast });
  }
}

/** Nanoseconds for each cell of a whole `generate`, at one size and at ten times the area. */
function showGrowth(): void {
  const cases: Partial<MazeRecipe>[] = [
    ...ALGORITHMS.map((algorithm) => ({ algorithm })),
    ...GRIDS.slice(1).map((grid) => ({ grid })),
    { outline: "heart" },
    { braid: 1 },
    { difficulty: "hard" },
  ];
  const nanoseconds = (changes: Partial<MazeRecipe>, side: number): number => {
    const start = performance.now(), { stats } = generate(recipeOf(changes, side));
    return Math.round(1e6 * (performance.now() - start) / (stats as { cells: number }).cells);
  };
  console.table(Object.fromEntries(cases.map((changes) => [
    Object.entries(changes)[0].join(": "),
    { "ns a cell at 316²": nanoseconds(changes, 316), "at 1000²": nanoseconds(changes, SIDE) },
  ])));
}

const parts: Record<string, () => void | Promise<void>> = {
  backtracker: () => compare("backtracker", "maze-generation", depthFirstPeer, 10),
  eller: () => compare("eller", "rot-js", ellerPeer, 2),
  growth: showGrowth,
};
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(parts)) await parts[name]();

// The waste of grid mazes of 30×20 at each difficulty, on every grid and algorithm.
import { DIFFICULTIES, type Difficulty } from "../../src/engines/difficulty.ts";
import { GRIDS } from "../../src/engines/maze/board.ts";
import { ALGORITHMS, needsSquares } from "../../src/engines/maze/carve.ts";
import { makeMaze, type MazeOptions } from "../../src/engines/maze/mod.ts";
import { verdict } from "../race.ts";

const SEEDS = Number(Deno.args[0] ?? 30);

interface Sample {
  wastes: number[];
  choices: number[];
  /** Of the processor's time, for one maze. */
  milliseconds: number;
}

function sample(changes: Partial<MazeOptions>): Sample {
  const start = process.cpuUsage();
  const stats = Array.from(
    { length: SEEDS },
    (_, seed) => makeMaze({ seed: `bench ${seed}`, width: 30, height: 20, ...changes }).stats,
  );
  const wastes = stats.map(({ waste }) => 100 * waste!), { user, system } = process.cpuUsage(start);
  const choices = stats.map(({ choices }) => choices);
  return { wastes, choices, milliseconds: (user + system) / 1000 / SEEDS };
}

const rows = GRIDS.flatMap((grid) =>
  ALGORITHMS.filter((algorithm) => grid === "square" || !needsSquares(algorithm)).map(
    (algorithm) => {
      const [easy, medium, hard] = DIFFICULTIES.map((difficulty) =>
        sample({ grid, algorithm, difficulty })
      );
      return { algorithm, easy, medium, hard };
    },
  )
);
const wastesOf = (level: Difficulty): number[] => rows.flatMap((row) => row[level].wastes);
const leastMean = (isBacktracker: boolean): number =>
  Math.min(
    ...rows.filter(({ algorithm }) => (algorithm === "backtracker") === isBacktracker)
      .map(({ hard }) => hard.wastes.reduce((sum, waste) => sum + waste) / SEEDS),
  );
const times = rows.flatMap((row) => DIFFICULTIES.map((level) => row[level].milliseconds));

verdict("easy: most waste, %", Math.max(...wastesOf("easy")), { atMost: 6 });
verdict("easy: fewest choices", Math.min(...rows.flatMap(({ easy }) => easy.choices)), {
  atLeast: 6,
});
verdict("medium: least waste, %", Math.min(...wastesOf("medium")), { atLeast: 12 });
verdict("medium: most waste, %", Math.max(...wastesOf("medium")), { atMost: 16 });
verdict("hard: least waste, %", Math.min(...wastesOf("hard")), { atLeast: 18 });
verdict("hard: the backtracker's lowest mean on any grid, %", leastMean(true), { atLeast: 35 });
verdict("hard: the lowest mean of the rest, %", leastMean(false), { atLeast: 25 });
verdict("the slowest case's mean, ms", Math.max(...times), { atMost: 150 });

import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { listOf } from "../../core/words.ts";
import {
  checkGates,
  checkSize,
  PUZZLE_DEFAULTS,
  type PuzzleOptions,
  type PuzzlePlan,
  withDefaults,
} from "../puzzle.ts";
import type { GridName } from "./board.ts";
import { type Algorithm, ALGORITHMS, needsSquares } from "./carve.ts";
import type { GridGate } from "./gates.ts";

/** The size is in columns and rows; on the circle grid, the shorter side is the diameter. */
export interface MazePlan extends PuzzlePlan {
  grid: GridName;
  algorithm: Algorithm;
  gates: [GridGate, GridGate];
  /** The share of dead ends to open into loops. */
  braid: number;
}

export type MazeOptions = PuzzleOptions<MazePlan>;

export const MAZE_DEFAULTS: Omit<MazePlan, "seed" | "width" | "height" | "gates"> = {
  ...PUZZLE_DEFAULTS,
  grid: "square",
  algorithm: "backtracker",
  braid: 0,
};

/** Fills in the defaults, and refuses options that cannot work together. */
export function planMaze(options: MazeOptions): MazePlan {
  const plan = withDefaults(MAZE_DEFAULTS, options), { grid, algorithm, outline } = plan;
  if (grid !== "square" && needsSquares(algorithm)) {
    const others = listOf(ALGORITHMS.filter((other) => !needsSquares(other)), "or");
    throw new InputError(
      `${algorithm} works only on the square grid. On the ${grid} grid use ${others}.`,
      { option: ["algorithm"] },
    );
  }
  checkSize(plan, leastSideOf(grid), LIMITS.cells);
  const isRound = grid === "circle" || outline === "circle" || outline === "heart";
  const gates = plan.gates ?? (isRound ? ["north", "south"] : ["northwest", "southeast"]);
  checkGates(gates, plan);
  return { ...plan, gates };
}

export function leastSideOf(grid: GridName): number {
  return grid === "circle" ? LIMITS.mazeLeastCircle : LIMITS.mazeLeastSide;
}

// A grid maze from its options: lay out the board, place the gates, carve, weave, steer and solve.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { Random } from "../../core/random.ts";
import { listOf } from "../../core/words.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { Difficulty } from "../difficulty.ts";
import type { Gate } from "../outline.ts";
import {
  checkGates,
  checkMazeSize,
  PUZZLE_DEFAULTS,
  type PuzzleOptions,
  type PuzzlePlan,
  withDefaults,
} from "../puzzle.ts";
import { boardOf, centreOf, type GridName, latticeOf, runsWithin } from "./board.ts";
import { braid } from "./braid.ts";
import { type Algorithm, ALGORITHMS, carve, growsOutwards, needsSquares } from "./carve.ts";
import { contourOf } from "./contour.ts";
import { placeGates } from "./gates.ts";
import { deferLists, deferWaste, type GridMaze } from "./grid-maze.ts";
import { treeFrom } from "./passages.ts";
import { measureWaste, solve } from "./solve.ts";
import { steerMaze } from "./steer.ts";
import { weave } from "./weave.ts";

/** The size is in columns and rows; on the circle grid, the shorter side is the diameter. */
export interface MazePlan extends Omit<PuzzlePlan, "difficulty"> {
  /** Without one, the maze is left as its algorithm carved it. */
  difficulty?: Difficulty;
  grid: GridName;
  algorithm: Algorithm;
  gates: [Gate, Gate];
  /** The fraction of dead ends to open into loops. */
  braid: number;
  /** The fraction to lay of the crossings that would fit. Only the square grid can have any. */
  weave: number;
}

export type MazeOptions = PuzzleOptions<MazePlan>;

export const MAZE_DEFAULTS: Omit<MazePlan, "seed" | "width" | "height" | "gates"> = {
  outline: PUZZLE_DEFAULTS.outline,
  grid: "square",
  algorithm: "backtracker",
  braid: 0,
  weave: 0,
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
  if (grid !== "square" && plan.weave > 0) {
    throw new InputError(
      `passages can cross only on the square grid. Remove "weave", or "grid: ${grid}".`,
      { option: ["weave"] },
    );
  }
  checkMazeSize(plan, leastSideOf(grid), plan.weave > 0 ? LIMITS.mazeWovenCells : LIMITS.cells);
  const isRound = grid === "circle" || outline === "circle" || outline === "heart";
  const gates = plan.gates ?? (isRound ? ["north", "south"] : ["northwest", "southeast"]);
  checkGates(gates, plan);
  return { ...plan, gates };
}

export function leastSideOf(grid: GridName): number {
  return grid === "circle" ? LIMITS.mazeLeastCircle : LIMITS.mazeLeastSide;
}

/** Carves a maze, solves it and rates it. */
export function makeMaze(options: MazeOptions): GridMaze {
  return makeMazeWith({}, options);
}

/** The same, after some other fields. Spreading the maze into them would fill in its long lists. */
export function makeMazeWith<Fields>(fields: Fields, options: MazeOptions): Fields & GridMaze {
  const plan = planMaze(options), { seed, width, height, grid, outline, algorithm } = plan;
  const lattice = latticeOf(grid, plan), runs = runsWithin(lattice, outline);
  const board = boardOf(lattice, runs);
  const [entrance, exit] = placeGates(board, outline, plan.gates);
  const span = distanceBetween(centreOf(board, entrance.cell), centreOf(board, exit.cell));
  const ends = { entrance: entrance.cell, exit: exit.cell, span };

  // Each level has a carving of its own, or a seed's three mazes would share most of their walls.
  const { difficulty } = plan, purpose = difficulty === undefined ? "maze" : `${difficulty} maze`;
  const tree = carve(board, algorithm, new Random(seed, purpose));
  const carved = plan.weave > 0
    ? { ...weave(board, tree, plan.weave, new Random(seed, `${purpose} weave`)), ends }
    : { board, passages: tree, ends };
  const { passages, board: { isCrossing } } = carved;
  if (difficulty !== undefined) steerMaze(carved, difficulty, new Random(seed, "maze difficulty"));
  const isTree = difficulty === undefined && passages === tree && growsOutwards(algorithm);
  let solved = solve(isTree ? passages : treeFrom(passages, entrance.cell), ends);
  if (plan.braid > 0) {
    solved = braid(carved, solved.solution, plan.braid, new Random(seed, "maze braid"));
  }
  const contour = isCrossing === undefined ? contourOf(board, outline, passages) : undefined;
  const maze: Fields & GridMaze = {
    ...fields,
    width,
    height,
    grid,
    runs,
    ...contour && { contour },
    centres: [],
    passages: [],
    gates: [entrance.cell, exit.cell],
    gateSides: [entrance.side, exit.side],
    solution: solved.solution,
    stats: {
      cells: board.cells,
      deadEnds: solved.deadEnds,
      loops: passages.count - (board.cells - 1),
      ...isCrossing && { crossings: isCrossing.reduce((sum, is) => sum + is, 0) },
      ...solved.rating,
    },
  };
  deferLists(maze, board, passages);
  deferWaste(maze, () => measureWaste(carved, solved.solution));
  return maze;
}

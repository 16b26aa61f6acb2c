import type { Point, Size } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { Random } from "../../core/random.ts";
import type { Rating } from "../difficulty.ts";
import {
  type Board,
  boardOf,
  centreOf,
  type GridName,
  latticeOf,
  type Run,
  runsWithin,
} from "./board.ts";
import { braid } from "./braid.ts";
import { carve } from "./carve.ts";
import { placeGates } from "./gates.ts";
import type { Pair, Passages } from "./passages.ts";
import { type MazeOptions, planMaze } from "./plan.ts";
import { reroute } from "./reroute.ts";

/** A maze as plain data, with all that it takes to draw it. */
export interface GridMaze extends Size {
  grid: GridName;
  /** Which plots of the whole grid are the maze's cells. */
  runs: Run[];
  centres: Point[];
  /** In the order that they were carved. */
  passages: Pair[];
  gates: [number, number];
  /** The side that each gate's cell has open, counted clockwise; `null` for a gate in the middle. */
  gateSides: [number | null, number | null];
  solution: number[];
  stats: Rating & { cells: number; deadEnds: number; loops: number };
}

/** Carves a maze, solves it and rates it. */
export function makeMaze(options: MazeOptions): GridMaze {
  const plan = planMaze(options), { seed, width, height, grid, outline } = plan;
  const lattice = latticeOf(grid, plan), runs = runsWithin(lattice, outline);
  const board = boardOf(lattice, runs);
  const [entrance, exit] = placeGates(board, outline, plan.gates);
  const span = distanceBetween(centreOf(board, entrance.cell), centreOf(board, exit.cell));
  const course = { entrance: entrance.cell, exit: exit.cell, span };

  const passages = carve(board, plan.algorithm, new Random(seed, "maze"));
  const draft = { board, passages, course };
  let solved = reroute(draft, plan.difficulty, new Random(seed, "maze difficulty"));
  if (plan.braid > 0) solved = braid(draft, solved, plan.braid, new Random(seed, "maze braid"));
  return {
    width,
    height,
    grid,
    runs,
    centres: listCentres(board),
    passages: listPairs(passages),
    gates: [entrance.cell, exit.cell],
    gateSides: [entrance.side, exit.side],
    solution: solved.solution,
    stats: {
      cells: board.cells,
      deadEnds: passages.countDeadEnds(),
      loops: passages.count - (board.cells - 1),
      ...solved.rating,
    },
  };
}

function listCentres(board: Board): Point[] {
  const centres = new Array<Point>(board.cells);
  for (let cell = 0; cell < board.cells; cell++) centres[cell] = centreOf(board, cell);
  return centres;
}

function listPairs(passages: Passages): Pair[] {
  const pairs = new Array<Pair>(passages.count);
  for (let index = 0; index < pairs.length; index++) pairs[index] = passages.at(index);
  return pairs;
}

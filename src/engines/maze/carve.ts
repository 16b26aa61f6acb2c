import type { Random } from "../../core/random.ts";
import type { Board } from "./board.ts";
import { backtracker, growingTree, huntAndKill, prim, wilson } from "./growing.ts";
import { kruskal } from "./kruskal.ts";
import { Passages } from "./passages.ts";
import { binaryTree, eller, recursiveDivision, sidewinder } from "./rows.ts";

const ON_ANY_GRID = {
  backtracker,
  wilson,
  kruskal,
  prim,
  "growing-tree": growingTree,
  "hunt-and-kill": huntAndKill,
};

const ON_SQUARES = {
  eller,
  sidewinder,
  "binary-tree": binaryTree,
  "recursive-division": recursiveDivision,
};

export type Algorithm = keyof typeof ON_ANY_GRID | keyof typeof ON_SQUARES;

export const ALGORITHMS = Object.keys({ ...ON_ANY_GRID, ...ON_SQUARES }) as Algorithm[];

export function needsSquares(algorithm: Algorithm): algorithm is keyof typeof ON_SQUARES {
  return algorithm in ON_SQUARES;
}

/** Carves a maze with exactly one way between any two cells. */
export function carve(board: Board, algorithm: Algorithm, random: Random): Passages {
  const passages = new Passages(board.cells);
  if (!needsSquares(algorithm)) ON_ANY_GRID[algorithm](board, random, passages);
  else if (board.cells === board.lattice.cells) {
    ON_SQUARES[algorithm](board.lattice.extent, random, passages);
  } else {
    // Rows know nothing of outlines, so carve the whole grid, cut it out and rejoin the pieces.
    const whole = new Passages(board.lattice.cells), { cellByPlot } = board;
    ON_SQUARES[algorithm](board.lattice.extent, random, whole);
    whole.forEach((a, b) => {
      if (cellByPlot[a] !== -1 && cellByPlot[b] !== -1) passages.add(cellByPlot[a], cellByPlot[b]);
    });
    kruskal(board, random, passages);
  }
  return passages;
}

import {
  type Board,
  boardOf,
  centreOf,
  crossingOf,
  latticeOf,
} from "../../../engines/maze/board.ts";
import type { Links } from "../../../engines/maze/graph.ts";
import { type GridMaze, passagesOf } from "../../../engines/maze/grid-maze.ts";
import type { Opening } from "./frame.ts";
import { linksOf, type Passages } from "../../../engines/maze/passages.ts";

/** Rebuilds a maze's geometry from its fields. `open` links the cells that a passage joins. */
export function layOut(
  maze: GridMaze,
): { board: Board; passages: Passages; open: Links; gates: Opening[] } {
  const board = boardOf(latticeOf(maze.grid, maze), maze.runs);
  const passages = passagesOf(maze, board.cells), open = linksOf(board, passages);
  const gates = maze.gates.map((cell, index): Opening => {
    const side = maze.gateSides[index];
    return side === null ? { at: centreOf(board, cell) } : crossingOf(board, cell, side);
  });
  return { board, passages, open, gates };
}

import { type Board, boardOf, crossingOf, latticeOf } from "../../../engines/maze/board.ts";
import { Links } from "../../../engines/maze/graph.ts";
import type { GridMaze } from "../../../engines/maze/mod.ts";
import type { Opening } from "./frame.ts";

/** Rebuilds a maze's geometry from its plain data. `open` links the cells that a passage joins. */
export function layOut(maze: GridMaze): { board: Board; open: Links; gates: Opening[] } {
  const board = boardOf(latticeOf(maze.grid, maze), maze.runs);
  const open = new Links(board.cells, board.sides);
  for (const [from, to] of maze.passages) open.join(from, to);
  const gates = maze.gates.map((cell, index): Opening => {
    const side = maze.gateSides[index];
    return side === null ? { at: maze.centres[cell] } : crossingOf(board, cell, side);
  });
  return { board, open, gates };
}

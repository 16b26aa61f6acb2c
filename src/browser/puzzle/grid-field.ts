import { layOut } from "../../puzzles/draw/maze/layout.ts";
import { solutionPath } from "../../puzzles/draw/maze/solution.ts";
import { neighbourOf } from "../../engines/maze/graph.ts";
import type { GridMaze } from "../../engines/maze/grid-maze.ts";
import type { Field } from "./field.ts";
import { centreOf } from "../../engines/maze/board.ts";

/** The waypoints are the cells, and the growth is the carving of the passages. */
export function gridField(maze: GridMaze): Field {
  const { gates: [entrance, exit], solution } = maze;
  const { board, passages, open, gates } = layOut(maze);
  return {
    entrance,
    exit,
    solution,
    pointOf: (cell) => centreOf(board, cell),
    waysFrom: (cell) =>
      Array.from({ length: open.degreeByCell[cell] }, (_, way) => neighbourOf(open, cell, way)),
    pathOf: (trail) => {
      const last = trail[trail.length - 1];
      return solutionPath(board, trail, [
        gates[0],
        last === exit ? gates[1] : { at: centreOf(board, last) },
      ]);
    },
    growth: {
      strokes: passages.count,
      spread: maze.grid === "triangle" ? 0.7 : 1.05,
      cap: maze.grid === "square" ? "square" : "round",
      trace: (path, stroke) => {
        path.moveTo(...centreOf(board, passages.from[stroke]));
        path.lineTo(...centreOf(board, passages.to[stroke]));
      },
    },
  };
}

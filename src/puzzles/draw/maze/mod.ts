import type { Point } from "../../../grid/grid.ts";
import { roundTo } from "../../../core/math.ts";
import { type Board, cornerOf, forEachRimSide } from "../../../engines/maze/board.ts";
import type { GridMaze } from "../../../engines/maze/grid-maze.ts";
import type { Box } from "../../../grid/box.ts";
import type { Scene } from "../../../draw/scene.ts";
import { themeOf, type View } from "../../../draw/view.ts";
import { heatMap, plainFloor } from "./floor.ts";
import { frameRound, puzzleScene } from "./frame.ts";
import { layOut } from "./layout.ts";
import { solutionPath } from "./solution.ts";
import { MAZE_THEME } from "../../../draw/maze-style.ts";
import { drawWalls } from "./walls.ts";

export function drawMaze(maze: GridMaze, view: View = {}): Scene {
  const { board, open, gates } = layOut(maze);
  const themed = themeOf(view, MAZE_THEME).maze;
  // A wall as thick as a hexagon's short side would close it.
  const wallWidth = Math.min(themed.wallWidth, roundTo(board.lattice.narrowest / 2, 100));
  const style = { ...themed, wallWidth };
  const floor = style.shades.length > 0
    ? heatMap(board, open, maze.gates[0], style.shades)
    : plainFloor(board, style.floor);
  return puzzleScene({
    frame: frameOf(board),
    view,
    layers: [
      { name: "floor", shapes: floor },
      { name: "walls", shapes: drawWalls(maze, board, open, style) },
    ],
    gates,
    solution: view.solution ? solutionPath(board, maze.solution, gates) : undefined,
  });
}

function frameOf(board: Board): Box {
  const { cells, lattice } = board, rim: Point[] = [];
  if (cells === lattice.cells) return { x: 0, y: 0, ...lattice.extent };
  forEachRimSide(board, (cell, side) => rim.push(lattice.pointOf(cornerOf(board, cell, side))));
  return frameRound(rim);
}

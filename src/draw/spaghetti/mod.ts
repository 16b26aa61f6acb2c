import type { Point } from "../../core/grid.ts";
import { hypot, roundTo } from "../../core/math.ts";
import type { Wall } from "../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../engines/spaghetti/mod.ts";
import { type Opening, puzzleScene } from "../maze/frame.ts";
import { MAZE_THEME } from "../maze/style.ts";
import { PathBuilder } from "../path.ts";
import type { Box, Scene } from "../scene.ts";
import { themeOf, type View } from "../view.ts";
import { drawFloor } from "./floor.ts";
import { drawWalls } from "./walls.ts";

export function drawSpaghetti(maze: SpaghettiMaze, view: View = {}): Scene {
  const style = themeOf(view, MAZE_THEME).maze, outer = maze.walls.slice(0, maze.stats.outerWalls);
  const frame = frameOf(outer), firsts = outer.filter(({ root }) => root === null);
  return puzzleScene({
    frame,
    view,
    layers: [
      { name: "floor", shapes: drawFloor(maze, frame, style) },
      { name: "walls", shapes: drawWalls(maze, style) },
    ],
    gates: maze.gates.map((gate, index) => openingAt(gate, firsts[index])),
    solution: view.solution ? new PathBuilder().polyline(maze.solution).toString() : undefined,
  });
}

/** The box round the outer wall, which an outline may leave smaller than the maze's size. */
function frameOf(outer: readonly Wall[]): Box {
  let left = Infinity, top = Infinity, right = 0, bottom = 0;
  for (const { curve } of outer) {
    for (let index = 0; index < curve.length; index += 2) {
      [left, right] = [Math.min(left, curve[index]), Math.max(right, curve[index])];
      [top, bottom] = [Math.min(top, curve[index + 1]), Math.max(bottom, curve[index + 1])];
    }
  }
  const [x, y, width, height] = [left, top, right - left, bottom - top]
    .map((value) => roundTo(value, 10));
  return { x, y, width, height };
}

/** The outer wall runs clockwise from each gate, so the inside is to the right of its start. */
function openingAt(at: Point, { curve }: Wall): Opening {
  const dx = curve[0] - at[0], dy = curve[1] - at[1], length = hypot(dx, dy) || 1;
  return { at, inward: [-dy / length, dx / length] };
}

import type { Point } from "../../../grid/grid.ts";
import { hypot, roundTo } from "../../../core/math.ts";
import type { Wall } from "../../../engines/spaghetti/curves.ts";
import type { SpaghettiMaze } from "../../../engines/spaghetti/mod.ts";
import { frameRound, type Opening, puzzleScene } from "../maze/frame.ts";
import { MAZE_THEME } from "../../../draw/maze-style.ts";
import { PathBuilder } from "../../../art/path.ts";
import type { Box } from "../../../grid/box.ts";
import type { Scene } from "../../../draw/scene.ts";
import { themeOf, type View } from "../../../draw/view.ts";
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

function frameOf(outer: readonly Wall[]): Box {
  const pointAt = (
    curve: number[],
    x: number,
  ): Point => [roundTo(curve[x], 10), roundTo(curve[x + 1], 10)];
  return frameRound(outer.flatMap(({ curve }) => [0, 2, 4, 6].map((x) => pointAt(curve, x))));
}

/** The outer wall runs clockwise from each gate, so the inside is to the right of its start. */
function openingAt(at: Point, { curve }: Wall): Opening {
  const dx = curve[0] - at[0], dy = curve[1] - at[1], length = hypot(dx, dy) || 1;
  return { at, inward: [-dy / length, dx / length] };
}

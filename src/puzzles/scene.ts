// What the pictures of both kinds of maze fraction: the paper, the gates' arrows and the answer.
import { mix } from "../art/color.ts";
import { type Path, PathBuilder } from "../art/path.ts";
import { MAZE_THEME, trailWidth } from "../draw/maze-style.ts";
import { overlayLayers } from "../draw/overlay.ts";
import type { Layer, Scene } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { type Box, grow } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";

/** A gap in the outer wall. */
export interface Opening {
  at: Point;
  /** Of length 1. Absent where the gate lies within the maze, and is marked with a dot. */
  inward?: Point;
}

interface PuzzleParts {
  frame: Box;
  view: View;
  /** The floor and the walls. */
  layers: Layer[];
  /** The way in, then the way out. */
  gates: readonly Opening[];
  /** SVG path data, where the answer is wanted. */
  solution?: string;
}

/** Puts a maze of either kind on its paper, with its gates marked. */
export function puzzleScene({ frame, view, layers, gates, solution }: PuzzleParts): Scene {
  const { width, height } = frame, theme = themeOf(view, MAZE_THEME), style = theme.maze;
  // The arrows grow with a large maze, or they would be specks on the page.
  const arrowLength = Math.max(1, Math.round(Math.max(width, height) / 4) / 10);
  const marks = gates.map((gate, index) => markOf(gate, index === 0, arrowLength, style.marks));
  const answer: Layer[] = solution === undefined ? [] : [{
    name: "solution",
    shapes: [{ type: "path", d: solution, stroke: style.solution, strokeWidth: trailWidth(style) }],
  }];
  return {
    bounds: grow(frame, arrowLength + 1),
    frame,
    background: style.paper,
    layers: [...layers, ...overlayLayers(frame, view, theme), ...answer, {
      name: "gates",
      shapes: marks,
    }],
  };
}

/** The box round a maze's outer wall, which an outline may leave smaller than its size. */
export function frameRound(rim: readonly Point[]): Box {
  let left = Infinity, top = Infinity, right = 0, bottom = 0;
  for (const [x, y] of rim) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** An arrow's corners, from its tip: back along the shaft, and out to the side. */
const ARROW = [[0, 0], [0.5, 0.32], [0.5, 0.11], [1, 0.11], [1, -0.11], [0.5, -0.11], [0.5, -0.32]];
const ARROW_GAP = 0.4;

function markOf({ at, inward }: Opening, isEntrance: boolean, length: number, fill: string): Path {
  const [x, y] = at, path = new PathBuilder();
  if (inward === undefined) return { type: "path", d: path.circle(x, y, 0.28).toString(), fill };
  const corners = ARROW.map(([back, side]): Point => {
    const out = ARROW_GAP + length * (isEntrance ? back : 1 - back), across = length * side;
    return [x - inward[0] * out - inward[1] * across, y - inward[1] * out + inward[0] * across];
  });
  return { type: "path", d: path.polyline(corners).close().toString(), fill };
}

/** The colour that lies `fraction` (0 to 1) of the way along a style's `shades`. */
export function shadeAt(shades: readonly string[], fraction: number): string {
  const place = fraction * (shades.length - 1), below = Math.floor(place);
  return mix(shades[below], shades[Math.ceil(place)], place - below);
}

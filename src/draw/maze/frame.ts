import type { Path } from "../../core/art.ts";
import type { Point, Size } from "../../core/grid.ts";
import { roundTo } from "../../core/math.ts";
import type { Layer, Scene } from "../scene.ts";
import type { MazeStyle } from "./style.ts";

/** A gap in the outer wall. */
export interface Opening {
  at: Point;
  /** Of length 1. Absent where the gate lies within the maze, and is marked with a dot. */
  inward?: Point;
}

export interface PuzzleParts {
  size: Size;
  style: MazeStyle;
  /** The floor and the walls. */
  layers: Layer[];
  /** The way in, then the way out. */
  gates: readonly Opening[];
  /** SVG path data, where the answer is wanted. */
  solution?: string;
}

/** Puts a maze of either kind on its paper, with its gates marked. */
export function puzzleScene({ size, style, layers, gates, solution }: PuzzleParts): Scene {
  const { width, height } = size;
  // The arrows grow with a large maze, or they would be specks on the page.
  const arrowLength = Math.max(1, Math.round(Math.max(width, height) / 4) / 10);
  const margin = arrowLength + 1;
  const marks = gates.map((gate, index) => markOf(gate, index === 0, arrowLength, style.marks));
  const answer: Layer[] = solution === undefined ? [] : [{
    name: "solution",
    shapes: [{ type: "path", d: solution, stroke: style.solution, strokeWidth: trailWidth(style) }],
  }];
  return {
    bounds: { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin },
    frame: { x: 0, y: 0, width, height },
    background: style.paper,
    layers: [...layers, ...answer, { name: "gates", shapes: marks }],
  };
}

/** A line through the passages that keeps well clear of their walls. */
export function trailWidth({ wallWidth }: MazeStyle): number {
  return roundTo(0.36 * (1 - wallWidth), 100);
}

/** An arrow's corners, from its tip: back along the shaft, and out to the side. */
const ARROW = [[0, 0], [0.5, 0.36], [0.5, 0.11], [1, 0.11], [1, -0.11], [0.5, -0.11], [0.5, -0.36]];
const ARROW_GAP = 0.4;

function markOf({ at, inward }: Opening, isEntrance: boolean, length: number, fill: string): Path {
  const [x, y] = at;
  if (inward === undefined) {
    return { type: "path", d: `M${x} ${y}m-.25 0a.25 .25 0 0 0 .5 0a.25 .25 0 0 0-.5 0z`, fill };
  }
  const corners = ARROW.map(([back, side]) => {
    const out = ARROW_GAP + length * (isEntrance ? back : 1 - back);
    const across = length * side;
    return [x - inward[0] * out - inward[1] * across, y - inward[1] * out + inward[0] * across]
      .map((value) => roundTo(value, 100)).join(" ");
  });
  return { type: "path", d: `M${corners.join(" ")}z`, fill };
}

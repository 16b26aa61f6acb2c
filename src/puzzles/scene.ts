// What the pictures of both kinds of maze share: the paper, what marks the gates, and the answer.
import svgpath from "svgpath";
import { compact } from "../art/clip.ts";
import { mix } from "../art/color.ts";
import { type Path, PathBuilder } from "../art/path.ts";
import { type Drawing, type Pixels, unpackPixels } from "../art/tile-art.ts";
import { MAZE_THEME, trailWidth } from "../draw/maze-style.ts";
import { overlayLayers } from "../draw/overlay.ts";
import type { Layer, Scene, Shape } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { type Box, boxOfPoints, grow, overlaps } from "../grid/box.ts";
import type { Point, Size } from "../grid/grid.ts";

/** A gap in the outer wall. */
export interface Opening {
  at: Point;
  /** Of length 1. Absent where the gate lies within the maze, and is marked with a dot. */
  inward?: Point;
  /** For a gate within the maze: the side of the largest picture that fits there. */
  room?: number;
}

/** A drawing's longer side is 1 long. */
export type GatePicture = Pixels | Drawing & Size;

/** What stands at the way in, and at the way out. */
export interface GatePictures {
  start?: GatePicture;
  finish?: GatePicture;
}

interface PuzzleParts {
  frame: Box;
  view: View;
  /** The floor and the walls. */
  layers: Layer[];
  /** The way in, then the way out. */
  gates: readonly Opening[];
  pictures: GatePictures;
  /** Points along the outer wall, which pictures keep clear of. */
  rim(): Point[];
  /** SVG path data, where the answer is wanted. */
  solution?: string;
}

/** Puts a maze of either kind on its paper, with its gates marked. */
export function puzzleScene(parts: PuzzleParts): Scene {
  const { frame, view, layers, gates, solution } = parts;
  const theme = themeOf(view, MAZE_THEME), style = theme.maze;
  // The arrows grow with a large maze, or they would be specks on the page.
  const arrowLength = Math.max(1, Math.round(Math.max(frame.width, frame.height) / 4) / 10);
  const pictures = [parts.pictures.start, parts.pictures.finish], boxes: Box[] = [];
  const marks = gates.flatMap((gate, index): Shape[] => {
    const mark = markOf(gate, index === 0, arrowLength, style.marks), picture = pictures[index];
    if (picture === undefined) return [mark];
    const box = boxAtGate(picture, gate, arrowLength, parts, boxes);
    boxes.push(box);
    return [...gate.inward === undefined ? [] : [mark], ...drawPicture(picture, box)];
  });
  const answer: Layer[] = solution === undefined ? [] : [{
    name: "solution",
    shapes: [{ type: "path", d: solution, stroke: style.solution, strokeWidth: trailWidth(style) }],
  }];
  const paper = grow(frame, arrowLength + 1);
  const corners = [paper, ...boxes.map((box) => grow(box, PICTURE_MARGIN))]
    .flatMap(({ x, y, width, height }): Point[] => [[x, y], [x + width, y + height]]);
  return {
    bounds: boxes.length === 0 ? paper : boxOfPoints(corners),
    frame,
    background: style.paper,
    layers: [...layers, ...overlayLayers(frame, view, theme), ...answer, {
      name: "gates",
      shapes: marks,
    }],
  };
}

/** A picture's longer side: at least this many passages, or this fraction of the maze's mean side. */
const LEAST_PICTURE = 2, PICTURE_FRACTION = 0.2;
const PICTURE_MARGIN = 0.5;

/** Beyond the arrow, and as much further as it takes to clear the maze and the other picture. */
function boxAtGate(
  picture: Size,
  { at, inward, room = 0.75 }: Opening,
  arrowLength: number,
  { frame, rim }: PuzzleParts,
  taken: readonly Box[],
): Box {
  const usual = Math.max(LEAST_PICTURE, PICTURE_FRACTION * Math.sqrt(frame.width * frame.height));
  const scale = (inward === undefined ? room : usual) / Math.max(picture.width, picture.height);
  const width = picture.width * scale, height = picture.height * scale, [dx, dy] = inward ?? [0, 0];
  const toEdge = Math.min(width / Math.abs(dx), height / Math.abs(dy)) / 2;
  const boxAt = (out: number): Box => (
    { x: at[0] - dx * out - width / 2, y: at[1] - dy * out - height / 2, width, height }
  );
  if (inward === undefined) return boxAt(0);
  const obstacles = [...taken, ...rim().map(([x, y]) => ({ x, y, width: 0, height: 0 }))];
  for (let out = 1.5 * ARROW_GAP + arrowLength + toEdge;; out += 0.25) {
    const clear = grow(boxAt(out), PICTURE_MARGIN);
    if (!obstacles.some((obstacle) => overlaps(clear, obstacle))) return boxAt(out);
  }
}

export function drawPicture(picture: GatePicture, box: Box): Shape[] {
  if ("pixels" in picture) return [{ type: "image", box, bitmap: unpackPixels(picture) }];
  const scale = box.width / picture.width;
  return picture.paths.map((path) => ({
    ...path,
    d: compact(svgpath(path.d).scale(scale).translate(box.x, box.y), 3),
    strokeWidth: path.strokeWidth && path.strokeWidth * scale,
  }));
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

// The shape of a maze of either kind, and where its gates are wanted.
import { clamp, cosOfTurns, sinOfTurns } from "../core/math.ts";
import type { Box } from "../grid/box.ts";
import { COMPASS, type Compass } from "../grid/directions.ts";
import { cellAt, contains, type Grid, type Point, type Size } from "../grid/grid.ts";

export const SHAPES = ["rectangle", "circle", "heart"] as const;

export type ShapeName = typeof SHAPES[number];

/** A silhouette in one piece, cropped to its extent: 1 is inside and 0 is outside. */
export interface Mask extends Grid<number[]> {
  /** Where the shape is text: a capital's height, in the mask's cells. */
  letterHeight?: number;
}

export type MazeOutline = ShapeName | Mask;

/** A gate opens the outline nearest to a compass point or a position, or lies in the middle. */
export type Gate = Compass | Point | "centre";

const RING_POINTS = 360;
/**
 * Half the heart is an arc of a circle of radius 1, and a tangent from it down to the tip. The arc
 * runs from `CLEFT` above the left of the circle to `FLANK` below its right, in turns.
 */
const CLEFT = 32 / RING_POINTS, FLANK = 42 / RING_POINTS;
const LOBE_X = cosOfTurns(CLEFT);
const FLANK_TOP: Point = [LOBE_X + cosOfTurns(FLANK), 1 + sinOfTurns(FLANK)];
const HEART: Size = {
  width: 2 * (LOBE_X + 1),
  height: 1 + (1 + LOBE_X * cosOfTurns(FLANK)) / sinOfTurns(FLANK),
};

/** The point that a gate should be nearest to. */
export function gateTarget(gate: Compass | Point, { width, height }: Size): Point {
  if (typeof gate !== "string") return gate;
  return [COMPASS[gate][0] * width, COMPASS[gate][1] * height];
}

/** The largest box in the middle of `size` that keeps the outline's proportions. */
export function fitOutline(outline: MazeOutline, size: Size): Box {
  const { width, height } = typeof outline === "string"
    ? { rectangle: size, circle: { width: 1, height: 1 }, heart: HEART }[outline]
    : outline;
  const scale = Math.min(size.width / width, size.height / height);
  return {
    x: (size.width - width * scale) / 2,
    y: (size.height - height * scale) / 2,
    width: width * scale,
    height: height * scale,
  };
}

/** A named shape as a fine polygon, clockwise on the page. */
export function shapeRing(name: ShapeName, size: Size): Point[] {
  const { x, y, width, height } = fitOutline(name, size);
  return unitRing(name).map(([across, down]) => [x + across * width, y + down * height]);
}

function unitRing(name: ShapeName): Point[] {
  if (name === "rectangle") return [[0, 0], [1, 0], [1, 1], [0, 1]];
  if (name === "circle") return arc([0.5, 0.5], 0.5, -0.25, 1).slice(1);
  const right = arc([LOBE_X, 1], 1, CLEFT - 0.5, 0.5 - CLEFT + FLANK);
  const left = right.slice(1).reverse().map(([x, y]): Point => [-x, y]);
  return [...left, ...right, [0, HEART.height]]
    .map(([x, y]) => [0.5 + x / HEART.width, y / HEART.height]);
}

/** Points along a circle, with both ends. Angles are in turns. */
function arc([x, y]: Point, radius: number, start: number, sweep: number): Point[] {
  return Array.from({ length: Math.round(sweep * RING_POINTS) + 1 }, (_, step) => {
    const turns = start + step / RING_POINTS;
    return [x + radius * cosOfTurns(turns), y + radius * sinOfTurns(turns)];
  });
}

/** Makes a test of whether a point lies within the outline, once that is fitted to `size`. */
export function coverTest(outline: MazeOutline, size: Size): (x: number, y: number) => boolean {
  const box = fitOutline(outline, size);
  const covers = typeof outline === "string" ? UNIT_COVERS[outline] : maskCover(outline);
  return (x, y) => covers((x - box.x) / box.width, (y - box.y) / box.height);
}

/** Takes a point as fractions of the shape's own width and height. */
type UnitCover = (across: number, down: number) => boolean;

const UNIT_COVERS: Record<ShapeName, UnitCover> = {
  rectangle: (across, down) => across >= 0 && across <= 1 && down >= 0 && down <= 1,
  circle: (across, down) => inDisc(across - 0.5, down - 0.5, 0.5),
  heart: (across, down) => {
    const x = Math.abs(across - 0.5) * HEART.width, y = down * HEART.height;
    if (x > FLANK_TOP[0] || y < 1) return inDisc(x - LOBE_X, y - 1, 1);
    return x / FLANK_TOP[0] <= (HEART.height - y) / (HEART.height - FLANK_TOP[1]);
  },
};

function inDisc(x: number, y: number, radius: number): boolean {
  return x * x + y * y <= radius * radius;
}

function maskCover(mask: Mask): UnitCover {
  return (across, down) => {
    const point: Point = [Math.floor(across * mask.width), Math.floor(down * mask.height)];
    return contains(mask, point) && mask.cells[cellAt(mask, point)] === 1;
  };
}

/** Adds a straight band with round ends to a mask. Cell `[0, 0]` has its centre at `[0, 0]`. */
export function paintBand(
  { width, height, cells }: Grid<number[] | Uint8Array>,
  [x0, y0]: Point,
  [x1, y1]: Point,
  radius: number,
): void {
  const dx = x1 - x0, dy = y1 - y0, squared = dx * dx + dy * dy || 1;
  const left = Math.max(0, Math.ceil(Math.min(x0, x1) - radius));
  const right = Math.min(width - 1, Math.max(x0, x1) + radius);
  const bottom = Math.min(height - 1, Math.max(y0, y1) + radius);
  for (let y = Math.max(0, Math.ceil(Math.min(y0, y1) - radius)); y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const along = clamp(((x - x0) * dx + (y - y0) * dy) / squared, 0, 1);
      if (inDisc(x - x0 - along * dx, y - y0 - along * dy, radius)) cells[y * width + x] = 1;
    }
  }
}

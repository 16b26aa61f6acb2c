// The walls of a picture maze swell and thin like a brush stroke, so each is a filled outline.
import type { PathBuilder } from "../art/path.ts";
import { roundTo } from "../core/math.ts";
import { cubicAt, type Wall } from "../engines/spaghetti/curves.ts";
import { THINNEST_WALL } from "../engines/spaghetti/widths.ts";
import type { Point } from "../grid/grid.ts";
import { beside, between } from "../grid/polyline.ts";

/** Unit walls that carry each other on, from a fork to a free end. */
export interface WideWall {
  /** The index of its first unit wall. */
  first: number;
  points: Point[];
  widths: number[];
}

/** The walls that are anywhere wider than the thinnest. */
export function wideWalls(walls: readonly Wall[], isLight: boolean): WideWall[] {
  const all: WideWall[] = [], endingAt = new Map<number | null, WideWall>();
  walls.forEach((wall, index) => {
    const widths = (isLight ? wall.lightWidths : wall.widths)!;
    const [x0, y0, x1, y1, x2, y2, x3, y3] = wall.curve;
    let wide = endingAt.get(wall.root);
    // A branch is no wider at its foot than just beyond, or it would bulge through a thin wall.
    const foot = Math.min(widths[0], widths[1]);
    if (!wide) all.push(wide = { first: index, points: [[x0, y0]], widths: [foot] });
    endingAt.delete(wall.root);
    endingAt.set(index, wide);
    for (let step = 1; step < widths.length; step++) {
      const t = step / (widths.length - 1);
      wide.points.push([cubicAt(x0, x1, x2, x3, t), cubicAt(y0, y1, y2, y3, t)]);
      wide.widths.push(widths[step]);
    }
  });
  return all.filter(({ widths }) => widths.some((width) => width > THINNEST_WALL));
}

/** Up one side, round the end, and back. Always clockwise, so that overlaps stay filled. */
export function traceWideWall(path: PathBuilder, { points, widths }: WideWall): void {
  const left = leftSideOf(points, widths);
  const right = leftSideOf(points.toReversed(), widths.toReversed());
  path.moveTo(...left[0]);
  curveAlong(path, left);
  roundOff(path, left.at(-1)!, right[0]);
  curveAlong(path, right);
  roundOff(path, right.at(-1)!, left[0]);
  path.close();
}

function leftSideOf(points: readonly Point[], widths: readonly number[]): Point[] {
  return points.map((_, index) => {
    const [x, y] = beside(points, index, -widths[index] / 2);
    // In fiftieths, the middle of two points needs no rounding, so a curve takes only two numbers.
    return [roundTo(x, 50), roundTo(y, 50)];
  });
}

function curveAlong(path: PathBuilder, side: readonly Point[]): void {
  for (let index = 1; index < side.length - 2; index++) {
    path.quadTo(...side[index], ...between(side[index], side[index + 1], 0.5));
  }
  path.quadTo(...side.at(-2)!, ...side.at(-1)!);
}

/** One cubic comes within 2% of a half circle, with handles of ⅔ of its diameter. */
function roundOff(path: PathBuilder, [fromX, fromY]: Point, [toX, toY]: Point): void {
  const outX = (toY - fromY) * 2 / 3, outY = (fromX - toX) * 2 / 3;
  path.curveTo(fromX + outX, fromY + outY, toX + outX, toY + outY, toX, toY);
}

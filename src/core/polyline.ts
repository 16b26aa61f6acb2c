import type { Point } from "./grid.ts";
import { hypot } from "./math.ts";

export function distanceBetween(a: Point, b: Point): number {
  return hypot(b[0] - a[0], b[1] - a[1]);
}

/** The point `share` of the way from `a` to `b`. */
export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function lengthOf(line: readonly Point[]): number {
  let length = 0;
  for (let index = 1; index < line.length; index++) {
    length += distanceBetween(line[index - 1], line[index]);
  }
  return length;
}
/** For a ring that runs clockwise on the page. */
export function areaWithin(ring: readonly Point[]): number {
  return ring.reduce((area, [x, y], index) => {
    const before = ring.at(index - 1)!;
    return area + (before[0] * y - x * before[1]) / 2;
  }, 0);
}

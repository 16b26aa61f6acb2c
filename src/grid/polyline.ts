import { hypot, lerp } from "../core/math.ts";
import type { Point } from "./grid.ts";

export function distanceBetween(a: Point, b: Point): number {
  return hypot(b[0] - a[0], b[1] - a[1]);
}

/** The point `fraction` of the way from `a` to `b`. */
export function between(a: Point, b: Point, fraction: number): Point {
  return [lerp(a[0], b[0], fraction), lerp(a[1], b[1], fraction)];
}

/**
 * Positive if the way through three points bends clockwise on the page, and 0 if it is straight.
 */
export function turn(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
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

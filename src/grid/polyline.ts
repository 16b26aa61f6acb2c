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

/** Evenly spaced points along a line, about `step` apart, with both its ends. */
export function spaceEvenly(line: readonly Point[], step: number): Point[] {
  const length = lengthOf(line), count = Math.max(1, Math.round(length / step));
  const points = [line[0]];
  for (let index = 1, passed = 0; index < line.length; index++) {
    const span = distanceBetween(line[index - 1], line[index]);
    while (points.length < count) {
      const ahead = points.length * length / count - passed;
      if (ahead >= span) break;
      points.push(between(line[index - 1], line[index], ahead / span));
    }
    passed += span;
  }
  points.push(line[line.length - 1]);
  return points;
}

/** For a ring that runs clockwise on the page. */
export function areaWithin(ring: readonly Point[]): number {
  return ring.reduce((area, [x, y], index) => {
    const before = ring.at(index - 1)!;
    return area + (before[0] * y - x * before[1]) / 2;
  }, 0);
}

/** Draws each point towards its neighbours, `passes` times. The ends stay where they are. */
export function smoothed(line: readonly Point[], passes: number): Point[] {
  const points = line.map((at): Point => [at[0], at[1]]);
  for (let pass = 0; pass < passes && points.length > 2; pass++) {
    let lastX = points[0][0], lastY = points[0][1];
    for (let index = 1; index < points.length - 1; index++) {
      const point = points[index], x = point[0], y = point[1];
      point[0] = (lastX + 2 * x + points[index + 1][0]) / 4;
      point[1] = (lastY + 2 * y + points[index + 1][1]) / 4;
      lastX = x;
      lastY = y;
    }
  }
  return points;
}

/** The unit vector to the right of a line, on the page, as it runs through one of its points. */
export function normalAt(line: readonly Point[], index: number): Point {
  const from = line[Math.max(0, index - 1)], to = line[Math.min(line.length - 1, index + 1)];
  const length = distanceBetween(from, to) || 1;
  return [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
}

/** The point `distance` from a point of a line, to its right. */
export function beside(line: readonly Point[], index: number, distance: number): Point {
  const normal = normalAt(line, index);
  return [line[index][0] + distance * normal[0], line[index][1] + distance * normal[1]];
}

/**
 * Drops each point that lies within `tolerance` of the straight line between those that are kept,
 * unless that would leave them more than `longest` apart.
 */
export function simplify(
  line: readonly Point[],
  tolerance: number,
  longest: number = Infinity,
): Point[] {
  const kept = [line[0]];
  for (let start = 0, end = 2; end < line.length; end++) {
    const length = distanceBetween(line[start], line[end]);
    let isStraight = length <= longest;
    for (let at = start + 1; isStraight && at < end; at++) {
      isStraight = Math.abs(turn(line[start], line[at], line[end])) <= tolerance * length;
    }
    if (!isStraight) kept.push(line[start = end - 1]);
  }
  return [...kept, line[line.length - 1]];
}

import type { Point } from "../../core/grid.ts";
import { hypot } from "../../core/math.ts";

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

/** Evenly spaced points along a line, about `step` apart, with both its ends. */
export function resample(line: readonly Point[], step: number): Point[] {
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

/** The index of the point nearest to `target`. */
export function nearestOf(points: readonly Point[], target: Point): number {
  let nearest = 0, least = Infinity;
  for (let index = 0; index < points.length; index++) {
    const distance = distanceBetween(points[index], target);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return nearest;
}

/** For a ring that runs clockwise on the page. */
export function areaWithin(ring: readonly Point[]): number {
  return ring.reduce((area, [x, y], index) => {
    const before = ring.at(index - 1)!;
    return area + (before[0] * y - x * before[1]) / 2;
  }, 0);
}

/** Moves each point of a closed ring to the mean of those within `reach` places of it. */
export function blurRing(ring: readonly Point[], reach: number): Point[] {
  return ring.map((_, middle): Point => {
    let x = 0, y = 0;
    for (let offset = -reach; offset <= reach; offset++) {
      const point = ring[(middle + offset + ring.length) % ring.length];
      x += point[0];
      y += point[1];
    }
    return [x / (2 * reach + 1), y / (2 * reach + 1)];
  });
}

import type { Point } from "../../grid/grid.ts";
import { between, distanceBetween, lengthOf } from "../../grid/polyline.ts";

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

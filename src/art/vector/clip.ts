import type { Point } from "../../grid/grid.ts";
import { between, turn } from "../../grid/polyline.ts";

/** The part of a ring inside a convex one that runs clockwise (Sutherland and Hodgman's method). */
export function clipRing(ring: Point[], window: Point[]): Point[] {
  return window.reduce((kept, corner, at) => keepRightOf(kept, window.at(at - 1)!, corner), ring);
}

function keepRightOf(ring: Point[], from: Point, to: Point): Point[] {
  if (ring.every((point) => turn(from, to, point) >= 0)) return ring;
  const kept: Point[] = [];
  ring.forEach((point, at) => {
    const before = ring.at(at - 1)!;
    const depthBefore = turn(from, to, before), depth = turn(from, to, point);
    if (depthBefore * depth < 0) {
      kept.push(between(before, point, depthBefore / (depthBefore - depth)));
    }
    if (depth >= 0) kept.push(point);
  });
  return kept;
}

/** Whether every point lies inside a convex ring that runs clockwise, or on it. */
export function encloses(window: Point[], points: Point[]): boolean {
  return window.every((corner, at) =>
    points.every((point) => turn(window.at(at - 1)!, corner, point) >= -1e-9)
  );
}

/** The ring running clockwise, if it is convex. */
export function asWindow(ring: Point[]): Point[] | undefined {
  return [ring, ring.toReversed()].find((window) => encloses(window, window));
}

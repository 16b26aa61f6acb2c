// The solution as a smooth line, and how much of it runs along the border.
import { roundTo } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { between, distanceBetween, smoothed, spaceEvenly } from "../../grid/polyline.ts";
import { type Beads, CLEARANCE, NONE } from "./beads.ts";
import { PRECISION } from "./curves.ts";
import { WIDEST_HOLLOW } from "./growth.ts";
import type { BeadWidths } from "./widths.ts";

const STEP = 0.2;
const TETHERED_PASSES = 20;
/** These round off any corner that a tether made, and move no point by more than 0.06. */
const FREE_PASSES = 2;
/** How far the line keeps from the edge of a wide wall. */
const OFF_INK = 0.22;

/**
 * Smooths the middle line of the way through. Each point is tethered within the empty circle where
 * it began, so that it stays half a clearance from every bead, and off the ink of a wide wall.
 */
export function smoothSolution(
  beads: Beads,
  middleLine: readonly Point[],
  widths?: BeadWidths,
): Point[] {
  const posts = spaceEvenly(middleLine, STEP);
  const tethers = posts.map(([x, y]) => {
    const nearest = beads.nearest(x, y, WIDEST_HOLLOW);
    const room = nearest === NONE ? WIDEST_HOLLOW : beads.distanceTo(nearest, x, y);
    let tether = room - CLEARANCE / 2;
    for (const bead of widths ? beads.within(x, y, WIDEST_HOLLOW) : []) {
      const ink = Math.max(widths!.dark[bead], widths!.light[bead]) / 2;
      tether = Math.min(tether, beads.distanceTo(bead, x, y) - ink - OFF_INK);
    }
    return Math.max(0, tether);
  });
  let line = posts;
  for (let pass = 0; pass < TETHERED_PASSES; pass++) {
    line = smoothed(line, 1).map((point, index) => {
      const distance = distanceBetween(posts[index], point), tether = tethers[index];
      return distance <= tether ? point : between(posts[index], point, tether / distance);
    });
  }
  return smoothed(line, FREE_PASSES).map((
    [x, y],
  ) => [roundTo(x, PRECISION), roundTo(y, PRECISION)]);
}

/** A solution this near to the outer wall runs along the border. */
export const BORDER_WIDTH = 2;
/** The wall itself may be this much nearer than its nearest bead. */
const BETWEEN_BEADS = 0.03;

/** The fraction of a line's evenly spaced points that lie along the border. */
export function borderFractionOf(beads: Beads, line: readonly Point[]): number {
  return line.filter((point) => isAlongBorder(beads, point)).length / line.length;
}

export function isAlongBorder({ bins, outerCount }: Beads, [x, y]: Point): boolean {
  for (let index = bins.gather(x, y, BORDER_WIDTH + BETWEEN_BEADS) - 1; index >= 0; index--) {
    if (bins.found[index] < outerCount) return true;
  }
  return false;
}

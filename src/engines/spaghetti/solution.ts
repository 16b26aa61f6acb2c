// The solution as a smooth line, and how much of it runs along the border.
import { hypot, roundTo } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { spaceEvenly } from "../../grid/polyline.ts";
import { type Beads, CLEARANCE, NONE } from "./beads.ts";
import { PRECISION } from "./curves.ts";
import { WIDEST_HOLLOW } from "./growth.ts";
import type { BeadWidths } from "./widths.ts";

const STEP = 0.2;
const TETHERED_PASSES = 20;
/** These round off any corner that a tether made, and move no point by more than 0.06. */
const FREE_PASSES = 2;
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
  const xs = Float64Array.from(posts, ([x]) => x), ys = Float64Array.from(posts, ([, y]) => y);
  for (let pass = 0; pass < TETHERED_PASSES + FREE_PASSES; pass++) {
    blur(xs);
    blur(ys);
    if (pass < TETHERED_PASSES) tether(xs, ys, posts, tethers);
  }
  return posts.map((_, index) => [roundTo(xs[index], PRECISION), roundTo(ys[index], PRECISION)]);
}

/** Moves each value but the first and last halfway to the mean of its neighbours. */
function blur(values: Float64Array): void {
  for (let index = 1, before = values[0]; index < values.length - 1; index++) {
    const value = values[index];
    values[index] = (before + 2 * value + values[index + 1]) / 4;
    before = value;
  }
}

function tether(xs: Float64Array, ys: Float64Array, posts: Point[], lengths: number[]): void {
  for (let index = 0; index < posts.length; index++) {
    const postX = posts[index][0], postY = posts[index][1];
    const dx = xs[index] - postX, dy = ys[index] - postY;
    if (dx * dx + dy * dy <= lengths[index] * lengths[index]) continue;
    const fraction = lengths[index] / hypot(dx, dy);
    xs[index] = postX + dx * fraction;
    ys[index] = postY + dy * fraction;
  }
}

/** A solution this near to the outer wall runs along the border. */
export const RIM_WIDTH = 2;
/** The wall itself may be this much nearer than its nearest bead. */
const BETWEEN_BEADS = 0.03;

/** The fraction of a line's evenly spaced points that lie along the border. */
export function rimShareOf(beads: Beads, line: readonly Point[]): number {
  return line.filter((point) => isOnRim(beads, point)).length / line.length;
}

export function isOnRim({ bins, outerCount }: Beads, [x, y]: Point): boolean {
  for (let index = bins.gather(x, y, RIM_WIDTH + BETWEEN_BEADS) - 1; index >= 0; index--) {
    if (bins.found[index] < outerCount) return true;
  }
  return false;
}

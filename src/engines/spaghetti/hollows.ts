import type { Point } from "../../grid/grid.ts";
import { type Beads, END_BEADS, NONE } from "./beads.ts";
import { Grower, type Habit } from "./tips.ts";

/** The radius of the widest empty circle allowed: 1.75, less the error in fitting curves. */
export const WIDEST_HOLLOW = 1.7;
/** A hollow counts as filled by a wall this near its centre; any further leaves another. */
const FILLED = 1.2;
/** How far from a hollow's centre a wall may start out for it. */
const ROOT_REACH = 3.5;
/** The cosine of the sharpest turn that a free end makes toward a hollow. */
const SHARPEST_TURN = 0.7;

/** Grows a wall toward each low spot that growth left, from the nearest wall that can reach it. */
export function fillHollows(beads: Beads, habit: Habit, centres: readonly Point[]): void {
  const grower = new Grower(beads, habit, 0);
  for (const centre of centres) {
    if (isFilled(beads, centre)) continue;
    const roots = Array.from(beads.bins.found.subarray(0, beads.bins.gather(...centre, ROOT_REACH)))
      .sort((a, b) => beads.distanceTo(a, ...centre) - beads.distanceTo(b, ...centre));
    const reaches = (root: number, leastBeads: number): boolean =>
      reachFrom(beads, grower, root, centre, leastBeads);
    // From best to worst: a longer wall, a sound branch, a thorn.
    if (roots.some((root) => pointsAt(beads, root, centre) && reaches(root, 1))) continue;
    if (roots.some((root) => beads.isMidway(root, 1) && reaches(root, END_BEADS - 1))) continue;
    roots.some((root) =>
      beads.parent[root] !== NONE && beads.next[root] !== NONE && reaches(root, 1)
    );
  }
}

function isFilled(beads: Beads, centre: Point): boolean {
  return !beads.bins.isClear(...centre, FILLED);
}

function pointsAt(beads: Beads, bead: number, [x, y]: Point): boolean {
  if (bead < beads.outerCount || beads.next[bead] !== NONE) return false;
  const [headingX, headingY] = beads.heading(beads.parent[bead], bead);
  const ahead = (x - beads.x[bead]) * headingX + (y - beads.y[bead]) * headingY;
  return ahead > SHARPEST_TURN * beads.distanceTo(bead, x, y);
}

function reachFrom(
  beads: Beads,
  grower: Grower,
  root: number,
  centre: Point,
  leastBeads: number,
): boolean {
  const first = beads.count, [aimX, aimY] = centre, distance = beads.distanceTo(root, aimX, aimY);
  const [headingX, headingY] = beads.next[root] === NONE
    ? beads.heading(beads.parent[root], root)
    : [(aimX - beads.x[root]) / distance, (aimY - beads.y[root]) / distance];
  const tip = { bead: root, headingX, headingY, aimX, aimY };
  let isAlive = grower.extendToward(tip, headingX, headingY);
  while (isAlive) isAlive = grower.extend(tip);
  if (beads.count - first < leastBeads || !isFilled(beads, centre)) beads.truncate(first);
  return beads.count > first;
}

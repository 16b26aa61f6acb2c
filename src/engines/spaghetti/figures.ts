import type { Point } from "../../grid/grid.ts";
import { type Beads, NONE } from "./beads.ts";

/** A solution this near to the outer wall runs along the border. */
export const RIM_WIDTH = 2;
/** The wall itself may be this much nearer than its nearest bead. */
const BETWEEN_BEADS = 0.03;
/** A free end nearer than 2 to its junction is a thorn; this is that, with a margin. */
const THORN_LENGTH = 2.05;

/** The share of a line's evenly spaced points that lie along the border. */
export function rimShareOf(beads: Beads, line: readonly Point[]): number {
  const isOnRim = ([x, y]: Point): boolean => {
    for (let index = beads.bins.gather(x, y, RIM_WIDTH + BETWEEN_BEADS) - 1; index >= 0; index--) {
      if (beads.bins.found[index] < beads.outerCount) return true;
    }
    return false;
  };
  return line.filter(isOnRim).length / line.length;
}

/** Counts the free ends, the four at the gates included, and the thorns among them. */
export function countEnds(beads: Beads): { freeEnds: number; thorns: number } {
  const { parent, next, branches } = beads;
  let freeEnds = 0, thorns = 0;
  for (let end = 0; end < beads.count; end++) {
    if (next[end] !== NONE && parent[end] !== NONE) continue;
    const inward = next[end] === NONE ? parent : next;
    let junction = end;
    while (!branches[junction] && inward[junction] !== NONE) junction = inward[junction];
    freeEnds++;
    if (beads.distance(end, junction) < THORN_LENGTH) thorns++;
  }
  return { freeEnds, thorns };
}

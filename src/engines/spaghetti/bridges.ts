import { BEAD_STEP, type Beads, NONE } from "./beads.ts";

/** A string of beads, and the bead that it hangs from. */
export interface Run {
  root: number;
  beads: number[];
}

/** A branch with this many plain beads at its foot can be cut there and leave no thorn. */
export const STEM_BEADS = 8;
const LONGEST_BRIDGE = 3.2;
/** The cosine of the sharpest turn from a free end into its bridge. */
const SHARPEST_TURN = 0.4;

/**
 * For each free end that can have one, a short branch that reaches it from a wall ahead. The
 * bridges are added to the beads, so that each keeps clear of the others.
 */
export function growBridges(beads: Beads): Map<number, Run> {
  const bridgeToEnd = new Map<number, Run>(), grownCount = beads.count;
  for (let end = beads.outerCount; end < grownCount; end++) {
    if (beads.next[end] !== NONE) continue;
    const bridge = bridgeTo(beads, end);
    if (bridge !== undefined) bridgeToEnd.set(end, bridge);
  }
  return bridgeToEnd;
}

/** Tries the roots in turn, from the one most nearly straight ahead. */
function bridgeTo(beads: Beads, end: number): Run | undefined {
  const { x, y } = beads, [headingX, headingY] = beads.heading(beads.parent[end], end);
  const roots: { root: number; cosine: number }[] = [];
  for (let index = beads.bins.gather(x[end], y[end], LONGEST_BRIDGE) - 1; index >= 0; index--) {
    const root = beads.bins.found[index];
    const ahead = (x[root] - x[end]) * headingX + (y[root] - y[end]) * headingY;
    const cosine = ahead / beads.distance(end, root);
    if (cosine > SHARPEST_TURN && beads.isMidway(root, STEM_BEADS)) roots.push({ root, cosine });
  }
  for (const { root } of roots.sort((a, b) => b.cosine - a.cosine)) {
    const bridge = layBridge(beads, root, end);
    if (bridge !== undefined) return bridge;
  }
}

/** A parabola from `root` that meets the free end head on, if there is room for it. */
function layBridge(beads: Beads, root: number, end: number): Run | undefined {
  const { x, y } = beads, first = beads.count, span = beads.distance(end, root);
  const [headingX, headingY] = beads.heading(beads.parent[end], end);
  const bendX = x[end] + headingX * span / 2, bendY = y[end] + headingY * span / 2;
  const steps = Math.round(span / BEAD_STEP), laid: number[] = [];
  for (let step = 1; step < steps; step++) {
    const atX = quadratic(x[root], bendX, x[end], step / steps);
    const atY = quadratic(y[root], bendY, y[end], step / steps);
    const parent = laid.at(-1) ?? root;
    if (!beads.admits(atX, atY, parent, end)) {
      beads.truncate(first);
      return undefined;
    }
    laid.push(beads.add(atX, atY, parent));
  }
  return { root, beads: laid };
}

function quadratic(start: number, control: number, end: number, t: number): number {
  return (1 - t) * ((1 - t) * start + 2 * t * control) + t * t * end;
}

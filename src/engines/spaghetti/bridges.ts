// Most walls stop just short of another. A bridge is the stretch that would close that gap.
import type { Random } from "../../core/random.ts";
import { BEAD_STEP, type Beads, NONE } from "./beads.ts";

/** A string of beads, and the bead that it hangs from. */
export interface Strand {
  root: number;
  beads: number[];
}

/** A short branch that leads into a free end, so that its wall could hang from there. */
export interface WallBridge extends Strand {
  /** How many of the free end's last beads the bridge takes the place of. */
  trim: number;
}

/** A branch with this many plain beads at its foot can be cut there and leave no thorn. */
export const STEM_BEADS = 7;
/** An end that is jammed against a wall has no room to turn, but there is room further back. */
const TRIMS = [0, 2, 4];
const LONGEST_BRIDGE = 3.2;
/** The cosine of the sharpest turn from a free end into its bridge. */
const SHARPEST_TURN = 0.4;

/** Bridges each free end that has room. They join the beads, so each keeps clear of the others. */
export function growBridges(beads: Beads): Map<number, WallBridge> {
  const bridgeToEnd = new Map<number, WallBridge>(), grownCount = beads.count;
  for (let end = beads.outerCount; end < grownCount; end++) {
    if (beads.next[end] !== NONE) continue;
    const bridge = bridgeTo(beads, end);
    if (bridge !== undefined) bridgeToEnd.set(end, bridge);
  }
  return bridgeToEnd;
}

function bridgeTo(beads: Beads, end: number): WallBridge | undefined {
  const own = [end];
  for (const trim of TRIMS) {
    while (own.length < trim + 3) own.push(beads.parent[own[own.length - 1]]);
    for (const root of rootsAhead(beads, own[trim])) {
      const laid = layBridge(beads, root, own[trim], own);
      if (laid !== undefined) return { root, beads: laid, trim };
    }
  }
}

/** The beads that could bear a bridge to `landing`, from the one most nearly straight ahead. */
function rootsAhead(beads: Beads, landing: number): number[] {
  const { x, y, bins } = beads, roots: { root: number; cosine: number }[] = [];
  const [headingX, headingY] = beads.heading(beads.parent[landing], landing);
  for (let index = bins.gather(x[landing], y[landing], LONGEST_BRIDGE) - 1; index >= 0; index--) {
    const root = bins.found[index];
    const ahead = (x[root] - x[landing]) * headingX + (y[root] - y[landing]) * headingY;
    const cosine = ahead / beads.distance(landing, root);
    if (cosine > SHARPEST_TURN && beads.isMidway(root, STEM_BEADS)) roots.push({ root, cosine });
  }
  return roots.sort((a, b) => b.cosine - a.cosine).map(({ root }) => root);
}

/** A parabola that runs smoothly into `landing`, if it keeps clear of all but that wall's `own`. */
function layBridge(
  beads: Beads,
  root: number,
  landing: number,
  own: number[],
): number[] | undefined {
  const { x, y } = beads, first = beads.count, span = beads.distance(landing, root);
  const [headingX, headingY] = beads.heading(beads.parent[landing], landing);
  const bendX = x[landing] + headingX * span / 2, bendY = y[landing] + headingY * span / 2;
  const steps = Math.round(span / BEAD_STEP), laid: number[] = [];
  for (let step = 1, parent = root; step < steps; step++) {
    const atX = quadraticAt(x[root], bendX, x[landing], step / steps);
    const atY = quadraticAt(y[root], bendY, y[landing], step / steps);
    if (!beads.admits(atX, atY, parent, own)) {
      beads.truncate(first);
      return undefined;
    }
    laid.push(parent = beads.add(atX, atY, parent));
  }
  return laid;
}

function quadraticAt(start: number, control: number, end: number, t: number): number {
  return (1 - t) * ((1 - t) * start + 2 * t * control) + t * t * end;
}

/** A bridge that is built for good, between two trees of walls. */
export interface Tie {
  /** The free end that the bridge leads to. */
  end: number;
  /** Of that end and the bridge's root, the one whose tree was loose, and the other. */
  loose: number;
  held: number;
}

/** Ties each arc after the first `freeArcs` to one of those, as far as the bridges allow. */
export function chooseTies(
  { parent, count, arcEnds }: Beads,
  bridgeToEnd: ReadonlyMap<number, WallBridge>,
  freeArcs: number,
  random: Random,
): Tie[] {
  const arcOfBead = new Int32Array(count), isHeld = arcEnds.map((_, arc) => arc < freeArcs);
  for (let bead = 0, arc = 0; bead < count; bead++) {
    arcOfBead[bead] = parent[bead] === NONE ? arc++ : arcOfBead[parent[bead]];
  }
  const ties: Tie[] = [];
  while (isHeld.includes(false)) {
    const choices = [...bridgeToEnd]
      .filter(([end, { root }]) => isHeld[arcOfBead[end]] !== isHeld[arcOfBead[root]]);
    if (choices.length === 0) break;
    const [end, { root }] = random.pick(choices);
    const [loose, held] = isHeld[arcOfBead[end]] ? [root, end] : [end, root];
    ties.push({ end, loose, held });
    isHeld[arcOfBead[loose]] = true;
  }
  return ties;
}

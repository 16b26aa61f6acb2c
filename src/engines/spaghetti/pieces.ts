// A wall with a bridge at its free end is held at both ends, so its one gap could be anywhere:
//
//   |--------------- |      |------- --------|      | ---------------|
//
// It is cut into pieces wherever a gap would leave no thorn. A piece is reversed when it lies
// beyond the gap, and so grows from the bridge.
import type { Size } from "../../grid/grid.ts";
import { BEAD_STEP, Beads, CLEARANCE, END_BEADS, KIN_STEPS, NONE } from "./beads.ts";

/** A string of beads, and the bead that it hangs from. */
interface Strand {
  root: number;
  beads: number[];
}

interface Piece extends Strand {
  /** The same piece grown from its other end, less the beads that make way for the gap. */
  reversed?: Strand;
}

/** Beads left out for a gap. */
const GAP_BEADS = 2;
/** The fewest beads between two cuts. */
const PIECE_BEADS = 10;
/** A junction among this many beads beside a gap would make a thorn. */
const THORN_BEADS = END_BEADS - 1;
/** Beads further than this from a junction keep the whole clearance from the walls that meet there. */
const KIN_BEADS = Math.floor(KIN_STEPS);

export class WallPieces {
  /** The first two are the outer wall's groups. */
  readonly list: Piece[] = [];
  /** `NONE` for the beads of the bridges. */
  readonly pieceOfBead: Int32Array;

  constructor(readonly beads: Beads) {
    const grownCount = beads.count, bridgeToEnd = growBridges(beads);
    this.pieceOfBead = new Int32Array(beads.count).fill(NONE);
    for (let first = 0; first < grownCount; first++) {
      if (beads.before(first) !== NONE) continue;
      const wall = [];
      for (let bead = first; bead !== NONE; bead = beads.next[bead]) wall.push(bead);
      this.#addWall(wall, bridgeToEnd.get(wall.at(-1)!));
    }
  }

  /** Strings the beads afresh, each piece after the one that holds it. */
  regrow(isReversed: Uint8Array, size: Size): Beads {
    const { x, y, isKnot, count, outerCount } = this.beads, into = new Beads(size);
    const newBead = new Int32Array(count), isGrown = new Uint8Array(this.list.length);
    const waiting = this.list.map((_, piece) => piece).reverse();
    for (let piece = waiting.pop(); piece !== undefined; piece = waiting.pop()) {
      if (isGrown[piece]) continue;
      const { root, beads } = isReversed[piece] ? this.list[piece].reversed! : this.list[piece];
      if (root !== NONE && !isGrown[this.pieceOfBead[root]]) {
        waiting.push(piece, this.pieceOfBead[root]);
        continue;
      }
      let parent = root === NONE ? NONE : newBead[root];
      const group = root === NONE ? piece : into.group[parent];
      for (const bead of beads) {
        parent = newBead[bead] = into.add(x[bead], y[bead], parent, group);
        into.isKnot[parent] = isKnot[bead];
      }
      isGrown[piece] = 1;
    }
    into.outerCount = outerCount;
    return into;
  }

  #addWall(wall: number[], bridge: Bridge | undefined): void {
    const first = this.list.length;
    let start = 0;
    for (let cut = PIECE_BEADS; bridge !== undefined && cut < wall.length - PIECE_BEADS; cut++) {
      if (cut - start < PIECE_BEADS) continue;
      if (!this.#isPlain(wall, cut - THORN_BEADS, cut + GAP_BEADS + THORN_BEADS)) continue;
      this.#addPiece(wall.slice(start, cut));
      start = cut;
    }
    this.#addPiece(wall.slice(start));
    for (let piece = this.list.length - 1; piece >= first && bridge !== undefined; piece--) {
      bridge = this.#reverse(this.list[piece], bridge);
    }
  }

  #addPiece(beads: number[]): void {
    for (const bead of beads) this.pieceOfBead[bead] = this.list.length;
    this.list.push({ root: this.beads.parent[beads[0]], beads });
  }

  /** Sets `piece.reversed`, and gives the beads left out: the bridge to the piece before. */
  #reverse(piece: Piece, bridge: Bridge): Bridge | undefined {
    const { beads } = piece, stump = this.#stumpOf(beads);
    const kept = beads.slice(stump, beads.length - bridge.trim).reverse();
    const reversed = [...bridge.beads, ...kept];
    if (kept.length < GAP_BEADS || reversed.length < END_BEADS) return undefined;
    if (!this.#isPlain(beads, 0, stump + THORN_BEADS)) return undefined;
    piece.reversed = { root: bridge.root, beads: reversed };
    return { root: beads[stump], beads: beads.slice(0, stump).reverse(), trim: 0 };
  }

  /** How many beads a piece must lose at its root to stand clear of the walls there. */
  #stumpOf(own: readonly number[]): number {
    const { beads } = this;
    for (let stump = Math.min(KIN_BEADS, own.length); stump > GAP_BEADS; stump--) {
      const bead = own[stump - 1];
      const isForeign = (other: number): boolean =>
        this.pieceOfBead[other] !== this.pieceOfBead[bead];
      if (beads.within(beads.x[bead], beads.y[bead], CLEARANCE).some(isForeign)) return stump;
    }
    return GAP_BEADS;
  }

  #isPlain(wall: readonly number[], from: number, to: number): boolean {
    for (let index = from; index < to; index++) if (this.beads.branches[wall[index]]) return false;
    return true;
  }
}

/** A short branch that leads into a free end, so that its wall could hang from there. */
interface Bridge extends Strand {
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
function growBridges(beads: Beads): Map<number, Bridge> {
  const bridgeToEnd = new Map<number, Bridge>(), grownCount = beads.count;
  for (let end = beads.outerCount; end < grownCount; end++) {
    if (beads.next[end] !== NONE) continue;
    const bridge = bridgeTo(beads, end);
    if (bridge !== undefined) bridgeToEnd.set(end, bridge);
  }
  return bridgeToEnd;
}

function bridgeTo(beads: Beads, end: number): Bridge | undefined {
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

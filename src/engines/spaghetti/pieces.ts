// A wall with a bridge at its free end is held at both ends, so its one gap could be anywhere:
//
//   |--------------- |      |------- --------|      | ---------------|
//
// It is cut into pieces wherever a gap would leave no thorn. A piece is reversed when it lies
// beyond the gap, and so grows from the bridge. A wall with no gap at all ties the ring round a
// hole to the rest, so that no passage can go round the hole.
import type { Random } from "../../core/random.ts";
import type { Size } from "../../grid/grid.ts";
import { Beads, CLEARANCE, END_BEADS, NEAR_STEPS, NONE } from "./beads.ts";
import { chooseTies, growBridges, type Strand, type WallBridge } from "./bridges.ts";
import { Corridors, type WallGap } from "./corridors.ts";

interface WallPiece extends Strand {
  /** The same piece grown from its other end, less the beads that make way for the gap. */
  reversed?: Strand;
  /** The doors at its root and at its far end. Reversing it opens the first and shuts the second. */
  doors?: [number, number];
  /** For a wall with no gap, the bead that it ends on. */
  joins?: number;
  /** For the ring round a hole, the piece that it is tied to. */
  holder?: number;
}

/** Beads left out for a gap. */
const GAP_BEADS = 2;
/** The fewest beads between two cuts. */
const PIECE_BEADS = 10;
/** A junction among this many beads beside a gap would make a thorn. */
const THORN_BEADS = END_BEADS - 1;
/** Beads further than this from a junction keep the whole clearance from the walls that meet there. */
const NEAR_BEADS = Math.floor(NEAR_STEPS);

export class WallPieces {
  /** False if some hole could not be tied to the rest, and so the maze would have a loop. */
  readonly isTied: boolean;
  /** The arcs of the outer wall come first. */
  readonly #list: WallPiece[] = [];
  readonly #isReversed: Uint8Array;
  /** `NONE` for the beads of the bridges. */
  readonly #pieceOfBead: Int32Array;
  readonly #doors: WallGap[] = [];
  /** 1 for each bead that would be in a wall if every bridge were built. */
  readonly #isInWall: Uint8Array;

  /** The first `freeArcs` arcs of the outer wall must stay apart, and any others are tied to them. */
  constructor(readonly beads: Beads, freeArcs: number, random: Random) {
    const grownCount = beads.count, bridgeToEnd = growBridges(beads);
    const ties = chooseTies(beads, bridgeToEnd, freeArcs, random);
    this.isTied = freeArcs + ties.length === beads.arcEnds.length;
    this.#pieceOfBead = new Int32Array(beads.count).fill(NONE);
    this.#isInWall = new Uint8Array(beads.count).fill(1, 0, grownCount);
    for (let first = 0; first < grownCount; first++) {
      if (beads.before(first) !== NONE) continue;
      const wall = [];
      for (let bead = first; bead !== NONE; bead = beads.next[bead]) wall.push(bead);
      const end = wall[wall.length - 1], bridge = bridgeToEnd.get(end);
      if (ties.some((tie) => tie.end === end)) this.#addTie(wall, bridge!);
      else this.#addWall(wall, bridge);
    }
    this.#isReversed = new Uint8Array(this.#list.length);
    for (const { loose, held } of ties) {
      // The walls between a ring and its tie must go on hanging from the ring.
      let piece = this.#pieceOfBead[loose];
      for (; piece >= beads.arcEnds.length; piece = this.#holderOf(piece)) {
        this.#list[piece].doors = undefined;
      }
      this.#list[piece].holder = this.#pieceOfBead[held];
    }
  }

  reversible(): number[] {
    return [...this.#list.keys()].filter((piece) => this.#list[piece].doors !== undefined);
  }

  doorsOf(piece: number): [number, number] {
    return this.#list[piece].doors!;
  }

  /** False if the piece would then hang from itself. */
  canReverse(piece: number): boolean {
    const { root, reversed } = this.#list[piece];
    let above = this.#pieceOfBead[this.#isReversed[piece] ? root : reversed!.root];
    while (above !== piece && above !== NONE) above = this.#holderOf(above);
    return above === NONE;
  }

  reverse(piece: number): void {
    this.#isReversed[piece] ^= 1;
  }

  /** The corridors before any piece is reversed, with the doors between them. */
  mapCorridors(): Corridors {
    const { x, y, count, arcEnds } = this.beads, coordinates = new Float64Array(2 * count);
    const newBead = new Int32Array(count);
    let kept = 0;
    for (let bead = 0; bead < count; bead++) {
      if (!this.#isInWall[bead]) continue;
      coordinates[2 * kept] = x[bead];
      coordinates[2 * kept + 1] = y[bead];
      newBead[bead] = kept++;
    }
    const doors = this.#doors.map(({ beads: [a, b], isOpen }): WallGap => ({
      beads: [newBead[a], newBead[b]],
      isOpen,
    }));
    return new Corridors(coordinates.subarray(0, 2 * kept), arcEnds, doors);
  }

  /** Strings the beads afresh, each piece after the one that it grows from. */
  regrow(size: Size): Beads {
    const { x, y, isKnot, count } = this.beads, into = new Beads(size), list = this.#list;
    const newBead = new Int32Array(count), isGrown = new Uint8Array(list.length);
    const waiting = [...list.keys()].reverse(), joins = [...this.beads.joins];
    for (let piece = waiting.pop(); piece !== undefined; piece = waiting.pop()) {
      if (isGrown[piece]) continue;
      const { root, beads } = this.#strandOf(piece), target = list[piece].joins;
      if (root !== NONE && !isGrown[this.#pieceOfBead[root]]) {
        waiting.push(piece, this.#pieceOfBead[root]);
        continue;
      }
      let parent = root === NONE ? NONE : newBead[root];
      const group = root === NONE ? this.#groupOf(piece) : into.group[parent];
      for (const bead of beads) {
        parent = newBead[bead] = into.add(x[bead], y[bead], parent, group);
        into.isKnot[parent] = isKnot[bead];
      }
      if (target !== undefined) joins.push([into.add(x[target], y[target], parent), target]);
      isGrown[piece] = 1;
    }
    for (const [end, target] of joins) {
      into.joins.set(end, newBead[target]);
      into.isKnot[newBead[target]] = 1;
    }
    into.outerCount = this.beads.outerCount;
    into.arcEnds = this.beads.arcEnds;
    return into;
  }

  #strandOf(piece: number): Strand {
    return this.#isReversed[piece] ? this.#list[piece].reversed! : this.#list[piece];
  }

  #holderOf(piece: number): number {
    const { root } = this.#strandOf(piece);
    return root === NONE ? this.#list[piece].holder ?? NONE : this.#pieceOfBead[root];
  }

  #groupOf(piece: number): number {
    while (piece > 1) piece = this.#holderOf(piece);
    return piece;
  }

  #addTie(wall: number[], bridge: WallBridge): void {
    this.#takeBridge(wall, bridge);
    this.#pieceOfBead[wall[wall.length - 1]] = this.#list.length;
    this.#addPiece([...wall.slice(0, wall.length - bridge.trim), ...bridge.beads.toReversed()]);
    this.#list[this.#list.length - 1].joins = bridge.root;
  }

  #addWall(wall: number[], bridge: WallBridge | undefined): void {
    const list = this.#list, first = list.length;
    let start = 0;
    for (let cut = PIECE_BEADS; bridge !== undefined && cut < wall.length - PIECE_BEADS; cut++) {
      if (cut - start < PIECE_BEADS) continue;
      if (!this.#isPlain(wall, cut - THORN_BEADS, cut + GAP_BEADS + THORN_BEADS)) continue;
      this.#addPiece(wall.slice(start, cut));
      start = cut;
    }
    this.#addPiece(wall.slice(start));
    for (let piece = list.length - 1; piece >= first && bridge !== undefined; piece--) {
      const stump = this.#planReversal(list[piece], bridge), { beads } = list[piece];
      if (stump !== undefined) {
        if (piece === list.length - 1) {
          this.#takeBridge(wall, bridge);
          // An open door is a bead wide, or a bend beside it could still shut the way.
          const landing = wall.length - 1 - bridge.trim;
          this.#isInWall[wall[landing]] = 0;
          this.#doors.push({ beads: [wall[landing - 1], bridge.beads.at(-1)!], isOpen: true });
        }
        const door = this.#doors.push({ beads: [beads[1], beads[2]], isOpen: false }) - 1;
        list[piece].doors = [door, door - 1];
      }
      bridge = stump;
    }
  }

  #takeBridge(wall: readonly number[], { beads, trim }: WallBridge): void {
    for (const bead of wall.slice(wall.length - trim)) this.#isInWall[bead] = 0;
    for (const bead of beads) this.#isInWall[bead] = 1;
  }

  #addPiece(beads: number[]): void {
    for (const bead of beads) this.#pieceOfBead[bead] = this.#list.length;
    this.#list.push({ root: this.beads.parent[beads[0]], beads });
  }

  /** Sets `piece.reversed`, and gives the beads left out: the bridge to the piece before. */
  #planReversal(piece: WallPiece, bridge: WallBridge): WallBridge | undefined {
    const { beads } = piece, stump = this.#stumpOf(beads);
    const kept = beads.slice(stump, beads.length - bridge.trim).reverse();
    const reversed = [...bridge.beads, ...kept];
    if (kept.length <= GAP_BEADS || reversed.length < END_BEADS) return undefined;
    if (!this.#isPlain(beads, 0, stump + THORN_BEADS)) return undefined;
    piece.reversed = { root: bridge.root, beads: reversed };
    return { root: beads[stump], beads: beads.slice(0, stump).reverse(), trim: 0 };
  }

  /** How many beads a piece must lose at its root to stand clear of the walls there. */
  #stumpOf(own: readonly number[]): number {
    const { beads } = this;
    for (let stump = Math.min(NEAR_BEADS, own.length); stump > GAP_BEADS; stump--) {
      const bead = own[stump - 1];
      const isForeign = (other: number): boolean =>
        this.#pieceOfBead[other] !== this.#pieceOfBead[bead];
      if (beads.within(beads.x[bead], beads.y[bead], CLEARANCE).some(isForeign)) return stump;
    }
    return GAP_BEADS;
  }

  #isPlain(wall: readonly number[], from: number, to: number): boolean {
    for (let index = from; index < to; index++) if (this.beads.branches[wall[index]]) return false;
    return true;
  }
}

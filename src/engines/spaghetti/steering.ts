// The solution runs between the two groups, so it is as long as the passages that have a different
// group on each side. Reversing a piece hands it, and all that hangs from it, to the group at its
// other end. That steers the solution while the walls stay where they grew, with no knowledge of
// it, so that nothing in their pattern can give it away.
import { BEAD_STEP, type Beads, NONE } from "./beads.ts";
import type { WallPieces } from "./pieces.ts";
import { RIM_WIDTH } from "./solution.ts";
import type { GrowthSettings } from "./tips.ts";

/** Near enough, as a fraction of the length wanted. */
const NEAR_ENOUGH = 0.04;
/** The fraction of the solution that may run along the border for free, and the cost of any more. */
const FREE_RIM = 0.2, RIM_COST = 4;

const MOVES_PER_PIECE = 45;
/** How much further from the length wanted a move may lead, at the start. */
const FIRST_LEEWAY = 40;

/** Which pieces to reverse, for a solution of about `length` that keeps off the border. */
export function steer(
  beads: Beads,
  pieces: WallPieces,
  { spacing, random }: GrowthSettings,
  length: number,
): { isReversed: Uint8Array; length: number } {
  const forest = new Forest(beads, pieces, findContacts(beads, pieces, spacing));
  const miss = (): number =>
    Math.abs(forest.length - length) +
    RIM_COST * Math.max(0, forest.rimLength - FREE_RIM * forest.length);
  const moves = MOVES_PER_PIECE * forest.reversible.length;
  // Annealing: a move for the worse is allowed, by less and less.
  for (let move = 0; move < moves && miss() > NEAR_ENOUGH * length; move++) {
    const piece = random.pick(forest.reversible), before = miss();
    const leeway = FIRST_LEEWAY * (1 - move / moves) * random.fraction();
    if (forest.reverse(piece) && miss() > before + leeway) forest.reverse(piece);
  }
  return forest;
}

/** The pieces as two trees, with the length of the passage between them. */
class Forest {
  length = 0;
  rimLength = 0;
  readonly isReversed: Uint8Array;
  readonly reversible: number[] = [];
  /** The piece that each one hangs from, and the one that it would hang from if reversed. */
  readonly #parent: number[];
  readonly #otherParent: number[];
  /** The pieces that hang, or could hang, from each one. */
  readonly #children: number[][];
  readonly #group: number[];

  constructor(beads: Beads, { list, pieceOfBead }: WallPieces, readonly contacts: Contact[][]) {
    this.isReversed = new Uint8Array(list.length);
    this.#parent = list.map(({ root }) => root === NONE ? NONE : pieceOfBead[root]);
    this.#otherParent = list.map(({ reversed }) => reversed ? pieceOfBead[reversed.root] : NONE);
    this.#children = list.map(() => []);
    this.#group = list.map((piece) => beads.group[piece.beads[0]]);
    for (let piece = 0; piece < list.length; piece++) {
      const parent = this.#parent[piece], otherParent = this.#otherParent[piece];
      if (parent !== NONE) this.#children[parent].push(piece);
      if (otherParent !== NONE && otherParent !== parent) this.#children[otherParent].push(piece);
      if (otherParent !== NONE) this.reversible.push(piece);
      for (const { neighbour, length, rimLength } of contacts[piece]) {
        if (this.#group[piece] >= this.#group[neighbour]) continue;
        this.length += length;
        this.rimLength += rimLength;
      }
    }
  }

  /** Hangs a piece by its other end, unless that would hang it from itself. */
  reverse(piece: number): boolean {
    const otherParent = this.#otherParent[piece];
    if (this.#group[otherParent] !== this.#group[piece]) this.#changeGroup(piece);
    else if (this.#hangsFrom(otherParent, piece)) return false;
    this.#otherParent[piece] = this.#parent[piece];
    this.#parent[piece] = otherParent;
    this.isReversed[piece] ^= 1;
    return true;
  }

  #hangsFrom(piece: number, ancestor: number): boolean {
    while (piece !== ancestor && piece !== NONE) piece = this.#parent[piece];
    return piece === ancestor;
  }

  #changeGroup(top: number): void {
    const group = this.#group, waiting = [top];
    for (let piece = waiting.pop(); piece !== undefined; piece = waiting.pop()) {
      group[piece] ^= 1;
      for (const { neighbour, length, rimLength } of this.contacts[piece]) {
        const sign = group[piece] === group[neighbour] ? -1 : 1;
        this.length += sign * length;
        this.rimLength += sign * rimLength;
      }
      for (const child of this.#children[piece]) {
        if (this.#parent[child] === piece) waiting.push(child);
      }
    }
  }
}

/** The passage between a piece of wall and one of its neighbours. */
interface Contact {
  neighbour: number;
  length: number;
  /** The part of `length` that runs near the outer wall. */
  rimLength: number;
}

const PROBE_BEADS = 3;
/** Each passage is seen from both its walls, so each look counts for half. */
const PROBE_LENGTH = PROBE_BEADS * BEAD_STEP / 2;
/** Where a probe looks for the facing wall, and how far around, in spacings. */
const PROBE_REACH = 1.2, PROBE_RADIUS = 0.9;

/** Each piece's contacts, found by looking to both sides at short intervals. */
function findContacts(beads: Beads, pieces: WallPieces, spacing: number): Contact[][] {
  const { list, pieceOfBead } = pieces, isOnRim = rimOf(beads);
  const contacts: Contact[][] = list.map(() => []);
  for (let bead = 1; bead < beads.count; bead += PROBE_BEADS) {
    const piece = pieceOfBead[bead];
    if (piece === NONE || beads.parent[bead] === NONE) continue;
    for (let side = -1; side <= 1; side += 2) {
      const other = beadFacing(beads, bead, side, spacing);
      if (other === NONE || pieceOfBead[other] === NONE || pieceOfBead[other] === piece) continue;
      const onRim = isOnRim[bead] | isOnRim[other];
      lengthen(contacts[piece], pieceOfBead[other], onRim);
      lengthen(contacts[pieceOfBead[other]], piece, onRim);
    }
  }
  return contacts;
}

function beadFacing(beads: Beads, bead: number, side: number, spacing: number): number {
  const { x, y } = beads, parent = beads.parent[bead];
  const reach = side * PROBE_REACH * spacing / BEAD_STEP;
  const probeX = x[bead] - (y[bead] - y[parent]) * reach;
  const probeY = y[bead] + (x[bead] - x[parent]) * reach;
  return beads.nearest(probeX, probeY, PROBE_RADIUS * spacing);
}

function lengthen(contacts: Contact[], neighbour: number, onRim: number): void {
  let contact = contacts.find((contact) => contact.neighbour === neighbour);
  if (contact === undefined) contacts.push(contact = { neighbour, length: 0, rimLength: 0 });
  contact.length += PROBE_LENGTH;
  contact.rimLength += onRim * PROBE_LENGTH;
}

function rimOf(beads: Beads): Uint8Array {
  const isOnRim = new Uint8Array(beads.count);
  for (let bead = 0; bead < beads.outerCount; bead += 2) {
    const count = beads.bins.gather(beads.x[bead], beads.y[bead], RIM_WIDTH);
    for (let index = 0; index < count; index++) isOnRim[beads.bins.found[index]] = 1;
  }
  return isOnRim;
}

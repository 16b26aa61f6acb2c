import { BEAD_STEP, type Beads, NONE } from "./beads.ts";
import { RIM_WIDTH } from "./figures.ts";
import type { Pieces } from "./pieces.ts";

/** The passage between a piece of wall and one of its neighbours. */
export interface Contact {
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
export function findContacts(beads: Beads, pieces: Pieces, spacing: number): Contact[][] {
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

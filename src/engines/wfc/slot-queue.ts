// The order in which slots are decided. A map grows outwards from what is already there, at a
// random place on its frontier each time. The usual order, least entropy first, runs through the
// commonest terrain before anything else can grow, and so floods the map with it.
import { hypot } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Size } from "../../grid/grid.ts";
import { zeros } from "./pool.ts";
import type { Wave } from "./wave.ts";

/** Gives the district of a slot. Districts are grown one after another, the lowest first. */
type Districts = (slot: number) => number;

const SQUARE_BITS = 5;
export const SQUARE = 1 << SQUARE_BITS;

/** A whole map is grown one square at a time, so that each part has the sample's mix. */
function squares({ width }: Size): Districts {
  const across = Math.ceil(width / SQUARE);
  return (slot) => {
    const y = slot / width | 0, x = slot - y * width;
    return (y >> SQUARE_BITS) * across + (x >> SQUARE_BITS);
  };
}

const RING_WIDTH = 4;

/**
 * A hole is filled one ring at a time, from the outside in, so that what is left of it stays in one
 * round piece. Once cut in two, each piece might hold one end of a road that the other needs. The
 * centre is chosen at random, or the rings of hole after hole would line up and show.
 */
export function rings({ width, height }: Size, random: Random): Districts {
  const x = width * random.between(0.25, 0.75), y = height * random.between(0.25, 0.75);
  const radius = hypot(width, height);
  return (slot) => {
    const row = slot / width | 0;
    return (radius - hypot(slot - row * width - x, row - y)) / RING_WIDTH | 0;
  };
}

/** A key in the heap is a domain's size, and then this many bits for its slot. */
const SLOT_BITS = 22, SLOT_MASK = (1 << SLOT_BITS) - 1;

/** What the queue knows of a slot. */
const UNSEEN = 0, ON_FRONTIER = 1, IN_REPAIR = 2;

/**
 * Slots under repair come first, those with the fewest patterns before the others, since that
 * meets the fewest dead ends. Then comes the frontier, and last any slot that nothing has reached.
 * No list is searched to remove a slot: one that no longer belongs is dropped when it comes up.
 */
export class SlotQueue {
  readonly #wave: Wave;
  readonly #states: Uint8Array;
  readonly #repairs: number[] = [];
  /** For each district, the undecided slots beside decided ones. */
  readonly #frontiers: number[][] = [];
  /** No district before this one has a frontier. */
  #district = 0;
  #districtOf: Districts;
  /**
   * Whether the frontier also takes in every slot narrowed to within the horizon. That lets large
   * shapes close before they run off the map, but leaves gaps, so it stops at the first dead end.
   * A map that wraps has no edge to run off.
   */
  #takesNarrowed = true;
  /** Every undecided slot is on this stack, or else is `#unreached` or a later slot. */
  #rest: number[] = [];
  #unreached = 0;

  constructor(wave: Wave) {
    this.#wave = wave;
    this.#states = zeros(Uint8Array, wave.slots.count);
    this.#districtOf = squares(wave.slots);
  }

  /** Forgets the last search, and begins one from the last of these slots. */
  begin(slots: number[], districts: Districts = squares(this.#wave.slots)): void {
    this.#districtOf = districts;
    this.#frontiers.length = 0;
    this.#repairs.length = 0;
    for (const slot of slots) this.#states[slot] = UNSEEN;
    this.#rest = slots;
    // Until a repair, only the frontier has a use for slots that stay undecided.
    this.#takesNarrowed = this.#wave.reportsNarrowed = !this.#wave.slots.wraps;
  }

  /** The slot to decide next. Some slot must be undecided. */
  next(random: Random): number {
    const { sizes } = this.#wave, repairs = this.#repairs, rest = this.#rest;
    for (; repairs.length > 0; popLeast(repairs)) {
      const slot = repairs[0] & SLOT_MASK;
      if (sizes[slot] > 1 && sizes[slot] <= repairs[0] >> SLOT_BITS) return slot;
    }
    for (; this.#district < this.#frontiers.length; this.#district++) {
      const frontier = this.#frontiers[this.#district];
      while (frontier.length > 0) {
        const at = random.below(frontier.length), slot = frontier[at];
        frontier[at] = frontier[frontier.length - 1];
        frontier.pop();
        this.#states[slot] &= ~ON_FRONTIER;
        if (sizes[slot] > 1) return slot;
      }
    }
    for (; rest.length > 0; rest.pop()) {
      if (sizes[rest[rest.length - 1]] > 1) return rest[rest.length - 1];
    }
    while (sizes[this.#unreached] === 1) this.#unreached++;
    return this.#unreached;
  }

  /** Takes note that a slot's domain has changed. */
  update(slot: number): void {
    const { sizes, horizon, slots } = this.#wave, size = sizes[slot];
    if (size === 1) {
      const { steps } = slots, first = slots.firstStep(slot), states = this.#states;
      for (let side = 0; side < 4; side++) {
        const other = slot + steps[first | side] | 0;
        if (other >= 0 && sizes[other] > 1 && states[other] === UNSEEN) this.#add(other);
      }
    } else if (size <= horizon) {
      if (this.isInRepair(slot)) push(this.#repairs, size << SLOT_BITS | slot);
      else if (this.#takesNarrowed && this.#states[slot] === UNSEEN) this.#add(slot);
    }
  }

  #add(slot: number): void {
    const district = this.#districtOf(slot), frontiers = this.#frontiers;
    while (frontiers.length <= district) frontiers.push([]);
    this.#states[slot] = ON_FRONTIER;
    frontiers[district].push(slot);
    if (district < this.#district) this.#district = district;
  }

  /** Takes note that some slots are about to be reopened. If they regrow, they wait for the frontier. */
  repair(slots: readonly number[], regrows: boolean = false): void {
    this.#takesNarrowed = false;
    this.#wave.reportsNarrowed = true;
    for (const slot of slots) {
      if (this.#wave.isDecided(slot)) this.#rest.push(slot);
      if (regrows) this.#states[slot] &= ~IN_REPAIR;
      else this.#states[slot] |= IN_REPAIR;
    }
  }

  isInRepair(slot: number): boolean {
    return this.#states[slot] >= IN_REPAIR;
  }
}

// A binary heap of whole numbers, least first.

function push(heap: number[], key: number): void {
  let node = heap.length;
  for (let parent; node > 0 && heap[parent = node - 1 >> 1] > key; node = parent) {
    heap[node] = heap[parent];
  }
  heap[node] = key;
}

function popLeast(heap: number[]): void {
  const key = heap[heap.length - 1];
  let node = 0;
  for (let child = 1; child < heap.length; node = child, child = 2 * node + 1) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= key) break;
    heap[node] = heap[child];
  }
  heap[node] = key;
  heap.pop();
}

import type { Random } from "../../core/random.ts";
import { DECIDED, ENTROPY_BITS } from "./domains.ts";
import type { SlotGrid } from "./wave.ts";

// A slot's key holds, from its highest bits down, its district, its entropy and its tie-break.
const TIE_BREAK_BITS = 8;
const TIE_BREAK = (1 << TIE_BREAK_BITS) - 1;
const DISTRICT_SHIFT = ENTROPY_BITS + TIE_BREAK_BITS;
const NO_KEY = 0x7fffffff;

/** A map is solved one square of this side at a time, to stay within the processor's cache. */
export const DISTRICT = 128;

/**
 * The order in which slots are decided: least entropy first, with ties settled by a number that
 * each slot draws at the start. It is a tournament tree, since that, unlike a heap or a bucket
 * queue, names the same winner whatever order the changes came in.
 */
export class SlotQueue {
  undecided = 0;
  readonly #slots: number;
  readonly #entropies: Int16Array;
  /** For each slot, the parts of its key that do not depend on its domain. */
  readonly #ranks: Int32Array;
  /** Node `i` holds the lesser of nodes `2i` and `2i + 1`. The slots' keys are the second half. */
  readonly #keys: Int32Array;

  constructor(grid: SlotGrid, entropies: Int16Array, random: Random) {
    const slots = this.#slots = grid.count;
    this.#entropies = entropies;
    this.#ranks = drawRanks(grid, random);
    const keys = this.#keys = new Int32Array(2 * slots);
    for (let slot = 0; slot < slots; slot++) {
      if ((keys[slots + slot] = this.#keyOf(slot)) !== NO_KEY) this.undecided++;
    }
    for (let node = slots - 1; node > 0; node--) {
      keys[node] = lesser(keys[2 * node], keys[2 * node + 1]);
    }
  }

  /** The slot to decide next, if any is undecided. */
  first(): number {
    const keys = this.#keys, least = keys[1];
    let node = 1;
    while (node < this.#slots) node = 2 * node + ((least - keys[2 * node]) >>> 31);
    return node - this.#slots;
  }

  /** Takes note that a slot's domain has changed. */
  update(slot: number): void {
    const keys = this.#keys, leaf = this.#slots + slot;
    let key = this.#keyOf(slot);
    this.undecided += Number(key !== NO_KEY) - Number(keys[leaf] !== NO_KEY);
    for (let node = leaf; node > 0 && keys[node] !== key; node >>= 1) {
      keys[node] = key;
      key = lesser(key, keys[node ^ 1]);
    }
  }

  /** From its next update, the slot wins ties by its place in the rows. */
  dropTieBreak(slot: number): void {
    this.#ranks[slot] &= ~TIE_BREAK;
  }

  #keyOf(slot: number): number {
    const entropy = this.#entropies[slot];
    return entropy === DECIDED ? NO_KEY : this.#ranks[slot] | entropy << TIE_BREAK_BITS;
  }
}

function drawRanks({ width, height }: SlotGrid, random: Random): Int32Array {
  const ranks = new Int32Array(width * height);
  const across = Math.ceil(width / DISTRICT);
  for (let y = 0, slot = 0, bits = 0; y < height; y++) {
    const first = (y / DISTRICT | 0) * across;
    for (let x = 0; x < width; x++, slot++) {
      // One draw gives four tie-breaks.
      bits = slot & 3 ? bits >> TIE_BREAK_BITS : random.bits();
      ranks[slot] = first + (x / DISTRICT | 0) << DISTRICT_SHIFT | bits & TIE_BREAK;
    }
  }
  return ranks;
}

/** `Math.min` for keys, without a branch that the processor could never predict. */
function lesser(a: number, b: number): number {
  const rise = b - a | 0;
  return a + (rise & rise >> 31) | 0;
}

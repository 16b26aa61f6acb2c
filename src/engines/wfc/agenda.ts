import { lowestBit, wordsFor } from "./bits.ts";

/** Slots with more patterns left than this are all equally far from being decided. */
const RANKS = 64;

/**
 * The undecided slots, with the fewest patterns first and ties in reading order. Unlike a heap or
 * a list, it gives the same slot whatever order the changes came in.
 *
 * It is one bit for each pair of rank and slot, under a tree in which each bit says whether a word
 * of the level below has any bit set.
 */
export class Agenda {
  readonly #rankBySlot: Uint8Array;
  readonly #shift: number;
  readonly #bits: Int32Array;
  /** Where each level starts in `#bits`, from the leaves up. */
  readonly #levels: number[] = [];

  constructor(slots: number) {
    this.#rankBySlot = new Uint8Array(slots);
    this.#shift = 32 - Math.clz32(slots);
    let length = 0;
    for (let words = RANKS << this.#shift; words > 1; length += words) {
      words = wordsFor(words);
      this.#levels.push(length);
    }
    this.#bits = new Int32Array(length);
  }

  /** Records how many patterns a slot has left. */
  update(slot: number, count: number): void {
    const rank = Math.min(count, RANKS) - 1, old = this.#rankBySlot[slot];
    if (rank === old) return;
    this.#rankBySlot[slot] = rank;
    if (rank > 0) this.#flip(rank << this.#shift | slot);
    if (old > 0) this.#flip(old << this.#shift | slot);
  }

  /** The slot to decide next, or -1 when all are decided. */
  first(): number {
    const bits = this.#bits, levels = this.#levels;
    if (bits[bits.length - 1] === 0) return -1;
    let key = 0;
    for (let level = levels.length - 1; level >= 0; level--) {
      key = key << 5 | lowestBit(bits[levels[level] + key]);
    }
    return key & ((1 << this.#shift) - 1);
  }

  #flip(key: number): void {
    const bits = this.#bits, levels = this.#levels;
    for (let level = 0; level < levels.length; level++, key >>= 5) {
      const at = levels[level] + (key >> 5), bit = 1 << key;
      const others = bits[at] & ~bit;
      bits[at] ^= bit;
      if (others !== 0) return;
    }
  }
}

import { countIn, lowestBit, wordsFor } from "./bits.ts";
import type { Lattice } from "./lattice.ts";
import type { Model } from "./model.ts";
import { Supports } from "./supports.ts";

/** Stands in for the count of a slot whose change has yet to be passed on. */
const QUEUED = 0;

/**
 * The patterns that each slot may still take: its domain. Changes are made in steps. A step narrows
 * some slots and then settles, which either carries the consequences to the other slots or, if one
 * would be left with nothing, takes the whole step back.
 */
export class Wave {
  readonly words: number;
  /** A set of patterns for each slot, `words` words each. */
  readonly domains: Int32Array;
  /** How many patterns each slot has, between steps. */
  readonly counts: Uint16Array;
  readonly supports: Supports;
  /** A slot with more patterns than this rules out so little that it does not pass changes on. */
  horizon: number;
  /** Hears of each slot that a step changed, at least once and in no set order. */
  onChange: (slot: number) => void = () => {};

  readonly #lattice: Lattice;
  /**
   * The changes of this step: for each, the slot and its domain beforehand. Read forwards it is
   * the queue of slots with news, and read backwards it is the way to undo them.
   */
  #trail = new Int32Array(1024);
  #trailEnd = 0;

  constructor(model: Model, lattice: Lattice) {
    this.words = wordsFor(model.weights.length);
    this.domains = new Int32Array(lattice.count * this.words);
    this.counts = new Uint16Array(lattice.count);
    this.supports = new Supports(model);
    this.horizon = model.weights.length;
    this.#lattice = lattice;
  }

  /** The lowest pattern that a slot may take, which is its only one once it is decided. */
  patternAt(slot: number): number {
    let word = 0;
    while (this.domains[slot * this.words + word] === 0) word++;
    return word << 5 | lowestBit(this.domains[slot * this.words + word]);
  }

  allows(slot: number, pattern: number): boolean {
    return (this.domains[slot * this.words + (pattern >> 5)] & 1 << pattern) !== 0;
  }

  /** Narrows a slot to a set of patterns, whose words lie `stride` apart from `sets[from]` on. */
  keep(slot: number, sets: Int32Array, from: number = 0, stride: number = 1): void {
    const { domains, words } = this;
    const to = slot * words;
    let lost = 0;
    for (let word = 0; word < words; word++) {
      lost |= domains[to + word] & ~sets[from + word * stride];
    }
    if (lost === 0) return;
    this.touch(slot);
    for (let word = 0; word < words; word++) domains[to + word] &= sets[from + word * stride];
  }

  choose(slot: number, pattern: number): void {
    this.touch(slot);
    this.#assign(slot, pattern);
  }

  ban(slot: number, pattern: number): void {
    this.touch(slot);
    this.domains[slot * this.words + (pattern >> 5)] &= ~(1 << pattern);
  }

  /** Makes a slot part of this step, so that its neighbours will be narrowed to fit it. */
  touch(slot: number): void {
    const { domains, counts, words } = this;
    if (counts[slot] === QUEUED) return;
    counts[slot] = QUEUED;
    const entry = this.#trailEnd;
    this.#trailEnd += words + 1;
    if (this.#trailEnd > this.#trail.length) this.#growTrail();
    const trail = this.#trail;
    trail[entry] = slot;
    for (let word = 0; word < words; word++) trail[entry + 1 + word] = domains[slot * words + word];
  }

  /** Ends a step. False if it led to a contradiction, and was taken back. */
  settle(): boolean {
    const stride = this.words + 1;
    for (let entry = 0; entry < this.#trailEnd; entry += stride) {
      const slot = this.#trail[entry];
      const count = this.#countAt(slot);
      if (count === 0) return this.#undo();
      this.counts[slot] = count;
      if (count <= this.horizon) this.#narrowAround(slot);
    }
    for (let entry = 0; entry < this.#trailEnd; entry += stride) this.onChange(this.#trail[entry]);
    this.#trailEnd = 0;
    return true;
  }

  /** Gives slots back the domains that they have in `earlier`, as far as the rest allow. */
  reopen(slots: readonly number[], earlier: Int32Array): void {
    for (const slot of slots) {
      this.#copy(slot, earlier, slot * this.words);
      this.counts[slot] = QUEUED;
    }
    for (const slot of slots) {
      for (let side = 0; side < 4; side++) {
        const other = this.#lattice.beside(slot, side);
        if (other >= 0) this.touch(other);
      }
    }
    for (const slot of slots) this.counts[slot] = this.#countAt(slot);
    // This cannot fail: what the slots held a moment ago still fits.
    this.settle();
    for (const slot of slots) this.onChange(slot);
  }

  /** Puts back patterns that are known to fit each other and the slots around them. */
  restore(slots: readonly number[], patternBySlot: ArrayLike<number>): void {
    for (const slot of slots) {
      this.#assign(slot, patternBySlot[slot]);
      this.counts[slot] = 1;
      this.onChange(slot);
    }
  }

  #narrowAround(slot: number): void {
    const { supports } = this;
    supports.gather(this.domains, slot * this.words);
    for (let side = 0; side < 4; side++) {
      const other = this.#lattice.beside(slot, side);
      if (other >= 0) this.keep(other, supports.allowed, side, 4);
    }
  }

  #undo(): false {
    while (this.#trailEnd > 0) {
      const entry = this.#trailEnd -= this.words + 1;
      const slot = this.#trail[entry];
      this.#copy(slot, this.#trail, entry + 1);
      this.counts[slot] = this.#countAt(slot);
    }
    return false;
  }

  #countAt(slot: number): number {
    return countIn(this.domains, slot * this.words, this.words);
  }

  #assign(slot: number, pattern: number): void {
    const { domains, words } = this;
    for (let word = 0; word < words; word++) domains[slot * words + word] = 0;
    domains[slot * words + (pattern >> 5)] = 1 << pattern;
  }

  #copy(slot: number, sets: Int32Array, from: number): void {
    const { domains, words } = this;
    for (let word = 0; word < words; word++) domains[slot * words + word] = sets[from + word];
  }

  #growTrail(): void {
    const longer = new Int32Array(2 * this.#trailEnd);
    longer.set(this.#trail);
    this.#trail = longer;
  }
}

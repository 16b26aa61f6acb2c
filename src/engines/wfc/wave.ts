import { countBits, lowestBit, setOf, wordsFor } from "./bits.ts";
import type { Lattice } from "./lattice.ts";
import type { Model } from "./model.ts";
import { type Supports, supportsOf } from "./supports.ts";

const ALL_SIDES = 15;

/**
 * The patterns that each slot may still take: its domain. Changes are made in steps. A step narrows
 * some slots and then settles, which either carries the consequences to every other slot or, if
 * some slot would be left with nothing, takes the whole step back.
 */
export class Wave {
  readonly words: number;
  /** A set of patterns for each slot, `words` words each. */
  readonly domains: Int32Array;
  /** How many patterns each slot had when it last told its neighbours. */
  readonly counts: Uint16Array;
  /** Hears of each slot that a step changed, at least once and in no set order. */
  onChange: (slot: number) => void = () => {};

  readonly #model: Model;
  readonly #lattice: Lattice;
  readonly #supports: Supports;
  /** For each slot, a bit for each side whose neighbour has yet to hear of a change. */
  readonly #untold: Uint8Array;
  /**
   * The changes of this step: for each, the slot and its domain beforehand. Read forwards it is
   * the queue of slots with news, and read backwards it is the way to undo them.
   */
  #trail = new Int32Array(1024);
  #trailEnd = 0;
  readonly #lost: Int32Array;
  readonly #doomed: Int32Array;
  readonly #everything: Int32Array;

  constructor(model: Model, lattice: Lattice) {
    const words = this.words = wordsFor(model.weights.length);
    this.#model = model;
    this.#lattice = lattice;
    this.#supports = supportsOf(model);
    this.domains = new Int32Array(lattice.count * words);
    this.counts = new Uint16Array(lattice.count);
    this.#untold = new Uint8Array(lattice.count);
    this.#lost = new Int32Array(words);
    this.#doomed = new Int32Array(words);
    this.#everything = setOf(model.weights.length, () => true);
  }

  /** Allows every pattern wherever it can have neighbours. False if that leaves a slot empty. */
  reset(): boolean {
    const { domains, words } = this;
    const patterns = this.#model.weights.length;
    domains.set(this.#everything);
    for (let done = words; done < domains.length; done *= 2) domains.copyWithin(done, 0, done);
    this.counts.fill(patterns);
    const fitting = this.#model.sides.map((faces) => {
      const fits = new Set(faces.flatMap(({ bearers, fits }) => bearers.length > 0 ? fits : []));
      return fits.size < patterns ? setOf(patterns, (pattern) => fits.has(pattern)) : undefined;
    });
    if (fitting.every((set) => set === undefined)) return true;
    for (let slot = 0; slot < this.#lattice.count; slot++) {
      for (let side = 0; side < 4; side++) {
        const set = fitting[side];
        if (set && this.#lattice.beside(slot, side ^ 2) >= 0) this.keep(slot, set);
      }
      if (!this.settle()) return false;
    }
    return true;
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

  /** Narrows a slot to the patterns in a set. */
  keep(slot: number, set: Int32Array): void {
    const { domains, words } = this;
    let any = 0;
    for (let word = 0; word < words; word++) {
      any |= this.#doomed[word] = domains[slot * words + word] & ~set[word];
    }
    if (any !== 0) this.#remove(slot, ALL_SIDES);
  }

  choose(slot: number, pattern: number): void {
    for (let word = 0; word < this.words; word++) this.#doomed[word] = -1;
    this.#doomed[pattern >> 5] = ~(1 << pattern);
    this.#remove(slot, ALL_SIDES);
  }

  ban(slot: number, pattern: number): void {
    for (let word = 0; word < this.words; word++) this.#doomed[word] = 0;
    this.#doomed[pattern >> 5] = 1 << pattern;
    this.#remove(slot, ALL_SIDES);
  }

  /** Gives slots back the domains that they have in `earlier`, as far as the rest allow. */
  reopen(slots: readonly number[], earlier: Int32Array): void {
    const { domains, words } = this;
    for (const slot of slots) {
      for (let at = slot * words; at < (slot + 1) * words; at++) domains[at] = earlier[at];
      this.#recount(slot);
    }
    // To the reopened slots, it is as if their neighbours had just lost all that they lack.
    for (const slot of slots) {
      for (let side = 0; side < 4; side++) {
        const other = this.#lattice.beside(slot, side);
        if (other < 0 || this.#equals(other, earlier)) continue;
        if (this.#untold[other] === 0) this.#record(other, earlier);
        this.#untold[other] |= 1 << (side ^ 2);
      }
    }
    this.settle();
    for (const slot of slots) this.onChange(slot);
  }

  /** Puts back patterns that are known to fit each other and the slots around them. */
  restore(slots: readonly number[], patternBySlot: ArrayLike<number>): void {
    const { domains, words } = this;
    for (const slot of slots) {
      for (let word = 0; word < words; word++) domains[slot * words + word] = 0;
      domains[slot * words + (patternBySlot[slot] >> 5)] = 1 << patternBySlot[slot];
      this.counts[slot] = 1;
      this.onChange(slot);
    }
  }

  /** Ends a step. False if it led to a contradiction, and was taken back. */
  settle(): boolean {
    const stride = this.words + 1;
    for (let entry = 0; entry < this.#trailEnd; entry += stride) {
      if (this.#tellNeighbours(entry)) continue;
      this.#undo();
      return false;
    }
    for (let entry = 0; entry < this.#trailEnd; entry += stride) this.onChange(this.#trail[entry]);
    this.#trailEnd = 0;
    return true;
  }

  /** Passes on one change. False if it left its slot empty. */
  #tellNeighbours(entry: number): boolean {
    const { domains, counts, words } = this;
    const trail = this.#trail, lost = this.#lost;
    const slot = trail[entry], from = slot * words;
    let count = 0;
    for (let word = 0; word < words; word++) {
      count += countBits(domains[from + word]);
      lost[word] = trail[entry + 1 + word] & ~domains[from + word];
    }
    if (count === 0) return false;
    let sides = this.#untold[slot];
    this.#untold[slot] = 0;
    for (; sides !== 0; sides &= sides - 1) {
      const side = lowestBit(sides);
      const other = this.#lattice.beside(slot, side);
      // A decided neighbour has already removed from this slot all that does not fit it.
      if (other < 0 || counts[other] === 1) continue;
      if (this.#supports.findDoomed(domains, from, other * words, side, lost, this.#doomed)) {
        // What the neighbour loses fitted nothing here, so there is no news to send back.
        this.#remove(other, ALL_SIDES ^ 1 << (side ^ 2));
      }
    }
    counts[slot] = count;
    return true;
  }

  /** Takes the patterns in `#doomed` from a slot, which must then tell its neighbours on `sides`. */
  #remove(slot: number, sides: number): void {
    const { domains, words } = this;
    if (this.#untold[slot] === 0) this.#record(slot, domains);
    this.#untold[slot] |= sides;
    for (let word = 0; word < words; word++) domains[slot * words + word] &= ~this.#doomed[word];
  }

  #record(slot: number, domains: Int32Array): void {
    const { words } = this;
    const entry = this.#trailEnd;
    this.#trailEnd += words + 1;
    if (this.#trailEnd > this.#trail.length) {
      const longer = new Int32Array(2 * this.#trailEnd);
      longer.set(this.#trail);
      this.#trail = longer;
    }
    const trail = this.#trail;
    trail[entry] = slot;
    for (let word = 0; word < words; word++) trail[entry + 1 + word] = domains[slot * words + word];
  }

  #undo(): void {
    const { domains, words } = this;
    const trail = this.#trail;
    while (this.#trailEnd > 0) {
      const entry = this.#trailEnd -= words + 1;
      const slot = trail[entry];
      for (let word = 0; word < words; word++) {
        domains[slot * words + word] = trail[entry + 1 + word];
      }
      this.#untold[slot] = 0;
      this.#recount(slot);
    }
  }

  #recount(slot: number): void {
    const { domains, words } = this;
    let count = 0;
    for (let at = slot * words; at < (slot + 1) * words; at++) count += countBits(domains[at]);
    this.counts[slot] = count;
  }

  #equals(slot: number, earlier: Int32Array): boolean {
    const { domains, words } = this;
    for (let at = slot * words; at < (slot + 1) * words; at++) {
      if (domains[at] !== earlier[at]) return false;
    }
    return true;
  }
}

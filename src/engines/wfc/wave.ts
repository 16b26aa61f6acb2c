import { lowestBit } from "../../core/math.ts";
import { countIn, wordsFor } from "./bits.ts";
import { DECIDED, WIDE_OPEN } from "./entropy.ts";
import type { Lattice } from "./lattice.ts";
import { ALLOWED, ENTROPY, Memo } from "./memo.ts";
import type { Model } from "./model.ts";

/** Stands in for the entropy of a slot whose change has yet to be passed on. */
const QUEUED = -2;

/**
 * Times the root of the number of patterns, this is the horizon. Looking further ahead takes two to
 * ten times as long and avoids few dead ends; looking less far runs into many more.
 */
const HORIZON = 2.5;
/** The trail has room for this many changes at first, and grows if a step makes more. */
const FIRST_CHANGES = 1024;

/**
 * The patterns that each slot may still take: its domain. Changes are made in steps. A step narrows
 * some slots and then settles, which either carries the consequences to the other slots or, if one
 * would be left with nothing, takes the whole step back.
 */
export class Wave {
  readonly words: number;
  /** A set of patterns for each slot, `words` words each. */
  readonly domains: Int32Array;
  /** The entropy of each slot's domain, between steps. */
  readonly entropies: Int16Array;
  readonly memo: Memo;
  /** Hears of each slot that a step changed, at least once and in no set order. */
  onChange: (slot: number) => void = () => {};

  readonly #lattice: Lattice;
  /** A slot with more patterns than this rules out so little that it does not pass changes on. */
  readonly #horizon: number;
  /**
   * The changes of this step: for each, the slot and its domain beforehand. Read forwards it is
   * the queue of slots with news, and read backwards it is the way to undo them.
   */
  #trail: Int32Array;
  #trailEnd = 0;

  constructor(model: Model, lattice: Lattice) {
    this.words = wordsFor(model.weights.length);
    this.domains = new Int32Array(lattice.count * this.words);
    this.entropies = new Int16Array(lattice.count);
    this.memo = new Memo(model, lattice.count);
    this.#lattice = lattice;
    this.#horizon = Math.ceil(HORIZON * Math.sqrt(model.weights.length));
    this.#trail = new Int32Array(FIRST_CHANGES * (this.words + 1));
  }

  isDecided(slot: number): boolean {
    return this.entropies[slot] === DECIDED;
  }

  /** The pattern of a decided slot. */
  patternAt(slot: number): number {
    let word = 0;
    while (this.domains[slot * this.words + word] === 0) word++;
    return word << 5 | lowestBit(this.domains[slot * this.words + word]);
  }

  allows(slot: number, pattern: number): boolean {
    return (this.domains[slot * this.words + (pattern >> 5)] & 1 << pattern) !== 0;
  }

  /** Gives one domain to the slots from `first` up to `end`, outside any step. */
  fill(domain: Int32Array, first: number, end: number): void {
    const run = this.domains.subarray(first * this.words, end * this.words);
    run.set(domain);
    for (let done = this.words; done < run.length; done *= 2) run.copyWithin(done, 0, done);
    this.entropies.fill(this.#entropyAt(first), first, end);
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
    const { domains, entropies, words } = this;
    if (entropies[slot] === QUEUED) return;
    entropies[slot] = QUEUED;
    const entry = this.#trailEnd;
    if (entry === this.#trail.length) this.#growTrail();
    this.#trailEnd += words + 1;
    const trail = this.#trail;
    trail[entry] = slot;
    for (let word = 0; word < words; word++) trail[entry + 1 + word] = domains[slot * words + word];
  }

  /** Ends a step. False if it led to a contradiction, and was taken back. */
  settle(looksPastHorizon: boolean = false): boolean {
    const { domains, entropies, memo, words } = this;
    for (let entry = 0; entry < this.#trailEnd; entry += words + 1) {
      const slot = this.#trail[entry];
      const count = countIn(domains, slot * words, words), isWideOpen = count > this.#horizon;
      if (count === 0) return this.#undo();
      entropies[slot] = WIDE_OPEN;
      if (isWideOpen && !looksPastHorizon) continue;
      const note = memo.noteOn(domains, slot * words);
      if (!isWideOpen) entropies[slot] = memo.notes[note + ENTROPY];
      this.#narrowAround(slot, note);
    }
    for (let entry = 0; entry < this.#trailEnd; entry += words + 1) {
      this.onChange(this.#trail[entry]);
    }
    this.#trailEnd = 0;
    return true;
  }

  /** Gives slots back the domains that they have in `earlier`, as far as the rest allow. */
  reopen(slots: readonly number[], earlier: Int32Array): void {
    // Marking the slots as queued keeps them off the trail, so only those around them speak.
    for (const slot of slots) {
      this.#copy(slot, earlier, slot * this.words);
      this.entropies[slot] = QUEUED;
    }
    for (const slot of slots) {
      for (let side = 0; side < 4; side++) {
        const other = this.#lattice.beside(slot, side);
        if (other >= 0) this.touch(other);
      }
    }
    for (const slot of slots) this.entropies[slot] = this.#entropyAt(slot);
    // This cannot fail: what the slots held a moment ago still fits.
    this.settle();
    for (const slot of slots) this.onChange(slot);
  }

  /** Puts back patterns, one for each slot, that are known to fit each other and the rest. */
  restore(slots: readonly number[], patterns: readonly number[]): void {
    slots.forEach((slot, index) => {
      this.#assign(slot, patterns[index]);
      this.entropies[slot] = DECIDED;
      this.onChange(slot);
    });
  }

  #narrowAround(slot: number, note: number): void {
    for (let side = 0; side < 4; side++) {
      const other = this.#lattice.beside(slot, side);
      // A decided neighbour has had its say, so all that this slot has left fits it. That leaves
      // the slot that is its own neighbour, on a map that wraps and is one cell across.
      if (other < 0 || (this.isDecided(other) && other !== slot)) continue;
      this.keep(other, this.memo.notes, note + ALLOWED + side, 4);
    }
  }

  #undo(): false {
    while (this.#trailEnd > 0) {
      const entry = this.#trailEnd -= this.words + 1;
      const slot = this.#trail[entry];
      this.#copy(slot, this.#trail, entry + 1);
      this.entropies[slot] = this.#entropyAt(slot);
    }
    return false;
  }

  #entropyAt(slot: number): number {
    const { domains, memo, words } = this;
    if (countIn(domains, slot * words, words) > this.#horizon) return WIDE_OPEN;
    return memo.notes[memo.noteOn(domains, slot * words) + ENTROPY];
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
    const longer = new Int32Array(2 * this.#trail.length);
    longer.set(this.#trail);
    this.#trail = longer;
  }
}

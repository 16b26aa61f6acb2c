import { lowestBit } from "../../core/math.ts";
import { wordsFor } from "./bits.ts";
import { DECIDED, entropyFrom, type Terms, termsOf } from "./entropy.ts";
import type { Model } from "./model.ts";
import { Supports } from "./supports.ts";

/** Where the parts of a note lie, from its place in `notes`. */
export const ENTROPY = 0, ALLOWED = 1;

/** More notes than this are seldom read again, and more words would outgrow the cache. */
const NOTES_PER_PATTERN = 128, MOST_WORDS = 1 << 18;
/** 2³² over the golden ratio, which spreads a word's bits into the high end of the product. */
const SPREAD = 0x9e3779b1 | 0;

/**
 * What follows from a domain: its entropy, and the patterns that it allows on each side. The same
 * few domains come up all over a map, so the answers are kept as notes in a hash table, where a new
 * note overwrites whichever was in its place.
 *
 *     | domain  | entropy | allowed: right, down, left and up, word after word |
 *       `words`   ^ place   4 × `words`
 */
export class Memo {
  readonly notes: Int32Array;
  readonly #words: number;
  readonly #noteLength: number;
  /** Leaves as many of a hash's high bits as number the notes. */
  readonly #shift: number;
  readonly #supports: Supports;
  readonly #terms: Terms;

  constructor(model: Model, slots: number) {
    const patterns = model.weights.length;
    this.#words = wordsFor(patterns);
    this.#noteLength = 1 + 5 * this.#words;
    const wanted = Math.min(slots, NOTES_PER_PATTERN * patterns, MOST_WORDS / this.#noteLength);
    this.#shift = Math.clz32(wanted);
    this.notes = new Int32Array(this.#noteLength << 32 - this.#shift);
    this.#supports = new Supports(model);
    this.#terms = termsOf(model.weights);
  }

  /** The place of the note on the domain at `sets[from]`, which must not be empty. */
  noteOn(sets: Int32Array, from: number): number {
    const notes = this.notes, words = this.#words;
    let hash = 0;
    for (let word = 0; word < words; word++) {
      hash = Math.imul(hash ^ hash >>> 15 ^ sets[from + word], SPREAD);
    }
    const start = (hash >>> this.#shift) * this.#noteLength;
    let differences = 0;
    for (let word = 0; word < words; word++) differences |= notes[start + word] ^ sets[from + word];
    if (differences !== 0) this.#write(start, sets, from);
    return start + words;
  }

  #write(start: number, sets: Int32Array, from: number): void {
    const notes = this.notes, words = this.#words, note = start + words;
    const { weights, weightedLogs } = this.#terms;
    for (let at = note; at < start + this.#noteLength; at++) notes[at] = 0;
    let count = 0, weight = 0, weightedLog = 0;
    for (let word = 0; word < words; word++) {
      notes[start + word] = sets[from + word];
      for (let bits = sets[from + word]; bits !== 0; bits &= bits - 1 | 0, count++) {
        const pattern = word << 5 | lowestBit(bits);
        this.#supports.add(pattern, notes, note + ALLOWED);
        weight += weights[pattern];
        weightedLog += weightedLogs[pattern];
      }
    }
    notes[note + ENTROPY] = count === 1 ? DECIDED : entropyFrom(weight, weightedLog);
  }
}

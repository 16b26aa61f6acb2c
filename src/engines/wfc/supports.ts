import { lowestBit, wordsFor } from "./bits.ts";
import type { Model } from "./model.ts";

/** Works out which patterns may lie on each side of a slot, given the patterns that it has left. */
export class Supports {
  /** The last answer: a set of patterns for each of the four sides, end to end. */
  readonly allowed: Int32Array;
  readonly #words: number;
  /** What each pattern allows, as pairs of a word of `allowed` and the bits to set in it. */
  readonly #links: Int32Array;
  /** Where each pattern's links start. */
  readonly #starts: Int32Array;

  constructor({ weights, sides }: Model) {
    const words = this.#words = wordsFor(weights.length);
    const linksByPattern = Array.from(weights, (): number[] => []);
    sides.forEach((faces, side) => {
      for (const { bearers, fits } of faces) {
        for (const bearer of bearers) link(linksByPattern[bearer], side * words, fits);
      }
    });
    const starts = this.#starts = new Int32Array(weights.length + 1);
    linksByPattern.forEach((links, pattern) =>
      starts[pattern + 1] = starts[pattern] + links.length
    );
    this.#links = new Int32Array(starts[weights.length]);
    linksByPattern.forEach((links, pattern) => this.#links.set(links, starts[pattern]));
    this.allowed = new Int32Array(4 * words);
  }

  /** Fills `allowed` for the set of patterns that starts at word `from` of `sets`. */
  gather(sets: Int32Array, from: number): void {
    const allowed = this.allowed, words = this.#words, links = this.#links, starts = this.#starts;
    for (let word = 0; word < 4 * words; word++) allowed[word] = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = sets[from + word]; bits !== 0; bits &= bits - 1) {
        const pattern = word << 5 | lowestBit(bits);
        for (let at = starts[pattern], end = starts[pattern + 1]; at < end; at += 2) {
          allowed[links[at]] |= links[at + 1];
        }
      }
    }
  }
}

function link(links: number[], firstWord: number, patterns: readonly number[]): void {
  for (const pattern of patterns) {
    const word = firstWord + (pattern >> 5);
    if (links.length === 0 || links[links.length - 2] !== word) links.push(word, 0);
    links[links.length - 1] |= 1 << pattern;
  }
}

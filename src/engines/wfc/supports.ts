import { lowestBit, wordsFor } from "./bits.ts";
import type { Model } from "./model.ts";

/** Works out which patterns may lie on each side of a slot, given the patterns that it has left. */
export class Supports {
  /** The answer, with the four sides of each word together: word `w` of side `s` is at `4w + s`. */
  readonly allowed: Int32Array;
  readonly #words: number;
  /** What each pattern allows, as links: a place in `allowed`, then the bits for its four sides. */
  readonly #links: Int32Array;
  /** Where each pattern's links start. */
  readonly #starts: Int32Array;

  constructor({ weights, sides }: Model) {
    const words = this.#words = wordsFor(weights.length);
    const rows = new Int32Array(weights.length * words * 4);
    sides.forEach((faces, side) => {
      for (const { bearers, fits } of faces) {
        for (const bearer of bearers) {
          for (const fit of fits) rows[4 * (bearer * words + (fit >> 5)) + side] |= 1 << fit;
        }
      }
    });
    // A pattern fits few others, so in a large model most of its words are empty and get no link.
    const links: number[] = [];
    this.#starts = new Int32Array(weights.length + 1);
    for (let pattern = 0, at = 0; pattern < weights.length; pattern++) {
      for (let word = 0; word < words; word++, at += 4) {
        const right = rows[at], down = rows[at + 1], left = rows[at + 2], up = rows[at + 3];
        if ((right | down | left | up) !== 0) links.push(4 * word, right, down, left, up);
      }
      this.#starts[pattern + 1] = links.length;
    }
    this.#links = new Int32Array(links);
    this.allowed = new Int32Array(4 * words);
  }

  /** Fills `allowed` for the set of patterns that starts at word `from` of `sets`. */
  gather(sets: Int32Array, from: number): void {
    const allowed = this.allowed, words = this.#words, links = this.#links, starts = this.#starts;
    for (let at = 0; at < 4 * words; at += 4) {
      allowed[at] =
        allowed[at + 1] =
        allowed[at + 2] =
        allowed[at + 3] =
          0;
    }
    for (let word = 0; word < words; word++) {
      for (let bits = sets[from + word]; bits !== 0; bits &= bits - 1 | 0) {
        const pattern = word << 5 | lowestBit(bits);
        for (let link = starts[pattern], end = starts[pattern + 1]; link < end; link += 5) {
          const at = links[link];
          allowed[at] |= links[link + 1];
          allowed[at + 1] |= links[link + 2];
          allowed[at + 2] |= links[link + 3];
          allowed[at + 3] |= links[link + 4];
        }
      }
    }
  }
}

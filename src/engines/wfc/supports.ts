import { wordsFor } from "./bits.ts";
import type { Model } from "./model.ts";

/** Which patterns may lie on each side of each pattern, packed for adding up. */
export class Supports {
  /** What each pattern allows, as links: a place in a note, then the bits for its four sides. */
  readonly #links: Int32Array;
  /** Where each pattern's links start. */
  readonly #starts: Int32Array;

  constructor(model: Model) {
    const { weights } = model, words = wordsFor(weights.length), rows = rowsOf(model, words);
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
  }

  /** Adds what a pattern allows to `allowed`, where word `w` of side `s` is at `to + 4w + s`. */
  add(pattern: number, allowed: Int32Array, to: number): void {
    const links = this.#links, end = this.#starts[pattern + 1];
    for (let link = this.#starts[pattern]; link < end; link += 5) {
      const at = to + links[link];
      allowed[at] |= links[link + 1];
      allowed[at + 1] |= links[link + 2];
      allowed[at + 2] |= links[link + 3];
      allowed[at + 3] |= links[link + 4];
    }
  }
}

/** For each pattern and each word, the bits that it allows on each of the four sides. */
function rowsOf({ weights, right, down }: Model, words: number): Int32Array {
  const rows = new Int32Array(weights.length * words * 4);
  const allow = (pattern: number, side: number, other: number): void => {
    rows[4 * (pattern * words + (other >> 5)) + side] |= 1 << other;
  };
  [right, down].forEach((faces, side) => {
    for (const { firsts, seconds } of faces) {
      for (const first of firsts) {
        for (const second of seconds) {
          allow(first, side, second);
          allow(second, side + 2, first);
        }
      }
    }
  });
  return rows;
}

import { lowestBit } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Puzzle } from "./puzzle.ts";

/** Gives a factor for each pattern's weight, at the slot whose top left is the given cell. */
export type Lean = (cell: number) => Float64Array;

/** Draws one of the patterns that a slot may take, by weight. */
export class Chooser {
  readonly #puzzle: Puzzle;
  readonly #leans: readonly Lean[];
  readonly #random: Random;
  /** The patterns on offer at one slot, and their weights. */
  readonly #offered: Int32Array;
  readonly #odds: Float64Array;

  constructor(puzzle: Puzzle, leans: readonly Lean[], random: Random) {
    this.#puzzle = puzzle;
    this.#leans = leans;
    this.#random = random;
    this.#offered = new Int32Array(puzzle.model.weights.length);
    this.#odds = new Float64Array(puzzle.model.weights.length);
  }

  patternFor(slot: number): number {
    const offered = this.#offered, odds = this.#odds, count = this.#offer(slot);
    for (const lean of this.#leans) {
      const factors = lean(this.#puzzle.lattice.cellOf(slot));
      for (let at = 0; at < count; at++) odds[at] *= factors[offered[at]];
    }
    for (let at = 1; at < count; at++) odds[at] += odds[at - 1];
    const mark = this.#random.fraction() * odds[count - 1];
    let at = 0;
    while (at < count - 1 && odds[at] <= mark) at++;
    return offered[at];
  }

  /** Lists a slot's patterns with their weights, and counts them. */
  #offer(slot: number): number {
    const { model: { weights }, wave: { domains, words } } = this.#puzzle;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = domains[slot * words + word]; bits !== 0; bits &= bits - 1 | 0) {
        const pattern = this.#offered[count] = word << 5 | lowestBit(bits);
        this.#odds[count++] = weights[pattern];
      }
    }
    return count;
  }
}

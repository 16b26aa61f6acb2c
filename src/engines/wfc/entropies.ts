import { ln } from "../../core/math.ts";
import type { Wave } from "./wave.ts";

/** The entropy of a slot that has one pattern left. */
export const DECIDED = -1;
/** Enough for the most patterns that a model may have. */
export const ENTROPY_BITS = 12;
/** Slots beyond the wave's horizon all come last, so their entropy is not worked out. */
const WIDE_OPEN = (1 << ENTROPY_BITS) - 1;
const STEPS_PER_NAT = 256;
/** Weights are scaled to whole numbers with about this sum, so that their sums fit in a word. */
const TOTAL_WEIGHT = 1 << 26;
const LOG_BITS = 10;

/** ln(x) for x from 1 up to 2, made when first needed. */
let logs: Float64Array | undefined;

/** How open the choice at each slot is: Shannon's entropy of its weights, as a whole number. */
export class Entropies {
  readonly #wave: Wave;
  /** For each byte of a domain and each value of that byte: the sums of w and of w ln w. */
  readonly #sums: Int32Array;
  readonly #logs = logs ??= new Float64Array(1 << LOG_BITS).map((_, at, { length }) =>
    ln(1 + at / length)
  );

  constructor(weights: Float64Array, wave: Wave) {
    this.#wave = wave;
    const sums = this.#sums = new Int32Array(wave.words << 11);
    const total = weights.reduce((sum, weight) => sum + weight);
    weights.forEach((unscaled, pattern) => {
      const weight = Math.ceil(unscaled / total * TOTAL_WEIGHT), term = weight * ln(weight) | 0;
      const table = pattern >> 3 << 9, bit = 2 << (pattern & 7);
      for (let without = table; without < table + bit; without += 2) {
        sums[without + bit] = sums[without] + weight;
        sums[without + bit + 1] = sums[without + 1] + term;
      }
    });
  }

  at(slot: number): number {
    const { domains, counts, words, horizon } = this.#wave, sums = this.#sums;
    if (counts[slot] === 1) return DECIDED;
    if (counts[slot] > horizon) return WIDE_OPEN;
    let weight = 0, terms = 0;
    for (let word = 0; word < words; word++) {
      const bits = domains[slot * words + word], table = word << 11;
      const a = table + (bits << 1 & 510), b = table + 512 + (bits >>> 7 & 510);
      const c = table + 1024 + (bits >>> 15 & 510), d = table + 1536 + (bits >>> 23 & 510);
      weight = weight + sums[a] + sums[b] + sums[c] + sums[d] | 0;
      terms = terms + sums[a + 1] + sums[b + 1] + sums[c + 1] + sums[d + 1] | 0;
    }
    // Adding a step keeps the rough logarithm from making the result negative.
    return (this.#roughLn(weight) - terms / weight) * STEPS_PER_NAT + 1 | 0;
  }

  #roughLn(whole: number): number {
    const zeros = Math.clz32(whole);
    return (31 - zeros) * Math.LN2 + this.#logs[whole << zeros << 1 >>> (32 - LOG_BITS)];
  }
}

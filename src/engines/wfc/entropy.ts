// How open the choice within a domain is: Shannon's entropy of its weights, as a whole number.
import { ln } from "../../core/math.ts";

/** Enough for the most patterns that a model may have. */
export const ENTROPY_BITS = 12;
/** Stands in for the entropy of a domain with one pattern. */
export const DECIDED = -1;
/** Stands in for the entropy of a domain beyond the horizon. Such slots all come last. */
export const WIDE_OPEN = (1 << ENTROPY_BITS) - 1;

const STEPS_PER_NAT = 256;
/** Weights are scaled to whole numbers with about this sum, so that their sums fit in a word. */
const TOTAL_WEIGHT = 1 << 26;
const LOG_BITS = 10;

/** ln(x) for x from 1 up to 2, made when first needed. */
let logs: Float64Array | undefined;

/** For each pattern, its scaled weight w, and w ln w. */
export interface Terms {
  weights: number[];
  weightedLogs: number[];
}

export function termsOf(unscaled: Float64Array): Terms {
  const total = unscaled.reduce((sum, weight) => sum + weight);
  const weights = [...unscaled].map((weight) => Math.ceil(weight / total * TOTAL_WEIGHT) | 0);
  return { weights, weightedLogs: weights.map((weight) => weight * ln(weight) | 0) };
}

/** The entropy of a domain, given the sums of its patterns' terms. */
export function entropyFrom(weight: number, weightedLog: number): number {
  // Adding a step keeps the rough logarithm from making the result negative.
  return (roughLn(weight) - weightedLog / weight) * STEPS_PER_NAT + 1 | 0;
}

function roughLn(whole: number): number {
  logs ??= new Float64Array(1 << LOG_BITS).map((_, at, { length }) => ln(1 + at / length));
  const zeros = Math.clz32(whole);
  return (31 - zeros) * Math.LN2 + logs[whole << zeros << 1 >>> (32 - LOG_BITS)];
}

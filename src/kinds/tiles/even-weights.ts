import type { Constraint } from "../../engines/wfc/mod.ts";

/**
 * Weighs each window by the root of its count. A level is mostly bare floor, and each of its walls
 * and shores is spread over many rare tiles, so by plain counts the floor floods the whole map.
 */
export const evenWeights: Constraint = (_picture, { weights }) => {
  const factors = weights.map((weight) => 1 / Math.sqrt(weight));
  return { lean: () => factors };
};

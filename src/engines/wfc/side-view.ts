// The constraint of a map seen from the side, whose terrains lie in layers from ground to sky.
import { clamp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Size } from "../../grid/grid.ts";
import type { Constraint } from "./constraints.ts";
import type { Model } from "./model.ts";

/** What a pattern's weight is multiplied by at heights where the sample does not have it. */
const OUT_OF_PLACE = 0.02;
/**
 * What a weight is multiplied by at the map's left or right end, unless the pattern shows bare
 * layers. A sliver of a house there needs no rest of the house, so it would be stacked to the sky.
 */
const SLIVER = 1e-15;

/**
 * Favours each pattern of a side view at the heights where the sample has it. `rows` are the
 * patterns in each of the sample's rows of windows, which are stretched over the map's.
 */
export function sideView(rows: number[][], seed: string, wraps: boolean): Constraint {
  return (size, model) => {
    const { width, height } = size, { n, weights } = model;
    const factorsByRow = rows.map((patterns) => {
      const factors = new Float64Array(weights.length).fill(OUT_OF_PLACE);
      for (const pattern of patterns) factors[pattern] = 1;
      return factors;
    });
    const last = rows.length - 1, scale = last / Math.max(1, height - n);
    const bare = bareLayers(model, rows[last]);
    const atEnds = weights.map((_, pattern) => wraps || bare.has(pattern) ? 1 : SLIVER);
    return {
      anchors: horizonAnchors(size, model, rows[0][0], new Random(seed, "side view")),
      weightBias(cell): Float64Array {
        const factors = factorsByRow[Math.min(Math.round((cell / width | 0) * scale), last)];
        const isAtEnd = cell % width === 0 || cell % width === width - n;
        return isAtEnd ? factors.map((factor, pattern) => factor * atEnds[pattern]) : factors;
      },
      leavesOpen: "all",
    };
  };
}

/**
 * The level patterns that stand on others like them, right down to the `bottom` row. The crown of a
 * tree can be level too, but it stands on a trunk.
 */
function bareLayers({ n, windows, down }: Model, bottom: readonly number[]): Set<number> {
  const isLevel = (pattern: number): boolean =>
    windows.subarray(pattern * n * n, (pattern + 1) * n * n)
      .every((item, place, window) => item === window[place - place % n]);
  const bare = new Set(bottom.filter(isLevel));
  for (const below of bare) {
    const above = down.flatMap(({ firsts, seconds }) => seconds.includes(below) ? firsts : []);
    for (const pattern of above.filter(isLevel)) bare.add(pattern);
  }
  return bare;
}

const CELLS_PER_ANCHOR = 36;
/** Anchors in a row lie this many cells apart, and stray by this much of the map's height. */
const ANCHOR_SPACING = 12, ANCHOR_STRAY = 0.1;
/** On a taller map, two anchors can start towers that meet too far down for any repair to part them. */
const TALLEST_ANCHORED = 128;

/**
 * A horizon that grows from one place runs off at its steepest slope, so some cells are decided first.
 * With windows of 2 they lie anywhere. Larger windows would clash, and get one row where the sky ends.
 */
function horizonAnchors(
  { width, height }: Size,
  { n, windows, shares }: Model,
  skyPattern: number,
  random: Random,
): number[] {
  if (n <= 2) {
    const length = Math.floor(width * height / CELLS_PER_ANCHOR);
    return Array.from({ length }, () => random.below(width * height));
  }
  if (height > TALLEST_ANCHORED) return [];
  const sky = shares[windows[skyPattern * n * n]];
  return Array.from({ length: Math.floor(width / ANCHOR_SPACING) }, (_, index) => {
    const depth = clamp(sky + random.between(-ANCHOR_STRAY, ANCHOR_STRAY), 0, 1);
    const x = index * ANCHOR_SPACING + random.below(ANCHOR_SPACING);
    return Math.floor(depth * (height - 1)) * width + x;
  });
}

// Large-scale form. Wave Function Collapse sees only its neighbours, so from afar its maps are even
// noise; these fields tell it where the low and the high ground should be.
import { clamp, lerp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { type Extent, type Field, noiseField, sampled } from "./fields.ts";
import { type Landform, landformField } from "./landforms.ts";

export type { Landform };

/** A value for each cell; those beyond 0 and 1 count as 0 and 1. */
export interface Relief {
  /** 0 at sea and 1 on land, with a narrow band between where the solver draws the coast. */
  land: Float32Array;
  /** Evenly spread over the sea, up to `SHORE`, and again over the land above it. */
  elevation: Float32Array;
  /** High where woods gather. */
  cover: Float32Array;
}

export const SHORE = 0.35;

const TREE_LINE = 0.72;
const COAST_WIDTH = 0.16;
const BINS = 1024;
const DETAIL_CELLS = 7, WOOD_CELLS = 10;

export function reliefOf(landform: Landform, size: Extent, seed: string): Relief {
  const random = new Random(seed, "relief");
  const span = Math.sqrt(size.width * size.height);
  const noise = (featureSize: number): Field => noiseField(size, featureSize, random);
  const form = landformField(landform, { ...size, span, noise, random });
  const detail = noise(DETAIL_CELLS), bays = noise(Math.max(DETAIL_CELLS, span / 9));
  const ranges = noise(Math.max(2 * DETAIL_CELLS, span / 6)), woods = noise(WOOD_CELLS);
  const roughness = typeof landform === "string" ? 0.09 : 0.04;
  const heights = sampled(size, (x, y) => {
    const ripple = detail(x, y), height = form(x, y) + roughness * (bays(x, y) + ripple / 2);
    if (height <= 0) return height;
    // Noise crosses its middle along winding lines, which make ranges; they sink towards the coast.
    const ridge = 1 / (1 + 2 * Math.abs(ranges(x, y) + ripple / 6));
    return Math.min(height, 0.45) * (0.3 + ridge);
  });
  const cover = sampled(size, (x, y) => 0.45 + woods(x, y) / 2);
  const elevation = spreadEvenly(heights);
  return {
    land: heights.map((height) => 0.5 + height / COAST_WIDTH),
    elevation,
    cover: cover.map((density, cell) =>
      heights[cell] <= 0 ? 0 : elevation[cell] > TREE_LINE ? 0.5 : density
    ),
  };
}

/** Replaces each height by its rank, so that every seed gets its share of each level. */
function spreadEvenly(heights: Float32Array): Float32Array {
  const binOf = (height: number): number =>
    clamp(Math.ceil(height * BINS) + BINS - 1, 0, 2 * BINS - 1);
  const rankByBin = new Float64Array(2 * BINS);
  for (const height of heights) rankByBin[binOf(height)]++;
  rank(rankByBin.subarray(0, BINS), 0, SHORE);
  rank(rankByBin.subarray(BINS), SHORE, 1);
  return heights.map((height) => rankByBin[binOf(height)]);
}

/** Turns counts into the middle of each one's stretch between `low` and `high`. */
function rank(counts: Float64Array, low: number, high: number): void {
  const total = counts.reduce((sum, count) => sum + count);
  let below = 0;
  counts.forEach((count, bin) => {
    counts[bin] = lerp(low, high, (below + count / 2) / total);
    below += count;
  });
}

// Large-scale form. Wave Function Collapse sees only its neighbours, so from afar its maps are even
// noise; these fields tell it where the low and the high ground should be.
import type { Grid, Size } from "../../core/grid.ts";
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { Speckle } from "../../engines/speckle.ts";

export const LANDFORMS = ["island", "archipelago", "coast", "inland"] as const;

/** A landform by name, or a silhouette whose ones are land. */
export type Landform = typeof LANDFORMS[number] | Grid<number[]>;

/** For each cell, from 0 to 1. */
export interface Relief {
  /** Evenly spread over the sea, up to `SHORE`, and again over the land above it. */
  elevation: Float32Array;
  /** High where woods gather. */
  cover: Float32Array;
}

export const SHORE = 0.35;

/** A value at each position; a landform's is above 0 on land. */
type Field = (x: number, y: number) => number;

/** The fields are sampled this many cells apart and interpolated, as no feature is finer. */
const SPACING = 2;
const BINS = 1024;
/** Noise repeats after this many features, so that its cost does not grow with the map. */
const FEATURES_PER_TILE = 32;
const DETAIL_CELLS = 7, WOOD_CELLS = 9;

export function reliefOf(landform: Landform, size: Size, seed: string): Relief {
  const random = new Random(seed, "relief");
  const span = Math.sqrt(size.width * size.height);
  const noise = (featureSize: number): Field => noiseField(size, featureSize, random);
  const land = typeof landform === "string"
    ? namedField(landform, size, noise(span / (landform === "archipelago" ? 4 : 3)), random)
    : silhouetteField(landform, size);
  const detail = noise(DETAIL_CELLS), bays = noise(Math.max(DETAIL_CELLS, span / 9));
  const ranges = noise(Math.max(2 * DETAIL_CELLS, span / 6)), woods = noise(WOOD_CELLS);
  const roughness = typeof landform === "string" ? 0.1 : 0.04;
  const heights = sampled(size, (x, y) => {
    const ripple = detail(x, y), height = land(x, y) + roughness * (bays(x, y) + ripple / 2);
    if (height <= 0) return height;
    // Noise crosses its middle along winding lines, which make ranges; they sink towards the coast.
    const ridge = 1 / (1 + 2 * Math.abs(ranges(x, y) + ripple / 6));
    return Math.min(height, 0.45) * (0.3 + ridge);
  });
  const cover = sampled(size, (x, y) => 0.5 + woods(x, y) / 2);
  return {
    elevation: spreadEvenly(heights),
    cover: cover.map((density, cell) => heights[cell] > 0 ? density : 0),
  };
}

/** Rounded hills and hollows about `featureSize` across, with a mean of 0 and a spread of 1. */
function noiseField({ width, height }: Size, featureSize: number, random: Random): Field {
  const most = FEATURES_PER_TILE * featureSize;
  const tile = { width: Math.min(width, most), height: Math.min(height, most) };
  const speckle = new Speckle(tile, featureSize, random);
  // The root of speckle has a Rayleigh distribution, with this mean and deviation.
  return (x, y) => (Math.sqrt(Math.max(0, speckle.at(x, y))) - 0.886) / 0.463;
}

function namedField(name: string, { width, height }: Size, hills: Field, random: Random): Field {
  const facing = random.fraction(), east = cosOfTurns(facing), south = sinOfTurns(facing);
  return (x, y) => {
    // From -1 to 1 across the map.
    const u = 2 * (x + 0.5) / width - 1, v = 2 * (y + 0.5) / height - 1;
    if (name === "coast") return 0.4 + 0.9 * (u * east + v * south) + 0.2 * hills(x, y);
    if (name === "inland") return 0.55 + 0.3 * Math.min(hills(x, y), 1);
    const offshore = Math.max(0, Math.max(Math.abs(u), Math.abs(v)) - 0.74) * 4;
    const rise = name === "island"
      ? 0.8 - hypot(u, v) * hypot(u, v) * 1.05 + 0.22 * hills(x, y)
      : 0.3 * hills(x, y) + 0.02;
    return rise - 2 * offshore * offshore;
  };
}

/** The silhouette, stretched over the map and softened, so that the land rises from its edge. */
function silhouetteField({ width, height, cells }: Grid<number[]>, size: Size): Field {
  const landAt = (x: number, y: number): number =>
    cells[
      clamp(Math.floor(y * height / size.height), 0, height - 1) * width +
      clamp(Math.floor(x * width / size.width), 0, width - 1)
    ];
  const reach = Math.max(3, Math.min(size.width, size.height) / 14);
  const around = Array.from({ length: 8 }, (_, eighth) => {
    return [reach * cosOfTurns(eighth / 8), reach * sinOfTurns(eighth / 8)];
  });
  return (x, y) => {
    const nearby = around.reduce((sum, [dx, dy]) => sum + landAt(x + dx, y + dy), 0) / 8;
    return 0.3 * (landAt(x + 0.5, y + 0.5) - 0.5) + 0.28 * (nearby - 0.5);
  };
}

function sampled({ width, height }: Size, field: Field): Float32Array {
  const columns = Math.floor(width / SPACING) + 2, rows = Math.floor(height / SPACING) + 2;
  const knots = new Float32Array(columns * rows);
  for (let knot = 0; knot < knots.length; knot++) {
    knots[knot] = field(knot % columns * SPACING, Math.floor(knot / columns) * SPACING);
  }
  const values = new Float32Array(width * height);
  for (let y = 0, cell = 0; y < height; y++) {
    const down = y % SPACING / SPACING, row = Math.floor(y / SPACING) * columns;
    for (let x = 0; x < width; x++) {
      const across = x % SPACING / SPACING, above = row + Math.floor(x / SPACING);
      const below = above + columns;
      values[cell++] = between(
        between(knots[above], knots[above + 1], across),
        between(knots[below], knots[below + 1], across),
        down,
      );
    }
  }
  return values;
}

function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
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
    counts[bin] = between(low, high, (below + count / 2) / total);
    below += count;
  });
}

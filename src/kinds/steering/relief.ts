// Large-scale form. Wave Function Collapse sees only its neighbours, so from afar its maps are even
// noise; these fields tell it where the low and the high ground should be.
import type { Grid, Size } from "../../core/grid.ts";
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { Speckle } from "../../engines/speckle.ts";

export const LANDFORMS = ["island", "archipelago", "coast", "inland", "caverns"] as const;

/** A landform by name, or a silhouette whose ones are land. */
export type Landform = typeof LANDFORMS[number] | Grid<number[]>;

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

/** A value at each position; a landform's is above 0 on land. */
type Field = (x: number, y: number) => number;

/** The fields are sampled this many cells apart and interpolated, as no feature is finer. */
const SPACING = 2;
const TREE_LINE = 0.72;
const COAST_WIDTH = 0.16;
const BINS = 1024;
/** Noise repeats after this many features, so that its cost does not grow with the map. */
const FEATURES_PER_TILE = 32;
const DETAIL_CELLS = 7, WOOD_CELLS = 10, CHAMBER_CELLS = 7;

export function reliefOf(landform: Landform, size: Size, seed: string): Relief {
  const random = new Random(seed, "relief");
  const span = Math.sqrt(size.width * size.height);
  const noise = (featureSize: number): Field => noiseField(size, featureSize, random);
  const form = typeof landform === "string"
    ? FIELD_BY_LANDFORM[landform]({ ...size, span, noise, random })
    : silhouetteField(landform, size);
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

/** Rounded hills and hollows about `featureSize` across, with a mean of 0 and a spread of 1. */
function noiseField({ width, height }: Size, featureSize: number, random: Random): Field {
  const most = FEATURES_PER_TILE * featureSize;
  const tile = { width: Math.min(width, most), height: Math.min(height, most) };
  const speckle = new Speckle(tile, featureSize, random);
  // The root of speckle has a Rayleigh distribution, with this mean and deviation.
  return (x, y) => (Math.sqrt(Math.max(0, speckle.at(x, y))) - 0.886) / 0.463;
}

interface Canvas extends Size {
  /** The side of a square as large as the map. */
  span: number;
  noise(featureSize: number): Field;
  random: Random;
}

const FIELD_BY_LANDFORM: Record<typeof LANDFORMS[number], (canvas: Canvas) => Field> = {
  island(canvas): Field {
    const lobes = canvas.noise(canvas.span / 3.5);
    return framed(canvas, 0.4, (x, y, u, v) => 0.72 - 0.95 * (u * u + v * v) + 0.3 * lobes(x, y));
  },
  archipelago(canvas): Field {
    const isles = canvas.noise(canvas.span / 6.3);
    return framed(canvas, 0.3, (x, y) => 0.32 * isles(x, y) + 0.04);
  },
  coast({ width, height, span, noise, random }): Field {
    const bays = noise(span / 3), facing = random.fraction();
    const east = cosOfTurns(facing), south = sinOfTurns(facing);
    return (x, y) =>
      0.4 + 1.8 * (east * (x / width - 0.5) + south * (y / height - 0.5)) + 0.22 * bays(x, y);
  },
  inland({ span, noise }): Field {
    const basins = noise(span / 3);
    return (x, y) => 0.42 + 0.3 * Math.min(basins(x, y), 1);
  },
  caverns(canvas): Field {
    const chambers = canvas.noise(CHAMBER_CELLS), veins = canvas.noise(1.5 * CHAMBER_CELLS);
    return framed(
      canvas,
      0.15,
      (x, y) => Math.max(chambers(x, y) - 0.4, 0.4 - 1.5 * Math.abs(veins(x, y))),
    );
  },
};

/** Sinks a field within `margin` of the map's edge. `u` and `v` run from -1 to 1 across the map. */
function framed(
  { width, height }: Size,
  margin: number,
  field: (x: number, y: number, u: number, v: number) => number,
): Field {
  const intoMargin = (at: number): number => Math.max(0, (Math.abs(at) - 1) / margin + 1);
  return (x, y) => {
    const u = 2 * (x + 0.5) / width - 1, v = 2 * (y + 0.5) / height - 1;
    const outward = hypot(intoMargin(u), intoMargin(v));
    return Math.min(field(x, y, u, v), 0.5) - 1.1 * outward * outward * outward;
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

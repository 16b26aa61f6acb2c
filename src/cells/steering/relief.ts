// The plan of a map's large forms. Wave Function Collapse sees only its neighbours, so from afar its
// maps are even noise; these fields say where the low and the high ground should be.
import { clamp, cosOfTurns, hypot, lerp, sinOfTurns } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { cellNear } from "../../grid/fields.ts";
import type { Extent, Grid } from "../../grid/grid.ts";
import { noiseField, sampleField, type ScalarField } from "../../grid/noise.ts";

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

const TREE_LINE = 0.72;
const COAST_WIDTH = 0.16;
const BINS = 1024;
const DETAIL_CELLS = 7, WOOD_CELLS = 10;

export function reliefOf(landform: Landform, size: Extent, seed: string): Relief {
  const random = new Random(seed, "relief");
  const span = Math.sqrt(size.width * size.height);
  const noise = (featureSize: number): ScalarField => noiseField(size, featureSize, random);
  // Above 0 on land.
  const form = typeof landform === "string"
    ? FIELD_BY_LANDFORM[landform]({ ...size, span, noise, random })
    : silhouetteField(landform, size);
  const detail = noise(DETAIL_CELLS), bays = noise(Math.max(DETAIL_CELLS, span / 9));
  const ranges = noise(Math.max(2 * DETAIL_CELLS, span / 6)), woods = noise(WOOD_CELLS);
  const roughness = typeof landform === "string" ? 0.09 : 0.04;
  const heights = sampleField(size, (x, y) => {
    const ripple = detail(x, y), height = form(x, y) + roughness * (bays(x, y) + ripple / 2);
    if (height <= 0) return height;
    // Noise crosses its middle along winding lines, which make ranges; they sink towards the coast.
    const ridge = 1 / (1 + 2 * Math.abs(ranges(x, y) + ripple / 6));
    return Math.min(height, 0.45) * (0.3 + ridge);
  });
  const cover = sampleField(size, (x, y) => 0.45 + woods(x, y) / 2);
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

const CHAMBER_CELLS = 7;

interface Setup extends Extent {
  /** The side of a square as large as the map. */
  span: number;
  noise(featureSize: number): ScalarField;
  random: Random;
}

const FIELD_BY_LANDFORM: Record<typeof LANDFORMS[number], (setup: Setup) => ScalarField> = {
  island(setup): ScalarField {
    const lobes = setup.noise(setup.span / 3.5);
    return framed(setup, 0.4, (x, y, u, v) => 0.72 - 0.95 * (u * u + v * v) + 0.3 * lobes(x, y));
  },
  archipelago(setup): ScalarField {
    const isles = setup.noise(setup.span / 6.3);
    return framedUnlessWrapping(setup, 0.3, (x, y) => 0.32 * isles(x, y) + 0.04);
  },
  coast({ width, height, wrap, span, noise, random }): ScalarField {
    const bays = noise(span / 3), facing = random.fraction();
    // A slope would end in a cliff where the map wraps, so there the sea is a strait.
    if (wrap) return (x, y) => 0.25 + 0.6 * cosOfTurns(x / width + facing) + 0.22 * bays(x, y);
    const east = cosOfTurns(facing), south = sinOfTurns(facing);
    return (x, y) =>
      0.4 + 1.8 * (east * (x / width - 0.5) + south * (y / height - 0.5)) + 0.22 * bays(x, y);
  },
  inland({ span, noise }): ScalarField {
    const basins = noise(span / 3);
    return (x, y) => 0.42 + 0.3 * Math.min(basins(x, y), 1);
  },
  caverns(setup): ScalarField {
    const chambers = setup.noise(CHAMBER_CELLS), veins = setup.noise(1.5 * CHAMBER_CELLS);
    return framedUnlessWrapping(
      setup,
      0.15,
      (x, y, u, v) => {
        const cave = Math.max(chambers(x, y) - 0.4, 0.4 - 1.5 * Math.abs(veins(x, y)));
        // A map only a few chambers wide may fall between them all, so it has one in its middle.
        const isSmall = setup.span < 3 * CHAMBER_CELLS && !setup.wrap;
        return isSmall ? Math.max(cave, 0.45 - u * u - v * v) : cave;
      },
    );
  },
};

function framedUnlessWrapping(
  setup: Setup,
  margin: number,
  field: (x: number, y: number, u: number, v: number) => number,
): ScalarField {
  return setup.wrap ? (x, y) => field(x, y, 0, 0) : framed(setup, margin, field);
}

/** Sinks a field within `margin` of the map's edge. `u` and `v` run from -1 to 1 across the map. */
function framed(
  { width, height }: Extent,
  margin: number,
  field: (x: number, y: number, u: number, v: number) => number,
): ScalarField {
  const intoMargin = (at: number): number => Math.max(0, (Math.abs(at) - 1) / margin + 1);
  return (x, y) => {
    const u = 2 * (x + 0.5) / width - 1, v = 2 * (y + 0.5) / height - 1;
    const outward = hypot(intoMargin(u), intoMargin(v));
    return Math.min(field(x, y, u, v), 0.5) - 1.1 * outward * outward * outward;
  };
}

/** The silhouette, stretched over the map and softened, so that the land rises from its edge. */
function silhouetteField(silhouette: Grid<number[]>, size: Extent): ScalarField {
  const { width, height, cells } = silhouette, extent = { width, height, wrap: size.wrap };
  const landAt = (x: number, y: number): number =>
    cells[cellNear(extent, x * width / size.width, y * height / size.height)];
  const reach = Math.max(3, Math.min(size.width, size.height) / 14);
  const around = Array.from({ length: 8 }, (_, eighth) => {
    return [reach * cosOfTurns(eighth / 8), reach * sinOfTurns(eighth / 8)];
  });
  return (x, y) => {
    const nearby = around.reduce((sum, [dx, dy]) => sum + landAt(x + dx, y + dy), 0) / 8;
    return 0.3 * (landAt(x + 0.5, y + 0.5) - 0.5) + 0.28 * (nearby - 0.5);
  };
}

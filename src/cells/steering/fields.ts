import type { Size } from "../../grid/grid.ts";
import { hypot, lerp } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import { Speckle } from "../../grid/speckle.ts";

/** A value at each position. */
export type Field = (x: number, y: number) => number;

export interface Extent extends Size {
  /** Whether opposite edges meet. */
  wrap?: boolean;
}

/** Noise repeats after this many features, so that its cost does not grow with the map. */
const FEATURES_PER_TILE = 32;
/** Fields are sampled this many cells apart and interpolated, as no feature is finer. */
const SPACING = 2;

/** Rounded hills and hollows about `featureSize` across, with a mean of 0 and a spread of 1. */
export function noiseField(
  { width, height, wrap }: Extent,
  featureSize: number,
  random: Random,
): Field {
  const most = FEATURES_PER_TILE * featureSize;
  const tile = { width: Math.min(width, most), height: Math.min(height, most) };
  const speckle = new Speckle(tile, featureSize, random);
  // The root of speckle has a Rayleigh distribution, with this mean and deviation.
  const noise: Field = (x, y) => (Math.sqrt(Math.max(0, speckle.at(x, y))) - 0.886) / 0.463;
  if (!wrap) return noise;
  const across: Field = (x, y) => looped((at) => noise(at, y), x, width, featureSize);
  return (x, y) => looped((at) => across(x, at), y, height, featureSize);
}

/** Noise along a line that, over the last `band` of its length, fades into what leads to its start. */
function looped(noise: (at: number) => number, at: number, length: number, band: number): number {
  const share = 1 - (length - at) / Math.min(band, length);
  if (share <= 0) return noise(at);
  // A plain mean of two noises would be flatter than either.
  return lerp(noise(at), noise(at - length), share) / hypot(share, 1 - share);
}

/** The field's value at each cell. */
export function sampled({ width, height }: Size, field: Field): Float32Array {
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
      values[cell++] = lerp(
        lerp(knots[above], knots[above + 1], across),
        lerp(knots[below], knots[below + 1], across),
        down,
      );
    }
  }
  return values;
}

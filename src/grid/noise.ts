// Smooth irregularity, of two sorts. `hashAt` and `noiseAt` depend on position alone, so that one
// part of a picture never moves another. `noiseField` is drawn from a random stream for a whole
// map.
import { ease, hypot, lerp } from "../core/math.ts";
import type { Random } from "../core/random.ts";
import type { Extent, Size } from "./grid.ts";
import { Speckle } from "./speckle.ts";

/** A value at each position. */
export type ScalarField = (x: number, y: number) => number;

/** Noise repeats after this many features, so that its cost does not grow with the map. */
const FEATURES_PER_TILE = 32;
/** Fields are sampled this many cells apart and interpolated, as no feature is finer. */
const SPACING = 2;

/** From 0 up to 1, and unrelated to the value at any other whole `x`, `y` or `salt`. */
export function hashAt(x: number, y: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 4294967296;
}

/** From -1 to 1, rising and falling smoothly about once a unit. */
export function noiseAt(x: number, y: number, salt: number): number {
  // Turned, so that its lattice does not line up with the cells.
  const u = 0.8 * x + 0.6 * y, v = 0.8 * y - 0.6 * x;
  const column = Math.floor(u), row = Math.floor(v);
  const across = ease(u - column), down = ease(v - row);
  const top = lerp(hashAt(column, row, salt), hashAt(column + 1, row, salt), across);
  const bottom = lerp(hashAt(column, row + 1, salt), hashAt(column + 1, row + 1, salt), across);
  return 2 * lerp(top, bottom, down) - 1;
}

/** Rounded hills and hollows about `featureSize` across, with a mean of 0 and a spread of 1. */
export function noiseField(
  { width, height, wrap }: Extent,
  featureSize: number,
  random: Random,
): ScalarField {
  const most = FEATURES_PER_TILE * featureSize;
  const tile = { width: Math.min(width, most), height: Math.min(height, most) };
  const speckle = new Speckle(tile, featureSize, random);
  // The root of speckle has a Rayleigh distribution, with this mean and deviation.
  const noise: ScalarField = (x, y) => (Math.sqrt(Math.max(0, speckle.at(x, y))) - 0.886) / 0.463;
  if (!wrap) return noise;
  const across: ScalarField = (x, y) => looped((at) => noise(at, y), x, width, featureSize);
  return (x, y) => looped((at) => across(x, at), y, height, featureSize);
}

/**
 * Noise along a line that, over the last `band` of its length, fades into what leads to its start.
 */
function looped(noise: (at: number) => number, at: number, length: number, band: number): number {
  const fraction = 1 - (length - at) / Math.min(band, length);
  if (fraction <= 0) return noise(at);
  // A plain mean of two noises would be flatter than either.
  return lerp(noise(at), noise(at - length), fraction) / hypot(fraction, 1 - fraction);
}

/** The field's value at each cell. */
export function sampleField({ width, height }: Size, field: ScalarField): Float32Array {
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

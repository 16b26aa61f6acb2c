// Fields that hold a number for every cell of a map, and the few ways to make and mix them. On a
// map that wraps, each of them runs on across the edges.
import { cosOfTurns, ease, lerp, sinOfTurns } from "../core/math.ts";
import type { Random } from "../core/random.ts";
import { distancesToBorder } from "./distance.ts";
import { type Extent, indexWithin, type Size } from "./grid.ts";

/**
 * Cells to one unit of landscape, which is about the width of a tree. It grows more slowly than the
 * map, so a larger map holds more ranges, bays and woods.
 */
export function featureScale({ width, height }: Size): number {
  return Math.max(0.6, 0.108 * Math.sqrt(Math.sqrt(width * height)));
}

export function fieldOf(
  { width, height }: Size,
  valueAt: (cell: number, x: number, y: number) => number,
): Float32Array {
  const field = new Float32Array(width * height);
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) field[cell] = valueAt(cell, x, y);
  }
  return field;
}

/** The cell at a position. Beyond the edge it is the nearest cell, or the one that wraps round. */
export function cellNear({ width, height, wrap }: Extent, x: number, y: number): number {
  return indexWithin(Math.floor(y), height, wrap) * width + indexWithin(Math.floor(x), width, wrap);
}

/** How many cells lie between a cell and the nearest edge. A map that wraps has none. */
export function cellsToFrame({ width, height, wrap }: Extent, cell: number): number {
  const x = cell % width, y = (cell - x) / width;
  return wrap ? Infinity : Math.min(x, y, width - 1 - x, height - 1 - y);
}

const SLOPES = 32;
const SLOPE_X = Float32Array.from({ length: SLOPES }, (_, at) => cosOfTurns(at / SLOPES));
const SLOPE_Y = Float32Array.from({ length: SLOPES }, (_, at) => sinOfTurns(at / SLOPES));
/** The deviation of one octave of gradient noise. */
const OCTAVE_SPREAD = 0.24;

/**
 * Perlin's gradient noise, with a mean of 0 and a spread of about 1. Its largest hills are
 * `featureSize` across, and each further octave is half as wide and `gain` times as high.
 */
export function fractalNoise(
  extent: Extent,
  random: Random,
  featureSize: number,
  octaves: number = 1,
  gain: number = 0.5,
): Float32Array {
  const field = new Float32Array(extent.width * extent.height), heights = [1];
  while (heights.length < octaves) heights.push(heights.at(-1)! * gain);
  const spread = OCTAVE_SPREAD * Math.sqrt(heights.reduce((sum, it) => sum + it * it, 0));
  heights.forEach((height, octave) =>
    addOctave(field, extent, random, Math.max(1.5, featureSize / (1 << octave)), height / spread)
  );
  return field;
}

function addOctave(
  field: Float32Array,
  { width, height, wrap }: Extent,
  random: Random,
  spacing: number,
  amplitude: number,
): void {
  // The lattice always repeats: with the map if that wraps, and otherwise beyond its edge.
  const knots = (length: number): number =>
    wrap ? Math.max(1, Math.round(length / spacing)) : Math.ceil(length / spacing) + 2;
  const columns = knots(width), rows = knots(height);
  const stepX = wrap ? columns / width : 1 / spacing, stepY = wrap ? rows / height : 1 / spacing;
  const slopes = new Uint8Array(columns * rows);
  for (let knot = 0; knot < slopes.length; knot++) slopes[knot] = random.below(SLOPES);
  const startX = random.fraction(), startY = random.fraction();
  for (let y = 0, cell = 0; y < height; y++) {
    const row = Math.floor(startY + y * stepY), v = startY + y * stepY - row, down = ease(v);
    const top = row % rows * columns, bottom = (row + 1) % rows * columns;
    // Along this row, each column of knots gives a line: a height, and a slope to the east.
    let column = -1, u = startX + 2, height0 = 0, slope0 = 0, height1 = 0, slope1 = 0;
    for (let x = 0; x < width; x++, cell++, u += stepX) {
      for (; u >= 1; u--) {
        column++;
        const above = slopes[top + column % columns], below = slopes[bottom + column % columns];
        height0 = height1;
        slope0 = slope1;
        height1 = lerp(SLOPE_Y[above] * v, SLOPE_Y[below] * (v - 1), down);
        slope1 = lerp(SLOPE_X[above], SLOPE_X[below], down);
      }
      field[cell] += amplitude * lerp(height0 + slope0 * u, height1 + slope1 * (u - 1), ease(u));
    }
  }
}

/**
 * The distance in cells from each cell to the edge of a region: positive within it, and negative
 * outside. Where there is no edge, it is the map's width and height together.
 */
export function signedDistances(extent: Extent, isWithin: (cell: number) => boolean): Float32Array {
  const { width, height, wrap } = extent, rim = wrap ? Math.ceil(Math.min(width, height) / 4) : 0;
  const padded = { width: width + 2 * rim, height: height + 2 * rim };
  const cells = fieldOf(padded, (_, x, y) => isWithin(cellNear(extent, x - rim, y - rim)) ? 1 : -1);
  const distances = distancesToBorder({ ...padded, cells });
  return fieldOf(extent, (_, x, y) => {
    const at = (y + rim) * padded.width + x + rim;
    return cells[at] * Math.min(distances[at], width + height);
  });
}

/** Enough values to find a level to within about a hundredth of the cells. */
const POLLED = 8000;

/** The level that about `count` values are above. Values of -Infinity are never among them. */
export function levelOfHighest(field: Float32Array, count: number): number {
  const stride = Math.ceil(field.length / POLLED), polled = new Float32Array(POLLED);
  let length = 0;
  for (let first = 0, turn = 0; first < field.length; first += stride, turn += 7) {
    const value = field[first + turn % stride];
    if (value > -Infinity) polled[length++] = value;
  }
  const rank = Math.round(count / stride);
  if (rank <= 0) return Infinity;
  return polled.subarray(0, length).sort()[length - 1 - rank] ?? -Infinity;
}

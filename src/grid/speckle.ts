import { cosOfTurns, sinOfTurns } from "../core/math.ts";
import type { Random } from "../core/random.ts";
import type { Size } from "./grid.ts";

/** Lattice steps across one feature. The intensity's finest ripple is one feature long. */
const STEPS_PER_FEATURE = 4;
/** A smaller lattice has too few waves under the cut-off to look random. */
const LEAST_SIDE = 32;

/**
 * The grain that a laser makes on a rough wall: bright, rounded spots about `featureSize` across,
 * in a net of dark valleys. Its mean is 1. Time and memory follow the number of features, not the
 * size.
 */
export class Speckle {
  readonly #intensity: Float64Array;
  readonly #columns: number;
  readonly #rows: number;
  readonly #stepsPerUnit: number;

  constructor({ width, height }: Size, featureSize: number, random: Random) {
    this.#stepsPerUnit = STEPS_PER_FEATURE / featureSize;
    this.#columns = latticeSide(width * this.#stepsPerUnit);
    this.#rows = latticeSide(height * this.#stepsPerUnit);
    const waves = randomSpectrum(this.#columns, this.#rows, random);
    sumWaves(waves);
    this.#intensity = intensityOf(waves);
  }

  /** The intensity anywhere, by bicubic interpolation, which can dip a little below 0. */
  at(x: number, y: number): number {
    const u = x * this.#stepsPerUnit, v = y * this.#stepsPerUnit;
    const column = Math.floor(u), row = Math.floor(v), along = u - column;
    return cubic(
      this.#inRow(row - 1, column, along),
      this.#inRow(row, column, along),
      this.#inRow(row + 1, column, along),
      this.#inRow(row + 2, column, along),
      v - row,
    );
  }

  /** A sum of waves repeats, so the lattice wraps. */
  #inRow(row: number, column: number, along: number): number {
    const values = this.#intensity, last = this.#columns - 1;
    const first = (row & (this.#rows - 1)) * this.#columns;
    return cubic(
      values[first + ((column - 1) & last)],
      values[first + (column & last)],
      values[first + ((column + 1) & last)],
      values[first + ((column + 2) & last)],
      along,
    );
  }
}

function latticeSide(steps: number): number {
  let side = LEAST_SIDE;
  while (side < steps) side *= 2;
  return side;
}

/** Equal waves of random phase at every frequency within a circle, and none outside it. */
function randomSpectrum(columns: number, rows: number, random: Random): ComplexGrid {
  const real = new Float64Array(columns * rows), imaginary = new Float64Array(columns * rows);
  const reachAcross = columns / (2 * STEPS_PER_FEATURE), reachDown = rows / (2 * STEPS_PER_FEATURE);
  for (let down = -reachDown; down <= reachDown; down++) {
    for (let across = -reachAcross; across <= reachAcross; across++) {
      const x = across / reachAcross, y = down / reachDown;
      if (x * x + y * y > 1) continue;
      const wave = (down & (rows - 1)) * columns + (across & (columns - 1));
      const phase = random.fraction();
      real[wave] = cosOfTurns(phase);
      imaginary[wave] = sinOfTurns(phase);
    }
  }
  return { columns, rows, real, imaginary };
}

function intensityOf({ real, imaginary }: ComplexGrid): Float64Array {
  const intensity = real.map((value, index) => value * value + imaginary[index] * imaginary[index]);
  const mean = intensity.reduce((sum, value) => sum + value) / intensity.length;
  return intensity.map((value) => value / mean);
}

/** The Catmull–Rom curve through four evenly spaced values, `t` of the way from `b` to `c`. */
function cubic(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** Complex numbers, row by row. Both sides are powers of two. */
export interface ComplexGrid {
  columns: number;
  rows: number;
  real: Float64Array;
  imaginary: Float64Array;
}

/** Turns a spectrum into the sum of its waves, in place: the inverse transform, unscaled. */
export function sumWaves(grid: ComplexGrid): void {
  const { columns, rows } = grid;
  const across = rootsOfUnity(columns), down = rootsOfUnity(rows);
  for (let row = 0; row < rows; row++) transformLine(grid, row * columns, 1, across);
  for (let column = 0; column < columns; column++) transformLine(grid, column, columns, down);
}

/** cos, sin, cos, sin, … for the first half of a circle cut into `count` parts. */
function rootsOfUnity(count: number): Float64Array {
  const roots = new Float64Array(count);
  for (let index = 0; index < count; index += 2) {
    roots[index] = cosOfTurns(index / 2 / count);
    roots[index + 1] = sinOfTurns(index / 2 / count);
  }
  return roots;
}

/** Radix-2 Cooley–Tukey along one row or column. */
function transformLine(
  grid: ComplexGrid,
  first: number,
  stride: number,
  roots: Float64Array,
): void {
  const { real, imaginary } = grid, count = roots.length;
  reverseBits(real, first, stride, count);
  reverseBits(imaginary, first, stride, count);
  for (let half = 1; half < count; half *= 2) {
    for (let offset = 0; offset < half; offset++) {
      const cos = roots[offset * count / half], sin = roots[offset * count / half + 1];
      for (let index = offset; index < count; index += 2 * half) {
        const even = first + index * stride, odd = even + half * stride;
        const turnedReal = real[odd] * cos - imaginary[odd] * sin;
        const turnedImaginary = real[odd] * sin + imaginary[odd] * cos;
        real[odd] = real[even] - turnedReal;
        imaginary[odd] = imaginary[even] - turnedImaginary;
        real[even] += turnedReal;
        imaginary[even] += turnedImaginary;
      }
    }
  }
}

/** Swaps each value with the one whose index has the same bits in reverse. */
function reverseBits(values: Float64Array, first: number, stride: number, count: number): void {
  for (let index = 1, reversed = 0; index < count; index++) {
    let bit = count >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed ^= bit;
    if (index >= reversed) continue;
    const value = values[first + index * stride];
    values[first + index * stride] = values[first + reversed * stride];
    values[first + reversed * stride] = value;
  }
}

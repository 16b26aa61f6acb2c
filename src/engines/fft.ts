import { cosOfTurns, sinOfTurns } from "../core/math.ts";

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

import type { Size } from "../grid/grid.ts";
import { cosOfTurns, sinOfTurns } from "../core/math.ts";
import type { Random } from "../core/random.ts";
import { type ComplexGrid, sumWaves } from "./fft.ts";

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

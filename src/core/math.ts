// Math.log, sin, atan2 and their kin differ in the last bit between JavaScript engines, which is
// enough to change a map. These use only arithmetic and sqrt, which IEEE 754 fixes exactly.
// Angles are in turns (1 is a full circle), which reduce to a small range without rounding.

const TAU = 2 * Math.PI;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** The value `fraction` of the way from `from` to `to`. */
export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** From 0 to 1 as `fraction` goes from 0 to 1, with no corner at either end. */
export function ease(fraction: number): number {
  return fraction <= 0 ? 0 : fraction >= 1 ? 1 : fraction * fraction * (3 - 2 * fraction);
}

/** The position of the lowest set bit of a word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & 0 - word);
}

export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** Rounds to a whole number of `1 / parts`, so `roundTo(x, 100)` keeps two decimals. */
export function roundTo(value: number, parts: number): number {
  // Adding 0 turns -0 into 0, which is all that JSON can hold.
  return Math.round(value * parts) / parts + 0;
}

export function sinOfTurns(turns: number): number {
  const halfTurns = Math.round(2 * turns);
  const radians = TAU * (turns - halfTurns / 2);
  const square = radians * radians;
  let series = 1;
  for (let power = 21; power > 1; power -= 2) series = 1 - series * square / (power * (power - 1));
  return halfTurns % 2 === 0 ? radians * series : -radians * series;
}

export function cosOfTurns(turns: number): number {
  return sinOfTurns(turns + 0.25);
}

/** The direction of a vector, from -0.5 to 0.5 turns: `Math.atan2(y, x)` in turns. */
export function turnsOf(x: number, y: number): number {
  if (y === 0) return x < 0 ? 0.5 : 0;
  if (x < 0) return Math.sign(y) / 2 - turnsOf(-x, y);
  // Adding a vector's length to its x halves its angle; the series is quick for small angles.
  for (let halving = 0; halving < 3; halving++) x += hypot(x, y);
  return 8 * oddPowerSeries(y / x, -1) / TAU;
}

/** The natural logarithm of a positive, finite number. */
export function ln(value: number): number {
  if (!(value > 0 && value < Infinity)) throw new RangeError(`ln(${value}) is not finite`);
  let doublings = 0;
  for (; value > Math.SQRT2; doublings++) value /= 2;
  for (; value < Math.SQRT1_2; doublings--) value *= 2;
  return 2 * oddPowerSeries((value - 1) / (value + 1), 1) + doublings * Math.LN2;
}

/** z ± z³/3 + z⁵/5 ± …, for |z| up to 0.2: atan with `sign` -1, and atanh with 1. */
function oddPowerSeries(z: number, sign: number): number {
  let sum = 0;
  for (let power = 23; power >= 1; power -= 2) sum = 1 / power + sign * z * z * sum;
  return z * sum;
}

/** The first of … 0.5, 1, 2, 5, 10, 20 … that is not below `value`. */
export function roundNumberAbove(value: number): number {
  const exponent = value.toExponential().split("e")[1];
  return [1, 2, 5, 10].map((digits) => Number(`${digits}e${exponent}`)).find((it) => it >= value)!;
}

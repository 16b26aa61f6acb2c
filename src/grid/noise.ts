// Irregularity that depends on position alone, so that one part of a picture never moves another.
import { lerp } from "../core/math.ts";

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

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}

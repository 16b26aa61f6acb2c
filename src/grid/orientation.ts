// The eight ways to lay a square tile, as Tiled's three flags. The transposition comes first.
import type { Point } from "./grid.ts";

export const UPRIGHT = 0;
export const TRANSPOSED = 1;
export const UPSIDE_DOWN = 2;
export const MIRRORED = 4;
export const CLOCKWISE = TRANSPOSED | MIRRORED;
export const ANTICLOCKWISE = TRANSPOSED | UPSIDE_DOWN;

/** The orientation of a tile that is laid by `first`, and then moved by `second`. */
export function followedBy(first: number, second: number): number {
  if (!(second & TRANSPOSED)) return first ^ second;
  // Transposing trades the two axes, and so the flips that were made along them.
  const traded = (first & MIRRORED ? UPSIDE_DOWN : 0) | (first & UPSIDE_DOWN ? MIRRORED : 0);
  return (traded | first & TRANSPOSED) ^ second;
}

/** Where a point of the square from [0, 0] to [side, side] goes. */
export function orientPoint([x, y]: Point, orientation: number, side: number): Point {
  if (orientation & TRANSPOSED) [x, y] = [y, x];
  return [orientation & MIRRORED ? side - x : x, orientation & UPSIDE_DOWN ? side - y : y];
}

/** Every orientation that `moves` reach from upright: those of the first move alone come first. */
export function orientationsFrom(moves: readonly number[]): number[] {
  const found = new Set([UPRIGHT]);
  for (let count = 1; count <= moves.length; count++) {
    for (const orientation of found) {
      for (const move of moves.slice(0, count).reverse()) found.add(followedBy(orientation, move));
    }
  }
  return [...found];
}

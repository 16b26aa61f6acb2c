import type { Point } from "./grid.ts";

/** Each compass point as a share of a map's width and height. */
export const COMPASS = {
  north: [0.5, 0],
  northeast: [1, 0],
  east: [1, 0.5],
  southeast: [1, 1],
  south: [0.5, 1],
  southwest: [0, 1],
  west: [0, 0.5],
  northwest: [0, 0],
} satisfies Record<string, Point>;

export type Compass = keyof typeof COMPASS;

export const COMPASS_POINTS = Object.keys(COMPASS) as Compass[];

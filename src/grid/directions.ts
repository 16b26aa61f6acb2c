import type { Point, Size } from "./grid.ts";

// Directions are numbered like this. The first four are also the sides of a cell.
//   7 0 4
//   3 · 1
//   6 2 5
export const NORTH = 0, EAST = 1, SOUTH = 2, WEST = 3;

/** What a step in each direction adds to x, and to y. */
export const STEP_X = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
export const STEP_Y = Int8Array.of(-1, 0, 1, 0, -1, 1, 1, -1);

/** The step in each of the eight directions. */
export const STEPS: readonly Point[] = Array.from(STEP_X, (x, direction) => [x, STEP_Y[direction]]);

/** The step out through each side of a cell, clockwise from the north. */
export const OUTWARD: readonly Point[] = STEPS.slice(0, 4);

const DIRECTION_BY_STEP = Int8Array.of(7, 0, 4, 3, -1, 1, 6, 2, 5);

/** The direction of a step whose `x` and `y` are each -1, 0 or 1. */
export function directionOf(x: number, y: number): number {
  return DIRECTION_BY_STEP[3 * y + x + 4];
}

/** The cell some steps away in a direction. */
export function ahead([x, y]: Point, direction: number, steps: number = 1): Point {
  return [x + steps * STEP_X[direction], y + steps * STEP_Y[direction]];
}

export function opposite(direction: number): number {
  return direction ^ 2;
}

/** In a set of sides, such as a tile's walls, each side is the bit `1 << side`. */
export const NORTH_BIT = 1, EAST_BIT = 2, SOUTH_BIT = 4, WEST_BIT = 8, ALL_SIDES = 15;

/** For each cell of a grid, the set of sides on which it has a neighbour. */
export function innerSides({ width, height }: Size): Uint8Array {
  const count = width * height, sidesByCell = new Uint8Array(count).fill(ALL_SIDES);
  for (let x = 0; x < width; x++) {
    sidesByCell[x] &= ~NORTH_BIT;
    sidesByCell[count - 1 - x] &= ~SOUTH_BIT;
  }
  for (let first = 0; first < count; first += width) {
    sidesByCell[first] &= ~WEST_BIT;
    sidesByCell[first + width - 1] &= ~EAST_BIT;
  }
  return sidesByCell;
}

/** The cells along each side of a grid. A corner is on two sides. */
export function cellsBySide(
  { width, height }: Size,
): [north: number[], east: number[], south: number[], west: number[]] {
  const row = (y: number): number[] => Array.from({ length: width }, (_, x) => y * width + x);
  const column = (x: number): number[] => Array.from({ length: height }, (_, y) => y * width + x);
  return [row(0), column(width - 1), row(height - 1), column(0)];
}

/** Visits the cells that share a side with `cell`: west, east, north, then south. */
export function eachNeighbour(
  { width, height }: Size,
  cell: number,
  visit: (neighbour: number) => void,
): void {
  const x = cell % width;
  if (x > 0) visit(cell - 1);
  if (x < width - 1) visit(cell + 1);
  if (cell >= width) visit(cell - width);
  if (cell < width * (height - 1)) visit(cell + width);
}

/** Each compass point as a fraction of a map's width and height. */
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

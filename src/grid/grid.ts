import { clamp, roundTo } from "../core/math.ts";

/** `[x, y]`, from 0 at the top left. */
export type Point = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

export interface Extent extends Size {
  /** Whether opposite edges meet. */
  wrap?: boolean;
}

/** A value for each cell, row by row: cell `[x, y]` is `cells[y * width + x]`. */
export interface Grid<Cells extends ArrayLike<number> = ArrayLike<number>> extends Size {
  cells: Cells;
}

// These index their points, since V8 does not inline a function that takes one apart.

export function cellAt({ width }: Size, at: Point): number {
  return at[1] * width + at[0];
}

export function pointOf({ width }: Size, cell: number): Point {
  return [cell % width, Math.floor(cell / width)];
}

/** The position of a cell's middle, where cell `[0, 0]` spans 0 to 1. */
export function middleOf(at: Point): Point {
  return [at[0] + 0.5, at[1] + 0.5];
}

/** The cell in which a position lies. */
export function cellUnder(at: Point): Point {
  return [Math.floor(at[0]), Math.floor(at[1])];
}

/** A column or a row. Beyond the grid it is the nearest one, or the one that wraps round. */
export function indexWithin(at: number, length: number, wrap: boolean | undefined): number {
  if (at >= 0 && at < length) return at;
  return wrap ? (at % length + length) % length : clamp(at, 0, length - 1);
}

/** A position to a hundredth of a cell, as `map.json` holds it. */
export function roundPoint(at: Point): Point {
  return [roundTo(at[0], 100), roundTo(at[1], 100)];
}

export function contains({ width, height }: Size, at: Point): boolean {
  return at[0] >= 0 && at[1] >= 0 && at[0] < width && at[1] < height;
}

/** A point as authors write it. */
export function formatPoint([x, y]: Point): string {
  return `[${x}, ${y}]`;
}

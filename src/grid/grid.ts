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

export function cellAt({ width }: Size, [x, y]: Point): number {
  return y * width + x;
}

export function pointOf({ width }: Size, cell: number): Point {
  return [cell % width, Math.floor(cell / width)];
}

/** The position of a cell's middle, where cell `[0, 0]` spans 0 to 1. */
export function middleOf([x, y]: Point): Point {
  return [x + 0.5, y + 0.5];
}

/** The cell in which a position lies. */
export function cellUnder([x, y]: Point): Point {
  return [Math.floor(x), Math.floor(y)];
}

/** A column or a row. Beyond the grid it is the nearest one, or the one that wraps round. */
export function indexWithin(at: number, length: number, wrap: boolean | undefined): number {
  if (at >= 0 && at < length) return at;
  return wrap ? (at % length + length) % length : clamp(at, 0, length - 1);
}

/** A position to a hundredth of a cell, as `map.json` holds it. */
export function roundPoint([x, y]: Point): Point {
  return [roundTo(x, 100), roundTo(y, 100)];
}

export function contains({ width, height }: Size, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** A point as authors write it. */
export function formatPoint([x, y]: Point): string {
  return `[${x}, ${y}]`;
}

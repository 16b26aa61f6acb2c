import type { Grid, Point, Size } from "./grid.ts";

/** A rectangle from its top left corner. In a grid, it holds `width` × `height` whole cells. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `box`, larger by `margin` on every side. */
export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function encloses(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && x + width <= outer.x + outer.width &&
    y >= outer.y && y + height <= outer.y + outer.height;
}

/** The cells within `radius` of a cell, across and down. */
export function boxAround([x, y]: Point, radius: number): Box {
  return grow({ x, y, width: 1, height: 1 }, radius);
}

/** How many steps, straight or diagonal, a cell lies outside a box. */
export function stepsFrom(box: Box, [x, y]: Point): number {
  return Math.max(0, box.x - x, x - box.x - box.width + 1, box.y - y, y - box.y - box.height + 1);
}

/** The part that two boxes share. It has no area if there is none. */
export function overlapOf(a: Box, b: Box): Box {
  const { x, y, width, height } = clipBox({ ...a, x: a.x - b.x, y: a.y - b.y }, b);
  return { x: x + b.x, y: y + b.y, width, height };
}

/** The part of a box that lies within a grid. It has no area if there is none. */
export function clipBox(box: Box, size: Size): Box {
  const x = Math.max(box.x, 0), y = Math.max(box.y, 0);
  const width = Math.max(0, Math.min(box.x + box.width, size.width) - x);
  const height = Math.max(0, Math.min(box.y + box.height, size.height) - y);
  return { x, y, width, height };
}

/** The smallest box that holds some cells of a grid. There must be at least one. */
export function boxOfCells({ width }: Size, cells: Iterable<number>): Box {
  let left = Infinity, top = Infinity, right = 0, bottom = 0;
  for (const cell of cells) {
    const x = cell % width, y = (cell - x) / width;
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The smallest box that holds some points. There must be at least one. */
export function boxOfPoints(points: readonly Point[]): Box {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const [x, y] of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The cells in a box, each once. Past an edge of the grid, the box comes in at the other side. */
export function cellsIn(box: Box, { width, height }: Size): number[] {
  const right = box.x + Math.min(box.width, width), bottom = box.y + Math.min(box.height, height);
  const cells: number[] = [];
  for (let y = box.y; y < bottom; y++) {
    const row = (y % height + height) % height * width;
    for (let x = box.x; x < right; x++) cells.push(row + (x % width + width) % width);
  }
  return cells;
}

/** A copy of part of a grid. The box must lie within it. */
export function crop(grid: Grid, { x, y, width, height }: Box): Grid<Int32Array> {
  const cells = new Int32Array(width * height);
  for (let row = 0, cell = 0; row < height; row++) {
    const first = (y + row) * grid.width + x;
    for (let column = 0; column < width; column++) cells[cell++] = grid.cells[first + column];
  }
  return { width, height, cells };
}

/** The grids that a grid was joined from, or else itself. */
export function partsOf(grid: Grid & { parts?: readonly Box[] }): Grid[] {
  return grid.parts?.map((part) => crop(grid, part)) ?? [grid];
}

/** The cells within `radius` of a cell, across and down, itself included. */
export function cellsNear(size: Size, at: Point, radius: number): number[] {
  return cellsIn(clipBox(boxAround(at, radius), size), size);
}

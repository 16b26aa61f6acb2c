// Outline tracing: the closed rings of cell sides that bound the regions of a grid.
import { EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST } from "./directions.ts";
import type { Grid, Point, Size } from "./grid.ts";

/** What lies beyond a grid's edge. It outranks every label. */
export const OFF_GRID = 0x7fffffff;

/** The cell sides that bound a region: clockwise round it, or anticlockwise round a hole in it. */
export interface Ring {
  label: number;
  isHole: boolean;
  /** For each side: its cell, which of the cell's sides it is, and the label beyond it. */
  columns: number[];
  rows: number[];
  sides: number[];
  beyond: number[];
}

/**
 * Every ring of the regions whose label is `least` to `most`, in one pass over the cells. Cells
 * that touch at a corner are one region, so that a slanting river is not a string of ponds.
 */
export function* traceRings(grid: Grid, least: number, most: number): Generator<Ring> {
  const topIsTraced = new Uint8Array(grid.width * grid.height);
  for (let cell = 0; (cell = nextTop(grid, cell, least, most)) >= 0; cell++) {
    if (!topIsTraced[cell]) yield followRing(grid, cell, topIsTraced);
  }
}

/** Every ring has a top side, so only those need looking for. -1 if there are no more. */
function nextTop({ width, cells }: Grid, from: number, least: number, most: number): number {
  for (let cell = from; cell < cells.length; cell++) {
    const label = cells[cell];
    if (label >= least && label <= most && (cell < width || cells[cell - width] !== label)) {
      return cell;
    }
  }
  return -1;
}

function followRing({ width, height, cells }: Grid, start: number, topIsTraced: Uint8Array): Ring {
  const labelAt = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= width || y >= height ? OFF_GRID : cells[y * width + x];
  const label = cells[start];
  const ring: Ring = { label, isHole: false, columns: [], rows: [], sides: [], beyond: [] };
  const add = (x: number, y: number, side: number, beyond: number): void => {
    ring.columns.push(x);
    ring.rows.push(y);
    ring.sides.push(side);
    ring.beyond.push(beyond);
  };
  let x = start % width, y = Math.floor(start / width), side = NORTH, rightTurns = 0;
  do {
    if (side === NORTH) topIsTraced[y * width + x] = 1;
    const along = (side + 1) & 3, aheadX = x + STEP_X[along], aheadY = y + STEP_Y[along];
    const beyond = labelAt(x + STEP_X[side], y + STEP_Y[side]), ahead = labelAt(aheadX, aheadY);
    const corner = labelAt(aheadX + STEP_X[side], aheadY + STEP_Y[side]);
    add(x, y, side, beyond);
    if (corner === label) {
      x = aheadX + STEP_X[side];
      y = aheadY + STEP_Y[side];
      rightTurns--;
    } else if (ahead === label) {
      x = aheadX;
      y = aheadY;
    } else {
      // Two higher regions may both draw back from this corner. One more side fills it.
      const isJunction = beyond !== ahead && Math.min(beyond, ahead, corner) > label;
      if (isJunction) add(aheadX, aheadY, side, corner);
      rightTurns++;
    }
    side = rightTurns & 3;
  } while (side !== NORTH || y * width + x !== start);
  ring.isHole = rightTurns < 0;
  return ring;
}

/** Where each side of a ring begins, when cell `[0, 0]` spans 0 to 1. */
export function cornersOf({ columns, rows, sides }: Ring): Point[] {
  return sides.map((side, at) => [
    columns[at] + (side === EAST || side === SOUTH ? 1 : 0),
    rows[at] + (side === SOUTH || side === WEST ? 1 : 0),
  ]);
}

/** How many pairs of neighbours differ, which is what tracing a grid costs. */
export function countBoundaries({ width, height, cells }: Grid): number {
  let count = 0;
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (x > 0 && cells[cell] !== cells[cell - 1]) count++;
      if (y > 0 && cells[cell] !== cells[cell - width]) count++;
    }
  }
  return count;
}

/**
 * Labels for a grid, with those at its edge repeated once all round, so that regions run off it.
 */
export function padded({ width, height }: Size, labelOf: (cell: number) => number): Grid {
  const labels = new Int32Array((width + 2) * (height + 2));
  for (let y = 0, at = width + 3; y < height; y++, at += 2) {
    for (let x = 0; x < width; x++) labels[at++] = labelOf(y * width + x);
    labels[at - width - 1] = labels[at - width];
    labels[at] = labels[at - 1];
  }
  labels.copyWithin(0, width + 2, 2 * (width + 2));
  labels.copyWithin((height + 1) * (width + 2), height * (width + 2));
  return { width: width + 2, height: height + 2, cells: labels };
}

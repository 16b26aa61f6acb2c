// Region labelling: which cells can be reached from which, by steps north, east, south and west.
import { EAST_BIT, innerSides, NORTH_BIT, SOUTH_BIT, WEST_BIT } from "./directions.ts";
import type { Grid, Size } from "./grid.ts";

/** A grid, and the set of sides by which a step may leave each cell. None may lead off the grid. */
export interface Exits extends Size {
  sidesByCell: ArrayLike<number>;
}

/** The mark of a cell that `floodFill` has yet to reach. */
export const UNREACHED = -2;

/** Regions are numbered from 0, in the order of their first cells. */
export class Regions {
  /** -1 where the cell is not open. */
  readonly regionByCell: Int32Array;
  /** The region with the most cells, the first of several; -1 if no cell is open. */
  readonly largest: number = -1;
  /** The open cells, region after region, and where in that list each region starts. */
  readonly #cells: Int32Array;
  readonly #starts = [0];

  /** Takes over `markByCell`, which is `UNREACHED` on open cells and -1 on the rest. */
  constructor(exits: Exits, markByCell: Int32Array) {
    this.regionByCell = markByCell;
    this.#cells = new Int32Array(markByCell.length);
    for (let cell = 0, end = 0; cell < markByCell.length; cell++) {
      if (markByCell[cell] !== UNREACHED) continue;
      const region = markByCell[cell] = this.count;
      end = floodFill(exits, cell, markByCell, 0, this.#cells, end);
      this.#starts.push(end);
      if (region === 0 || this.sizeOf(region) > this.sizeOf(this.largest)) this.largest = region;
    }
  }

  get count(): number {
    return this.#starts.length - 1;
  }

  sizeOf(region: number): number {
    return this.#starts[region + 1] - this.#starts[region];
  }

  /** Its first cell, and then the rest by their distance from that. */
  cellsOf(region: number): Int32Array {
    return this.#cells.subarray(this.#starts[region], this.#starts[region + 1]);
  }

  /** Every region's number, with the largest first. */
  bySize(): number[] {
    return Array.from({ length: this.count }, (_, region) => region)
      .sort((a, b) => this.sizeOf(b) - this.sizeOf(a));
  }
}

/** The regions of the cells whose value is open: `[false, true]` finds those of a mask's 1s. */
export function findRegions(grid: Grid, isOpenByValue: readonly boolean[]): Regions {
  const { width, height, cells } = grid, markByCell = new Int32Array(width * height);
  for (let cell = 0; cell < markByCell.length; cell++) {
    markByCell[cell] = isOpenByValue[cells[cell]] ? UNREACHED : -1;
  }
  return new Regions({ width, height, sidesByCell: innerSides(grid) }, markByCell);
}

/** The patches of a grid: each is a region of cells that hold one value. */
export function findPatches(grid: Grid): Regions {
  const { width, height, cells } = grid, sidesByCell = innerSides(grid);
  for (let cell = 0; cell < sidesByCell.length; cell++) {
    if (sidesByCell[cell] & EAST_BIT && cells[cell + 1] !== cells[cell]) {
      sidesByCell[cell] &= ~EAST_BIT;
      sidesByCell[cell + 1] &= ~WEST_BIT;
    }
    if (sidesByCell[cell] & SOUTH_BIT && cells[cell + width] !== cells[cell]) {
      sidesByCell[cell] &= ~SOUTH_BIT;
      sidesByCell[cell + width] &= ~NORTH_BIT;
    }
  }
  const markByCell = new Int32Array(sidesByCell.length).fill(UNREACHED);
  return new Regions({ width, height, sidesByCell }, markByCell);
}

/**
 * Spreads breadth first from `first` into the cells marked `UNREACHED`. Each takes the mark of the
 * cell before it plus `rise`: 0 labels a region, and 1 counts steps. The cells are listed in
 * `queue` from `start` on, and the end of that list is returned.
 */
export function floodFill(
  { width, sidesByCell }: Exits,
  first: number,
  markByCell: Int32Array,
  rise: number,
  queue: Int32Array,
  start: number = 0,
): number {
  let end = start;
  queue[end++] = first;
  for (let index = start; index < end; index++) {
    const cell = queue[index], sides = sidesByCell[cell], mark = markByCell[cell] + rise;
    const west = cell - 1, east = cell + 1, north = cell - width, south = cell + width;
    if (sides & WEST_BIT && markByCell[west] === UNREACHED) markByCell[queue[end++] = west] = mark;
    if (sides & EAST_BIT && markByCell[east] === UNREACHED) markByCell[queue[end++] = east] = mark;
    if (sides & NORTH_BIT && markByCell[north] === UNREACHED) {
      markByCell[queue[end++] = north] = mark;
    }
    if (sides & SOUTH_BIT && markByCell[south] === UNREACHED) {
      markByCell[queue[end++] = south] = mark;
    }
  }
  return end;
}

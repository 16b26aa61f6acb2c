import type { Grid } from "../../../grid/grid.ts";
import type { Box } from "../lattice.ts";

/** The four-way connected regions of open cells in a box. Cells are numbered within the box. */
export interface Regions {
  /** -1 where the cell is not open. */
  regionByCell: Int32Array;
  /** The cells of each region. */
  members: Int32Array[];
}

export function regionsIn(grid: Grid<number[]>, box: Box, isOpen: readonly boolean[]): Regions {
  const UNSEEN = -2;
  const width = box.right - box.left, count = width * (box.bottom - box.top);
  const regionByCell = new Int32Array(count);
  for (let y = box.top, cell = 0; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      regionByCell[cell++] = isOpen[grid.cells[y * grid.width + x]] ? UNSEEN : -1;
    }
  }
  const members: Int32Array[] = [];
  const queue = new Int32Array(count);
  let end = 0;
  const reach = (cell: number): void => {
    if (regionByCell[cell] !== UNSEEN) return;
    regionByCell[cell] = members.length;
    queue[end++] = cell;
  };
  for (let cell = 0; cell < count; cell++) {
    const start = end;
    reach(cell);
    for (let next = start; next < end; next++) eachNeighbour(queue[next], width, count, reach);
    if (end > start) members.push(queue.subarray(start, end));
  }
  return { regionByCell, members };
}

function eachNeighbour(
  cell: number,
  width: number,
  count: number,
  visit: (neighbour: number) => void,
): void {
  const x = cell % width;
  if (x > 0) visit(cell - 1);
  if (x < width - 1) visit(cell + 1);
  if (cell >= width) visit(cell - width);
  if (cell < count - width) visit(cell + width);
}

/**
 * For each cell, the next cell on the cheapest way to `home`, which leads to itself; -1 where there
 * is no way. A cell's toll is a small whole number, or negative if it cannot be entered.
 */
export function waysTo(home: number, width: number, tollByCell: Int8Array): Int32Array {
  const nextByCell = new Int32Array(tollByCell.length).fill(-1);
  const cellsByCost = [[nextByCell[home] = home]];
  let cost = 0, from = home;
  // Entering a cell costs the same from every side, so the first way to reach it is the cheapest.
  const reach = (cell: number): void => {
    if (nextByCell[cell] >= 0 || tollByCell[cell] < 0) return;
    nextByCell[cell] = from;
    (cellsByCost[cost + tollByCell[cell]] ??= []).push(cell);
  };
  for (; cost < cellsByCost.length; cost++) {
    for (from of cellsByCost[cost] ?? []) eachNeighbour(from, width, tollByCell.length, reach);
    cellsByCost[cost] = [];
  }
  return nextByCell;
}

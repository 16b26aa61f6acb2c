// Distance fields: how far each cell lies from a border, from the nearest of some sites, or from
// one cell by the cheapest way. For steps through open sides, see `floodFill` in regions.ts.
import { eachNeighbour } from "./directions.ts";
import type { Grid, Size } from "./grid.ts";

/**
 * From each cell's centre to the nearest cell of another value, in units of `cellsPerUnit` cells.
 * The grid's own edge is no border. A chamfer transform: one sweep down and one up, which measures
 * by straight and diagonal steps, and so up to 8% long.
 */
export function distancesToBorder(grid: Grid, cellsPerUnit: number = 1): Float32Array {
  const { width, height, cells } = grid;
  const straight = 1 / cellsPerUnit, diagonal = Math.SQRT2 / cellsPerUnit;
  const distances = new Float32Array(width * height).fill(Infinity);
  const through = (other: number, value: number, step: number): number =>
    cells[other] === value ? distances[other] + step : step / 2;
  for (const sense of [1, -1]) {
    // Rows and columns are counted from the corner where the sweep starts.
    let cell = sense > 0 ? 0 : distances.length - 1;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++, cell += sense) {
        const value = cells[cell], above = cell - sense * width;
        let least = distances[cell];
        if (column > 0) least = Math.min(least, through(cell - sense, value, straight));
        if (row > 0) {
          least = Math.min(least, through(above, value, straight));
          if (column > 0) least = Math.min(least, through(above - sense, value, diagonal));
          if (column < width - 1) least = Math.min(least, through(above + sense, value, diagonal));
        }
        distances[cell] = least;
      }
    }
  }
  return distances;
}

/**
 * For each cell, the nearest of some sites, or -1 if there are none. Site `i` lies in or beside
 * `cellBySite[i]`. Two sweeps hand each cell's site on to its neighbours, so a cell may be left
 * with one that is a little further than the nearest. Sites should keep off the grid's outermost
 * cells.
 */
export function nearestSites(
  { width, height }: Size,
  cellBySite: ArrayLike<number>,
  squaredDistance: (cell: number, site: number) => number,
): Int32Array {
  const nearest = new Int32Array(width * height).fill(-1);
  const squares = new Float32Array(width * height).fill(Infinity);
  const offer = (cell: number, site: number): void => {
    if (site < 0 || site === nearest[cell]) return;
    const square = squaredDistance(cell, site);
    if (square >= squares[cell]) return;
    squares[cell] = square;
    nearest[cell] = site;
  };
  for (let site = 0; site < cellBySite.length; site++) offer(cellBySite[site], site);
  for (const sense of [1, -1]) {
    for (let count = width + 1; count < nearest.length; count++) {
      const cell = sense > 0 ? count : nearest.length - 1 - count;
      offer(cell, nearest[cell - sense]);
      for (let slant = -1; slant <= 1; slant++) offer(cell, nearest[cell - sense * width + slant]);
    }
  }
  return nearest;
}

/**
 * For each cell, the next cell on the cheapest way to `goal`, which leads to itself; -1 where there
 * is no way. The grid holds the cost of entering each cell: a small whole number, or negative if it
 * is blocked. This is Dial's algorithm, with a list of cells for each total cost.
 */
export function cheapestStepsTo(goal: number, costs: Grid): Int32Array {
  const costByCell = costs.cells, nextByCell = new Int32Array(costByCell.length).fill(-1);
  const cellsByTotal = [[nextByCell[goal] = goal]];
  let total = 0, from = goal;
  // Entering a cell costs the same from every side, so the first way to reach it is the cheapest.
  const reach = (cell: number): void => {
    if (nextByCell[cell] >= 0 || costByCell[cell] < 0) return;
    nextByCell[cell] = from;
    (cellsByTotal[total + costByCell[cell]] ??= []).push(cell);
  };
  for (; total < cellsByTotal.length; total++) {
    for (from of cellsByTotal[total] ?? []) eachNeighbour(costs, from, reach);
    cellsByTotal[total] = [];
  }
  return nextByCell;
}

// Distance fields: how far each cell lies from a border, from the nearest of some sites, or from
// one cell by the cheapest way. For steps through open sides, see `floodFill` in regions.ts.
import { clamp } from "../core/math.ts";
import { eachNeighbour } from "./directions.ts";
import type { Grid, Point, Size } from "./grid.ts";

/**
 * From each cell's centre to the nearest cell of another value, in units of `cellsPerUnit` cells.
 * The grid's own edge is no border. A chamfer transform: one sweep down and one up, which measures
 * by straight and diagonal steps, and so up to 8% long.
 */
export function distancesToBorder(grid: Grid, cellsPerUnit: number = 1): Float32Array {
  const { width, height } = grid, cells = new Int32Array(grid.cells);
  const distances = new Float32Array(width * height).fill(Infinity);
  const straight = 1 / cellsPerUnit, diagonal = Math.SQRT2 / cellsPerUnit;
  const through = (other: number, value: number, step: number): number =>
    cells[other] === value ? distances[other] + step : step / 2;
  // Rows and columns are counted from the corner where the sweep starts.
  const sweep = (row: number, sense: number): void => {
    let cell = sense > 0 ? row * width : (height - row) * width - 1;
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
  };
  for (const sense of [1, -1]) for (let row = 0; row < height; row++) sweep(row, sense);
  return distances;
}

/**
 * For each cell, the nearest of some sites, or -1 if there are none. A site at `[x, y]` lies exactly
 * on that cell. Two sweeps hand each cell's site on to its neighbours, so a cell may be left with one
 * that is a little further than the nearest. Sites should keep off the grid's outermost cells.
 */
export function nearestSites({ width, height }: Size, sites: readonly Point[]): Int32Array {
  const xs = new Float64Array(sites.map((at) => at[0])),
    ys = new Float64Array(sites.map((at) => at[1]));
  const nearest = new Int32Array(width * height).fill(-1);
  const squares = new Float32Array(width * height).fill(Infinity);
  const offer = (x: number, y: number, site: number): void => {
    const cell = y * width + x;
    if (site < 0 || site === nearest[cell]) return;
    const dx = x - xs[site], dy = y - ys[site], square = dx * dx + dy * dy;
    if (square >= squares[cell]) return;
    squares[cell] = square;
    nearest[cell] = site;
  };
  const sweep = (y: number, sense: number): void => {
    for (let column = 0; column < width; column++) {
      const x = sense > 0 ? column : width - 1 - column, cell = y * width + x;
      const above = cell - sense * width;
      if (above < 1 || above >= nearest.length - 1) continue;
      offer(x, y, nearest[cell - sense]);
      for (let slant = -1; slant <= 1; slant++) offer(x, y, nearest[above + slant]);
    }
  };
  xs.forEach((x, site) =>
    offer(clamp(Math.round(x), 0, width - 1), clamp(Math.round(ys[site]), 0, height - 1), site)
  );
  for (let y = 1; y < height; y++) sweep(y, 1);
  for (let y = height - 2; y >= 0; y--) sweep(y, -1);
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

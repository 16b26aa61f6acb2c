// Real numbers on a grid: blurring them, and reading them between their cells. Beyond its edge a
// grid repeats its outermost cells, unless it wraps.
import { lerp } from "../core/math.ts";
import { type Extent, type Grid, indexWithin } from "./grid.ts";

export type Raster = Grid<Float32Array>;

/** Blends the four cells nearest to a position, where cell `[0, 0]` spans 0 to 1. */
export function valueAt(grid: Grid & Extent, x: number, y: number): number {
  const { width, height, wrap, cells } = grid;
  const column = Math.floor(x - 0.5), row = Math.floor(y - 0.5), across = x - 0.5 - column;
  const left = indexWithin(column, width, wrap), right = indexWithin(column + 1, width, wrap);
  const top = indexWithin(row, height, wrap) * width;
  const bottom = indexWithin(row + 1, height, wrap) * width;
  return lerp(
    lerp(cells[top + left], cells[top + right], across),
    lerp(cells[bottom + left], cells[bottom + right], across),
    y - 0.5 - row,
  );
}

/**
 * Close to a Gaussian blur of deviation `sigma` cells, in a time that does not grow with it: two
 * running means along each row, and two along each column.
 */
export function blur(raster: Raster & Extent, sigma: number): Raster {
  const { width, height, wrap = false } = raster, box = boxOfVariance(sigma * sigma / 2);
  const columns = blurRowsAndTranspose(raster.cells, width, box, wrap);
  return { width, height, cells: blurRowsAndTranspose(columns, height, box, wrap) };
}

/** A running mean takes `reach` cells on each side in full, and the next with the weight `fringe`. */
interface RunningMean {
  reach: number;
  fringe: number;
}

function boxOfVariance(variance: number): RunningMean {
  const reach = Math.floor((Math.sqrt(1 + 12 * variance) - 1) / 2), next = reach + 1;
  const lack = (2 * reach + 1) * (variance - reach * next / 3);
  return { reach, fringe: lack / (2 * (next * next - variance)) };
}

function blurRowsAndTranspose(
  cells: Float32Array,
  width: number,
  box: RunningMean,
  wrap: boolean,
): Float32Array {
  const height = cells.length / width, rim = 2 * (box.reach + 1);
  const row = new Float32Array(width + 2 * rim), once = new Float32Array(width + rim);
  const result = new Float32Array(cells.length);
  for (let y = 0; y < height; y++) {
    for (let at = 0; at < row.length; at++) {
      row[at] = cells[y * width + indexWithin(at - rim, width, wrap)];
    }
    writeMeans(row, box, once, 0, 1);
    writeMeans(once, box, result, y, height);
  }
  return result;
}

/** Writes each mean that lies wholly within `line`, `stride` apart from `means[first]` on. */
function writeMeans(
  line: Float32Array,
  { reach, fringe }: RunningMean,
  means: Float32Array,
  first: number,
  stride: number,
): void {
  const span = 2 * reach + 1, scale = 1 / (span + 2 * fringe);
  let sum = 0;
  for (let at = 1; at <= span; at++) sum += line[at];
  for (let at = 0, to = first; at + span + 1 < line.length; at++, to += stride) {
    const ahead = line[at + span + 1];
    means[to] = scale * (sum + fringe * (line[at] + ahead));
    sum += ahead - line[at + 1];
  }
}

// Fields of real numbers on a grid: blurring them, and reading them between their cells.
import { clamp, lerp } from "../core/math.ts";
import type { Grid } from "./grid.ts";

export type Raster = Grid<Float32Array>;

/** Close to a Gaussian blur of deviation `sigma` cells. It is mirrored at its edges. */
export function blur(raster: Raster, sigma: number): Raster {
  // (1 − t²)⁴ is a bell that needs no `exp`. Its variance is 1/11.
  const span = sigma * Math.sqrt(11), reach = Math.floor(span);
  const bell = Float64Array.from({ length: 2 * reach + 1 }, (_, tap) => {
    const t = (tap - reach) / span, square = (1 - t * t) * (1 - t * t);
    return square * square;
  });
  const total = bell.reduce((sum, weight) => sum + weight), kernel = bell.map((it) => it / total);
  return blurRowsAndTranspose(blurRowsAndTranspose(raster, kernel), kernel);
}

function blurRowsAndTranspose({ width, height, cells }: Raster, kernel: Float64Array): Raster {
  const reach = kernel.length >> 1, row = new Float32Array(width + 2 * reach);
  const result = new Float32Array(cells.length);
  for (let y = 0; y < height; y++) {
    row.set(cells.subarray(y * width, (y + 1) * width), reach);
    for (let out = 0; out < reach; out++) {
      row[reach - 1 - out] = row[reach + out];
      row[reach + width + out] = row[reach + width - 1 - out];
    }
    for (let x = 0; x < width; x++) {
      let sum = 0;
      for (let tap = 0; tap < kernel.length; tap++) sum += kernel[tap] * row[x + tap];
      result[x * height + y] = sum;
    }
  }
  return { width: height, height: width, cells: result };
}

/** Blends the four cells nearest to a point, where cell `[0, 0]` spans 0 to 1. */
export function valueAt({ width, height, cells }: Grid, x: number, y: number): number {
  const u = clamp(x - 0.5, 0, width - 1), v = clamp(y - 0.5, 0, height - 1);
  const left = u | 0, top = v | 0, cell = top * width + left;
  const right = u > left ? 1 : 0, below = v > top ? width : 0;
  return lerp(
    lerp(cells[cell], cells[cell + right], u - left),
    lerp(cells[cell + below], cells[cell + below + right], u - left),
    v - top,
  );
}

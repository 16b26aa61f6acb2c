import type { Bitmap, Path } from "../../core/art.ts";
import { blankBitmap, blendPixel } from "../../core/bitmap.ts";
import { rgbOf } from "../../core/color.ts";
import type { Point } from "../../core/grid.ts";
import { clamp } from "../../core/math.ts";
import { type Area, areasOf } from "./fit.ts";

/** Each row of pixels is sampled along this many lines; along a line, coverage is exact. */
const LINES_PER_ROW = 4;

/** Where an edge crosses a line, and 1 or -1 for the way that it runs. */
type Crossing = [x: number, winding: number];

/** Paints the square from [0, 0] to [1, 1], `side` pixels wide, the same on every machine. */
export function rasterize(paths: readonly Path[], side: number): Bitmap {
  const bitmap = blankBitmap({ width: side, height: side });
  for (const path of paths) for (const area of areasOf(path, 0.05 / side)) paintArea(bitmap, area);
  return bitmap;
}

function paintArea({ width: side, rgba }: Bitmap, { rings, paint }: Area): void {
  const [red, green, blue] = rgbOf(paint.fill);
  const fullAlpha = 255 * (paint.opacity ?? 1);
  const windingBits = paint.fillRule === "evenodd" ? 1 : -1;
  const coverByX = new Float64Array(side);
  for (const [y, lines] of crossingsByRow(rings, side)) {
    for (const crossings of lines) coverLine(coverByX, crossings, windingBits);
    for (let x = 0; x < side; x++) {
      const alpha = Math.round(fullAlpha * coverByX[x] / LINES_PER_ROW);
      blendPixel(rgba, 4 * (y * side + x), red, green, blue, alpha);
    }
    coverByX.fill(0);
  }
}

function crossingsByRow(rings: Point[][], side: number): Map<number, Crossing[][]> {
  const rows = new Map<number, Crossing[][]>();
  const lineCount = side * LINES_PER_ROW;
  for (const ring of rings) {
    ring.forEach(([x1, y1], at) => {
      const [x0, y0] = ring.at(at - 1)!;
      const first = Math.max(0, Math.ceil(Math.min(y0, y1) * lineCount - 0.5));
      const end = Math.min(lineCount, Math.ceil(Math.max(y0, y1) * lineCount - 0.5));
      for (let line = first; line < end; line++) {
        const x = x0 + (x1 - x0) * ((line + 0.5) / lineCount - y0) / (y1 - y0);
        const row = Math.floor(line / LINES_PER_ROW);
        if (!rows.has(row)) rows.set(row, Array.from({ length: LINES_PER_ROW }, () => []));
        rows.get(row)![line % LINES_PER_ROW].push([clamp(x, 0, 1) * side, y1 > y0 ? 1 : -1]);
      }
    });
  }
  return rows;
}

function coverLine(coverByX: Float64Array, crossings: Crossing[], windingBits: number): void {
  let winding = 0, left = 0;
  for (const [right, turn] of crossings.sort((a, b) => a[0] - b[0])) {
    if (winding & windingBits) {
      for (let x = Math.floor(left); x < right; x++) {
        coverByX[x] += Math.min(right, x + 1) - Math.max(left, x);
      }
    }
    winding += turn;
    left = right;
  }
}

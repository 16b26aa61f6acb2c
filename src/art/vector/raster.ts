import { type Bitmap, blankBitmap, blendPixel } from "../bitmap.ts";
import type { Path } from "../path.ts";
import { rgbOf } from "../color.ts";
import { clamp } from "../../core/math.ts";
import { type Area, areasOf } from "./fit.ts";

/** Each row of pixels is sampled along this many lines; along a line, coverage is exact. */
const LINES_PER_ROW = 4;

/** Where an edge crosses a line, and 1 or -1 for the way that it runs. */
type Crossing = [x: number, winding: number];

/** Paints the square from [0, 0] to [1, 1], `side` pixels wide, the same on every machine. */
export function rasterize(paths: readonly Path[], side: number): Bitmap {
  const bitmap = blankBitmap({ width: side, height: side });
  const coverByPixel = new Float32Array(side * side);
  for (const path of paths) {
    for (const area of areasOf(path, 0.05 / side)) paintArea(bitmap, area, coverByPixel);
  }
  return bitmap;
}

/** `coverByPixel` is scratch space, and is left as zeros. */
function paintArea({ width: side, rgba }: Bitmap, area: Area, coverByPixel: Float32Array): void {
  let first = Infinity, end = 0;
  forEachSpan(area, side * LINES_PER_ROW, side * LINES_PER_ROW, (line, left, right) => {
    const rowStart = Math.floor(line / LINES_PER_ROW) * side;
    for (let x = Math.floor(left * side); x < right * side; x++) {
      coverByPixel[rowStart + x] += Math.min(right * side, x + 1) - Math.max(left * side, x);
    }
    first = Math.min(first, rowStart);
    end = rowStart + side;
  });
  const [red, green, blue] = rgbOf(area.paint.fill);
  const alphaPerLine = 255 * (area.paint.opacity ?? 1) / LINES_PER_ROW;
  for (let pixel = first; pixel < end; pixel++) {
    blendPixel(rgba, 4 * pixel, red, green, blue, Math.round(alphaPerLine * coverByPixel[pixel]));
    coverByPixel[pixel] = 0;
  }
}

/** Visits what an area covers of the first `count` of the lines that evenly cross the unit square. */
export function forEachSpan(
  { rings, paint }: Area,
  linesPerUnit: number,
  count: number,
  visit: (line: number, left: number, right: number) => void,
): void {
  const crossingsByLine: Crossing[][] = [];
  for (const ring of rings) {
    ring.forEach((to, at) => {
      const from = ring.at(at - 1)!, y0 = from[1], y1 = to[1];
      const first = Math.max(0, Math.ceil(Math.min(y0, y1) * linesPerUnit - 0.5));
      const end = Math.min(count, Math.ceil(Math.max(y0, y1) * linesPerUnit - 0.5));
      for (let line = first; line < end; line++) {
        const x = from[0] + (to[0] - from[0]) * ((line + 0.5) / linesPerUnit - y0) / (y1 - y0);
        (crossingsByLine[line] ??= []).push([clamp(x, 0, 1), y1 > y0 ? 1 : -1]);
      }
    });
  }
  const windingBits = paint.fillRule === "evenodd" ? 1 : -1;
  crossingsByLine.forEach((crossings, line) => {
    let winding = 0, left = 0;
    for (const [right, turn] of crossings.sort((a, b) => a[0] - b[0])) {
      if (winding & windingBits) visit(line, left, right);
      winding += turn;
      left = right;
    }
  });
}

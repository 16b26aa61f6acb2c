import type { Bitmap } from "../../art/bitmap.ts";
import { rgbOf } from "../../art/color.ts";
import type { Box } from "../../grid/box.ts";

/** The same memory as a number a pixel, with red in the lowest byte and opacity in the highest. */
export function pixelsOf({ rgba }: Bitmap): Int32Array {
  return new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
}

export function fill(target: Bitmap, { x, y, width, height }: Box, color: string): void {
  const [red, green, blue] = rgbOf(color), pixels = pixelsOf(target);
  for (let row = y; row < y + height; row++) {
    const start = row * target.width + x;
    pixels.fill(red | green << 8 | blue << 16 | 255 << 24, start, start + width);
  }
}

/** Copies `part` into `target`, with its top left corner at `x`, `y`. */
export function paste(target: Bitmap, part: Bitmap, x: number, y: number): void {
  const rowBytes = part.width * 4;
  for (let row = 0; row < part.height; row++) {
    const pixels = part.rgba.subarray(row * rowBytes, (row + 1) * rowBytes);
    target.rgba.set(pixels, ((y + row) * target.width + x) * 4);
  }
}

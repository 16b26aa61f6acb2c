import type { Point, Size } from "../grid/grid.ts";
import { MIRRORED, TRANSPOSED, UPRIGHT, UPSIDE_DOWN } from "../grid/orientation.ts";

/** Four bytes a pixel (red, green, blue, alpha), row by row. */
export interface Bitmap extends Size {
  rgba: Uint8Array;
}

export function blankBitmap({ width, height }: Size): Bitmap {
  return { width, height, rgba: new Uint8Array(4 * width * height) };
}

/** The same memory as a number a pixel, with red in the lowest byte and opacity in the highest. */
export function pixelsOf({ rgba }: Bitmap): Int32Array {
  return new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
}

export function isOpaque({ rgba }: Bitmap): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 255) return false;
  return true;
}

/** The part with its top left at `corner`, which must lie wholly inside. */
export function cropBitmap(source: Bitmap, [left, top]: Point, size: Size): Bitmap {
  const part = blankBitmap(size);
  for (let y = 0; y < size.height; y++) {
    const start = 4 * ((top + y) * source.width + left);
    part.rgba.set(source.rgba.subarray(start, start + 4 * size.width), 4 * y * size.width);
  }
  return part;
}

export function orientBitmap(source: Bitmap, orientation: number): Bitmap {
  if (orientation === UPRIGHT) return source;
  const isTransposed = orientation & TRANSPOSED;
  const result = blankBitmap(
    isTransposed ? { width: source.height, height: source.width } : source,
  );
  const { width, height, rgba } = result;
  for (let y = 0; y < height; y++) {
    const row = orientation & UPSIDE_DOWN ? height - 1 - y : y;
    for (let x = 0; x < width; x++) {
      const column = orientation & MIRRORED ? width - 1 - x : x;
      const from = 4 * (isTransposed ? column * height + row : row * width + column);
      const to = 4 * (y * width + x);
      for (let channel = 0; channel < 4; channel++) {
        rgba[to + channel] = source.rgba[from + channel];
      }
    }
  }
  return result;
}

/** Shrinks by averaging, and enlarges by repeating pixels. */
export function resizeBitmap(source: Bitmap, { width, height }: Size): Bitmap {
  if (width === source.width && height === source.height) return source;
  const result = blankBitmap({ width, height });
  for (let y = 0; y < height; y++) {
    const top = Math.floor(y * source.height / height);
    const bottom = Math.max(top + 1, Math.floor((y + 1) * source.height / height));
    for (let x = 0; x < width; x++) {
      const left = Math.floor(x * source.width / width);
      const right = Math.max(left + 1, Math.floor((x + 1) * source.width / width));
      result.rgba.set(meanPixel(source, [left, top], [right, bottom]), 4 * (y * width + x));
    }
  }
  return result;
}

function meanPixel({ width, rgba }: Bitmap, [left, top]: Point, [right, bottom]: Point): number[] {
  let red = 0, green = 0, blue = 0, alpha = 0;
  for (let y = top; y < bottom; y++) {
    for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
      red += rgba[at] * rgba[at + 3];
      green += rgba[at + 1] * rgba[at + 3];
      blue += rgba[at + 2] * rgba[at + 3];
      alpha += rgba[at + 3];
    }
  }
  const area = (right - left) * (bottom - top);
  if (alpha === 0) return [0, 0, 0, 0];
  return [red / alpha, green / alpha, blue / alpha, alpha / area].map(Math.round);
}

/** Lays `source` over `target` with its top left at `left`, `top`. What falls outside is cut off. */
export function overlayBitmap(target: Bitmap, source: Bitmap, left: number, top: number): void {
  const firstX = Math.max(0, -left), endX = Math.min(source.width, target.width - left);
  const endY = Math.min(source.height, target.height - top);
  const over = source.rgba, under = target.rgba;
  for (let y = Math.max(0, -top); y < endY; y++) {
    let to = 4 * ((top + y) * target.width + left + firstX);
    const end = 4 * (y * source.width + endX);
    for (let from = 4 * (y * source.width + firstX); from < end; from += 4, to += 4) {
      blendPixel(under, to, over[from], over[from + 1], over[from + 2], over[from + 3]);
    }
  }
}

/** Lays a colour over the pixel whose first byte is `rgba[at]`. */
export function blendPixel(
  rgba: Uint8Array,
  at: number,
  red: number,
  green: number,
  blue: number,
  alpha: number,
): void {
  if (alpha === 0) return;
  const kept = rgba[at + 3] * (255 - alpha) / 255;
  if (kept > 0) {
    const total = alpha + kept;
    red = Math.round((red * alpha + rgba[at] * kept) / total);
    green = Math.round((green * alpha + rgba[at + 1] * kept) / total);
    blue = Math.round((blue * alpha + rgba[at + 2] * kept) / total);
    alpha = Math.round(total);
  }
  rgba[at] = red;
  rgba[at + 1] = green;
  rgba[at + 2] = blue;
  rgba[at + 3] = alpha;
}

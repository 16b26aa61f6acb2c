// From SVG to pixels, and from those to smaller pictures.
import { Buffer } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import type { RenderedImage } from "@resvg/resvg-js";
import { type Bitmap, blankBitmap, pixelsOf } from "../art/bitmap.ts";
import { clamp } from "../core/math.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";

/** Draws SVG whose text is already outlines. */
export async function rasterizeSvg(svg: string): Promise<RenderedImage> {
  const { Resvg } = await import("@resvg/resvg-js");
  // resvg's memory is freed by finalisers, which run only between turns of the event loop.
  await setImmediate();
  return new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render();
}

/** In full colour. */
export function pngOf(image: RenderedImage): Uint8Array {
  // The garbage collector cannot see resvg's memory, and would be in no hurry to run the finalisers.
  // A buffer of the same size tells it, as a bitmap does.
  new ArrayBuffer(4 * image.width * image.height);
  return image.asPng();
}

/** The pixels, with their colours multiplied by their opacity. */
export function bitmapOf({ width, height, pixels }: RenderedImage): Bitmap {
  return { width, height, rgba: pixels };
}

// A pixel is handled as one 32-bit number. With every other byte masked off, two channels have 16
// bits each, and one multiplication weighs both.
const EVEN_BYTES = 0x00ff00ff;
/** The weights of the pixels that make up a new one add up to this, so a shift divides by it. */
const WHOLE = 256;
/** A half in both channels, so that the shift rounds to the nearest. */
const HALVES = 0x00800080;

/** New pixel `i` is made of the old ones from `firsts[i]` on, each times one of its `taps` weights. */
interface Spans {
  taps: number;
  firsts: Int32Array;
  weights: Int32Array;
}

/**
 * A part of a picture at another size, over white. Each new pixel is the mean of the area that it
 * covers, which keeps thin walls even where sampling would drop some. `source` is premultiplied.
 */
export function resample(source: Bitmap, part: Box, { width, height }: Size): Bitmap {
  const result = blankBitmap({ width, height });
  const columns = spansOf(part.x, part.width, width, source.width);
  const rows = spansOf(part.y, part.height, height, source.height);
  const from = pixelsOf(source), to = pixelsOf(result);
  const even = new Int32Array(source.width), odd = new Int32Array(source.width);
  const bandTopByRow = bandTops(source);
  for (let y = 0; y < height; y++) {
    // Maps of squares and of straight walls are mostly bands of equal rows.
    if (y > 0 && bandTopByRow[rows.firsts[y] + rows.taps - 1] <= rows.firsts[y - 1]) {
      to.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    even.fill(HALVES);
    odd.fill(HALVES);
    for (let tap = 0; tap < rows.taps; tap++) {
      const weight = rows.weights[y * rows.taps + tap];
      if (weight > 0) addRow(even, odd, from, (rows.firsts[y] + tap) * source.width, weight);
    }
    shrinkRow(even, odd, columns, to, y * width);
  }
  return result;
}

/** For `count` new pixels that cover `length` old ones, of `limit`. Beyond those, the last repeats. */
function spansOf(from: number, length: number, count: number, limit: number): Spans {
  const step = length / count, taps = Math.min(limit, Math.ceil(step) + 1);
  const firsts = new Int32Array(count), weights = new Int32Array(count * taps);
  for (let index = 0; index < count; index++) {
    const low = from + index * step;
    const first = firsts[index] = clamp(Math.floor(low), 0, limit - taps);
    for (let tap = 0, before = 0; tap < taps; tap++) {
      const fraction = tap === taps - 1 ? 1 : clamp((first + tap + 1 - low) / step, 0, 1);
      weights[index * taps + tap] = Math.round(fraction * WHOLE) - before;
      before += weights[index * taps + tap];
    }
  }
  return { taps, firsts, weights };
}

/** Adds the row of `pixels` that begins at `start` to the sums of its even and odd bytes. */
function addRow(
  even: Int32Array,
  odd: Int32Array,
  pixels: Int32Array,
  start: number,
  weight: number,
): void {
  for (let x = 0; x < even.length; x++) {
    const pixel = pixels[start + x];
    even[x] += Math.imul(pixel & EVEN_BYTES, weight);
    odd[x] += Math.imul(pixel >>> 8 & EVEN_BYTES, weight);
  }
}

/** Writes those sums as the row of `pixels` that begins at `start`. */
function shrinkRow(
  even: Int32Array,
  odd: Int32Array,
  { taps, firsts, weights }: Spans,
  pixels: Int32Array,
  start: number,
): void {
  for (let x = 0, at = 0; x < firsts.length; x++) {
    let evenSum = HALVES, oddSum = HALVES;
    for (let old = firsts[x], end = old + taps; old < end; old++, at++) {
      evenSum = evenSum + Math.imul(even[old] >>> 8 & EVEN_BYTES, weights[at]) | 0;
      oddSum = oddSum + Math.imul(odd[old] >>> 8 & EVEN_BYTES, weights[at]) | 0;
    }
    pixels[start + x] = overWhite(evenSum >>> 8 & EVEN_BYTES | oddSum & ~EVEN_BYTES);
  }
}

/** For each row, the top of the band of equal rows that it is in. */
function bandTops({ width, height, rgba }: Bitmap): Int32Array {
  const row = (y: number): Uint8Array => rgba.subarray(y * width * 4, (y + 1) * width * 4);
  const bandTopByRow = new Int32Array(height);
  for (let y = 1; y < height; y++) {
    bandTopByRow[y] = Buffer.compare(row(y), row(y - 1)) === 0 ? bandTopByRow[y - 1] : y;
  }
  return bandTopByRow;
}

/** Adds what the opacity lacks to all four channels. */
function overWhite(pixel: number): number {
  return pixel + Math.imul(~pixel >>> 24, 0x01010101) | 0;
}

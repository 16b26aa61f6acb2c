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
  const image = new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render();
  // The garbage collector cannot see that memory, and would be in no hurry to run them. A buffer of
  // the same size tells it. As nothing is written there, the buffer takes no real memory.
  new ArrayBuffer(4 * image.width * image.height);
  return image;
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

/** New pixel `i` is the sum of `sources[k]` times `weights[k]`, for k from `starts[i]` on. */
interface Spans {
  starts: Int32Array;
  sources: Int32Array;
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
  const line = new Int32Array(source.width);
  const bandTopByRow = bandTops(source);
  for (let y = 0; y < height; y++) {
    // Maps of squares and of straight walls are mostly bands of equal rows.
    const first = rows.sources[rows.starts[y - 1]], last = rows.sources[rows.starts[y + 1] - 1];
    if (y > 0 && bandTopByRow[last] <= first) {
      to.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    for (let x = 0; x < line.length; x++) line[x] = meanOf(from, x, line.length, rows, y);
    for (let x = 0; x < width; x++) to[y * width + x] = overWhite(meanOf(line, 0, 1, columns, x));
  }
  return result;
}

function spansOf(from: number, length: number, count: number, limit: number): Spans {
  const step = length / count;
  const starts = [0], sources: number[] = [], weights: number[] = [];
  for (let index = 0; index < count; index++) {
    const low = from + index * step;
    const weightBelow = (edge: number): number =>
      Math.round(clamp((edge - low) / step, 0, 1) * WHOLE);
    for (let pixel = Math.floor(low); weightBelow(pixel) < WHOLE; pixel++) {
      sources.push(clamp(pixel, 0, limit - 1));
      weights.push(weightBelow(pixel + 1) - weightBelow(pixel));
    }
    starts.push(sources.length);
  }
  return {
    starts: Int32Array.from(starts),
    sources: Int32Array.from(sources),
    weights: Int32Array.from(weights),
  };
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

/** New pixel `index` of the row or column whose old pixels lie `stride` apart from `offset` on. */
function meanOf(
  pixels: Int32Array,
  offset: number,
  stride: number,
  spans: Spans,
  index: number,
): number {
  const { starts, sources, weights } = spans;
  let even = HALVES, odd = HALVES;
  for (let at = starts[index], end = starts[index + 1]; at < end; at++) {
    const pixel = pixels[offset + sources[at] * stride];
    even = even + Math.imul(pixel & EVEN_BYTES, weights[at]) | 0;
    odd = odd + Math.imul(pixel >>> 8 & EVEN_BYTES, weights[at]) | 0;
  }
  return even >>> 8 & EVEN_BYTES | odd & ~EVEN_BYTES;
}

/** Adds what the opacity lacks to all four channels. */
function overWhite(pixel: number): number {
  return pixel + Math.imul(~pixel >>> 24, 0x01010101) | 0;
}

import type { Bitmap } from "../../core/art.ts";
import type { Size } from "../../core/grid.ts";
import type { Box } from "../../draw/scene.ts";

/** What shows through a transparent pixel, in each channel. */
const PAPER = 255;

/**
 * A part of a picture at another size, over white. Each new pixel is the mean of the area that it
 * covers, which keeps thin walls even where sampling would drop some. `source` is premultiplied.
 */
export function resample(source: Bitmap, part: Box, { width, height }: Size): Bitmap {
  const rgba = new Uint8Array(width * height * 4).fill(255);
  const columns = spansOf(part.x, part.width, width, source.width);
  const rows = spansOf(part.y, part.height, height, source.height);
  const line = new Float32Array(source.width * 3);
  for (let y = 0; y < height; y++) {
    line.fill(0);
    for (let at = rows.starts[y]; at < rows.starts[y + 1]; at++) {
      addRow(line, source, rows.sources[at], rows.weights[at]);
    }
    narrowRow(line, columns, rgba.subarray(y * width * 4, (y + 1) * width * 4));
  }
  return { width, height, rgba };
}

/** New pixel `i` is the sum of `sources[k]` times `weights[k]`, for k from `starts[i]` on. */
interface Spans {
  starts: Int32Array;
  sources: Int32Array;
  weights: Float32Array;
}

function spansOf(from: number, length: number, count: number, limit: number): Spans {
  const step = length / count;
  const starts = [0], sources: number[] = [], weights: number[] = [];
  for (let index = 0; index < count; index++) {
    const low = from + index * step, high = low + step;
    for (let pixel = Math.floor(low); pixel < high; pixel++) {
      sources.push(Math.max(0, Math.min(pixel, limit - 1)));
      weights.push((Math.min(high, pixel + 1) - Math.max(low, pixel)) / step);
    }
    starts.push(sources.length);
  }
  return {
    starts: Int32Array.from(starts),
    sources: Int32Array.from(sources),
    weights: Float32Array.from(weights),
  };
}

function addRow(line: Float32Array, { rgba, width }: Bitmap, y: number, weight: number): void {
  for (let from = y * width * 4, to = 0; to < line.length; from += 4, to += 3) {
    const paper = PAPER - rgba[from + 3];
    line[to] += (rgba[from] + paper) * weight;
    line[to + 1] += (rgba[from + 1] + paper) * weight;
    line[to + 2] += (rgba[from + 2] + paper) * weight;
  }
}

function narrowRow(line: Float32Array, { starts, sources, weights }: Spans, row: Uint8Array): void {
  for (let x = 0; x < starts.length - 1; x++) {
    // Starting at a half makes the store round to the nearest.
    let red = 0.5, green = 0.5, blue = 0.5;
    for (let at = starts[x]; at < starts[x + 1]; at++) {
      const from = sources[at] * 3, weight = weights[at];
      red += line[from] * weight;
      green += line[from + 1] * weight;
      blue += line[from + 2] * weight;
    }
    row[x * 4] = red;
    row[x * 4 + 1] = green;
    row[x * 4 + 2] = blue;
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

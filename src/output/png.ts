// What resvg does not do for a PNG: a palette, and a size on paper.
import { Buffer } from "node:buffer";
import { encode } from "fast-png";
import { gzipSync } from "fflate";
import { type Bitmap, pixelsOf } from "../art/bitmap.ts";

/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;
const UNIT_IS_METRE = 1;
const METRES_PER_INCH = 0.0254;

/**
 * An opaque picture in at most 256 colours, chosen by median cut. With a byte for each pixel in
 * place of four, the file is several times smaller and quicker to write.
 */
export function toIndexedPng(bitmap: Bitmap): Uint8Array {
  const { width, height } = bitmap, pixels = pixelsOf(bitmap);
  const clusters = cut(binsOf(sumByKey(pixels)));
  const indexByKey = new Uint8Array(KEYS);
  clusters.forEach(({ bins }, index) => bins.forEach(({ key }) => indexByKey[key] = index));
  const palette = clusters.map(({ mean }) => mean.map(Math.round));
  const data = lookUp(pixels, indexByKey);
  return encode({ width, height, palette, data, channels: 1 }, { zlib: { level: 1, mem: 2 } });
}

/** Tells a printer how large the picture is, in a chunk that neither resvg nor fast-png writes. */
export function withDpi(png: Uint8Array, dpi: number): Uint8Array {
  const perMetre = bigEndian(Math.round(dpi / METRES_PER_INCH));
  const data = Uint8Array.of(...perMetre, ...perMetre, UNIT_IS_METRE);
  const named = Buffer.concat([Buffer.from("pHYs"), data]);
  // A gzip stream ends with the same checksum, low byte first, and then its length.
  const checksum = gzipSync(named).slice(-8, -4).reverse();
  const chunk = [bigEndian(data.length), named, checksum];
  return Buffer.concat([png.subarray(0, HEADER_BYTES), ...chunk, png.subarray(HEADER_BYTES)]);
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
}

const MOST_COLORS = 256;
const KEYS = 1 << 15;

/** The pixels whose channels agree in their top five bits. */
interface Bin {
  key: number;
  count: number;
  mean: number[];
}

interface Cluster {
  bins: Bin[];
  mean: number[];
  /** The channel that varies most, and its sum of squared errors. */
  channel: number;
  error: number;
}

function keyOf(pixel: number): number {
  return pixel >> 3 & 0x1f | pixel >> 6 & 0x3e0 | pixel >> 9 & 0x7c00;
}

function lookUp(pixels: Int32Array, indexByKey: Uint8Array): Uint8Array {
  const indexes = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) indexes[at] = indexByKey[keyOf(pixels[at])];
  return indexes;
}

/** Four to a key: the sums of red, green and blue, and the count. */
function sumByKey(pixels: Int32Array): Uint32Array {
  const sums = new Uint32Array(4 * KEYS);
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    const pixel = pixels[start], at = 4 * keyOf(pixel);
    // Most of a map is runs of one colour, which are counted at once.
    do end++; while (end < pixels.length && pixels[end] === pixel);
    sums[at] += (pixel & 255) * (end - start);
    sums[at + 1] += (pixel >> 8 & 255) * (end - start);
    sums[at + 2] += (pixel >> 16 & 255) * (end - start);
    sums[at + 3] += end - start;
  }
  return sums;
}

function binsOf(sums: Uint32Array): Bin[] {
  const bins: Bin[] = [];
  for (let at = 0; at < sums.length; at += 4) {
    const count = sums[at + 3];
    if (count === 0) continue;
    const mean = [sums[at] / count, sums[at + 1] / count, sums[at + 2] / count];
    bins.push({ key: at / 4, count, mean });
  }
  return bins;
}

/** Splits the worst cluster at its mean, again and again. */
function cut(bins: Bin[]): Cluster[] {
  const clusters = [clusterOf(bins)];
  while (clusters.length < MOST_COLORS) {
    const worst = clusters.reduce((a, b) => b.error > a.error ? b : a);
    const isLow = (bin: Bin): boolean => bin.mean[worst.channel] < worst.mean[worst.channel];
    const halves = [worst.bins.filter(isLow), worst.bins.filter((bin) => !isLow(bin))];
    if (halves.some((half) => half.length === 0)) break;
    clusters.splice(clusters.indexOf(worst), 1, ...halves.map(clusterOf));
  }
  return clusters;
}

function clusterOf(bins: Bin[]): Cluster {
  const mean: number[] = [], errors: number[] = [];
  for (let channel = 0; channel < 3; channel++) {
    let count = 0, sum = 0, squares = 0;
    for (const bin of bins) {
      count += bin.count;
      sum += bin.count * bin.mean[channel];
      squares += bin.count * bin.mean[channel] * bin.mean[channel];
    }
    mean.push(sum / count);
    errors.push(squares - sum * sum / count);
  }
  const error = Math.max(...errors);
  return { bins, mean, channel: errors.indexOf(error), error };
}

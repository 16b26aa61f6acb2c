// Pictures in at most 256 colours. There is no dithering: a map is mostly flat colour, which
// dithering would speckle and make costly to compress.
import { type Bitmap, pixelsOf } from "../art/bitmap.ts";
import type { Rgb } from "../art/color.ts";
import type { Size } from "../grid/grid.ts";

const MOST_COLORS = 256;

export interface IndexedBitmap extends Size {
  palette: Rgb[];
  /** Each pixel's place in the palette, row by row. */
  indexes: Uint8Array;
  /** About how far a pixel's channel lies from its true value, as a root mean square. */
  error: number;
}

/** An opaque picture in its own colours, unless it has too many. */
export function exactlyIndexed(bitmap: Bitmap): IndexedBitmap | undefined {
  const { width, height } = bitmap, pixels = pixelsOf(bitmap);
  const indexByPixel = new Map<number, number>(), indexes = new Uint8Array(pixels.length);
  for (let at = 0, index = 0; at < pixels.length; at++) {
    if (at === 0 || pixels[at] !== pixels[at - 1]) {
      index = indexByPixel.get(pixels[at]) ?? indexByPixel.size;
      if (index === MOST_COLORS) return undefined;
      if (index === indexByPixel.size) indexByPixel.set(pixels[at], index);
    }
    indexes[at] = index;
  }
  const palette = [...indexByPixel.keys()]
    .map((pixel): Rgb => [pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255]);
  return { width, height, palette, indexes, error: 0 };
}

/** An opaque picture in its own colours, or else in colours near them. */
export function indexed(bitmap: Bitmap): IndexedBitmap {
  return exactlyIndexed(bitmap) ?? quantize(bitmap);
}

/**
 * Like pixels are counted in bins, the bins are cut into clusters, and each bin then takes the
 * nearest of the clusters' means.
 */
function quantize(bitmap: Bitmap): IndexedBitmap {
  const { width, height } = bitmap, pixels = pixelsOf(bitmap);
  const bins = binsOf(pixels), clusters = clustersOf(bins);
  const palette = clusters.map(({ mean }) => mean.map(Math.round) as Rgb)
    .sort((a, b) => brightnessOf(a) - brightnessOf(b));
  const indexes = lookUp(pixels, nearestByKey(bins, palette));
  const squares = clusters.reduce((sum, { error }) => sum + Math.max(0, error), 0);
  return { width, height, palette, indexes, error: Math.sqrt(squares / (3 * pixels.length)) };
}

/**
 * A bin holds the pixels whose channels agree in their top six bits, which make its key. It is five
 * numbers in a row: their mean red, green and blue, their weight, and the key.
 */
type Bins = Float64Array;

const [GREEN, BLUE, WEIGHT, KEY, BIN] = [1, 2, 3, 4, 5];
const KEYS = 1 << 18;

function keyOf(pixel: number): number {
  return pixel >> 2 & 0x3f | pixel >> 4 & 0xfc0 | pixel >> 6 & 0x3f000;
}

function lookUp(pixels: Int32Array, indexByKey: Uint8Array): Uint8Array {
  const indexes = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) indexes[at] = indexByKey[keyOf(pixels[at])];
  return indexes;
}

/** Four to a key: the sums of red, green and blue, and the count. Zeros between calls. */
const sums = new Float64Array(4 * KEYS);

function binsOf(pixels: Int32Array): Bins {
  const keys = addUp(pixels), bins = new Float64Array(BIN * keys.length);
  keys.forEach((key, index) => {
    const from = 4 * key, to = BIN * index, count = sums[from + 3];
    for (let channel = 0; channel < 3; channel++) bins[to + channel] = sums[from + channel] / count;
    bins[to + WEIGHT] = count;
    bins[to + KEY] = key;
    sums.fill(0, from, from + 4);
  });
  return bins;
}

/** Adds the pixels to `sums`, and returns the keys that they have. */
function addUp(pixels: Int32Array): number[] {
  const keys: number[] = [];
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    const pixel = pixels[start], key = keyOf(pixel), at = 4 * key;
    // Most of a map is runs of one colour, which are counted at once.
    do end++; while (end < pixels.length && pixels[end] === pixel);
    const count = end - start;
    if (sums[at + 3] === 0) keys.push(key);
    sums[at] += count * (pixel & 255);
    sums[at + 1] += count * (pixel >> 8 & 255);
    sums[at + 2] += count * (pixel >> 16 & 255);
    sums[at + 3] += count;
  }
  return keys;
}

interface Cluster {
  bins: Bins;
  mean: Rgb;
  /** The sum of squared distances from the mean. */
  error: number;
  /** Roughly the direction in which the colours vary most. */
  axis: Rgb;
}

/** Cuts the worst cluster across its axis, through its mean, until there are enough. */
function clustersOf(bins: Bins): Cluster[] {
  const clusters = [clusterOf(bins)];
  while (clusters.length < MOST_COLORS) {
    const worst = clusters.reduce((a, b) => b.error > a.error ? b : a);
    const middle = partition(worst);
    if (middle === 0 || middle === worst.bins.length) break;
    const halves = [worst.bins.subarray(0, middle), worst.bins.subarray(middle)];
    clusters.splice(clusters.indexOf(worst), 1, ...halves.map(clusterOf));
  }
  return clusters;
}

/** Moves to the front the bins that lie before the mean along the axis, and says where they end. */
function partition({ bins, mean, axis: [x, y, z] }: Cluster): number {
  const threshold = mean[0] * x + mean[1] * y + mean[2] * z;
  let end = 0;
  for (let at = 0; at < bins.length; at += BIN) {
    if (bins[at] * x + bins[at + GREEN] * y + bins[at + BLUE] * z >= threshold) continue;
    for (let field = 0; field < BIN; field++) {
      const moved = bins[at + field];
      bins[at + field] = bins[end + field];
      bins[end + field] = moved;
    }
    end += BIN;
  }
  return end;
}

function clusterOf(bins: Bins): Cluster {
  let total = 0, r = 0, g = 0, b = 0, rr = 0, gg = 0, bb = 0, rg = 0, rb = 0, gb = 0;
  for (let at = 0; at < bins.length; at += BIN) {
    const red = bins[at], green = bins[at + GREEN], blue = bins[at + BLUE];
    const weight = bins[at + WEIGHT];
    total += weight;
    r += weight * red;
    g += weight * green;
    b += weight * blue;
    rr += weight * red * red;
    gg += weight * green * green;
    bb += weight * blue * blue;
    rg += weight * red * green;
    rb += weight * red * blue;
    gb += weight * green * blue;
  }
  const covariance: Rgb[] = [
    [rr - r * r / total, rg - r * g / total, rb - r * b / total],
    [rg - r * g / total, gg - g * g / total, gb - g * b / total],
    [rb - r * b / total, gb - g * b / total, bb - b * b / total],
  ];
  const variances = covariance.map((row, channel) => row[channel]);
  return {
    bins,
    mean: [r / total, g / total, b / total],
    error: variances[0] + variances[1] + variances[2],
    // The row of the widest channel is one step of the power method towards the principal axis.
    axis: covariance[variances.indexOf(Math.max(...variances))],
  };
}

function brightnessOf([red, green, blue]: Rgb): number {
  return red + green + blue;
}

/** For each bin, searches a palette that is sorted by brightness, outwards from the bin's own. */
function nearestByKey(bins: Bins, palette: Rgb[]): Uint8Array {
  const channels = Float64Array.from(palette.flat());
  const brightnesses = Float64Array.from(palette, brightnessOf);
  const startByBrightness = new Uint8Array(3 * 255 + 1), indexByKey = new Uint8Array(KEYS);
  brightnesses.forEach((brightness, index) => startByBrightness.fill(index, brightness));
  for (let bin = 0; bin < bins.length; bin += BIN) {
    const red = bins[bin], green = bins[bin + GREEN], blue = bins[bin + BLUE];
    const brightness = red + green + blue, start = startByBrightness[Math.floor(brightness)];
    let nearest = start, least = Infinity;
    for (let step = -1; step <= 1; step += 2) {
      for (let at = step < 0 ? start : start + 1; at >= 0 && at < palette.length; at += step) {
        // A squared distance is at least a third of the squared gap in brightness.
        const gap = brightnesses[at] - brightness;
        if (gap * gap > 3 * least) break;
        const r = channels[3 * at] - red, g = channels[3 * at + 1] - green;
        const b = channels[3 * at + 2] - blue, distance = r * r + g * g + b * b;
        if (distance >= least) continue;
        least = distance;
        nearest = at;
      }
    }
    indexByKey[bins[bin + KEY]] = nearest;
  }
  return indexByKey;
}

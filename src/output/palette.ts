// Pictures in at most 256 colours. There is no dithering: a map is mostly flat colour, which
// dithering would speckle and make costly to compress.
//
// Each hot loop is a function of its own, and pixels are taken a row at a time. V8 compiles one long
// call while it runs, and that code can stay several times slower through a whole build.
import { type Bitmap, pixelsOf } from "../art/bitmap.ts";
import type { Rgb } from "../art/color.ts";
import type { Size } from "../grid/grid.ts";

const MOST_COLORS = 256;
/** For a thumbnail or a card. Nobody zooms in on those, and more colours cost a seventh more bytes. */
export const PREVIEW_COLORS = 128;

export interface IndexedBitmap extends Size {
  palette: Rgb[];
  /** Each pixel's place in the palette, row by row. */
  indexes: Uint8Array;
  /** About how far a channel lies from its true value: a root mean square, mostly of flat areas. */
  error: number;
}

/** An opaque picture in its own colours, or else in `colors` that are near them. */
export function indexed(bitmap: Bitmap, colors: number = MOST_COLORS): IndexedBitmap {
  const indexes = new Uint8Array(bitmap.width * bitmap.height);
  return exactlyIndexed(bitmap, indexes) ?? quantize(bitmap, colors, indexes);
}

/** An opaque picture in its own colours, unless it has too many. */
export function exactlyIndexed(
  bitmap: Bitmap,
  indexes: Uint8Array = new Uint8Array(bitmap.width * bitmap.height),
): IndexedBitmap | undefined {
  const { width, height } = bitmap, pixels = pixelsOf(bitmap);
  const indexByPixel = new Map<number, number>();
  const indexRow = (start: number): void => {
    for (let at = start, index = 0; at < start + width; at++) {
      if (at === start || pixels[at] !== pixels[at - 1]) {
        index = indexByPixel.get(pixels[at]) ?? indexByPixel.size;
        if (index === indexByPixel.size) indexByPixel.set(pixels[at], index);
      }
      indexes[at] = index;
    }
  };
  for (let y = 0; y < height; y++) {
    indexRow(y * width);
    if (indexByPixel.size > MOST_COLORS) return undefined;
  }
  const palette = [...indexByPixel.keys()]
    .map((pixel): Rgb => [pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255]);
  return { width, height, palette, indexes, error: 0 };
}

/**
 * Like pixels are counted in bins, the bins are cut into clusters, and each bin then takes the
 * nearest of the clusters' means.
 */
function quantize(bitmap: Bitmap, colors: number, indexes: Uint8Array): IndexedBitmap {
  const { width, height } = bitmap, pixels = pixelsOf(bitmap), keys: number[] = [];
  for (let y = 0; y < height; y++) addUp(pixels, y * width, (y + 1) * width, keys);
  const bins = new Float64Array(BIN * keys.length);
  keys.forEach((key, index) => moveToBin(key, bins, BIN * index));

  const clusters = clustersOf(bins, colors);
  const palette = new Palette(clusters.map(({ mean }) => mean.map(Math.round) as Rgb));
  const indexByKey = new Uint8Array(KEYS);
  for (let at = 0; at < bins.length; at += BIN) {
    indexByKey[bins[at + KEY]] = palette.nearestTo(bins, at);
  }
  for (let y = 0; y < height; y++) lookUp(pixels, y * width, (y + 1) * width, indexByKey, indexes);

  const squares = clusters.reduce((sum, { error }) => sum + Math.max(0, error), 0);
  const error = Math.sqrt(squares / (3 * clusters.reduce((sum, { weight }) => sum + weight, 0)));
  return { width, height, palette: palette.colors, indexes, error };
}

/**
 * A bin holds the pixels whose channels agree in their top six bits, which make its key. It is five
 * numbers in a row: their mean red, green and blue, their weight, and the key.
 */
type Bins = Float64Array;

const GREEN = 1, BLUE = 2, WEIGHT = 3, KEY = 4, BIN = 5;
const KEYS = 1 << 18;

function keyOf(pixel: number): number {
  return pixel >> 2 & 0x3f | pixel >> 4 & 0xfc0 | pixel >> 6 & 0x3f000;
}

/** Four to a key: the sums of red, green and blue, and the weight. Zeros between pictures. */
const sums = new Float64Array(4 * KEYS);

/** Of a pixel that repeats the one before. A wrong colour shows in a wash, but hardly on an edge. */
const FLAT_WEIGHT = 8;

/** Adds some pixels to `sums`, and any new keys to `keys`. */
function addUp(pixels: Int32Array, start: number, end: number, keys: number[]): void {
  for (let next = start; start < end; start = next) {
    const pixel = pixels[start], key = keyOf(pixel), at = 4 * key;
    // Most of a map is runs of one colour, which are counted at once.
    do next++; while (next < end && pixels[next] === pixel);
    const weight = 1 + FLAT_WEIGHT * (next - start - 1);
    if (sums[at + WEIGHT] === 0) keys.push(key);
    sums[at] += weight * (pixel & 255);
    sums[at + GREEN] += weight * (pixel >> 8 & 255);
    sums[at + BLUE] += weight * (pixel >> 16 & 255);
    sums[at + WEIGHT] += weight;
  }
}

function moveToBin(key: number, bins: Bins, at: number): void {
  const weight = sums[4 * key + WEIGHT];
  for (let channel = 0; channel < 3; channel++) {
    bins[at + channel] = sums[4 * key + channel] / weight;
    sums[4 * key + channel] = 0;
  }
  sums[4 * key + WEIGHT] = 0;
  bins[at + WEIGHT] = weight;
  bins[at + KEY] = key;
}

function lookUp(
  pixels: Int32Array,
  start: number,
  end: number,
  indexByKey: Uint8Array,
  indexes: Uint8Array,
): void {
  for (let at = start; at < end; at++) indexes[at] = indexByKey[keyOf(pixels[at])];
}

interface Cluster {
  bins: Bins;
  weight: number;
  mean: Rgb;
  /** The weighted sum of squared distances from the mean. */
  error: number;
  /** Roughly the direction in which the colours vary most. */
  axis: Rgb;
}

/** Cuts the worst cluster across its axis, through its mean, until there are enough. */
function clustersOf(bins: Bins, count: number): Cluster[] {
  const clusters = [clusterOf(bins)];
  while (clusters.length < count) {
    const worst = clusters.reduce((a, b) => b.error > a.error ? b : a);
    const middle = partition(worst);
    if (middle === 0 || middle === worst.bins.length) break;
    clusters[clusters.indexOf(worst)] = clusterOf(worst.bins.subarray(0, middle));
    clusters.push(clusterOf(worst.bins.subarray(middle)));
  }
  return clusters;
}

/** Moves to the front the bins that lie before the mean along the axis, and says where they end. */
function partition({ bins, mean, axis: [x, y, z] }: Cluster): number {
  const threshold = mean[0] * x + mean[1] * y + mean[2] * z;
  let end = 0;
  for (let at = 0; at < bins.length; at += BIN) {
    if (bins[at] * x + bins[at + GREEN] * y + bins[at + BLUE] * z >= threshold) continue;
    swapBins(bins, at, end);
    end += BIN;
  }
  return end;
}

function swapBins(bins: Bins, first: number, second: number): void {
  for (let field = 0; field < BIN; field++) {
    const moved = bins[first + field];
    bins[first + field] = bins[second + field];
    bins[second + field] = moved;
  }
}

function clusterOf(bins: Bins): Cluster {
  const [weight, r, g, b, rr, gg, bb, rg, rb, gb] = momentsOf(bins);
  const covariance: Rgb[] = [
    [rr - r * r / weight, rg - r * g / weight, rb - r * b / weight],
    [rg - r * g / weight, gg - g * g / weight, gb - g * b / weight],
    [rb - r * b / weight, gb - g * b / weight, bb - b * b / weight],
  ];
  const variances = covariance.map((row, channel) => row[channel]);
  return {
    bins,
    weight,
    mean: [r / weight, g / weight, b / weight],
    error: variances[0] + variances[1] + variances[2],
    // The row of the widest channel is one step of the power method towards the principal axis.
    axis: covariance[variances.indexOf(Math.max(...variances))],
  };
}

/** The bins' weight, and the weighted sums of their channels, their squares and their products. */
function momentsOf(bins: Bins): number[] {
  const moments: number[] = Array(10).fill(0);
  for (let at = 0; at < bins.length; at += BIN) {
    const red = bins[at], green = bins[at + GREEN], blue = bins[at + BLUE];
    const weight = bins[at + WEIGHT];
    moments[0] += weight;
    moments[1] += weight * red;
    moments[2] += weight * green;
    moments[3] += weight * blue;
    moments[4] += weight * red * red;
    moments[5] += weight * green * green;
    moments[6] += weight * blue * blue;
    moments[7] += weight * red * green;
    moments[8] += weight * red * blue;
    moments[9] += weight * green * blue;
  }
  return moments;
}

/** Colours in order of brightness, so that a search can start among the likely ones. */
class Palette {
  readonly colors: Rgb[];
  readonly #channels: Float64Array;
  readonly #startByBrightness = new Uint8Array(3 * 255 + 1);

  constructor(colors: Rgb[]) {
    const brightnessOf = ([red, green, blue]: Rgb): number => red + green + blue;
    this.colors = colors.toSorted((a, b) => brightnessOf(a) - brightnessOf(b));
    this.#channels = Float64Array.from(this.colors.flat());
    this.colors.forEach((color, index) => this.#startByBrightness.fill(index, brightnessOf(color)));
  }

  /** The index of the colour that is nearest to the bin at `bin`. */
  nearestTo(bins: Bins, bin: number): number {
    const channels = this.#channels, count = this.colors.length;
    const red = bins[bin], green = bins[bin + GREEN], blue = bins[bin + BLUE];
    const start = this.#startByBrightness[Math.floor(red + green + blue)];
    let nearest = start, least = Infinity;
    for (let step = -1; step <= 1; step += 2) {
      for (let at = step < 0 ? start : start + 1; at >= 0 && at < count; at += step) {
        const r = channels[3 * at] - red, g = channels[3 * at + 1] - green;
        const b = channels[3 * at + 2] - blue, distance = r * r + g * g + b * b;
        // A squared distance is at least a third of the squared gap in brightness, which only grows.
        if ((r + g + b) * (r + g + b) > 3 * least) break;
        if (distance >= least) continue;
        least = distance;
        nearest = at;
      }
    }
    return nearest;
  }
}

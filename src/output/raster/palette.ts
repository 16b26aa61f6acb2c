// Median cut. With a byte for each pixel in place of four, a card or a thumbnail is several times
// smaller and quicker to compress.
import type { Bitmap } from "../../core/art.ts";

const MOST_COLORS = 256;

export interface Indexed {
  /** Red, green and blue. */
  palette: number[][];
  /** Row by row. */
  indexes: Uint8Array;
}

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

/** An opaque picture in at most 256 colours. */
export function toIndexed({ rgba }: Bitmap): Indexed {
  const keyByPixel = new Uint16Array(rgba.length / 4);
  const clusters = cut(fillBins(rgba, keyByPixel));
  const indexByKey = new Uint8Array(1 << 15);
  clusters.forEach(({ bins }, index) => bins.forEach(({ key }) => indexByKey[key] = index));
  const indexes = new Uint8Array(keyByPixel.length);
  for (let pixel = 0; pixel < indexes.length; pixel++) {
    indexes[pixel] = indexByKey[keyByPixel[pixel]];
  }
  return { palette: clusters.map(({ mean }) => mean.map(Math.round)), indexes };
}

function fillBins(rgba: Uint8Array, keyByPixel: Uint16Array): Bin[] {
  /** Four to a key: the sums of red, green and blue, and the count. */
  const sums = new Uint32Array(4 << 15);
  const pixels = new Uint32Array(rgba.buffer, rgba.byteOffset, keyByPixel.length);
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    const red = rgba[start * 4], green = rgba[start * 4 + 1], blue = rgba[start * 4 + 2];
    const key = (red >> 3) << 10 | (green >> 3) << 5 | blue >> 3;
    // Most of a map is runs of one colour, which are counted at once.
    do keyByPixel[end++] = key; while (end < pixels.length && pixels[end] === pixels[start]);
    sums[key * 4] += red * (end - start);
    sums[key * 4 + 1] += green * (end - start);
    sums[key * 4 + 2] += blue * (end - start);
    sums[key * 4 + 3] += end - start;
  }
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

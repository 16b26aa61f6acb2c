// From an author's picture to what a maze needs of it: a small grid of darkness.
import type { Bitmap } from "../../art/bitmap.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp } from "../../core/math.ts";
import { type PictureGrid, PIXELS_PER_UNIT } from "../../engines/spaghetti/picture.ts";
import { readBitmap } from "../../formats/bitmap.ts";
import type { InputFile } from "../../formats/file.ts";
import type { Size } from "../../grid/grid.ts";

/** Enough to show a face, with passages that a pencil can follow on a sheet of A4. */
const USUAL_AREA = 18_000;
/** An SVG is drawn at least this large, so that its thin lines are averaged and not lost. */
const LEAST_SVG_SIDE = 1024, MOST_SVG_SIDE = 4096;
/** This fraction of the lightest and darkest pixels become white or black, to raise the contrast. */
const CLIPPED = 0.005;
/** A picture whose greys span less than this, of 255, holds only noise. */
const LEAST_CONTRAST = 2;

/** Without a `size`, the maze takes the picture's shape. With one, the picture is cropped to it. */
export function readDarkness(file: InputFile, size?: Size): Size & { picture: PictureGrid } {
  const longest = Math.max(size?.width ?? 0, size?.height ?? 0);
  const svgSide = clamp(2 * PIXELS_PER_UNIT * longest, LEAST_SVG_SIDE, MOST_SVG_SIDE);
  const bitmap = readBitmap(file, svgSide), { width, height } = size ?? sizeFor(bitmap);
  const grid = { width: width * PIXELS_PER_UNIT, height: height * PIXELS_PER_UNIT };
  return { width, height, picture: { ...grid, cells: stretch(darknessOf(bitmap, grid)) } };
}

function sizeFor({ width, height }: Size): Size {
  const scale = Math.sqrt(USUAL_AREA / (width * height));
  const side = (length: number): number =>
    clamp(Math.round(length * scale), LIMITS.spaghettiLeastSide, LIMITS.side);
  return { width: side(width), height: side(height) };
}

/** The mean darkness under each cell of a grid that is laid over the middle of a bitmap. */
function darknessOf(bitmap: Bitmap, { width, height }: Size): Float32Array {
  const scale = Math.min(bitmap.width / width, bitmap.height / height), { rgba } = bitmap;
  const columns = footprintsOf(width, bitmap.width, scale),
    rows = footprintsOf(height, bitmap.height, scale);
  return new Float32Array(width * height).map((_, cell) => {
    const across = columns[cell % width], down = rows[Math.floor(cell / width)];
    let sum = 0;
    for (let row = 0; row < down.weights.length; row++) {
      let at = 4 * ((down.first + row) * bitmap.width + across.first);
      for (let column = 0; column < across.weights.length; column++, at += 4) {
        // What is transparent counts as white paper.
        const grey = 0.299 * rgba[at] + 0.587 * rgba[at + 1] + 0.114 * rgba[at + 2];
        sum += (255 - grey) * rgba[at + 3] / 255 * across.weights[column] * down.weights[row];
      }
    }
    return sum;
  });
}

/** The pixels under one column or row of cells, and the fraction of it that each covers. */
interface Footprint {
  first: number;
  weights: number[];
}

/** A footprint is never under a pixel long, so a small picture is blended and shows no squares. */
function footprintsOf(cells: number, pixels: number, scale: number): Footprint[] {
  const length = Math.max(1, scale);
  return Array.from({ length: cells }, (_, cell) => {
    const middle = pixels / 2 + (cell + 0.5 - cells / 2) * scale;
    const start = Math.max(0, middle - length / 2), end = Math.min(pixels, middle + length / 2);
    const first = Math.floor(start), weights: number[] = [];
    for (let pixel = first; pixel < end; pixel++) {
      weights.push((Math.min(end, pixel + 1) - Math.max(start, pixel)) / (end - start));
    }
    return { first, weights };
  });
}

function stretch(darkness: Float32Array): number[] {
  const sorted = darkness.toSorted(), last = sorted.length - 1;
  // A few thin lines on blank paper are all among the clipped pixels.
  for (const clipped of [Math.floor(CLIPPED * last), 0]) {
    const white = sorted[clipped], range = sorted[last - clipped] - white;
    if (range < LEAST_CONTRAST) continue;
    return Array.from(darkness, (value) => Math.round(255 * clamp((value - white) / range, 0, 1)));
  }
  throw new InputError(
    "this picture is all one shade, so a maze cannot show it. What is transparent counts as white.",
  );
}

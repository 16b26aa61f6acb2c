// From a silhouette as it was drawn to a mask: cropped, of a modest size, and in one piece.
import { resample, type Silhouette } from "../cells/ground/silhouette.ts";
import { InputError } from "../core/errors.ts";
import { latticeOf } from "../engines/maze/board.ts";
import { bridgesOf } from "../engines/maze/bridges.ts";
import { fitOutline, type Mask, type Outline, paintBand } from "../engines/outline.ts";
import type { Box } from "../grid/box.ts";
import { cellAt, pointOf, type Size } from "../grid/grid.ts";
import { findRegions } from "../grid/regions.ts";

/** A piece with less than this fraction of the largest one's area is dust on the picture. */
const DUST = 0.001;
/** In a mask with no more cells than this, every cell is meant. */
const MOST_DUSTLESS = 100 * 100;

/** In pixels. A slanting line any thinner would touch itself only at corners. */
const THINNEST_BRIDGE = 1.5;

/** It may still be in pieces. `mostSide` is as much detail as the maze can use. */
export function maskOf(silhouette: Silhouette, mostSide: number): Mask {
  const box = boxOf(silhouette);
  const small = resample(silhouette, box, mostSide);
  const pieces = findRegions(small, [false, true]), { largest } = pieces;
  const dust = silhouette.cells.length > MOST_DUSTLESS ? DUST : 0;
  const large = pieces.bySize().filter((it) => pieces.sizeOf(it) >= dust * pieces.sizeOf(largest));
  const kept = new Set(large);
  const cells = Uint8Array.from(pieces.regionByCell, (piece) => Number(kept.has(piece)));
  const clean = { ...small, cells };
  return resample(clean, boxOf(clean), mostSide);
}

/** Joins a mask's pieces by bridges that are `width` wide, once it is fitted to `size`. */
export function bridged(mask: Outline, size: Size, width: number): Outline {
  if (typeof mask === "string" || findRegions(mask, [false, true]).count === 1) return mask;
  const pixelsPerUnit = mask.width / fitOutline(mask, size).width;
  const radius = Math.max(THINNEST_BRIDGE, width * pixelsPerUnit) / 2;
  // A lattice is at least two cells each way, and an empty row or column more changes nothing.
  const padded = { width: mask.width + 1, height: mask.height + 1 };
  const isCovered = new Uint8Array(padded.width * padded.height);
  mask.cells.forEach((value, cell) => isCovered[cellAt(padded, pointOf(mask, cell))] = value);
  const joined = { ...mask, cells: mask.cells.slice() };
  for (const bridge of bridgesOf(latticeOf("square", padded), isCovered)) {
    paintBand(joined, pointOf(padded, bridge[0]), pointOf(padded, bridge.at(-1)!), radius);
  }
  return joined;
}

function boxOf({ width, height, cells }: Silhouette): Box {
  let left = width, right = -1;
  for (let row = 0; row < height; row++) {
    const line = cells.subarray(row * width, (row + 1) * width);
    if (line.includes(1)) left = Math.min(left, line.indexOf(1));
    right = Math.max(right, line.lastIndexOf(1));
  }
  if (right === -1) {
    throw new InputError("the outline is empty. Draw a solid shape, dark on light or as `X`s.");
  }
  const top = Math.floor(cells.indexOf(1) / width);
  const bottom = Math.floor(cells.lastIndexOf(1) / width);
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

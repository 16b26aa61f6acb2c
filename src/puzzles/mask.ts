// From a silhouette as it was drawn to a mask: cropped, of a modest size, and in one piece.
import { resample, type Silhouette } from "../cells/ground/silhouette.ts";
import { InputError } from "../core/errors.ts";
import { latticeOf } from "../engines/maze/board.ts";
import { bridgesOf } from "../engines/maze/bridges.ts";
import { fitOutline, type Mask, type MazeOutline, paintBand } from "../engines/outline.ts";
import { type Box, boxOfCells } from "../grid/box.ts";
import { cellAt, pointOf, type Size } from "../grid/grid.ts";
import { findRegions } from "../grid/regions.ts";

/** A piece with less than this fraction of the largest one's area is dust on the picture. */
const DUST = 0.001;
/** A silhouette with no more cells than this was drawn cell by cell, and has no dust. */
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
export function bridged(mask: MazeOutline, size: Size, width: number): MazeOutline {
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

function boxOf(silhouette: Silhouette): Box {
  const { width, cells } = silhouette, rowEnds: number[] = [];
  for (let first = 0; first < cells.length; first += width) {
    const row = cells.subarray(first, first + width);
    if (row.includes(1)) rowEnds.push(first + row.indexOf(1), first + row.lastIndexOf(1));
  }
  if (rowEnds.length > 0) return boxOfCells(silhouette, rowEnds);
  throw new InputError("the outline is empty. Draw a solid shape, dark on light or as `X`s.");
}

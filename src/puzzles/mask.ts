// From a silhouette as it was drawn to a mask: cropped, of a modest size, and in one piece.
import { resample, type Silhouette } from "../cells/ground/silhouette.ts";
import { InputError } from "../core/errors.ts";
import type { Mask } from "../engines/outline.ts";
import type { Box } from "../grid/box.ts";
import { formatPoint, type Point, pointOf } from "../grid/grid.ts";
import { findRegions } from "../grid/regions.ts";

/** A piece with less than this fraction of the largest one's area is dust on the picture. */
const DUST = 0.001;
/** In a mask with no more cells than this, every cell is meant. */
const MOST_DUSTLESS = 100 * 100;

/** `mostSide` is as much detail as the maze can use. */
export function maskOf(silhouette: Silhouette, mostSide: number): Mask {
  const box = boxOf(silhouette);
  const small = resample(silhouette, box, mostSide);
  const pieces = findRegions(small, [false, true]), { largest } = pieces;
  const dust = silhouette.cells.length > MOST_DUSTLESS ? DUST : 0;
  const large = pieces.bySize().filter((it) => pieces.sizeOf(it) >= dust * pieces.sizeOf(largest));
  if (large.length > 1) {
    const scale = box.width / small.width;
    const [x, y] = pointOf(small, pieces.cellsOf(large[1])[0]).map((value) =>
      Math.floor((value + 0.5) * scale)
    );
    const at: Point = [box.x + x, box.y + y];
    throw new InputError(
      `the outline is in ${large.length} pieces, and a maze must be in one. Join or erase the ` +
        `piece at ${formatPoint(at)}; to touch at a corner or by a hairline is not enough.`,
    );
  }
  const cells = Uint8Array.from(pieces.regionByCell, (piece) => Number(piece === largest));
  const clean = { ...small, cells };
  return resample(clean, boxOf(clean), mostSide);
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

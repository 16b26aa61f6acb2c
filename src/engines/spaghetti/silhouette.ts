import { InputError } from "../../core/errors.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp } from "../../core/math.ts";
import { type Pieces, piecesOfGrid } from "../maze/pieces.ts";
import { fitOutline, type Mask } from "../outline.ts";

const CELLS_PER_UNIT = 4;
/** Notches narrower than two of these are filled, since their sides would be too close. */
const NOTCH_RADIUS = 4;
/** Limbs thinner than two of these are dropped, since no passage could turn in them. */
const LIMB_RADIUS = 5;
/** Empty cells on every side, so that no disc reaches over an edge. */
const MARGIN = NOTCH_RADIUS + LIMB_RADIUS + 2;

/** 1 inside and 0 outside, row by row. */
type Region = Uint8Array;

/** The silhouette's outer edge, clockwise, with no part too fine for a wall to follow. */
export function traceSilhouette(mask: Mask, size: Size): Point[] {
  const columns = size.width * CELLS_PER_UNIT + 2 * MARGIN;
  const drawn = paint(mask, size, columns);
  const swollen = fillHoles(spread(drawn, 1, NOTCH_RADIUS, columns), columns);
  const solid = spread(swollen, 0, NOTCH_RADIUS, columns);
  const core = largestPart(spread(solid, 0, LIMB_RADIUS, columns), columns);
  const kept = spread(core, 1, LIMB_RADIUS, columns);
  if (!(areaOf(kept) > (1 - LIMITS.spaghettiPercentDropped / 100) * areaOf(solid))) {
    throw new InputError(
      `the outline is too thin for a ${size.width}×${size.height} maze: its limbs and necks must ` +
        "be at least 3 passages wide. Raise the size, or thicken the shape.",
      { option: ["outline"] },
    );
  }
  return edgeOf(kept, columns).map((corner) => [
    clamp((corner % columns - MARGIN) / CELLS_PER_UNIT, 0, size.width),
    clamp((Math.floor(corner / columns) - MARGIN) / CELLS_PER_UNIT, 0, size.height),
  ]);
}

/** Blends the mask's four nearest pixels, so that a coarse one has slopes and not stairs. */
function paint(mask: Mask, size: Size, columns: number): Region {
  const region = new Uint8Array(columns * (size.height * CELLS_PER_UNIT + 2 * MARGIN));
  const box = fitOutline(mask, size), scale = mask.width / box.width;
  const pixel = (x: number, y: number): number =>
    x >= 0 && y >= 0 && x < mask.width && y < mask.height ? mask.cells[y * mask.width + x] : 0;
  for (let row = 0; row < size.height * CELLS_PER_UNIT; row++) {
    const y = ((row + 0.5) / CELLS_PER_UNIT - box.y) * scale - 0.5, top = Math.floor(y);
    const blend = (x: number): number =>
      pixel(x, top) * (top + 1 - y) + pixel(x, top + 1) * (y - top);
    for (let column = 0; column < size.width * CELLS_PER_UNIT; column++) {
      const x = ((column + 0.5) / CELLS_PER_UNIT - box.x) * scale - 0.5, left = Math.floor(x);
      const cover = blend(left) * (left + 1 - x) + blend(left + 1) * (x - left);
      region[(row + MARGIN) * columns + column + MARGIN] = +(cover >= 0.5);
    }
  }
  return region;
}

/** Spreads the inside (1) or the outside (0) by a disc's radius. */
function spread(region: Region, value: number, radius: number, columns: number): Region {
  const result = region.slice();
  for (let cell = columns; cell < region.length - columns; cell++) {
    const around = region[cell - 1] + region[cell + 1] + region[cell - columns] +
      region[cell + columns];
    if (region[cell] !== value || around === 4 * value) continue;
    for (let down = -radius; down <= radius; down++) {
      const across = Math.floor(Math.sqrt(radius * (radius + 1) - down * down));
      result.fill(value, cell + down * columns - across, cell + down * columns + across + 1);
    }
  }
  return result;
}

/** The first cell lies in the margin, so whatever is not joined to it is inside or a hole. */
function fillHoles(region: Region, columns: number): Region {
  const pieces = piecesOf(region, columns), outside = pieces.headOf(0);
  return region.map((_, cell) => Number(pieces.headOf(cell) !== outside));
}

function largestPart(region: Region, columns: number): Region {
  const pieces = piecesOf(region, columns), [largest] = pieces.heads((head) => region[head] === 1);
  return region.map((_, cell) => Number(pieces.headOf(cell) === largest));
}

function piecesOf(cells: Region, width: number): Pieces {
  return piecesOfGrid({ width, height: cells.length / width, cells });
}

/** Walks round a region with it on the right. A corner has the number of the cell below right. */
function edgeOf(region: Region, columns: number): number[] {
  // East, south, west and north: the step, and the cell ahead on its right.
  const steps = [1, columns, -1, -columns], aheadRight = [0, -1, -1 - columns, -columns];
  const start = region.indexOf(1), corners: number[] = [];
  let corner = start, heading = 0;
  do {
    corners.push(corner);
    corner += steps[heading];
    const left = (heading + 3) % 4;
    if (!region[corner + aheadRight[heading]]) heading = (heading + 1) % 4;
    else if (region[corner + aheadRight[left]]) heading = left;
  } while (corner !== start);
  return corners;
}

function areaOf(region: Region): number {
  return region.reduce((sum, value) => sum + value, 0);
}

// From a mask to the edges that an outer wall can follow.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp } from "../../core/math.ts";
import type { Grid, Point, Size } from "../../grid/grid.ts";
import { findRegions } from "../../grid/regions.ts";
import { cornersOf, traceRings } from "../../grid/rings.ts";
import { fitOutline, type Mask } from "../outline.ts";

const CELLS_PER_UNIT = 4;
/** Notches and holes narrower than two of these are filled, since their sides would be too close. */
const NOTCH_RADIUS = 4;
/** Limbs thinner than two of these are dropped, since no passage could turn in them. */
const LIMB_RADIUS = 5;
/** Empty cells on every side, so that no disc reaches over an edge. */
const MARGIN = NOTCH_RADIUS + LIMB_RADIUS + 2;

/** 1 inside and 0 outside. */
type Stencil = Grid<Uint8Array>;

/** The silhouette's outer edge and then its holes, with no part too fine for a wall to follow. */
export function traceSilhouette(mask: Mask, size: Size): Point[][] {
  const solid = dilate(dilate(paint(mask, size), 1, NOTCH_RADIUS), 0, NOTCH_RADIUS);
  const kept = dilate(largestPart(dilate(solid, 0, LIMB_RADIUS)), 1, LIMB_RADIUS);
  if (!(areaOf(kept) > (1 - LIMITS.spaghettiPercentDropped / 100) * areaOf(solid))) {
    throw new InputError(
      `the outline is too thin for a ${size.width}×${size.height} maze: its limbs and necks must ` +
        "be at least 3 passages wide. Raise the size, or thicken the shape.",
      { option: ["outline"] },
    );
  }
  return [...traceRings(kept, 1, 1)].map((edge) =>
    cornersOf(edge).map(([x, y]) => [
      clamp((x - MARGIN) / CELLS_PER_UNIT, 0, size.width),
      clamp((y - MARGIN) / CELLS_PER_UNIT, 0, size.height),
    ])
  );
}

/** Blends the mask's four nearest pixels, so that a coarse one has slopes and not stairs. */
function paint(mask: Mask, size: Size): Stencil {
  const width = size.width * CELLS_PER_UNIT + 2 * MARGIN;
  const height = size.height * CELLS_PER_UNIT + 2 * MARGIN, cells = new Uint8Array(width * height);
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
      cells[(row + MARGIN) * width + column + MARGIN] = +(cover >= 0.5);
    }
  }
  return { width, height, cells };
}

/** Spreads the inside (1) or the outside (0) by a disc's radius. */
function dilate({ width, height, cells }: Stencil, value: number, radius: number): Stencil {
  const result = cells.slice();
  for (let cell = width; cell < cells.length - width; cell++) {
    const around = cells[cell - 1] + cells[cell + 1] + cells[cell - width] + cells[cell + width];
    if (cells[cell] !== value || around === 4 * value) continue;
    for (let down = -radius; down <= radius; down++) {
      const across = Math.floor(Math.sqrt(radius * (radius + 1) - down * down));
      result.fill(value, cell + down * width - across, cell + down * width + across + 1);
    }
  }
  return { width, height, cells: result };
}

function largestPart(stencil: Stencil): Stencil {
  const { regionByCell, largest } = findRegions(stencil, [false, true]);
  const cells = stencil.cells.map((value, cell) => regionByCell[cell] === largest ? value : 0);
  return { ...stencil, cells };
}

function areaOf({ cells }: Stencil): number {
  return cells.reduce((sum, value) => sum + value, 0);
}

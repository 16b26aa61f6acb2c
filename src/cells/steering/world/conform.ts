// Brings a world's plan within the sample's windows. The solver would do that too, but by whatever
// cells come to hand, which leaves specks and can lose a rare terrain altogether.
import type { Random } from "../../../core/random.ts";
import type { PatternIndex } from "../../../engines/wfc/draft.ts";
import { type Box, cellsIn, clipBox, grow } from "../../../grid/box.ts";
import { STEP_X, STEP_Y } from "../../../grid/directions.ts";
import { cellNear } from "../../../grid/fields.ts";
import { type Extent, type Grid, type Point, pointOf } from "../../../grid/grid.ts";
import { LEAST_PATCH } from "./sample.ts";

type Cells = Grid<Uint8Array> & Extent;

/** How many changes are tried for each window that the sample lacks, and the longest side of one. */
const TRIES = 100, LARGEST_CHANGE = 3;
/** Where such a window costs 1: a cell in a speck, and a cell that differs from the first plan. */
const SPECK_COST = 0.7, STRAY_COST = 0.12;

/**
 * Wherever the sample lacks a window, this paints a small box there with a terrain from nearby, and
 * keeps each change that lowers the cost. The `fixed` cells stay.
 */
export function conform(
  plan: Cells,
  index: PatternIndex,
  random: Random,
  fixed: ReadonlySet<number> = new Set(),
): void {
  const { width, height, wrap, cells } = plan, planned = cells.slice(), faults = new Set<number>();
  const isFault = (x: number, y: number): boolean =>
    (wrap || x >= 0 && y >= 0 && x < width - 1 && y < height - 1) &&
    index.patternAt(plan, x, y) < 0;
  const costAround = (box: Box): number => {
    const right = box.x + box.width, bottom = box.y + box.height;
    let cost = 0;
    for (let y = box.y - 1; y <= bottom; y++) {
      for (let x = box.x - 1; x <= right; x++) {
        const cell = cellNear(plan, x, y);
        if (x < right && y < bottom && isFault(x, y)) cost++;
        if (isInSpeck(plan, cell)) cost += SPECK_COST;
        if (cells[cell] !== planned[cell]) cost += STRAY_COST;
      }
    }
    return cost;
  };
  const tryChange = ([left, top]: Point): void => {
    const across = 1 + random.below(LARGEST_CHANGE), down = 1 + random.below(LARGEST_CHANGE);
    const x = left + 1 - random.below(across + 1), y = top + 1 - random.below(down + 1);
    const whole = { x, y, width: across, height: down }, box = wrap ? whole : clipBox(whole, plan);
    const item = cells[cellNear(plan, left - 1 + random.below(4), top - 1 + random.below(4))];
    const painted = cellsIn(box, plan).filter((cell) => cells[cell] !== item && !fixed.has(cell));
    if (painted.length === 0) return;
    const old = painted.map((cell) => cells[cell]), cost = costAround(box);
    for (const cell of painted) cells[cell] = item;
    if (costAround(box) < cost) cellsIn(grow(box, 1), plan).forEach((cell) => faults.add(cell));
    else painted.forEach((cell, at) => cells[cell] = old[at]);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (isFault(x, y)) faults.add(y * width + x);
  }
  for (let round = 0; round < TRIES; round++) {
    for (const cell of [...faults]) {
      const corner = pointOf(plan, cell);
      if (isFault(...corner)) tryChange(corner);
      else faults.delete(cell);
    }
  }
}

function isInSpeck(plan: Cells, cell: number): boolean {
  const patch = [cell], item = plan.cells[cell];
  for (let at = 0; at < patch.length && patch.length < LEAST_PATCH; at++) {
    const column = patch[at] % plan.width, row = (patch[at] - column) / plan.width;
    for (let side = 0; side < 4; side++) {
      const other = cellNear(plan, column + STEP_X[side], row + STEP_Y[side]);
      if (plan.cells[other] === item && !patch.includes(other)) patch.push(other);
    }
  }
  return patch.length < LEAST_PATCH;
}

/** The first cell of a terrain whose four windows are all in the sample, or -1 if none is. */
export function soundCellOf(plan: Cells, index: PatternIndex, item: number): number {
  let cell = plan.cells.indexOf(item);
  for (; cell >= 0; cell = plan.cells.indexOf(item, cell + 1)) {
    const [x, y] = pointOf(plan, cell);
    if ([0, 1, 2, 3].every((at) => index.patternAt(plan, x - at % 2, y - (at >> 1)) >= 0)) break;
  }
  return cell;
}

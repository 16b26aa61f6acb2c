// Puts a terrain that a world's plan lacks on the map, just as the sample draws it.
import { boxOfCells, cellsIn, clipBox, crop, grow } from "../../../grid/box.ts";
import type { Grid } from "../../../grid/grid.ts";
import { findRegions } from "../../../grid/regions.ts";
import type { SampleSurvey } from "./sample.ts";

/** A copy takes the first of these margins round a patch with which it is small enough. */
const SURROUNDS = [2, 1];
/** The most positions that are tried for a copy, each way. */
const POSITIONS = 64;

/**
 * Copies the sample's smallest patch of a terrain, with the cells round it, to where the plan is
 * most like those. Returns the cells of the patch, or none if there is no room.
 */
export function copyPatch(
  plan: Grid<Uint8Array>,
  { sample, steps }: SampleSurvey,
  item: number,
  mostCells: number,
): number[] {
  const patches = findRegions(sample, sample.legend.map((_, other) => other === item));
  const patch = patches.cellsOf(patches.bySize().at(-1)!);
  const piece = SURROUNDS
    .map((margin) => crop(sample, clipBox(grow(boxOfCells(sample, patch), margin), sample)))
    .find(({ cells }) => cells.length <= mostCells);
  if (!piece) return [];
  const { width, height } = piece;
  let best: number[] = [], least = Infinity;
  for (let y = 1; y + height < plan.height; y += Math.ceil(plan.height / POSITIONS)) {
    for (let x = 1; x + width < plan.width; x += Math.ceil(plan.width / POSITIONS)) {
      const cells = cellsIn({ x, y, width, height }, plan);
      const gap = cells.reduce(
        (sum, cell, at) => sum + steps[piece.cells[at]][plan.cells[cell]],
        0,
      );
      if (gap < least) [best, least] = [cells, gap];
    }
  }
  best.forEach((cell, at) => plan.cells[cell] = piece.cells[at]);
  return best.filter((cell) => plan.cells[cell] === item);
}

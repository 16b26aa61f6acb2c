// The height of the ground. It is read from the finished cells and their looks, so that a map that
// was drawn, pinned or saved has its heights just as a planned one does.
import type { Ground, Look } from "../../art/ground.ts";
import { featureScale, fieldOf, signedDistances } from "../../grid/fields.ts";
import { blur } from "../../grid/raster.ts";

const HEIGHT_BY_LOOK: Partial<Record<Look, number>> = {
  water: 0,
  marsh: 0,
  hills: 0.26,
  mountain: 0.66,
  snow: 0.75,
};
const LOWLAND = 0.04;
/**
 * The land also rises away from the water, and towards the crest of a range: by `most` in the end,
 * and by half of that at `halfway` units of `featureScale`.
 */
const INLAND = { most: 0.12, halfway: 10 }, CREST = { most: 0.4, halfway: 3 };

const remembered = new WeakMap<readonly number[], Float32Array>();

/** For each cell, from 0 on the water to about 1 in the heart of a snowy range. */
export function elevationOf(ground: Ground): Float32Array {
  if (!remembered.has(ground.cells)) remembered.set(ground.cells, measure(ground));
  return remembered.get(ground.cells)!;
}

function measure({ width, height, cells, legend }: Ground): Float32Array {
  const size = { width, height }, scale = featureScale(size);
  const heights = legend.map(({ look = "plain" }) => HEIGHT_BY_LOOK[look] ?? LOWLAND);
  const stepped = fieldOf(size, (cell) => heights[cells[cell]]);
  const [near, far] = [Math.max(1.155, 0.9 * scale), 3 * scale].map((sigma) =>
    blur({ ...size, cells: stepped }, sigma).cells
  );
  const inland = signedDistances(size, (cell) => legend[cells[cell]].look !== "water");
  const inRange = signedDistances(size, (cell) => stepped[cell] >= HEIGHT_BY_LOOK.mountain!);
  const riseOver = (distance: number, { most, halfway }: typeof INLAND): number =>
    distance > 0 ? most * distance / (distance + halfway * scale) : 0;
  return fieldOf(size, (cell) => {
    if (inland[cell] < 0) return 0;
    const rise = riseOver(inland[cell], INLAND) + riseOver(inRange[cell], CREST);
    return 0.55 * near[cell] + 0.3 * far[cell] + rise;
  });
}

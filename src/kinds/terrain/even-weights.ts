import type { Constraint } from "../../engines/wfc/mod.ts";
import { cellAt, type Grid } from "../../grid/grid.ts";

/**
 * Weighs each window by the root of its count. A level is mostly bare floor, and each of its walls
 * and shores is spread over many rare tiles, so by plain counts the floor floods the whole map.
 * Windows that differ only in scenery are counted together, which keeps scenery as rare as it was.
 */
export function evenWeights(sample: Grid): Constraint {
  const floorByScenery = findScenery(sample);
  return (_picture, { n, weights, windows }) => {
    const bareWindows = Array.from(
      weights,
      (_, pattern) =>
        windows.subarray(pattern * n * n, (pattern + 1) * n * n)
          .map((item) => floorByScenery.get(item) ?? item).join(),
    );
    const countByBare = new Map<string, number>();
    bareWindows.forEach((bare, pattern) =>
      countByBare.set(bare, (countByBare.get(bare) ?? 0) + weights[pattern])
    );
    const factors = Float64Array.from(bareWindows, (bare) => 1 / Math.sqrt(countByBare.get(bare)!));
    return { weightBias: () => factors };
  };
}

/** Scenery is whatever somewhere stands alone, with the same floor on all four sides. */
function findScenery(sample: Grid): Map<number, number> {
  const { width, height, cells } = sample;
  const floorByScenery = new Map<number, number>();
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const cell = cellAt(sample, [x, y]), floor = cells[cell - 1];
      const isAlone = cells[cell] !== floor &&
        [1, -width, width].every((step) => cells[cell + step] === floor);
      if (isAlone) floorByScenery.set(cells[cell], floor);
    }
  }
  return floorByScenery;
}

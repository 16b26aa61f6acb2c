// Holds the solver to a plan that gives every cell: that of a world, a town or a dungeon.
import type { Constraint } from "../../engines/wfc/mod.ts";
import { cellNear } from "../../grid/fields.ts";
import { type Extent, type Grid, pointOf } from "../../grid/grid.ts";

/**
 * The plan is the solver's draft. Where that will not do, each cell of a pattern that strays from
 * the plan multiplies its weight by a small `factorOf` the planned legend index and its own.
 */
export function follow(
  plan: Grid & Extent,
  factorOf: (planned: number, item: number) => number,
): Constraint {
  return (_size, { n, weights, windows, shares }) => {
    const factorsByPlanned: Float64Array[] = [], factorsByWindow = new Map<string, Float64Array>();
    const factorsFor = (window: number[]): Float64Array => {
      const factors = new Float64Array(weights.length).fill(1);
      window.forEach((planned, place) => {
        const byItem = factorsByPlanned[planned] ??= shares.map((_, item) =>
          item === planned ? 1 : factorOf(planned, item)
        );
        for (let pattern = 0; pattern < factors.length; pattern++) {
          factors[pattern] *= byItem[windows[pattern * window.length + place]];
        }
      });
      return factors;
    };
    return {
      draft: plan.cells,
      weightBias(corner: number): Float64Array {
        const [left, top] = pointOf(plan, corner), window: number[] = [];
        for (let y = top; y < top + n; y++) {
          for (let x = left; x < left + n; x++) window.push(plan.cells[cellNear(plan, x, y)]);
        }
        const key = window.join();
        if (!factorsByWindow.has(key)) factorsByWindow.set(key, factorsFor(window));
        return factorsByWindow.get(key)!;
      },
    };
  };
}

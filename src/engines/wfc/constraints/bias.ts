import { clamp } from "../../../core/math.ts";
import type { Constraint } from "../constraint.ts";
import { meansOf } from "../model.ts";

export interface Bias {
  /** For each cell, from 0 (low) to 1 (high). */
  field: ArrayLike<number>;
  /** For each legend index, the value of the field at which it is most at home. */
  levels: readonly number[];
  /** The gap between a terrain's level and the field at which its weight falls to a third. */
  tolerance: number;
}

/** The field is rounded to this many steps, so that each step's factors are worked out once. */
const STEPS = 64;

/** Gives a map a large-scale shape, by favouring the patterns whose level is near the field's. */
export function bias({ field, levels, tolerance }: Bias): Constraint {
  return (_picture, model) => {
    const means = meansOf(model, (item) => levels[item]);
    const meanSquares = meansOf(model, (item) => levels[item] * levels[item]);
    // The mean of the cells' squared gaps. The gap of their mean would favour mixed, noisy patterns.
    const factorsAt = (value: number): Float64Array =>
      means.map((mean, pattern) =>
        fade((meanSquares[pattern] + value * (value - 2 * mean)) / (tolerance * tolerance))
      );
    const factorsByStep: Float64Array[] = [];
    return {
      lean(cell: number): Float64Array {
        const step = Math.round(clamp(field[cell], 0, 1) * STEPS);
        return factorsByStep[step] ??= factorsAt(step / STEPS);
      },
    };
  };
}

/** Close to e to the power of -x, but never 0, so that a pattern that must be used can be. */
function fade(x: number): number {
  let spread = 1 + x / 256;
  for (let squaring = 0; squaring < 8; squaring++) spread *= spread;
  return 1 / spread;
}

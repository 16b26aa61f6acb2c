import { clamp } from "../../../core/math.ts";
import type { Constraint } from "../constraint.ts";
import { meansOf } from "../model.ts";

export interface Bias {
  /** For each cell, from 0 (low) to 1 (high). */
  field: ArrayLike<number>;
  /** For each legend index, the value of the field at which it is most at home. */
  levels: readonly number[];
  /** The gap between a pattern's level and the field's at which its weight falls to a third. */
  tolerance: number;
}

/** The field is rounded to this many steps, so that each step's factors are worked out once. */
const STEPS = 64;

/** Gives a map a large-scale shape, by favouring the patterns whose level is near the field's. */
export function bias({ field, levels, tolerance }: Bias): Constraint {
  return (_picture, model) => {
    const levelByPattern = meansOf(model, (item) => levels[item]);
    const factorsByStep: Float64Array[] = [];
    return {
      lean(cell: number): Float64Array {
        const step = Math.round(clamp(field[cell], 0, 1) * STEPS);
        return factorsByStep[step] ??= levelByPattern.map((level) =>
          bell((level - step / STEPS) / tolerance)
        );
      },
    };
  };
}

/** Close to e to the power of -gap², but never 0, so that a pattern that must be used can be. */
function bell(gap: number): number {
  let spread = 1 + gap * gap / 16;
  for (let squaring = 0; squaring < 4; squaring++) spread *= spread;
  return 1 / spread;
}

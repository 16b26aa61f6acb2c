import { clamp } from "../../../core/math.ts";
import type { Constraint } from "../constraint.ts";
import { meansOf } from "../model.ts";

export interface Bias {
  /** For each cell, from 0 (low) to 1 (high). */
  field: ArrayLike<number>;
  /** For each legend index, the value of the field at which it is most at home. */
  levels: readonly number[];
}

/** The field is rounded to this many steps, so that each step's factors are worked out once. */
const STEPS = 64;
/** The gap between a pattern's level and the field's at which its weight falls to a sixteenth. */
const TOLERANCE = 0.4;

/** Gives a map a large-scale shape, by favouring the patterns whose level is near the field's. */
export function bias({ field, levels }: Bias): Constraint {
  return (_picture, model) => {
    const levelByPattern = meansOf(model, (item) => levels[item]);
    const factorsByStep: Float64Array[] = [];
    return {
      lean(cell: number): Float64Array {
        const step = Math.round(clamp(field[cell], 0, 1) * STEPS);
        return factorsByStep[step] ??= levelByPattern.map((level) => bell(level - step / STEPS));
      },
    };
  };
}

/** Falls from 1 like a bell curve, but never to 0, so that a pattern that must be used can be. */
function bell(gap: number): number {
  const spread = 1 + gap * gap / (TOLERANCE * TOLERANCE);
  return 1 / (spread * spread * spread * spread);
}

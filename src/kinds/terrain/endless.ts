// The endless map of a sample.
import type { Ground } from "../../art/ground.ts";
import { checkEndless, endlessGuide } from "../../cells/steering/endless.ts";
import type { Steering } from "../../cells/steering/mod.ts";
import { InputError } from "../../core/errors.ts";
import { EndlessMap, type Learning, learnModel } from "../../engines/wfc/mod.ts";
import { builtInSample } from "./samples.ts";
import { isNearBlank, type SampleStats } from "./solve.ts";

interface SampleRecipe extends Learning {
  seed: string;
  sample: Ground;
  sampleName?: string;
  looser: Learning[];
  wrap: boolean;
  steering: Steering;
}

/** A map is blank if squares of these sides all are. The first is enough to clear most. */
const TRIAL_SIDES = [24, 96];

/** By the first way of learning the sample that gives a map that neither repeats nor is blank. */
export function endlessSample(recipe: SampleRecipe): { map: EndlessMap; stats: SampleStats } {
  const { seed, sample } = recipe;
  const landform = checkEndless({ ...recipe, steering: withoutOwnBounds(recipe) });
  let failure;
  for (const { n, symmetry, sampleWrap } of [recipe, ...recipe.looser]) {
    try {
      const learning = { n, symmetry, sampleWrap }, model = learnModel(sample, learning);
      const guide = endlessGuide(sample.legend, seed, landform, { ...sample, n });
      const map = new EndlessMap(model, { seed, guide });
      // A sample's shapes can be too large to close within one block, unless its windows are smaller.
      if (map.showsBackground && recipe.looser.some((it) => it.n < n)) continue;
      const isBlank = (side: number): boolean => isNearBlank(map.cellsAt(0, 0, side, side), sample);
      if (!guide && TRIAL_SIDES.every(isBlank)) throw blankError();
      return { map, stats: { patterns: model.weights.length, learning } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure = error;
    }
  }
  throw failure;
}

function blankError(): InputError {
  return new InputError(
    "this sample cannot go on for ever: with no edge to run off, little but its background fits " +
      "together. Try a lower n, or draw each shape whole, with background all round it.",
  );
}

/** The border and `connect: all` that a built-in sample brings are for a map with edges. */
function withoutOwnBounds({ sampleName = "", steering }: SampleRecipe): Steering {
  const { border, connect } = builtInSample(sampleName)?.options ?? {};
  return {
    ...steering,
    ...border && { border: undefined },
    ...connect && !steering.connection?.points && { connection: undefined },
  };
}

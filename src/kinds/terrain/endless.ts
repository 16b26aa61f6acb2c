// The endless map of a sample.
import { checkEndless, endlessGuide } from "../../cells/steering/endless.ts";
import type { Steering } from "../../cells/steering/mod.ts";
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { EndlessMap, type Learning, learnModel } from "../../engines/wfc/mod.ts";
import { isNearBlank, type SampleStats } from "./learning.ts";
import { builtInSample } from "./samples.ts";

interface SampleRecipe extends Learning {
  seed: string;
  sample: Ground;
  sampleName?: string;
  looser: Learning[];
  wrap: boolean;
  steering: Steering;
}

/** A map's liveliness is judged on a square of this side. */
const TRIAL_SIDE = 24;

/** By the first way of learning the sample that gives a lively map, or else any map. */
export function endlessSample(recipe: SampleRecipe): { map: EndlessMap; stats: SampleStats } {
  const { seed, sample } = recipe;
  const landform = checkEndless({ ...recipe, steering: withoutOwnBounds(recipe) });
  let blank, failure;
  for (const { n, symmetry, sampleWrap } of [recipe, ...recipe.looser]) {
    try {
      const learning = { n, symmetry, sampleWrap }, model = learnModel(sample, learning);
      const guide = endlessGuide(sample.legend, seed, landform, { ...sample, n });
      const map = new EndlessMap(model, { seed, guide });
      const result = { map, stats: { patterns: model.weights.length, learning } };
      if (guide || !isNearBlank(map.cellsAt(0, 0, TRIAL_SIDE, TRIAL_SIDE), sample)) return result;
      blank ??= result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure = error;
    }
  }
  if (!blank) throw failure;
  return blank;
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

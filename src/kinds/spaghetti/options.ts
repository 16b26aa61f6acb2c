import type * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import {
  type GrowthParameters,
  planSpaghetti,
  RANGES,
  SPAGHETTI_DEFAULTS,
  type SpaghettiPlan,
} from "../../engines/spaghetti/plan.ts";
import { mustBe, number, size } from "../../formats/values.ts";
import type { EntryContext } from "../kind.ts";
import { puzzleShape, readOutline } from "../../puzzles/options.ts";

export interface SpaghettiRecipe extends SpaghettiPlan {
  kind: "spaghetti";
}

export const spaghettiShape = {
  size: size(LIMITS.spaghettiLeastSide, LIMITS.side, LIMITS.spaghettiArea).prefault("60x45")
    .describe(
      "Width and height, in widths of the narrowest passage.",
    ),
  ...puzzleShape,
  featureSize: parameter("featureSize").describe(
    "About how wide one whorl is. Small features curl the walls, and large ones comb them.",
  ),
  wallLength: parameter("wallLength").describe(
    "The mean length that a wall grows before it chooses its way again. Longer is straighter.",
  ),
  branching: parameter("branching").describe(
    "The chance that growth starts a branch when it could extend a wall. More gives shorter " +
      "walls and more forks.",
  ),
  spacing: parameter("spacing").describe("How far apart walls run, where they can choose."),
};

/** A number whose refusal gives the reason for its range. */
function parameter(name: keyof GrowthParameters): z.ZodType<number> {
  const [least, most, reason] = RANGES[name];
  return number(least, most, mustBe(`a number from ${least} to ${most} (${reason})`))
    .default(SPAGHETTI_DEFAULTS[name]);
}

export function prepareSpaghetti(
  options: z.output<z.ZodObject<typeof spaghettiShape>>,
  { seed, open }: EntryContext,
): SpaghettiRecipe {
  const { size, gates, difficulty, featureSize, wallLength, branching, spacing } = options;
  const outline = readOutline(options.outline, size, open);
  const growth = { featureSize, wallLength, branching, spacing };
  const plan = planSpaghetti({ seed, ...size, outline, gates, difficulty, ...growth });
  return { kind: "spaghetti", ...plan };
}

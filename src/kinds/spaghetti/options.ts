import type * as z from "zod";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import type { SpaghettiPlan } from "../../engines/spaghetti/mod.ts";
import { mustBe, number, size } from "../../formats/values.ts";
import type { EntryContext } from "../kind.ts";
import { preparePuzzle, puzzleShape } from "../puzzle/options.ts";

export interface SpaghettiRecipe extends SpaghettiPlan {
  kind: "spaghetti";
}

export const LEAST_SIDE = 8;
export const FEATURE_SIZES = [6, 500] as const;
/** A feature must be this many unit walls wide for the walls to follow it. */
const WALLS_PER_FEATURE = 3;

export const spaghettiShape = {
  size: size(LEAST_SIDE, LIMITS.side, LIMITS.spaghettiArea).prefault("60x45").describe(
    "Width and height, in widths of the narrowest passage.",
  ),
  ...puzzleShape,
  featureSize: numberWithin(
    ...FEATURE_SIZES,
    "walls cannot turn round smaller features, and no maze has room for larger",
  ).default(18).describe(
    "About how wide one whorl is. Small features curl the walls, and large ones comb them.",
  ),
  wallLength: numberWithin(
    1,
    5,
    "shorter walls have no room to bend, and longer ones cannot turn between their neighbours",
  ).default(1.5).describe(
    "The mean length that a wall grows before it chooses its way again. Longer is stiffer.",
  ),
  branching: number(0, 1).default(0.02).describe(
    "The chance that growth starts a branch when it could extend a wall. More gives shorter " +
      "walls and more forks.",
  ),
  spacing: numberWithin(
    1.25,
    2,
    "closer walls cannot curve without narrowing a passage, and wider gaps must be filled",
  ).default(1.5).describe("How far apart walls run, where they can choose."),
};

/** A number whose refusal gives the reason for its range. */
function numberWithin(least: number, most: number, reason: string): z.ZodType<number> {
  return number(least, most, mustBe(`a number from ${least} to ${most} (${reason})`));
}

export function prepareSpaghetti(
  options: z.output<z.ZodObject<typeof spaghettiShape>>,
  { seed, open }: EntryContext,
): SpaghettiRecipe {
  const { size, featureSize, wallLength, branching, spacing } = options;
  if (featureSize < WALLS_PER_FEATURE * wallLength) {
    throw new InputError(
      `walls ${formatNumber(wallLength)} long would step over features ` +
        `${formatNumber(featureSize)} wide. Make "featureSize" at least ${WALLS_PER_FEATURE} ` +
        'times "wallLength".',
      { option: ["wallLength"], others: [["featureSize"]] },
    );
  }
  const growth = { featureSize, wallLength, branching, spacing };
  return { kind: "spaghetti", seed, ...size, ...preparePuzzle(options, open), ...growth };
}

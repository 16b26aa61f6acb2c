import * as z from "zod";
import { countOf, formatNumber } from "../core/words.ts";
import type { Rating } from "../engines/difficulty.ts";
import type { Report } from "../core/map.ts";

/** The part of a saved maze's `stats` that rates it. */
export const savedRating = {
  score: z.number(),
  solutionLength: z.number(),
  detour: z.number(),
  choices: z.int(),
  wrongTurnDepth: z.number(),
};

/** `unit` is what lengths are counted in, in the singular. */
export function ratingFigures(rating: Rating, unit: string): Report["figures"] {
  return [
    { label: "Difficulty score", value: formatNumber(rating.score) },
    { label: "Solution", value: countOf(rating.solutionLength, unit) },
    { label: "Detour", value: `${formatNumber(rating.detour)} × the straight line` },
    { label: "Wrong turns", value: formatNumber(rating.choices) },
    { label: "Mean depth of a wrong turn", value: countOf(rating.wrongTurnDepth, unit) },
  ];
}

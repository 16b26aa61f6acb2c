// Parts that several features build their options and their saved fields from.
import * as z from "zod";
import { cost, flag, fromText, mapping, mustBe, point, text } from "../../formats/values.ts";
import { AN_END, type End, endOfText } from "../travel/ends.ts";

export function end(): z.ZodType<End> {
  return fromText(endOfText, z.union([point(), text()], mustBe(AN_END)));
}

export const secretOption = flag().optional().describe("Show it only on the game master's map.");

export const travellerShape = {
  diagonal: flag().optional().describe("Allow diagonal steps; without it, as for the whole map."),
  costs: mapping(cost()).transform((costs) => [...costs]).optional().describe(
    "Costs that replace the legend's, by terrain; `others` stands for all that are not named.",
  ),
  secret: secretOption,
};

export const savedPoint = z.tuple([z.int(), z.int()]);
export const savedTotal = z.number().nonnegative();
export const savedCost = z.number().positive().max(1e9).nullable();
/** Checked by `coversMap`: millions of cells pass a plain loop far faster than a schema each. */
export const savedIndexes = z.custom<number[]>(Array.isArray, "must be a list of numbers");

export const savedWalk = z.object({
  name: z.string(),
  cost: savedTotal,
  steps: z.array(savedPoint).min(1),
  diagonal: z.boolean().optional(),
});

// Parts that several features build their options and their saved fields from.
import * as z from "zod";
import { formatNumber } from "../../core/words.ts";
import { cost, flag, fromText, mapping, mustBe, point, text } from "../../formats/values.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { AN_END, type End, endOfText } from "../travel/ends.ts";

export function end(): z.ZodType<End> {
  return fromText(endOfText, z.union([point(), text()], mustBe(AN_END)));
}

export const secretOption = flag().optional().describe("Show it only on the game master's map.");

export const travellerShape = {
  diagonal: flag().optional().describe(
    "Allow diagonal steps. Without it, the map's `diagonal` decides.",
  ),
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

/** Whether `indexes` holds one whole number below `limit` for each cell. */
export function coversMap({ width, height }: Size, indexes: number[], limit: number): boolean {
  return indexes.length === width * height &&
    indexes.every((index) => Number.isInteger(index) && index >= 0 && index < limit);
}

export const savedWalk = z.object({
  name: z.string(),
  cost: savedTotal,
  steps: z.array(savedPoint).min(1),
  diagonal: z.boolean().optional(),
});

/** A position on a line, where cell `[0, 0]` spans 0 to 1. */
export const savedPosition = z.tuple([z.number(), z.number()]);

export function liesOnMap({ width, height }: Size, line: readonly Point[]): boolean {
  return line.every(([x, y]) => x >= 0 && y >= 0 && x <= width && y <= height);
}

/** How many of something there are to be. `none` is 0, and `auto` leaves it to the map. */
export function howMany(most: number): z.ZodType<number | "auto"> {
  const message = mustBe(`auto, none, or a whole number up to ${formatNumber(most)}`);
  const interpret = (written: unknown): unknown => {
    const word = String(written).trim();
    if (/^(auto|true|yes|on)$/i.test(word)) return "auto";
    if (/^(none|false|no|off)$/i.test(word)) return 0;
    return /^\d+$/.test(word) ? Number(word) : written;
  };
  const count = z.int(message).min(0, message).max(most, message);
  return z.preprocess(interpret, z.union([count, z.enum(["auto", "none"])], message))
    .transform((value) => value === "none" ? 0 : value);
}

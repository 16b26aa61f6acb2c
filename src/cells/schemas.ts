// What features build their schemas from. They are handed this and do not import it, so that a
// program that only draws maps, as `wayloom/engines` does, is bundled without zod.
import * as z from "zod";
import {
  choice,
  cost,
  flag,
  fromText,
  integer,
  isMapping,
  list,
  mapping,
  mustBe,
  number,
  options,
  point,
  text,
} from "../formats/values.ts";
import { AN_END, type End, endOfText } from "./travel/ends.ts";

const WHOLE = /^\s*-?\d+\s*$/;

function end(): z.ZodType<End> {
  return fromText(endOfText, z.union([point(), text()], mustBe(AN_END)));
}

/** `via: [3, 4]` is one cell, and `via: [mill, ford]` two stops. */
function ends(): z.ZodType<End[]> {
  const isCell = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 2 && value.every((part) => WHOLE.test(String(part)));
  return z.preprocess((value) => isCell(value) ? [value] : value, list(end()));
}

const secret = flag().optional().describe("Show it only on the game master's map.");

const traveller = {
  diagonal: flag().optional().describe("Allow diagonal steps; without it, as for the whole map."),
  costs: mapping(cost()).transform((costs) => [...costs]).optional().describe(
    "Costs that replace the legend's, by terrain; `others` stands for all that are not named.",
  ),
  secret,
};

const savedPoint = z.tuple([z.int(), z.int()]), savedTotal = z.number().nonnegative();

/** Parts of `map.json`. */
const saved = {
  point: savedPoint,
  total: savedTotal,
  cost: z.number().positive().max(1e9).nullable(),
  secret: z.boolean().optional(),
  // Millions of cells pass through a plain loop far faster than through a schema each.
  indexes: z.custom<number[]>(Array.isArray, "must be a list of numbers"),
  walk: z.object({
    name: z.string(),
    cost: savedTotal,
    steps: z.array(savedPoint).min(1),
    diagonal: z.boolean().optional(),
  }),
};

/** Zod's builders are listed: naming the whole of it would put it all in the playground's bundle. */
export const SCHEMAS = {
  z: {
    array: z.array,
    boolean: z.boolean,
    enum: z.enum,
    int: z.int,
    number: z.number,
    object: z.object,
    preprocess: z.preprocess,
    string: z.string,
    tuple: z.tuple,
    union: z.union,
  },
  ...{ choice, cost, flag, integer, list, mapping, number, options, point, text },
  ...{ fromText, isMapping, mustBe },
  ...{ end, ends, secret, traveller, saved },
};

export type Schemas = typeof SCHEMAS;

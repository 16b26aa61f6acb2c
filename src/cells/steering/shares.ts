import type * as z from "zod";
import type { Terrain } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import type { Share } from "../../engines/wfc/mod.ts";
import { fromText, mapping, mustBe, number, options } from "../../formats/values.ts";
import { wishFor } from "./wish.ts";

/** Forgives the rounding in a sum such as 0.1 + 0.2 + 0.7. */
const EPSILON = 1e-9;

const fraction = fromText(
  (typed) => /^[\d.]+\s*%$/.test(typed) ? parseFloat(typed) / 100 : typed,
  number(0, 1, mustBe("a share such as 30% or 0.3")),
).meta({ type: ["number", "string"] });

export const sharesOption = mapping(
  options({
    least: fraction.default(0).describe("The terrain covers at least this much of the map."),
    most: fraction.default(1).describe("The terrain covers at most this much of the map."),
  }).refine(({ least, most }) => least <= most, 'has a "least" above its "most".'),
).prefault({}).describe("Limits on how much of the map each terrain covers, by its name.");

export function prepareShares(
  written: z.output<typeof sharesOption>,
  legend: readonly Terrain[],
): Share[] {
  const shares = [...written].map(([word, limits]) => (
    { ...wishFor(word, legend, ["shares", word]), ...limits }
  ));
  const items = shares.flatMap((share) => share.items);
  const areDistinct = new Set(items).size === items.length;
  if (areDistinct && shares.reduce((sum, { least }) => sum + least, 0) > 1 + EPSILON) {
    throw new InputError("the least shares add up to more than 100%.", { option: ["shares"] });
  }
  return shares;
}

// The way into a learned map: the cell that `entrance` or `below` asks to have open.
import type { Terrain } from "../../art/ground.ts";
import type { StairFields, StairOptions } from "../../cells/features/stairs.ts";
import { gateAt } from "../../cells/steering/dungeon/mod.ts";
import { checkCell } from "../../cells/steering/mod.ts";
import type { BlankMap } from "../../cells/steering/weight-bias.ts";
import { cellRange, itemsWhere } from "../../cells/terrains.ts";
import { blame, InputError } from "../../core/errors.ts";
import type { Pin } from "../../engines/wfc/mod.ts";
import { text } from "../../formats/values.ts";
import { contains, formatPoint, type Point } from "../../grid/grid.ts";
import type { EntryContext } from "../kind.ts";

export const belowOption = text().optional().describe(
  "The entry of the level above. This level's stairs up lie where that one's stairs go down.",
);

/** The cell in which the stairs from the level above come down. */
export function stairsFromAbove(
  { below, entrance }: StairOptions & { below: string },
  area: BlankMap,
  { parent }: EntryContext,
): Point {
  return blame({ option: ["below"] }, () => {
    if (entrance !== undefined) {
      throw new InputError('"below" puts the entrance under the stairs above. Remove "entrance".');
    }
    const { stairs = [] } = parent!(below).generate() as Partial<StairFields>;
    const at = stairs.find(({ leads }) => leads === "down")?.at;
    if (at === undefined) {
      throw new InputError(`${below} has no stairs down. Give it "stairs: auto", or their cell.`);
    }
    if (contains(area, at)) return at;
    throw new InputError(
      `the stairs from ${below} come down at ${formatPoint(at)}, but this map runs ` +
        `${cellRange(area)}. Make it larger, or give "stairs" another cell in ${below}.`,
    );
  });
}

/** The entrance's cell, and the terrains that it may hold. */
export function prepareEntrance(
  entrance: NonNullable<StairOptions["entrance"]>,
  area: BlankMap,
  option: [string],
): Pin {
  const at = Array.isArray(entrance) ? checkCell(entrance, area, option) : gateAt(entrance, area);
  const items = itemsWhere(area.legend, isDryGround);
  if (items.length > 0) return { at, items, name: "open ground", option };
  throw new InputError("no terrain is open and dry, so there can be no entrance.", { option });
}

function isDryGround({ cost, look }: Terrain): boolean {
  return cost !== null && look !== "water" && look !== "door";
}

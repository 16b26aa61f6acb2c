// What every kind of cell map does alike: its features' options, and the check of its saved form.
import * as z from "zod";
import { LOOKS } from "../art/ground.ts";
import { LIMITS } from "../core/limits.ts";
import { type BaseMap, MAP_FORMAT, type OptionEdit } from "../core/map.ts";
import { artFits, savedArt, savedTiles } from "../formats/tileset/saved.ts";
import { flag, text } from "../formats/values.ts";
import { type CellMap, type FeaturePlan, isSecret } from "./cell-map.ts";
import { type FeatureFields, FEATURES } from "./features/mod.ts";
import { savedCost, savedIndexes } from "./features/schemas.ts";
import { coversMap } from "./terrains.ts";

/** The options of every feature, and those that they share. */
export const featureShape: { [Key in keyof Required<FeaturePlan>]: z.ZodType<FeaturePlan[Key]> } =
  Object.assign({}, ...FEATURES.map(({ shape }) => shape), {
    diagonal: flag().default(false).describe("Allow diagonal steps on routes, roads and reach."),
    unit: text().optional().describe("What a cost of 1 is called, in the plural: hours."),
  });

/** Takes the features' options from among an entry's. */
export function prepareFeatures(options: FeaturePlan): FeaturePlan {
  const written = Object.entries(options)
    .filter(([key, value]) => key in featureShape && value !== undefined);
  return FEATURES.reduce(
    (plan, feature) => ({ ...plan, ...feature.prepare?.(plan) }),
    Object.fromEntries(written) as FeaturePlan,
  );
}

/** Edits that take every secret out of the entry, and leave its public map just as it is. */
export function shareFeatures(plan: FeaturePlan): OptionEdit[] {
  return FEATURES.flatMap(({ name, share }) =>
    share?.(plan) ??
      listedIn(plan, name).flatMap((item, index) => isSecret(item) ? { option: [name, index] } : [])
  );
}

/** The first feature that the plan lists anything for. */
export function firstListed(plan: FeaturePlan): string | undefined {
  return FEATURES.find(({ name }) => listedIn(plan, name).length > 0)?.name;
}

function listedIn(plan: FeaturePlan, name: keyof FeaturePlan): object[] {
  const value = plan[name];
  return Array.isArray(value) ? value : [];
}

/** The schema of a `map.json` of this kind; `more` checks the kind's own fields, such as `stats`. */
export function savedCellMap<Map extends CellMap & BaseMap>(
  kind: Map["kind"],
  more: z.ZodRawShape = {},
): z.ZodType<Map> {
  return z.lazy(() =>
    z.object({ ...cellMapShape(), kind: z.literal(kind), ...more }).superRefine((map, context) => {
      const field = firstMismatch(map as unknown as CellMap & FeatureFields);
      if (field === undefined) return;
      context.addIssue({ code: "custom", path: [field], message: "does not fit the map" });
    }) as unknown as z.ZodType<Map>
  );
}

function cellMapShape(): z.ZodRawShape {
  const side = z.int().min(1).max(LIMITS.side);
  return {
    format: z.literal(MAP_FORMAT),
    seed: z.string(),
    width: side,
    height: side,
    stats: z.record(z.string(), z.unknown()),
    usualTheme: z.string().default("atlas"),
    legend: z.array(z.object({
      symbol: z.string().optional(),
      name: z.string(),
      color: z.string().regex(/^#[\da-f]{6}$/i),
      opacity: z.number().min(0).max(1).optional(),
      look: z.enum(LOOKS).optional(),
      cost: savedCost,
      walls: z.int().min(0).max(15).optional(),
      family: z.string().optional(),
      tiles: savedTiles.optional(),
    })),
    art: savedArt.optional(),
    cells: savedIndexes,
    ...Object.assign({}, ...FEATURES.map(({ saved }) => saved)),
    unit: z.string().optional(),
  };
}

/** The first field that disagrees with the map's size or its legend. */
function firstMismatch(map: CellMap & FeatureFields): string | undefined {
  const ground = {
    cells: map.width * map.height <= LIMITS.cells && coversMap(map, map.cells, map.legend.length),
    art: artFits(map),
  };
  return [ground, ...FEATURES.map((feature) => feature.fits(map))].flatMap(Object.entries)
    .find(([, fits]) => !fits)?.[0];
}

// What terrain, tiles and file do alike, and the check of their `map.json`.
import * as z from "zod";
import { LOOKS } from "../art/ground.ts";
import { canonicalCells } from "../cells/canonical.ts";
import { type CellMap, type FeaturePlan, withEveryList } from "../cells/cell-map.ts";
import { drawCellMap } from "../cells/draw/mod.ts";
import { type FeatureFields, FEATURES } from "../cells/features/mod.ts";
import { publicEditsOf } from "../cells/features/options.ts";
import { coversMap, savedCost, savedIndexes } from "../cells/features/schemas.ts";
import { cellMapReport } from "../cells/report.ts";
import { LIMITS } from "../core/limits.ts";
import { type BaseMap, MAP_FORMAT, type Report } from "../core/map.ts";
import { artFits, savedArt, savedTiles } from "../formats/tileset/saved.ts";
import { jsonCodec } from "./codec.ts";
import type { BaseRecipe, Kind } from "./kind.ts";

export interface CellRecipe extends BaseRecipe {
  travel: FeaturePlan;
}

type SharedMember = "isPuzzle" | "codec" | "draw" | "report" | "canonical";

/** Completes a kind with the members that follow from its being a map of cells. */
export function cellKind<
  Shape extends z.ZodRawShape,
  Recipe extends CellRecipe,
  Map extends BaseMap & CellMap,
>(
  name: Map["kind"],
  { saved, figures, publicEdits, ...own }: Omit<Kind<Shape, Recipe, Map>, SharedMember> & {
    /** Checks the kind's own fields in `map.json`, such as `stats`. */
    saved?: z.ZodRawShape;
    figures?(map: Map): Report["figures"];
  },
): Kind<Shape, Recipe, Map> {
  return {
    ...own,
    isPuzzle: false,
    prepare(options, context): Recipe {
      const recipe = own.prepare(options, context), { scale } = context;
      return scale ? { ...recipe, travel: { ...recipe.travel, scale } } : recipe;
    },
    codec: jsonCodec(savedCellMap<Map>(name, saved)),
    draw: drawCellMap,
    report: (map) => cellMapReport(map, figures?.(map)),
    warnings: (
      map,
    ) => [
      ...own.warnings?.(map) ?? [],
      ...FEATURES.flatMap(({ warnings }) => warnings?.(withEveryList(map)) ?? []),
    ],
    canonical: canonicalCells,
    publicEdits: (recipe) => [...publicEdits?.(recipe) ?? [], ...publicEditsOf(recipe.travel)],
  };
}

/** The schema of a `map.json` of this kind; `more` checks the kind's own fields, such as `stats`. */
function savedCellMap<Map extends CellMap & BaseMap>(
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

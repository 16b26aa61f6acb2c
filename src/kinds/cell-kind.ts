// What terrain, tiles and file do alike, wired once.
import type * as z from "zod";
import { canonicalCells } from "../cells/canonical.ts";
import type { CellMap, FeaturePlan } from "../cells/cell-map.ts";
import { drawCellMap } from "../cells/draw/mod.ts";
import { savedCellMap, shareFeatures } from "../cells/kind.ts";
import { cellMapReport } from "../cells/report.ts";
import type { BaseMap, OptionEdit, Report } from "../core/map.ts";
import { jsonCodec } from "./codec.ts";
import type { BaseRecipe, Kind } from "./kind.ts";

export interface CellRecipe extends BaseRecipe {
  travel: FeaturePlan;
}

/** What one kind adds to the shared parts. */
interface Additions<Recipe, Map> {
  /** Checks its own fields in `map.json`, such as `stats`. */
  saved?: z.ZodRawShape;
  figures?(map: Map): Report["figures"];
  share?(recipe: Recipe): OptionEdit[];
}

/** The parts of a kind that follow from its being a map of cells. */
export function cellKind<Recipe extends CellRecipe, Map extends BaseMap & CellMap>(
  name: Map["kind"],
  { saved, figures, share }: Additions<Recipe, Map>,
): Required<
  Pick<
    Kind<z.ZodRawShape, Recipe, Map>,
    "isPuzzle" | "codec" | "draw" | "report" | "canonical" | "share"
  >
> {
  return {
    isPuzzle: false,
    codec: jsonCodec(savedCellMap<Map>(name, saved)),
    draw: drawCellMap,
    report: (map) => cellMapReport(map, figures?.(map)),
    canonical: canonicalCells,
    share: (recipe) => [...share?.(recipe) ?? [], ...shareFeatures(recipe.travel)],
  };
}

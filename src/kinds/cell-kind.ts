// What terrain, tiles and file do alike, wired once.
import type * as z from "zod";
import { canonicalCells } from "../cells/canonical.ts";
import type { CellMap, FeaturePlan } from "../cells/cell-map.ts";
import { drawCellMap } from "../cells/draw/mod.ts";
import { savedCellMap, shareFeatures } from "../cells/kind.ts";
import { cellMapReport } from "../cells/report.ts";
import type { BaseMap, Report } from "../core/map.ts";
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
  { saved, figures, share, ...own }: Omit<Kind<Shape, Recipe, Map>, SharedMember> & {
    /** Checks the kind's own fields in `map.json`, such as `stats`. */
    saved?: z.ZodRawShape;
    figures?(map: Map): Report["figures"];
  },
): Kind<Shape, Recipe, Map> {
  return {
    ...own,
    isPuzzle: false,
    codec: jsonCodec(savedCellMap<Map>(name, saved)),
    draw: drawCellMap,
    report: (map) => cellMapReport(map, figures?.(map)),
    canonical: canonicalCells,
    share: (recipe) => [...share?.(recipe) ?? [], ...shareFeatures(recipe.travel)],
  };
}

// The contract between a feature and the rest of a cell map. docs/architecture.md has the recipe.
import type * as z from "zod";
import type { Ground } from "../../art/ground.ts";
import type { OptionEdit, Report } from "../../core/map.ts";
import type { Labeller } from "../../draw/labels.ts";
import type { Layer } from "../../draw/scene.ts";
import type { View } from "../../draw/view.ts";
import type { Point } from "../../grid/grid.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import type { LegendLine } from "../draw/legend.ts";
import type { NameMaker } from "../names/mod.ts";
import type { CostMap, TravelRule } from "../travel/cost-map.ts";
import type { Clearance, DrawnLine } from "../world/clearance.ts";

/**
 * Something laid over the ground. It reads `Plan` from the recipe, adds `Fields` to the map, and
 * may use the fields of the `Earlier` features in the table. Only a secret may change the ground
 * itself.
 *
 * Its name in the table is also the name of its list in the map, and of its main option. Any item
 * of either that is marked `secret` is kept from the public map and from the recipe on the page.
 */
export interface Feature<Plan, Fields, Earlier = unknown> {
  /** Its options under `map:`. */
  shape: z.ZodRawShape;
  /** Its fields in `map.json`, with defaults for maps that were saved without them. */
  saved: z.ZodRawShape;
  /** For each saved field, whether it agrees with the rest of the map, and so is safe to draw. */
  fits(map: MapWith<Earlier & Fields>): Record<string, boolean>;
  /** What the lock guards: the public map as an author sees it, in a form that never changes. */
  canonical(map: MapWith<Earlier & Fields>): Record<string, unknown[] | undefined>;
  /** Changes to the options as written, such as marking what would give a secret away. */
  prepare?(plan: Plan): Partial<Plan>;
  /** Edits for the recipe on the page, where taking out the secret items is not enough. */
  publicEdits?(plan: Plan): OptionEdit[] | undefined;
  /** `map` holds nothing secret. Its own list is empty, unless the source is a saved map. */
  generate(map: MapWith<Earlier & Fields>, plan: Plan, context: Context<Earlier & Fields>): Fields;
  /** The cells as the players see them, if its secrets have changed the ground. */
  conceal?(map: MapWith<Fields>): number[];
  /** For a feature that holds lists which follow the legend, item for item. */
  byTerrain?: {
    lists(map: MapWith<Fields>): readonly (readonly unknown[])[];
    /** Its fields once the legend holds only these `items`, in this order. */
    keeping(map: MapWith<Fields>, items: readonly number[]): Fields;
  };
  /** What its lines and its symbols will cover. Labels keep off both, and marks off the lines. */
  covers?(map: MapWith<Earlier & Fields>, canvas: MapCanvas): Covered;
  draw?(map: MapWith<Earlier & Fields>, tools: DrawingTools): FeatureDrawing;
  report(map: MapWith<Earlier & Fields>): FeatureReport;
  /** What is allowed, but is probably a mistake. */
  warnings?(map: MapWith<Earlier & Fields>): string[];
}

export interface Covered {
  /** Cells. */
  lines?: Point[];
  symbols?: Point[];
  /**
   * What marks keep off, in the SVG's units, if that is not the middles of the cells of `lines`.
   */
  courses?: Point[][];
  /** Its lines exactly as they are drawn, which names keep off. */
  drawn?: DrawnLine[];
}

export type MapWith<Fields> = Ground & TravelRule & Fields & {
  /** Chooses the language of new names, if the map's own seed does not. */
  language?: number[];
};

/** The values that a feature's `shape` gives. */
export type OptionsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export interface Context<Fields> {
  seed: string;
  names: NameMaker;
  /** Whether opposite edges of the map meet. */
  wrap: boolean;
  /** Whether the source is a `map.json`, all of which must stay as it is. */
  isSaved: boolean;
  /** The ground, at the costs that the earlier features leave. */
  costMap: CostMap;
  /** The map so far, secrets included. Only what is itself secret may depend on them. */
  withSecrets: Fields;
  /** The public map before any feature was added to it. */
  source: MapWith<Fields>;
}

export interface DrawingTools {
  canvas: MapCanvas;
  view: View;
  /** Sets labels and reserves room. Earlier features choose first, and marks fill what is left. */
  labeller: Labeller;
  /** The clearance from the lines that all the features draw. It is measured at the first call. */
  lines(): Clearance;
}

/**
 * From the bottom: under the trees and peaks, over them, then lines, then over the grid overlay.
 */
export type Depth = "ground" | "areas" | "lines" | "symbols";

export interface FeatureDrawing {
  /** At one depth, earlier features lie lower. */
  layers: Partial<Record<Depth, Layer[]>>;
  /** The lines that the map's legend explains. */
  legend?: LegendLine[];
}

export interface FeatureReport extends Partial<Omit<Report, "summary">> {
  /** Its part of the sentence "It shows 6 places and 1 route", used unless its list is empty. */
  shows?: string;
}

export type Table = Report["tables"][number];

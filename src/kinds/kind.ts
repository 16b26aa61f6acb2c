import type * as z from "zod";
import type { OptionPath } from "../core/errors.ts";
import type { Scene } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import type { OpenFile } from "../formats/file.ts";
import type { Mapping } from "../formats/values.ts";

/** The version of `map.json`. */
export const MAP_FORMAT = 1;

/** Everything that decides a map, as plain JSON data, with its files already read. */
export interface BaseRecipe {
  kind: string;
  seed: string;
}

/** A map is plain JSON data: `map.json` is this and nothing else. */
export interface BaseMap {
  format: typeof MAP_FORMAT;
  kind: string;
  seed: string;
  width: number;
  height: number;
  stats: Record<string, unknown>;
}

/** What a kind is given besides its options. */
export interface EntryContext {
  seed: string;
  /** Opens a file beside the entry. */
  open: OpenFile;
}

export interface GenerateOptions {
  /** Include the places marked `secret`, and whatever leads to them. */
  secrets?: boolean;
  /**
   * Keep Tiled tilesets whole, with hidden layers and properties, as `secrets` also does. `watch`
   * counts by this map's legend.
   */
  editable?: boolean;
  /** Hears of each cell as it settles, and again with -1 if a repair takes it back. */
  watch?: (cell: number, legendIndex: number) => void;
}

/** What a page says about a map, as plain text. */
export interface Report {
  /** A sentence that can stand in for the picture. */
  summary: string;
  figures: { label: string; value: string }[];
  /** A table with a colour for each row is the map's legend. */
  tables: { title: string; columns: string[]; rows: string[][]; colors?: string[] }[];
}

/** A small picture of what a map was made from: its sample, or its oriented tiles. */
export interface Exhibit {
  /** Also the picture's file name: "sample". */
  name: string;
  caption: string;
  scene: Scene;
}

/**
 * What an author sees as the map, as JSON data in one fixed form, for the lock to hash. The order of
 * each part's keys counts for nothing, and nor does a key that is undefined or an empty list.
 */
export interface CanonicalMap {
  ground: Mapping;
  /** What lies over the ground. */
  overlay: Mapping;
}

/** Sets an option to `value`, or without one removes it. */
export interface OptionEdit {
  option: OptionPath;
  value?: unknown;
  /** Leaves the option alone if the author wrote it. */
  isDefault?: boolean;
}

/**
 * One kind of map: options → recipe → map → scene. Every function is pure, and throws an
 * `InputError` whose origin names the option at fault.
 */
export interface Kind<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Recipe extends BaseRecipe = BaseRecipe,
  Map extends BaseMap = BaseMap,
> {
  /** For the reference page and for `wayloom new`. */
  summary: string;
  needsSeed: boolean;
  /** Whether a map has a solution, which its pictures hide and `solution.svg` shows. */
  isPuzzle: boolean;
  /** The kind's own options under `map:`, each with its default and a description. */
  shape: Shape;
  /** Checks a saved `map.json`, so that whatever passes can be drawn safely. */
  saved: z.ZodType<Map>;
  prepare(options: z.output<z.ZodObject<Shape>>, context: EntryContext): Recipe;
  generate(recipe: Recipe, options: GenerateOptions): Map;
  draw(map: Map, view: View): Scene;
  report(map: Map): Report;
  canonical(map: Map): CanonicalMap;
  /** Of the seed and options as they were written, what can move the ground. Without it, all. */
  groundOptions?(written: Mapping, recipe: Recipe): Mapping;
  exhibits?(recipe: Recipe): Exhibit[];
  /** Edits that make the entry fit to show on its page: secrets out, small files written in. */
  share?(recipe: Recipe): OptionEdit[];
}

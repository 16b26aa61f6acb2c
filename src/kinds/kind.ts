import type * as z from "zod";
import type { Ground } from "../art/ground.ts";
import type { Secrets } from "../cells/cell-map.ts";
import type { BaseMap, CanonicalMap, GenerateOptions, OptionEdit, Report } from "../core/map.ts";
import type { Scene } from "../draw/scene.ts";
import type { Distance, View } from "../draw/view.ts";
import type { OpenFile } from "../formats/file.ts";
import type { Mapping } from "../formats/values.ts";
import type { Codec } from "./codec.ts";

/** Everything that decides a map, as plain JSON data, with its files already read. */
export interface BaseRecipe {
  kind: string;
  seed: string;
}

/** What a kind is given besides its options. */
export interface EntryContext {
  seed: string;
  /** Opens a file beside the entry. */
  open: OpenFile;
  /** Tells the author of an option that will do nothing. */
  warn?(warning: string): void;
  /** What one cell measures. */
  scale?: Distance;
  /** Whether the entry itself gives an option, and not a default or a folder. */
  isWritten?(option: string): boolean;
  /** Reads an entry that this map is made from, by its path from this one. */
  parent?(name: string): Parent;
}

/** Another entry, as its page shows it. Only `secrets` gives anything that the page does not. */
export interface Parent {
  recipe: BaseRecipe;
  view: View;
  generate(): BaseMap;
  secrets(): Secrets | undefined;
}

/** A map with no edge. */
export interface Endless extends Pick<Ground, "legend" | "art"> {
  /** Legend indexes, row by row, for any whole `x` and `y`. */
  cellsAt(x: number, y: number, width: number, height: number): number[];
}

/** A small picture of what a map was made from: its sample, or its oriented tiles. */
export interface SourcePicture {
  /** Also the picture's file name: "sample". */
  name: string;
  caption: string;
  scene: Scene;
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
  /** A puzzle has a solution, which its pictures hide. Any other map is a map of cells. */
  isPuzzle: boolean;
  /** The kind's own options under `map:`, each with its default and a description. */
  shape: Shape;
  codec: Codec<Map>;
  /** Whether making a map again takes less time and memory than decoding it from a cache. */
  isCheapToRemake?: boolean;
  prepare(options: z.output<z.ZodObject<Shape>>, context: EntryContext): Recipe;
  generate(recipe: Recipe, options: GenerateOptions): Map;
  endless?(recipe: Recipe): Endless;
  draw(map: Map, view: View): Scene;
  report(map: Map): Report;
  /** What an author would want to know is amiss in a finished map. */
  warnings?(map: Map): string[];
  canonical(map: Map): CanonicalMap;
  /** Picks the written options that can change the ground, for the lock. By default, all do. */
  groundOptions?(written: Mapping, recipe: Recipe): Mapping;
  sourcePictures?(recipe: Recipe, map?: Map): SourcePicture[];
  /** Edits that make the entry fit to show on its page: secrets out, small files written in. */
  publicEdits?(recipe: Recipe): OptionEdit[];
}

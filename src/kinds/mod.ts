import { withEveryList, withoutSecrets } from "../cells/cell-map.ts";
import { withoutSecretPlans } from "../cells/features/options.ts";
import { withShownTiles } from "../cells/shown.ts";
import { InputError } from "../core/errors.ts";
import type { GenerateOptions } from "../core/map.ts";
import type { Scene } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { decodeByKind } from "./codec.ts";
import { fileKind } from "./file/mod.ts";
import type { Endless, Kind } from "./kind.ts";
import { maze } from "./maze/mod.ts";
import { spaghetti } from "./spaghetti/mod.ts";
import { terrain } from "./terrain/mod.ts";
import { tiles } from "./tiles/mod.ts";

const GENERATORS = { terrain, tiles, spaghetti, maze };

export const KINDS = { ...GENERATORS, file: fileKind(GENERATORS) };

export type KindName = keyof typeof KINDS;
export type Recipe = ReturnType<typeof KINDS[KindName]["prepare"]>;
export type WayloomMap = ReturnType<typeof KINDS[KindName]["generate"]>;
export type PuzzleMap = Extract<WayloomMap, { kind: "maze" | "spaghetti" }>;

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

/** The kind that a recipe or a map names. */
export function kindOf({ kind }: { kind: string }): Kind {
  return KINDS[kind as KindName];
}

export function isPuzzle(map: WayloomMap): map is PuzzleMap {
  return kindOf(map).isPuzzle;
}

export function isCellMap(map: WayloomMap): map is Exclude<WayloomMap, PuzzleMap> {
  return !isPuzzle(map);
}

/** Whether a recipe takes the features of a map of cells, such as places. */
export function isCellRecipe(
  recipe: Recipe,
): recipe is Exclude<Recipe, { kind: PuzzleMap["kind"] }> {
  return !kindOf(recipe).isPuzzle;
}

export function isEndless(recipe: Recipe): boolean {
  return "steering" in recipe && recipe.steering.endless === true;
}

export function showsSavedMap(recipe: Recipe): boolean {
  return recipe.kind === "file" && recipe.saved !== undefined;
}

/** A recipe that makes the same public map, and holds none of the secrets. */
export function publicRecipe(recipe: Recipe): Recipe {
  if (!isCellRecipe(recipe)) return recipe;
  const travel = withoutSecretPlans(recipe.travel);
  const saved = recipe.kind === "file" ? recipe.saved as WayloomMap | undefined : undefined;
  if (saved === undefined || !isCellMap(saved)) return { ...recipe, travel };
  return { ...recipe, travel, saved: withoutSecrets(withEveryList(saved)) } as Recipe;
}

/** Makes the map. The same recipe gives the same map on every machine. */
export function generate(recipe: Recipe, options: GenerateOptions = {}): WayloomMap {
  const map = kindOf(recipe).generate(recipe, options) as WayloomMap;
  return options.editable || options.secrets || !isCellMap(map) ? map : withShownTiles(map);
}

/** The endless map of a terrain or tiles recipe. Its size, places and routes play no part. */
export function endless(recipe: Recipe): Endless {
  const map = kindOf(recipe).endless?.(recipe);
  if (map) return map;
  throw new InputError(
    `only terrain and tiles can be endless, and this is a ${recipe.kind} recipe.`,
  );
}

export function draw(map: WayloomMap, view: View = {}): Scene {
  return kindOf(map).draw(map, view);
}

/** The bytes of `map.json`: what `JSON.stringify` gives, in less memory. */
export function encodeMap(map: WayloomMap): Uint8Array {
  return kindOf(map).codec.encode(map);
}

/** The map in the bytes of a `map.json`. Throws an `InputError` if it is damaged. */
export function decodeMap(json: Uint8Array): WayloomMap {
  return decodeByKind(JSON.parse(new TextDecoder().decode(json)), KINDS) as WayloomMap;
}

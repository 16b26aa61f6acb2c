import { withEveryList, withoutSecrets } from "../cells/cell-map.ts";
import { withoutSecretPlans } from "../cells/features/options.ts";
import { isFromTiled, type Tiles, withShownLegend, withShownTiles } from "../cells/shown.ts";
import { InputError } from "../core/errors.ts";
import type { BaseMap, GenerateOptions } from "../core/map.ts";
import type { Scene } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { checkGridSize } from "../formats/symbols.ts";
import type { Tileset } from "../formats/tileset/tileset.ts";
import { decodeByKind } from "./codec.ts";
import { fileKind, type FileMap, type FileRecipe } from "./file/mod.ts";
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

/** Whether a recipe holds a Tiled map or tileset whole, with more than its map will show. */
export function holdsTiledSource(recipe: Recipe): boolean {
  switch (recipe.kind) {
    case "terrain":
      return isFromTiled(recipe.sample);
    case "tiles":
      return "art" in recipe.tileset && isFromTiled(recipe.tileset);
    case "file":
      return isFromTiled(recipe.ground ?? recipe.saved as BaseMap & Tiles);
    default:
      return false;
  }
}

/** A recipe to ship with a game: it has no secrets, and none of its Tiled sources' hidden tiles. */
export function shippedRecipe(whole: Recipe): Recipe {
  if (!holdsTiledSource(whole)) return publicRecipe(whole);
  const recipe = withShownSource(publicRecipe(whole));
  try {
    generate(recipe);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = "a recipe leaves out hidden Tiled tiles unless you add --secrets. Without them";
    throw new InputError(`${problem}, ${error.problem}`, error.origin);
  }
  return recipe;
}

function withShownSource(recipe: Recipe): Recipe {
  if (recipe.kind === "terrain") return { ...recipe, sample: withShownLegend(recipe.sample) };
  if (recipe.kind === "tiles") {
    return { ...recipe, tileset: withShownLegend(recipe.tileset as Tileset) };
  }
  const file = recipe as FileRecipe;
  return file.ground
    ? { ...file, ground: withShownLegend(file.ground) }
    : { ...file, saved: withShownTiles(file.saved as FileMap) };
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
export function generate(given: Recipe, options: GenerateOptions = {}): WayloomMap {
  const recipe = checked(given), map = kindOf(recipe).generate(recipe, options) as WayloomMap;
  return options.editable || options.secrets || !isCellMap(map) ? map : withShownTiles(map);
}

/** The endless map of a terrain or tiles recipe. Its size, places and routes play no part. */
export function endless(given: Recipe): Endless {
  const recipe = checked(given), map = kindOf(recipe).endless?.(recipe);
  if (map) return map;
  throw new InputError(
    `only terrain and tiles can be endless, and this is a ${recipe.kind} recipe.`,
  );
}

/** A game sets a recipe's seed and size itself, so those have not been through an entry's checks. */
function checked(recipe: Recipe): Recipe {
  if (!KIND_NAMES.includes(recipe?.kind)) {
    throw new InputError(
      'this is not a recipe. "wayloom render ENTRY -o x.recipe.json" writes one.',
    );
  }
  if (!["string", "number"].includes(typeof recipe.seed)) {
    throw new InputError(`a recipe's seed must be text or a number, not ${recipe.seed}.`);
  }
  if ("steering" in recipe) {
    const sides = [recipe.width, recipe.height];
    if (!sides.every((side) => Number.isInteger(side) && side > 0)) {
      const given = sides.map((side) => JSON.stringify(side)).join(" and ");
      throw new InputError(
        `a recipe's width and height must be whole numbers above 0, not ${given}.`,
      );
    }
    checkGridSize(recipe);
  }
  return { ...recipe, seed: String(recipe.seed) };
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

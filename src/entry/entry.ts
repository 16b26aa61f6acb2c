// From the text of an entry to its recipe, with every option checked.
import { distance } from "fastest-levenshtein";
import * as z from "zod";
import { type CellMap, isSecret, type Secrets } from "../cells/cell-map.ts";
import { blame, InputError } from "../core/errors.ts";
import type { GenerateOptions } from "../core/map.ts";
import { listOf } from "../core/words.ts";
import type { View } from "../draw/view.ts";
import { FileLog, type InputFile, type OpenFile, textOf } from "../formats/file.ts";
import { check, isMapping, type Mapping, mappingOf, mustBe, pairsOf } from "../formats/values.ts";
import { locating, type Positions } from "../formats/yaml/positions.ts";
import type { Parent } from "../kinds/kind.ts";
import {
  generate,
  isEndless,
  type KindName,
  kindOf,
  publicRecipe,
  type Recipe,
  type WayloomMap,
} from "../kinds/mod.ts";
import { EMPTY_LAYER, hasMap, inherit, isSwitchedOff, type SettingsLayer } from "./cascade.ts";
import { checkSizes, type Downloads, downloadsShape } from "./downloads.ts";
import {
  isEntryKey,
  type Page,
  pageOf,
  pageShape,
  type PageText,
  readPageText,
  requireLowerCase,
} from "./page.ts";
import { isSavedMap } from "./public-copy.ts";
import {
  isMapOption,
  isOutputOption,
  kindOption,
  kindsTaking,
  mapSchemaOf,
  seedOption,
  shareFilesOption,
} from "./schema.ts";
import { type SharedRecipe, sharedRecipeOf } from "./share.ts";
import { inlineTheme, prepareView, viewShape } from "./view.ts";

/** A page with a map. */
export interface Entry extends Page, SharedRecipe {
  recipe: Recipe;
  view: View;
  downloads: Downloads;
  /** What the author wrote that shapes the map, before any default: the seed and its options. */
  written: { seed?: string; kind: string; options: Mapping };
  /** The paths of the author's files that shape the map. */
  writtenFiles: string[];
  /** Those of them that are only pictures: a tileset's, or those at a maze's gates. */
  artFiles: string[];
  /** Options that do nothing, and what its files hold that the map leaves out. */
  warnings: string[];
  /** Where each option was written, for errors that only generating finds. */
  positions: Positions;
  /** The entries that its map is made from, by the names that it gives them. */
  parents: Record<string, Entry>;
}

/** What it takes to make an entry's map, and to tell of its errors. */
export type MapSource = Pick<Entry, "file" | "positions" | "recipe" | "view" | "warnings">;

/** What the folders above a file give it. */
export type Inheritance = (file: string) => SettingsLayer;

const PICTURE = /\.(png|svg|bmp|jpe?g)$/i;

const headSchema = z.object({
  seed: seedOption.optional(),
  shareFiles: shareFilesOption,
  map: z.object({ kind: kindOption }, mustBe("a block of options, indented below it"))
    .prefault({}),
});

/** Reads an entry from its text. `open` gives the files that it names. */
export function parseEntry(
  markdown: string,
  file: string,
  open: OpenFile,
  inheritedBy: Inheritance = () => EMPTY_LAYER,
): Entry {
  return entryOf(readPageText(markdown, file), open, inheritedBy);
}

/** `children` are the entries that wait for this one as their parent, so that a circle is found. */
export function entryOf(
  own: PageText,
  open: OpenFile,
  inheritedBy: Inheritance,
  children: readonly string[] = [],
): Entry {
  const inherited = inheritedBy(own.file);
  // A folder's `places` or `legend` would change a map that was saved so as never to change.
  const isKept = isMapping(inherited.value.map) && namesSavedMap(own.value.map, open);
  const isWanted = (option: string): boolean =>
    !isKept || option === "kind" || isOutputOption(option);
  const source = { ...own, ...inherit(own, inherited, isWanted) };
  const { seed, shareFiles, map: { kind } } = locating(source, () => checkTopLevel(source));
  const block = (source.value.map ?? {}) as Mapping;
  const log = new FileLog();
  return locating({ ...source, root: ["map"] }, () => {
    const options = checkOptions(block, kind);
    const { shape, prepare, publicEdits } = kindOf({ kind });
    const warn = (warning: string): void => void log.warnings.add(warning);
    const viewOptions = pick(options, viewShape);
    const parents: Entry["parents"] = {}, { scale } = viewOptions;
    const parent = (name: string): Parent =>
      publicPart(parents[name] = readParent(open(name), inheritedBy, [...children, own.file]));
    const isWritten = (key: string): boolean =>
      isMapping(own.value.map) && own.value.map[key] !== undefined;
    const context = { seed: seed ?? "", open: log.recording(open), warn, scale, isWritten, parent };
    const recipe = prepare(pick(options, shape), context) as Recipe;
    const view = prepareView(viewOptions, open), downloads = pick(options, downloadsShape);
    checkSizes(recipe, view, downloads);
    const edits = [...publicEdits?.(recipe) ?? [], ...inlineTheme(viewOptions, view)];
    const shaping = pairsOf(block).filter(([key]) => Object.hasOwn(shape, key));
    const shared = sharedRecipeOf({ seed, block, shareFiles }, edits, log, parents);
    if (isEndless(recipe) && shared.sharedFiles.length > 0 && !shareFiles) {
      warn('the page cannot go on past its edge without its files. Add "shareFiles: true".');
    }
    // To spread `shared` would run its getter.
    return Object.assign(shared, {
      ...pageOf(source),
      recipe,
      view,
      downloads,
      written: { seed, kind, options: mappingOf(shaping) },
      writtenFiles: log.paths(),
      artFiles: artFilesIn(log, options),
      warnings: [...log.warnings],
      positions: source.positions,
      parents,
    });
  });
}

function readParent(file: InputFile, inheritedBy: Inheritance, children: readonly string[]): Entry {
  if (children.includes(file.path)) {
    const circle = [...children.slice(children.indexOf(file.path)), file.path].join(" → ");
    throw new InputError(`a map cannot be made from itself: ${circle}.`);
  }
  const source = blame({ file: file.path }, () => readPageText(textOf(file), file.path));
  if (!hasMap(source.value, inheritedBy(file.path).value)) {
    throw new InputError(`${file.path} is not an entry with a map. Name that entry's .md file.`);
  }
  return entryOf(source, file.open, inheritedBy, children);
}

function publicPart(entry: Entry): Parent {
  const recipe = publicRecipe(entry.recipe);
  const generate = (): WayloomMap => generateEntry({ ...entry, recipe });
  return { recipe, view: entry.view, generate, secrets: () => secretsOf(entry) };
}

/** The secret places and labels of a map of cells. It is generated only if its recipe has any. */
export function secretsOf(entry: MapSource): Secrets | undefined {
  if (JSON.stringify(entry.recipe) === JSON.stringify(publicRecipe(entry.recipe))) return undefined;
  const { places, labels = [] } = generateEntry(entry, { secrets: true }) as CellMap;
  return { places: places.filter(isSecret), labels: labels.filter(isSecret) };
}

/** The entries that a map is made from, and those that they are made from. */
export function ancestorsOf({ parents }: Entry): Entry[] {
  return Object.values(parents).flatMap((parent) => [parent, ...ancestorsOf(parent)]);
}

/** Runs `action` on an entry's behalf, so that its errors name the entry's file and line. */
export function withinEntry<Result>({ file, positions }: MapSource, action: () => Result): Result {
  return locating({ file, positions, root: ["map"] }, action);
}

/** The same for the error of an action that was asynchronous. */
export function rethrowWithin(entry: Entry, error: unknown): never {
  return withinEntry(entry, () => {
    throw error;
  });
}

export function generateEntry(entry: MapSource, options?: GenerateOptions): WayloomMap {
  return withinEntry(entry, () => generate(entry.recipe, options));
}

function namesSavedMap(map: unknown, open: OpenFile): boolean {
  if (!isMapping(map) || !/\.json$/i.test(String(map.source))) return false;
  try {
    return isSavedMap(open(String(map.source)).bytes);
  } catch {
    // The kind will name the file and the line.
    return false;
  }
}

function checkTopLevel({ value }: PageText): z.output<typeof headSchema> {
  if (isSwitchedOff(value.map)) {
    throw new InputError(`"map: false" says that this page has no map.`, { option: ["map"] });
  }
  requireLowerCase(value, isEntryKey);
  for (const [key, item] of Object.entries(value)) {
    // To look a key up among the kinds would make a browser load them all.
    if (isEntryKey(key) || key === "shareFiles" || Object.hasOwn(pageShape, key)) continue;
    if (isMapOption(key) || isMapOption(key.toLowerCase())) {
      const problem = `"${key}" is a map option. Indent it below a line that says "map:".`;
      throw new InputError(problem, { option: [key] });
    }
    const holdsOptions = isMapping(item) && Object.keys(item).some(isMapOption);
    if (holdsOptions && value.map === undefined && distance(key, "map") <= 2) {
      throw new InputError(`"${key}" holds map options. Did you mean "map"?`, { option: [key] });
    }
  }
  const head = check(headSchema, value);
  if (isMapping(value.map) && Object.hasOwn(value.map, "seed")) {
    const problem = `"seed" belongs at the top level, beside "map:" and not below it.`;
    throw new InputError(problem, { option: ["map", "seed"] });
  }
  if (head.seed === undefined && kindOf(head.map).needsSeed) {
    const problem = `this map has no seed. Add a line such as "seed: 7" to the front matter.`;
    throw new InputError(problem, { option: ["map"] });
  }
  return head;
}

function checkOptions(block: Mapping, kind: KindName): Mapping {
  for (const key of Object.keys(block)) {
    const takers = Object.hasOwn(mapSchemaOf(kind).shape, key) ? [] : kindsTaking(key);
    if (takers.length > 0) {
      const problem = `"${key}" is not an option of the kind ${kind}, ` +
        `only of ${listOf(takers, "and")}. Remove it, or set "kind".`;
      throw new InputError(problem, { option: [key] });
    }
  }
  return check(mapSchemaOf(kind), block);
}

function pick<Shape extends z.ZodRawShape>(
  options: Mapping,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const pairs = Object.entries(options).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(pairs) as z.output<z.ZodObject<Shape>>;
}

/** The pictures at gates, and those that other files name. Any other is a sample or an outline. */
function artFilesIn(log: FileLog, { start, finish, ...others }: Mapping): string[] {
  const isAtGate = (name: string): boolean =>
    [start, finish].includes(name) && !Object.values(others).includes(name);
  const named = log.names().filter((name) => !isAtGate(name)).map((name) => log.paths([name])[0]);
  return log.paths().filter((path) => PICTURE.test(path) && !named.includes(path));
}

// A site's `_data` files: its settings, and what a page inherits from the folders above it.
import { posix, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { blame, InputError } from "../../core/errors.ts";
import {
  asWritten,
  EMPTY_LAYER,
  holdsOptions,
  isSwitchedOff,
  mergeLayers,
  type SettingsLayer,
} from "../../entry/cascade.ts";
import { type Language, readData } from "../../entry/data.ts";
import { pageShape, requireLowerCase } from "../../entry/page.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import { check, isMapping, type Mapping, mappingOf, pairsOf } from "../../formats/values.ts";
import type { Yaml } from "../../formats/yaml/document.ts";
import {
  locating,
  type Position,
  positionKey,
  type Positions,
} from "../../formats/yaml/positions.ts";
import { FONT_FILE, type Settings, settingsSchema } from "../pages/settings.ts";
import type { Reader } from "../reader.ts";

const CASCADING_KEYS: readonly string[] = ["draft", "map", "seed", "tags"];

/** A map's options are checked with the entry that inherits them. */
const inheritedSchema = z.object({ draft: pageShape.draft, tags: pageShape.tags });

export interface CascadeOptions {
  /** Those that matter to the caller. */
  keys?: readonly string[];
  /** Under Lume, which can run a `_data.ts`: all that it has read for a folder, such as "/a/b". */
  folderData?: (folder: string) => Mapping | undefined;
  /** In someone else's site, a file is not judged for keys that are the site's own. */
  isGuest?: boolean;
}

const LANGUAGE_BY_EXTENSION: Record<string, Language> = {
  json: "json",
  toml: "toml",
  yaml: "yaml",
  yml: "yaml",
};
const LUME_ONLY_EXTENSIONS = ["js", "jsonc", "ts"];

const FILE_NAME = /^.+\.[a-z]\w*$/i;

export class Cascade {
  readonly warnings: string[] = [];
  readonly #byFolder = new Map<string, SettingsLayer>();
  readonly #scripts: string[] = [];

  constructor(private readonly reader: Reader, private readonly options: CascadeOptions = {}) {}

  /** For a page's file, by its path from the content folder. */
  inheritedBy(source: string): SettingsLayer {
    const folder = posix.dirname(source);
    if (!this.#byFolder.has(folder)) {
      const above = folder === "." ? EMPTY_LAYER : this.#fromAbove(folder);
      const written = this.#written(folder).reduce(mergeLayers, EMPTY_LAYER);
      const computed = this.#computed(folder, written.value);
      this.#byFolder.set(folder, [computed, written].reduce(mergeLayers, above));
    }
    return this.#byFolder.get(folder)!;
  }

  /** Lume only logs a `_data.ts` that throws, and then publishes the drafts that it marks. */
  async requireScriptsToRun(): Promise<void> {
    for (const file of this.#scripts) {
      await import(pathToFileURL(resolve(file)).href).catch((error) => {
        const problem = `this file may mark drafts or hold options, and it failed: ${error}`;
        throw new InputError(problem, { file });
      });
    }
  }

  /** A file is named from the `_data` that names it, so its path grows with each folder. */
  #fromAbove(folder: string): SettingsLayer {
    const { value, positions } = this.inheritedBy(folder);
    const moved = (item: unknown): unknown => {
      if (Array.isArray(item)) return item.map(moved);
      if (isMapping(item)) return mappingOf(pairsOf(item).map(([key, it]) => [key, moved(it)]));
      const isFile = FILE_NAME.test(`${item}`) && this.reader.find(`${folder}/../${item}`);
      return isFile ? posix.join("..", `${item}`) : item;
    };
    return { value: { ...value, ...isMapping(value.map) && { map: moved(value.map) } }, positions };
  }

  #written(folder: string): SettingsLayer[] {
    const { keys = CASCADING_KEYS, folderData, isGuest } = this.options;
    const map = folderData?.(posix.join("/", folder))?.map;
    const hostKeys = isGuest ? ["tags", map !== undefined && !isOurs("map", map) && "map"] : [];
    const ours = keys.filter((key) => !hostKeys.includes(key));
    return readFolderData(this.reader, folder, ours).map((data) => {
      const given = pairsOf(data.value)
        .filter(([key, item]) => ours.includes(key) && isOurs(key, item));
      locating(data, () => {
        requireLowerCase(data.value, (key) => ours.includes(key));
        check(inheritedSchema, mappingOf(given));
      });
      const positions = Object.entries(data.positions)
        .filter(([path]) => given.some(([key]) => key === JSON.parse(path)[0]))
        .map(([path, [line, column]]): [string, Position] => [path, [line, column, data.file]]);
      return { value: mappingOf(given), positions: Object.fromEntries(positions) };
    });
  }

  /** What Lume's scripts and plugins add to a folder's data, besides what is `written` there. */
  #computed(folder: string, written: Mapping): SettingsLayer {
    const { keys = CASCADING_KEYS, folderData } = this.options;
    const files = findData(this.reader, folder, keys, LUME_ONLY_EXTENSIONS);
    const here = folderData?.(posix.join("/", folder)) ?? {};
    for (const found of files) this.#checkLumeOnlyFile(found, here);
    const above = folder === "." ? {} : folderData?.(posix.join("/", folder, "..")) ?? {};
    const tags = [here.tags ?? []].flat().filter((tag) => ![above.tags].flat().includes(tag));
    const added: Mapping = {
      ...here,
      draft: here.draft === undefined ? undefined : Boolean(here.draft),
      tags: tags.length > 0 ? tags : undefined,
    };
    const pairs = keys
      .filter((key) => here[key] !== above[key] && !(key in written) && isOurs(key, added[key]))
      .map((key) => [key, asWritten(added[key])] as const);
    return { value: mappingOf(pairs), positions: {} };
  }

  /** A file that only Lume reads must not be passed over if a draft or a map depends on it. */
  #checkLumeOnlyFile({ file, extension, key }: DataFile, loaded: Mapping): void {
    const { keys = CASCADING_KEYS, folderData } = this.options;
    const set = keys.filter((it) => it !== "tags" && (key ? key === it : mentions(file, it)));
    const advice = "Build with Lume, or move what a page inherits to a _data.yml.";
    if (folderData && extension !== "jsonc") this.#scripts.push(file.path);
    else if (set.some((key) => loaded[key] === undefined)) {
      const problem = folderData
        ? `this file seems to set "${set[0]}", but Lume did not read that from it.`
        : `only Lume reads this file, and it may set "${set[0]}". ${advice}`;
      throw new InputError(problem, { file: file.path });
    } else if (!folderData) {
      const text = `only Lume reads this file, so pages inherit nothing from it here. ${advice}`;
      this.warnings.push(`${file.path}: warning: ${text}`);
    }
  }
}

/** A site may have a `map` of its own in its data, which no entry inherits. */
function isOurs(key: string, value: unknown): boolean {
  if (key === "map") return holdsOptions(value) || isSwitchedOff(value);
  return value !== undefined && value !== null;
}

/** What a folder's data files say of `keys`. One that mentions none is its author's own business. */
function readFolderData(
  reader: Reader,
  folder: string,
  keys: readonly string[],
): (Yaml & { value: Mapping })[] {
  return findData(reader, folder, keys, Object.keys(LANGUAGE_BY_EXTENSION))
    .filter(({ file, key }) => key !== undefined || keys.some((it) => mentions(file, it)))
    .map(({ file, extension, key }) => {
      const isStrict = (name: string): boolean =>
        /^(site|seed|map)$/.test(key ?? name) && keys.includes(key ?? name);
      const data = readData(LANGUAGE_BY_EXTENSION[extension], textOf(file), file.path, isStrict);
      const value = key === undefined ? data.value ?? {} : { [key]: data.value };
      const positions = key === undefined ? data.positions : positionsUnder(key, data.positions);
      if (isMapping(value)) return { ...data, value, positions };
      const problem = "this must be lines of `key: value`, with a space after each colon.";
      throw new InputError(problem, { file: file.path, line: 1 });
    });
}

function positionsUnder(key: string, positions: Positions): Positions {
  const moved = Object.entries(positions)
    .map(([path, position]) => [positionKey([key, ...JSON.parse(path)]), position]);
  return { [positionKey([])]: [1, 1], ...Object.fromEntries(moved) };
}

interface DataFile {
  file: InputFile;
  extension: string;
  /** For a file in a `_data` folder, the key whose value it holds. */
  key?: string;
}

function findData(
  reader: Reader,
  folder: string,
  keys: readonly string[],
  extensions: readonly string[],
): DataFile[] {
  return [...keys, undefined].flatMap((key) =>
    extensions.flatMap((extension) => {
      const name = `${posix.join(folder, "_data", key ?? "")}.${extension}`;
      const file = reader.find(name);
      return file ? [{ file, extension, key }] : [];
    })
  );
}

/** Any trace of `draft` counts. The other keys are common words, so they must look like keys. */
function mentions(file: InputFile, key: string): boolean {
  const asKey = `(^|[{,]|\\b(const|let|var) )[ \\t"'[]*${key}["']?[ \\t]*[:=\\],}]|^\\[*${key}\\.`;
  return new RegExp(["draft", "site"].includes(key) ? key : asKey, "im").test(textOf(file));
}

export interface SiteSettings {
  site: Settings;
  /** By the names that the settings give them. */
  fonts: Record<string, Uint8Array>;
}

const dataSchema = z.object({ site: settingsSchema.prefault({}) });

/** Reads `site:` from the top folder's `_data`, and the fonts that it names. */
export function readSettings(reader: Reader): SiteSettings {
  const data = readFolderData(reader, ".", ["site"]).findLast(({ value }) => "site" in value);
  const read = (): SiteSettings => withFonts(check(dataSchema, data?.value ?? {}).site, reader);
  return data ? locating(data, read) : read();
}

/** In someone else's site, `site:` may mean anything, so a guest takes only what fits. */
export function readGuestSettings({ site, metas, lang }: Mapping, reader: Reader): SiteSettings {
  const usual = { title: isMapping(metas) ? metas.site : undefined, language: [lang].flat()[0] };
  const fitting = [usual, isMapping(site) ? site : {}].flatMap((it) => Object.entries<unknown>(it))
    .map(([key, value]): [string, unknown] => [key, typeof value === "number" ? `${value}` : value])
    .filter(([key, value]) => settingsSchema.safeParse({ [key]: value }).success);
  const settings = settingsSchema.parse(Object.fromEntries(fitting));
  settings.fonts = settings.fonts.filter((name) => FONT_FILE.test(name));
  return withFonts(settings, reader);
}

function withFonts(site: Settings, reader: Reader): SiteSettings {
  const fonts = site.fonts.map((name, index) =>
    blame({ option: ["site", "fonts", index] }, () => [name, reader.open(name).bytes])
  );
  return { site, fonts: Object.fromEntries(fonts) };
}

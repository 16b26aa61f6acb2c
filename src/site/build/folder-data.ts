// A site's `_data` files: its settings, and what a page inherits from the folders above it. As in
// Lume, a nearer folder overrides a farther one, and the page's own front matter overrides them all.
import { posix } from "node:path";
import * as z from "zod";
import { blame, InputError } from "../../core/errors.ts";
import { type Language, readData } from "../../entry/data.ts";
import { requireLowerCase } from "../../entry/page.ts";
import { type InputFile, textOf } from "../../formats/file.ts";
import { check, flag, isMapping, type Mapping } from "../../formats/values.ts";
import type { Yaml } from "../../formats/yaml/document.ts";
import { locating } from "../../formats/yaml/positions.ts";
import { FONT_FILE, type Settings, settingsSchema } from "../pages/settings.ts";
import type { Reader } from "../reader.ts";

/** The keys that cascade. */
const inheritedSchema = z.object({ draft: flag().optional() });
const KEYS = Object.keys(inheritedSchema.shape);

export type Inherited = z.output<typeof inheritedSchema>;

/** All that Lume has read for a folder, such as "/a/b". */
export type HostData = (folder: string) => Mapping | undefined;

const LANGUAGE_BY_EXTENSION: Record<string, Language> = {
  json: "json",
  toml: "toml",
  yaml: "yaml",
  yml: "yaml",
};
const LUME_ONLY_EXTENSIONS = ["js", "jsonc", "ts"];

export class Cascade {
  readonly warnings: string[] = [];
  readonly #byFolder = new Map<string, Inherited>();

  constructor(private readonly reader: Reader, private readonly hostData?: HostData) {}

  /** For a Markdown file, by its path from the content folder. */
  inheritedBy(source: string): Inherited {
    const folder = posix.dirname(source);
    if (!this.#byFolder.has(folder)) {
      const above = folder === "." ? {} : this.inheritedBy(folder);
      const own = [...this.#readable(folder), ...this.#lumeOnly(folder)];
      this.#byFolder.set(folder, Object.assign({}, above, ...own));
    }
    return this.#byFolder.get(folder)!;
  }

  #readable(folder: string): Inherited[] {
    return readFolderData(this.reader, folder, KEYS).map((data) =>
      locating(data, () => {
        requireLowerCase(data.value, (key) => KEYS.includes(key));
        const given = Object.entries(data.value).filter(([, value]) => value !== undefined);
        return check(inheritedSchema, Object.fromEntries(given));
      })
    );
  }

  #lumeOnly(folder: string): Inherited[] {
    const files = findData(this.reader, folder, KEYS, LUME_ONLY_EXTENSIONS);
    if (files.length === 0) return [];
    if (this.hostData) return [{ draft: Boolean(this.hostData(posix.join("/", folder))?.draft) }];
    const advice = "Build with Lume, or put `draft` in a _data.yml.";
    for (const { file, key } of files) {
      if (key !== undefined || mentions(file, KEYS)) {
        const problem = `only Lume reads this file, and it may mark drafts. ${advice}`;
        throw new InputError(problem, { file: file.path });
      }
      const text = `only Lume reads this file, so it marks no drafts here. ${advice}`;
      this.warnings.push(`${file.path}: warning: ${text}`);
    }
    return [];
  }
}

/** What a folder's data files say of `keys`. One that mentions none is its author's own business. */
function readFolderData(
  reader: Reader,
  folder: string,
  keys: readonly string[],
): (Yaml & { value: Mapping })[] {
  return findData(reader, folder, keys, Object.keys(LANGUAGE_BY_EXTENSION))
    .filter(({ file, key }) => key !== undefined || mentions(file, keys))
    .map(({ file, extension, key }) => {
      const isStrict = (name: string): boolean => name === "site";
      const data = readData(LANGUAGE_BY_EXTENSION[extension], textOf(file), file.path, isStrict);
      const value = key === undefined ? data.value ?? {} : { [key]: data.value };
      if (isMapping(value)) return { ...data, value };
      const problem = "this must be lines of `key: value`, with a space after each colon.";
      throw new InputError(problem, { file: file.path, line: 1 });
    });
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

function mentions(file: InputFile, keys: readonly string[]): boolean {
  const text = textOf(file).toLowerCase();
  return keys.some((key) => text.includes(key));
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
export function borrowSettings({ site }: Mapping, reader: Reader): SiteSettings {
  const fitting = Object.entries(isMapping(site) ? site : {})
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

// What `render`, `seeds` and `book` share: reading entries and fonts, and saving one file.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import { blame, InputError } from "../core/errors.ts";
import type { GenerateOptions } from "../core/map.ts";
import { listOf } from "../core/words.ts";
import { hasMap } from "../entry/cascade.ts";
import { type Entry, generateEntry, parseEntry } from "../entry/entry.ts";
import { readPageText } from "../entry/page.ts";
import { extensionOf, FileLog, type InputFile, type OpenFile, textOf } from "../formats/file.ts";
import { check, list, text } from "../formats/values.ts";
import { readYaml } from "../formats/yaml/document.ts";
import { locating } from "../formats/yaml/positions.ts";
import type { WayloomMap } from "../kinds/mod.ts";
import type { Files } from "../output/export.ts";
import { digestOf, digestOfFile, portablePath, writeFiles } from "../site/disk.ts";
import { FONT_FILE } from "../site/pages/settings.ts";
import { type Progress, withProgress } from "../site/progress.ts";
import { inheritedBy } from "../site/read-entry.ts";
import { fileOpener } from "../site/reader.ts";

const DATA_FILES = ["_data.yml", "_data.yaml"];
const withFonts = z.object({ site: z.object({ fonts: list(text()) }) });

/** Runs a command that writes `output`, showing its progress and then its warnings. */
export async function runPrintJob(
  command: Command,
  output: string,
  work: (job: PrintJob) => Promise<void>,
): Promise<void> {
  const warnings = new Set<string>();
  try {
    await withProgress((progress) =>
      work(new PrintJob(command, output, progress, (warning) => warnings.add(warning)))
    );
  } finally {
    for (const warning of warnings) console.error(warning);
  }
  console.log(`wrote ${output}`);
}

/** It notes every file that it reads, so that `save` can refuse to replace one. */
export class PrintJob {
  readonly #log = new FileLog();
  readonly open: OpenFile = this.#log.recording(fileOpener("."));

  constructor(
    readonly command: Command,
    readonly output: string,
    readonly progress: Progress,
    readonly warn: (warning: string) => void,
  ) {}

  /** The output's format, by its extension. */
  format<Format extends string>(formats: readonly Format[]): Format {
    const format = formats.find((format) => format === extensionOf(this.output));
    const endings = listOf(formats.map((format) => `.${format}`), "or");
    return format ?? this.command.error(`error: the output's name must end in ${endings}.`);
  }

  /** Checks flags as the same options are checked in an entry, but reports a wrong call. */
  check<Output>(schema: z.ZodType<Output>, flags: unknown): Output {
    try {
      return check(schema, flags);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const flag = String(error.origin.option?.[0]).replace(/[A-Z]/g, "-$&").toLowerCase();
      return this.command.error(`error: ${error.problem.replace(/^"\w+"/, `--${flag}`)}`);
    }
  }

  entry(path: string): Entry {
    this.progress(`Reading ${path}`);
    const file = this.open(path);
    const open = relocating(file.open, dirname(this.output));
    const entry = parseEntry(textOf(file), file.path, open, inheritedBy);
    for (const warning of entry.warnings) this.warn(`${path}: warning: ${warning}`);
    return entry;
  }

  /** A pattern such as `content/*.md` also finds ordinary pages, which are passed over. */
  entries(paths: readonly string[]): Entry[] {
    const pages = paths.filter((path) =>
      !hasMap(readPageText(textOf(this.open(path)), path).value, inheritedBy(path).value)
    );
    if (pages.length === paths.length) return paths.map((path) => this.entry(path));
    for (const page of pages) this.warn(`${page}: warning: it has no map, so it is left out.`);
    return paths.filter((path) => !pages.includes(path)).map((path) => this.entry(path));
  }

  /** Those given with `--font`, and then those of the entry's site. */
  fonts({ file }: Entry, paths: readonly string[] = []): InputFile[] {
    return [...paths.map(this.open), ...siteFonts(dirname(file), this.open)];
  }

  /**
   * Writes the output and the files that go beside it, or none of them. Only the output may replace
   * an existing file, and never one that the job has read.
   */
  save(bytes: Uint8Array, warnings: readonly string[], beside: Files = {}): void {
    const target = targetOf(this.output, this.#log.paths());
    const missing = Object.entries(beside)
      .map(([name, bytes]) => [join(dirname(this.output), basename(name)), bytes] as const)
      .filter(([path, bytes]) => digestOfFile(path) !== digestOf(bytes));
    const file = missing.map(([path]) => path).find((path) => existsSync(path));
    if (file !== undefined) {
      const problem = `${this.output} needs a different file of this name beside it, and this ` +
        "one is not replaced. Delete it, or give the output another name.";
      throw new InputError(problem, { file });
    }
    writeFiles([...missing, [target, bytes]]);
    for (const warning of warnings) this.warn(`${this.output}: warning: ${warning}`);
  }
}

/** The entry's map, with `seed` in place of its own if one is given. */
export function mapOf(entry: Entry, seed?: string, options?: GenerateOptions): WayloomMap {
  if (seed === undefined) return generateEntry(entry, options);
  try {
    const map = generateEntry({ ...entry, recipe: { ...entry.recipe, seed } }, options);
    if (map.seed === seed) return map;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`with the seed ${seed}, ${error.problem}`, error.origin);
  }
  const problem = "this entry's map is saved in a file, so no other seed can change it.";
  throw new InputError(problem, { file: entry.file });
}

/** Opens files so that the paths in them, such as Tiled's `file` properties, lead from `folder`. */
function relocating(open: OpenFile, folder: string): OpenFile {
  return (name) => {
    const file = open(name);
    const relocate = (path: string): string =>
      /^($|\/|\w+:)/.test(path) ? path : portablePath(folder, join(dirname(file.path), path));
    return { ...file, relocate, open: relocating(file.open, folder) };
  };
}

/** The file that writing to `file` would replace, through any links. */
function targetOf(file: string, inputs: readonly string[]): string {
  if (!existsSync(file)) return file;
  if (!statSync(file).isFile()) {
    throw new InputError("this is not a file. Give another name.", { file });
  }
  const target = realpathSync.native(file);
  if (!inputs.some((input) => realpathSync.native(input) === target)) return target;
  const problem = "the map is made from this file, so it is not replaced. Give another name.";
  throw new InputError(problem, { file });
}

/** The fonts of the site that a folder is in, so that a print is lettered as its page is. */
function siteFonts(folder: string, open: OpenFile): InputFile[] {
  const here = resolve(folder);
  const data = DATA_FILES.map((name) => join(here, name)).find((path) => existsSync(path));
  const fonts = data ? fontsNamedIn(open(data)) : [];
  return fonts.length > 0 || here === dirname(here) ? fonts : siteFonts(dirname(here), open);
}

/** The file may be another Lume site's, where `site:` can mean anything. */
function fontsNamedIn(data: InputFile): InputFile[] {
  const yaml = readYaml(textOf(data), data.path, (key) => key === "site");
  const names = withFonts.safeParse(yaml.value).data?.site.fonts ?? [];
  const openAll = (): InputFile[] => names.filter((name) => FONT_FILE.test(name)).map(data.open);
  return locating(yaml, () => blame({ option: ["site", "fonts"] }, openAll));
}

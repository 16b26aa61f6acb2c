import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import type { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { listOf } from "../../core/words.ts";
import { extensionOf, type InputFile, type OpenFile, textOf } from "../../formats/file.ts";
import { check } from "../../formats/values.ts";
import type { GenerateOptions } from "../../core/map.ts";
import type { WayloomMap } from "../../kinds/mod.ts";
import type { Files } from "../../output/export.ts";
import type { Entry } from "../../site/entry/entry.ts";
import { isEntry } from "../../site/entry/front-matter.ts";
import { fileOpener } from "../../site/entry/opener.ts";
import { generateEntry, parseEntry } from "../../site/entry/parse.ts";
import { saveFiles } from "./save.ts";
import { siteFonts } from "./site-fonts.ts";

/** One run of a command that writes a file. It notes all that it reads, so as to replace none of it. */
export class Job {
  readonly #inputs: string[] = [];
  readonly #open: OpenFile = this.#noting(fileOpener("."));

  constructor(readonly command: Command, readonly output: string) {}

  /** The output's format, by its extension. */
  format<Format extends string>(formats: readonly Format[]): Format {
    const format = formats.find((format) => format === extensionOf(this.output));
    const endings = listOf(formats.map((format) => `.${format}`), "or");
    return format ?? this.command.error(`error: the output's name must end in ${endings}.`);
  }

  /** Flags mean what the same options mean in an entry, but a bad one is a wrong call. */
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
    const file = this.#open(path);
    const entry = parseEntry(textOf(file), file.path, file.open);
    for (const warning of entry.warnings) console.error(`${path}: warning: ${warning}`);
    return entry;
  }

  /** A pattern such as `content/*.md` also finds ordinary pages, which are passed over. */
  entries(paths: readonly string[]): Entry[] {
    const pages = paths.filter((path) => !isEntry(textOf(this.#open(path))));
    if (pages.length === paths.length) return paths.map((path) => this.entry(path));
    for (const page of pages) console.error(`${page}: warning: it has no map, so it is left out.`);
    return paths.filter((path) => !pages.includes(path)).map((path) => this.entry(path));
  }

  /** Those given with `--font`, and then those of the entry's site. */
  fonts({ file }: Entry, paths: readonly string[] = []): InputFile[] {
    return [...paths.map(this.#open), ...siteFonts(dirname(file), this.#open)];
  }

  /** Writes the output, and any files that go beside it. */
  save(bytes: Uint8Array, warnings: readonly string[], beside: Files = {}): void {
    const others = Object.entries(beside)
      .map(([name, bytes]) => [join(dirname(this.output), basename(name)), bytes] as const);
    saveFiles([this.output, bytes], others, this.#inputs);
    for (const warning of warnings) console.error(`${this.output}: warning: ${warning}`);
  }

  #noting(open: OpenFile): OpenFile {
    return (name) => {
      const file = open(name);
      this.#inputs.push(file.path);
      return { ...file, open: this.#noting(file.open) };
    };
  }
}

/** The entry's map, or that of another seed, which any error then names. */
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

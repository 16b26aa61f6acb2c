// Reads a book's file into its settings, its Markdown pages, and an entry for each of its maps.
import * as z from "zod";
import { blame, InputError, type OptionPath, type Origin } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { lerp } from "../core/math.ts";
import { formatNumber } from "../core/words.ts";
import { DIFFICULTIES } from "../engines/difficulty.ts";
import { hasMap, mergeLayers, type SettingsLayer } from "../entry/cascade.ts";
import { printShape } from "../entry/downloads.ts";
import { type Entry, entryOf } from "../entry/entry.ts";
import { pageOf, type PageText, readPageText } from "../entry/page.ts";
import { emptyComments } from "../entry/prose.ts";
import { seedOption } from "../entry/schema.ts";
import { type InputFile, type OpenFile, textOf } from "../formats/file.ts";
import {
  check,
  choice,
  integer,
  list,
  type Mapping,
  mustBe,
  options,
  size,
  text,
} from "../formats/values.ts";
import { readYaml, type Yaml } from "../formats/yaml/document.ts";
import { locating, positionKey, positionOf } from "../formats/yaml/positions.ts";
import {
  type BookOptions,
  type BookPart,
  bookShape,
  type MapRun,
  perPageOption,
} from "../output/book/mod.ts";
import { type Manuscript, type ProseBlock, readProse } from "../output/book/prose.ts";
import { withoutSecretBlocks } from "../site/build/secret-blocks.ts";
import { inheritedBy } from "../site/read-entry.ts";

/** A map that is still to be made. Without a `seed`, it has its entry's own. */
export interface PlannedMap {
  entry: Entry;
  seed?: string;
  instruction?: readonly ProseBlock[];
}

export type PlannedPart =
  | Exclude<BookPart, MapRun>
  | Omit<MapRun, "maps"> & { planned: PlannedMap[] };

export interface BookPlan {
  settings: BookOptions;
  parts: PlannedPart[];
}

/** `A to B`, or one value, which is then both ends. */
function range<Value>(value: z.ZodType<Value>): z.ZodType<[Value, Value]> {
  return z.unknown().transform((typed, context): [Value, Value] => {
    const ends = typeof typed === "string" ? typed.split(/\s+to\s+|-|–|\.\./i) : [];
    const results = ends.map((end) => value.safeParse(end, { reportInput: true }));
    const message = ends.length === 1 || ends.length === 2
      ? results.find(({ error }) => error)?.error?.issues[0].message
      : 'must be one value, or two with "to" between them.';
    if (message === undefined) return [results[0].data!, results.at(-1)!.data!];
    context.issues.push({ code: "custom", message, input: typed });
    return z.NEVER;
  });
}

function someOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return list(item).refine(({ length }) => length > 0, "must name at least one.");
}

const runSchema = options({
  entry: z.custom((value) => value !== undefined, mustBe("an entry's file, such as maze.md"))
    .pipe(someOf(text())),
  count: integer(1, LIMITS.bookMaps).optional(),
  perPage: perPageOption.optional(),
  size: range(size(LIMITS.mazeLeastSide, LIMITS.side, LIMITS.cells)).optional(),
  difficulty: range(choice(DIFFICULTIES)).optional(),
  // The entry's kind checks each outline.
  outline: someOf(z.unknown()).optional(),
  lineWidth: printShape.lineWidth,
});

type WrittenRun = z.output<typeof runSchema>;

const fileSchema = options({
  ...bookShape,
  seed: seedOption.optional(),
  pages: z.array(z.unknown(), mustBe('a list of Markdown files and runs, each after a "- "')),
});

/** `warn` is told of anything in the book's files that will not be printed. */
export function readBook(file: InputFile, warn: (warning: string) => void): BookPlan {
  const yaml = readYaml(textOf(file), file.path);
  const { pages, seed, ...settings } = locating(yaml, () => check(fileSchema, yaml.value ?? {}));
  const reader = new BookReader(yaml, file.open, seed, warn);
  const parts = pages.map((item, index) => reader.partOf(item, ["pages", index]));
  if (parts.some(({ type }) => type === "maps")) return { settings, parts };
  const problem = "a book needs at least one map. Add an entry to its pages.";
  throw new InputError(problem, reader.originOf(["pages"]));
}

/** A Markdown file that the book names. */
interface MarkdownFile {
  source: PageText;
  open: OpenFile;
  inherited: SettingsLayer;
  prose: ProseBlock[];
}

class BookReader {
  readonly #fileByName = new Map<string, MarkdownFile>();
  /** How many seeds have been made from each entry's own. */
  readonly #countBySeed = new Map<string, number>();
  #maps = 0;

  constructor(
    readonly yaml: Yaml,
    readonly open: OpenFile,
    readonly seed: string | undefined,
    readonly warn: (warning: string) => void,
  ) {}

  originOf(path: OptionPath): Origin {
    const [line, column] = positionOf(this.yaml.positions, path);
    return { file: this.yaml.file, line, column };
  }

  partOf(item: unknown, path: OptionPath): PlannedPart {
    const locator = { ...this.yaml, root: path };
    if (typeof item !== "string") {
      return this.#runOf(locating(locator, () => check(runSchema, item)), path);
    }
    if (item.toLowerCase() === "answers") return { type: "answers" };
    const { source, inherited, prose } = this.#read(item, path);
    if (hasMap(source.value, inherited.value)) return this.#runOf({ entry: [item] }, path);
    // A page with no `title` gets no heading, rather than one made from its file's name.
    const spans = [{ text: pageOf(source).title, face: "bold" } as const];
    const heading: ProseBlock[] = source.value.title
      ? [{ type: "paragraph", spans, level: 1, depth: 0 }]
      : [];
    return { type: "prose", blocks: [...heading, ...prose] };
  }

  #runOf(run: WrittenRun, path: OptionPath): PlannedPart {
    const { entry: names, outline = [], perPage, lineWidth } = run, origin = this.originOf(path);
    const count = run.count ?? Math.max(names.length, outline.length);
    for (const key of count === 1 ? ["size", "difficulty"] as const : []) {
      if (JSON.stringify(run[key]?.[0]) === JSON.stringify(run[key]?.[1])) continue;
      const problem = `"${key}" cannot change along a run of one map. Add a count of 2 or more.`;
      throw new InputError(problem, this.originOf([...path, key]));
    }
    if ((this.#maps += count) > LIMITS.bookMaps) {
      const most = formatNumber(LIMITS.bookMaps);
      throw new InputError(
        `a book may have at most ${most} maps, and this run passes that.`,
        origin,
      );
    }
    const entryByKey = new Map<string, Entry>();
    const planned = Array.from({ length: count }, (_, index): PlannedMap => {
      const name = names[index % names.length];
      const file = this.#read(name, [...path, "entry", index % names.length]);
      const changes = changesAt(run, index, count), key = JSON.stringify([name, changes]);
      const entry = entryByKey.get(key) ?? this.#entryOf(file, changes, path);
      entryByKey.set(key, entry);
      const seed = run.count === undefined ? undefined : this.#nextSeed(entry);
      return { entry, seed, instruction: file.prose };
    });
    return { type: "maps", planned, perPage, lineWidth, origin };
  }

  #read(name: string, path: OptionPath): MarkdownFile {
    if (!this.#fileByName.has(name)) {
      const file = blame(this.originOf(path), () => {
        if (/\.(md|markdown)$/i.test(name)) return this.open(name);
        throw new InputError(`"${name}" is not a Markdown file. Name one that ends in .md.`);
      });
      const whole = textOf(file), source = readPageText(whole, file.path), { open } = file;
      const prose = readProse(manuscriptOf(file, whole, source.body), this.warn);
      this.#fileByName.set(name, { source, open, inherited: inheritedBy(file.path), prose });
    }
    return this.#fileByName.get(name)!;
  }

  /** The entry with some options changed. A mistake in those is reported in the book's file. */
  #entryOf({ source, open, inherited }: MarkdownFile, changes: Mapping, path: OptionPath): Entry {
    if (!hasMap(source.value, inherited.value)) {
      const problem = `${source.file} has no map. To print its text, list it by its name alone.`;
      throw new InputError(problem, this.originOf([...path, "entry"]));
    }
    const layer: SettingsLayer = { value: { map: changes }, positions: {} };
    for (const key of Object.keys(changes)) {
      const [line, column] = positionOf(this.yaml.positions, [...path, key]);
      layer.positions[positionKey(["map", key])] = [line, column, this.yaml.file];
    }
    const openBeside: OpenFile = (name) => (name === changes.outline ? this.open : open)(name);
    const entry = entryOf({ ...source, ...mergeLayers(source, layer) }, openBeside, inheritedBy);
    for (const warning of entry.warnings) this.warn(`${entry.file}: warning: ${warning}`);
    return entry;
  }

  #nextSeed({ recipe }: Entry): string {
    const count = (this.#countBySeed.get(recipe.seed) ?? 0) + 1;
    this.#countBySeed.set(recipe.seed, count);
    return [this.seed, recipe.seed, count].filter((part) => part !== undefined).join("-");
  }
}

/** The options of one map of a run, as an author would write them. */
function changesAt(
  { size, difficulty, outline }: WrittenRun,
  index: number,
  count: number,
): Mapping {
  const changes: Mapping = {}, along = index / Math.max(1, count - 1);
  if (size) {
    const [first, last] = size;
    changes.size = (["width", "height"] as const)
      .map((side) => Math.round(lerp(first[side], last[side], along))).join("x");
  }
  if (difficulty) {
    // Each level gets an equal part of the run, which starts and ends on the levels written.
    const [first, last] = difficulty.map((level) => DIFFICULTIES.indexOf(level));
    const steps = Math.abs(last - first), step = Math.min(steps, Math.floor(along * (steps + 1)));
    changes.difficulty = DIFFICULTIES[first + Math.sign(last - first) * step];
  }
  if (outline) changes.outline = outline[index % outline.length];
  return changes;
}

/** The `body` of a file as its page would publish it, with no comments and no secrets. */
function manuscriptOf({ path, open }: InputFile, whole: string, body: string): Manuscript {
  const markdown = withoutSecretBlocks(emptyComments(body));
  const [all, written, kept] = [whole, body, markdown].map((text) => text.split(/\r\n?|\n/));
  // Cutting only moves lines up, so each is sought in the file from where it now stands.
  const lineOf = (index: number): number => {
    const earliest = all.length - written.length + index;
    return Math.max(earliest, all.indexOf(kept[index], earliest)) + 1;
  };
  return { markdown, file: path, lineOf, open };
}

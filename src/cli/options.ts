// The options and help text that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";

/** A contact sheet of this many is still within the limit on pixels. */
const MOST_SEEDS = 500;

/** The end of a help page, from each call (after "wayloom") to what it does. */
export function examples(purposeByCall: Record<string, string>): string {
  const width = Math.max(...Object.keys(purposeByCall).map((call) => call.length));
  const lines = Object.entries(purposeByCall)
    .map(([call, purpose]) => `  wayloom ${call.padEnd(width)}  # ${purpose}`);
  return `\nExamples:\n${lines.join("\n")}`;
}

/** Parses an option that is a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Adds what `build` and `serve` have in common. */
export function withSiteOptions(command: Command): Command {
  return command
    .argument("[dir]", "the site's folder", ".")
    .option("--out <folder>", "where to publish, instead of DIR/_site", folderName)
    .option("--jobs <n>", "threads to work on (default: one for each core)", wholeNumber(1, 1024))
    .option("--drafts", "include the drafts")
    .option("--secrets", "make the game master's site, in a private folder that --out names")
    .option("--update", "accept maps that differ from those in wayloom.lock");
}

/** An unset shell variable would otherwise scatter the site over the current folder. */
function folderName(text: string): string {
  if (text === "") throw new InvalidArgumentError("Name a folder.");
  return text;
}

export function outputOption(formats: string): Option {
  return new Option("-o, --output <file>", `the file to write: ${formats}`).makeOptionMandatory();
}

export function fontOption(): Option {
  return new Option("--font <file>", "a font to use first; may be repeated")
    .argParser((path, earlier: string[] = []) => [...earlier, path]);
}

export function paperOptions(): Option[] {
  return [
    new Option(
      "--paper <size>",
      "PDF: a4 (the default), letter, a5-landscape, 6x9in, 150x200mm, …",
    ),
    new Option("--margin <mm>", "PDF: the page's margin"),
    new Option("--line-width <mm>", "PDF: the width of walls and coasts"),
  ];
}

export function seedOptions(byDefault: string): Option[] {
  return [
    new Option("--count <n>", `use the seeds from 1 to n (default: ${byDefault})`)
      .argParser(wholeNumber(1, MOST_SEEDS)).conflicts("seeds"),
    new Option("--seeds <list>", "use these seeds: 101-130, or salt,7,9-12").argParser(parseSeeds),
  ];
}

export interface SeedFlags {
  count?: number;
  seeds?: string[];
}

export function seedsOf({ count, seeds }: SeedFlags): string[] | undefined {
  return seeds ?? (count === undefined ? undefined : parseSeeds(`1-${count}`));
}

export function parseSeed(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("A seed cannot be blank.");
  return text;
}

function parseSeeds(list: string): string[] {
  const seeds = list.split(",").flatMap((item) => seedsIn(parseSeed(item).trim()));
  if (seeds.length <= MOST_SEEDS) return seeds;
  throw new InvalidArgumentError(`Give at most ${MOST_SEEDS} seeds.`);
}

/** A seed is its text, so 008-011 keeps its zeros. */
function seedsIn(item: string): string[] {
  const [, first, last] = /^(\d+) *(?:-|–|\.\.) *(\d+)$/.exec(item) ?? [];
  if (first === undefined) return [item];
  const count = Number(BigInt(last) - BigInt(first)) + 1;
  if (count < 1) throw new InvalidArgumentError(`Write the range ${item} from low to high.`);
  return Array.from(
    { length: Math.min(count, MOST_SEEDS + 1) },
    (_, step) => String(BigInt(first) + BigInt(step)).padStart(first.length, "0"),
  );
}

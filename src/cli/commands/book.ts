import { Command } from "commander";
import type { Progress } from "../../site/build/workers.ts";
import type { BookPlan } from "../book-file.ts";
import {
  examples,
  fontOption,
  outputOption,
  paperOptions,
  type SeedFlags,
  seedOptions,
  seedsOf,
} from "../options.ts";
import type { PrintJob } from "../print-job.ts";

/** A book of more maps than this says how far it has got. */
const SHORT_BOOK = 12;

interface Flags extends SeedFlags {
  output: string;
  font?: string[];
}

export const book: Command = new Command("book")
  .description("print a book of mazes or maps, with the answers at the back")
  .argument("<files...>", "a book's .yml file, or Markdown entries in the book's order")
  .addOption(outputOption("pdf"))
  .option("--title <text>", "the book's title (default: the first entry's)")
  .option("--author <text>", "for the title page")
  .option("--gutter <mm>", "added to the margin by the spine (default: 7)")
  .option(
    "--answers <n>",
    "the most answers to a page: 1, 2, 4, 6 or 9, or 0 for none (default: 4)",
  )
  .addHelpText(
    "after",
    examples({
      "book book.yml -o book.pdf": "the pages and runs of mazes that a file lists",
      "book maze.md -o book.pdf --count 30": "30 mazes of one kind",
      "book easy.md hard.md -o book.pdf --count 20 --paper 6x9in": "20 of each",
      "book content/*.md -o atlas.pdf --title Atlas": "each with its own seed",
    }),
  )
  .action(run);
for (const option of [...seedOptions("each entry's own seed"), ...paperOptions(), fontOption()]) {
  book.addOption(option);
}

async function run(
  paths: string[],
  { output, font, count, seeds, ...flags }: Flags,
): Promise<void> {
  const { PrintJob } = await import("../print-job.ts");
  const { DistinctMazes } = await import("../distinct-mazes.ts");
  const { bookOptions, layOutBook } = await import("../../output/book/mod.ts");
  const { startProgress } = await import("../../site/build/workers.ts");
  const job = new PrintJob(book, output);
  job.format(["pdf"]);
  const options = job.check(bookOptions, flags);
  const plan = await planOf(job, paths, seedsOf({ count, seeds }));
  const all = plan.parts.flatMap((part) => part.type === "maps" ? part.wanted : []);
  const fonts = job.fonts(all[0].entry, font), mazes = new DistinctMazes();
  const steps = (total: number): Promise<Progress> | undefined =>
    all.length > SHORT_BOOK ? startProgress(total) : undefined;
  let progress = await steps(all.length);
  try {
    const parts = plan.parts.map((part) => {
      if (part.type !== "maps") return part;
      const maps = part.wanted.map(({ entry, seed, instruction }) => {
        const map = mazes.next(entry, seed, part.origin);
        progress?.step(`${entry.file}, seed ${map.seed}`);
        return { ...entry, map, instruction };
      });
      return { ...part, maps };
    });
    progress?.stop();
    const laidOut = await layOutBook(parts, { ...plan.settings, ...options }, fonts);
    progress = await steps(laidOut.pageCount);
    const { bytes, warnings } = await laidOut.print((page) => progress?.step(`page ${page}`));
    job.save(bytes, [...mazes.warnings, ...warnings]);
  } finally {
    progress?.stop();
  }
}

async function planOf(job: PrintJob, paths: string[], seeds?: string[]): Promise<BookPlan> {
  if (!paths.some((path) => /\.ya?ml$/i.test(path))) {
    const wanted = job.entries(paths)
      .flatMap((entry) => (seeds ?? [undefined]).map((seed) => ({ entry, seed })));
    return { settings: {}, parts: [{ type: "maps", wanted }] };
  }
  if (paths.length > 1 || seeds) {
    book.error("error: a book's file lists its own entries and counts, so give it alone.");
  }
  const { readBook } = await import("../book-file.ts");
  const warnings = new Set<string>();
  const plan = readBook(job.open(paths[0]), (warning) => warnings.add(warning));
  for (const warning of warnings) console.error(warning);
  return plan;
}

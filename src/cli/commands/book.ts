import { Command } from "commander";
import {
  examples,
  fontOption,
  outputOption,
  paperOptions,
  type SeedFlags,
  seedOptions,
  seedsOf,
} from "../options.ts";

interface Flags extends SeedFlags {
  output: string;
  font?: string[];
}

export const book: Command = new Command("book")
  .description("print many seeds or entries as a book, with the answers at the back")
  .argument("<entries...>", "Markdown entries, in the book's order")
  .addOption(outputOption("pdf"))
  .option("--title <text>", "the book's title (default: the first entry's)")
  .option("--author <text>", "for the title page")
  .option("--gutter <mm>", "added to the margin by the spine (default: 7)")
  .option("--answers <n>", "answers to a page: 1, 2, 4, 6 or 9, or 0 for none (default: 4)")
  .addHelpText(
    "after",
    examples({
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
  const { PrintJob, mapOf } = await import("../print-job.ts");
  const { bookOptions, makeBook } = await import("../../output/pdf/book.ts");
  const job = new PrintJob(book, output);
  job.format(["pdf"]);
  const options = job.check(bookOptions, flags);
  const wanted = seedsOf({ count, seeds }) ?? [undefined];
  const maps = job.entries(paths)
    .flatMap((entry) => wanted.map((seed) => ({ ...entry, map: mapOf(entry, seed) })));
  const { bytes, warnings } = await makeBook(maps, options, job.fonts(maps[0], font));
  job.save(bytes, warnings);
}

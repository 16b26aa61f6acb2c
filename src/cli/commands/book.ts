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

interface BookCommandFlags extends SeedFlags {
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
  { output, font, count, seeds, ...flags }: BookCommandFlags,
): Promise<void> {
  const { runPrintJob } = await import("../print-job.ts");
  const { printBook } = await import("../print-book.ts");
  await runPrintJob(
    book,
    output,
    (job) => printBook(job, paths, { seeds: seedsOf({ count, seeds }), font, settings: flags }),
  );
}

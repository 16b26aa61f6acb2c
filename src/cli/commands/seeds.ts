import { Command } from "commander";
import { InputError } from "../../core/errors.ts";
import type { Trial } from "../../output/contact-sheet.ts";
import {
  examples,
  fontOption,
  outputOption,
  type SeedFlags,
  seedOptions,
  seedsOf,
  wholeNumber,
} from "../options.ts";
import type { PrintJob } from "../print-job.ts";

const USUAL_COUNT = 16;

interface SheetFlags extends SeedFlags {
  output: string;
  columns?: number;
  font?: string[];
}

export const seeds: Command = new Command("seeds")
  .description("draw an entry with many seeds on one labelled sheet, to choose from")
  .argument("<entry>", "a Markdown entry")
  .addOption(outputOption("png, svg or pdf"))
  .option("--columns <n>", "maps in a row", wholeNumber(1, 40))
  .addHelpText(
    "after",
    examples({
      "seeds coast.md -o sheet.png": `the seeds 1 to ${USUAL_COUNT}`,
      "seeds coast.md -o sheet.png --seeds 17-52": "the next 36",
    }),
  )
  .action(run);
for (const option of [...seedOptions(`${USUAL_COUNT}`), fontOption()]) seeds.addOption(option);

async function run(path: string, flags: SheetFlags): Promise<void> {
  const { mapOf, runPrintJob } = await import("../print-job.ts");
  const { makeContactSheet, SHEET_FORMATS } = await import("../../output/contact-sheet.ts");
  const { rethrowWithin } = await import("../../entry/entry.ts");
  await runPrintJob(seeds, flags.output, async (job) => {
    const format = job.format(SHEET_FORMATS);
    const entry = job.entry(path);
    const all = seedsOf({ count: USUAL_COUNT, ...flags })!;
    const trials = tryEach(job, all, (seed) => mapOf(entry, seed));
    const shown = { ...entry, fonts: job.fonts(entry, flags.font) };
    const { bytes, warnings } = await makeContactSheet(trials, shown, format, flags.columns)
      .catch((error) => rethrowWithin(entry, error));
    job.save(bytes, warnings);
  });
}

/** A seed that fails leaves a gap, since the sheet is how one finds a seed that works. */
function* tryEach(
  job: PrintJob,
  all: string[],
  generate: (seed: string) => Trial["map"],
): Generator<Trial> {
  const failures: InputError[] = [];
  for (const [index, seed] of all.entries()) {
    job.progress(`Drawing map ${index + 1} of ${all.length}`);
    try {
      yield { seed, map: generate(seed) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error);
      yield { seed };
    }
  }
  if (failures.length === all.length) throw failures[0];
  for (const { message } of failures) job.warn(message);
  job.progress(`Writing ${job.output}`);
}

import { parse } from "node:path";
import { Command } from "commander";
import { examples, fontOption, outputOption, paperOptions, parseSeed } from "../options.ts";

interface RenderFlags {
  output: string;
  seed?: string;
  secrets?: boolean;
  font?: string[];
}

export const render: Command = new Command("render")
  .description("write one map as a picture, a page to print, or a file for a game")
  .argument("<entry>", "a Markdown entry")
  .addOption(outputOption("svg, png, pdf, json, tmx, tmj, csv, txt, dd2vtt, uvtt or recipe.json"))
  .option("--seed <text>", "use this seed in place of the entry's", parseSeed)
  .option("--secrets", "include the secret places and doors, for the game master")
  .option("--solution", "show a maze's answer")
  .option("--no-solution", "PDF: leave out the page with the answer")
  .option("--tables", "PDF: add the travel times, routes and terrain costs")
  .option("--no-tables", "PDF: leave out the key of a hex overlay")
  .option("--plot", "SVG: only lines, sized to --paper, for a pen plotter or a laser")
  .option("--grid", "add a square grid")
  .option("--no-grid", "remove the entry's grid")
  .option(
    "--cell <size>",
    "the size of one cell: pixels for PNG and VTT, or 1in or 25mm for a PDF of many sheets",
  )
  .option("--width <pixels>", "PNG: the picture's width")
  .option("--dpi <n>", "PNG: the print resolution to record in the file")
  .option("--surround", "PNG: keep the margin, legend and scale with --cell")
  .option("--no-surround", "PNG: the map alone")
  .addHelpText(
    "after",
    examples({
      "render coast.md -o coast.svg --seed 43": "try another seed",
      "render crypt.md -o crypt.dd2vtt": "for a virtual tabletop, with walls and doors",
      "render crypt.md -o crypt.png --cell 70 --grid": "the picture alone",
      "render crypt.md -o crypt.pdf --cell 1in": "a battle map, over several sheets",
      "render maze.md -o maze.pdf --paper letter": "with the answer on page 2",
      "render maze.md -o maze.svg --plot --paper a3": "for a pen plotter",
      "render realm.md -o gm.pdf --tables --secrets": "for the game master",
      "render level.md -o level.tmx": "for Tiled, with its tileset",
      "render level.md -o level.recipe.json": "for a game to generate maps from",
    }),
  )
  .action(run);
for (const option of [...paperOptions(), fontOption()]) render.addOption(option);

async function run(
  path: string,
  { output, seed, secrets, font, ...flags }: RenderFlags,
): Promise<void> {
  const { mapOf, runPrintJob } = await import("../print-job.ts");
  const { checkExportSize, exportOptions, FORMATS } = await import("../../entry/downloads.ts");
  const { exportMap } = await import("../../output/export.ts");
  const { rethrowWithin, withinEntry } = await import("../../entry/entry.ts");
  const { kindOf, shippedRecipe } = await import("../../kinds/mod.ts");
  const { withOwnKey } = await import("../../site/read-entry.ts");
  await runPrintJob(render, output, async (job) => {
    const options = job.check(exportOptions, { ...flags, format: job.format(FORMATS) });
    const entry = secrets ? withOwnKey(job.entry(path)) : job.entry(path);
    withinEntry(entry, () => checkExportSize(entry.recipe, options));
    job.progress(`Making the map of ${path}`);
    const map = mapOf(entry, seed, { secrets, editable: ["tmx", "tmj"].includes(options.format) });
    job.progress(`Writing ${output}`);
    if (/\.recipe\.json$/i.test(output)) {
      // A recipe does not need the map, but making it shows that the recipe works.
      const whole = { ...entry.recipe, ...seed && { seed } };
      const recipe = secrets ? whole : withinEntry(entry, () => shippedRecipe(whole));
      const bytes = new TextEncoder().encode(`${JSON.stringify(recipe)}\n`);
      return job.save(bytes, kindOf(map).warnings?.(map) ?? []);
    }
    const shown = { ...entry, fonts: job.fonts(entry, font), map };
    const { name } = parse(output);
    const { files, warnings } = await exportMap(shown, options, name)
      .catch((error) => rethrowWithin(entry, error));
    const { [`${name}.${options.format}`]: bytes, ...beside } = files;
    job.save(bytes, warnings, beside);
  });
}

import { Command } from "commander";
import { examples } from "../options.ts";

export const keep: Command = new Command("keep")
  .description("save entries' maps beside them, so that no upgrade can change them")
  .argument("<entries...>", "Markdown entries")
  .addHelpText(
    "after",
    examples({
      "keep content/coast.md": "writes content/coast.map.json",
      "keep content/campaign/*.md": "keeps them all, or none if one has a problem",
    }),
  )
  .action(async (paths: string[]) => {
    const { keepMaps } = await import("../keep-maps.ts");
    for (const [path, saved] of await keepMaps(paths)) {
      console.log(`wrote ${saved}, and pointed ${path} at it`);
    }
  });

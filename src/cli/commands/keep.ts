import { Command } from "commander";
import { examples } from "../options.ts";

export const keep: Command = new Command("keep")
  .description("save an entry's map beside it, so that no upgrade can change it")
  .argument("<entry>", "a Markdown entry")
  .addHelpText("after", examples({ "keep content/coast.md": "writes content/coast.map.json" }))
  .action(async (path: string) => {
    const { keepMap } = await import("../keeping.ts");
    console.log(`wrote ${await keepMap(path)}, and pointed ${path} at it`);
  });

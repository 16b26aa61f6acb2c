import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { examples } from "../options.ts";

export const init: Command = new Command("init")
  .description("start a site, with two entries and a GitHub Pages workflow")
  .argument("[dir]", "the site's folder", ".")
  .addHelpText("after", examples({ "init": "in this folder", "init atlas": "in a new folder" }))
  .action(run);

async function run(folder: string): Promise<void> {
  const { createFile } = await import("../scaffold/create.ts");
  const { starterSite } = await import("../scaffold/site.ts");
  const { portablePath } = await import("../../site/build/disk.ts");
  const { PLUGIN_URL } = await import("../../site/build/own-code.ts");
  const plugin = `./${portablePath(folder, fileURLToPath(PLUGIN_URL))}`;
  for (const [name, content] of Object.entries(starterSite(plugin))) {
    const path = join(folder, name);
    console.log(createFile(path, content) ? `wrote ${path}` : `kept  ${path}, which was there`);
  }
  const where = folder === "." ? "" : `, from within ${folder}`;
  console.log(`\nBrowse it with "wayloom serve"${where}.`);
  console.log("Commit wayloom.lock, which the first build writes, with your entries.");
}

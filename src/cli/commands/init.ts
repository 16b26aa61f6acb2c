import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { examples } from "../options.ts";

export const init: Command = new Command("init")
  .description("start a site, with two entries and a GitHub Pages workflow")
  .argument("[dir]", "the site's folder", ".")
  .addHelpText("after", examples({ "init": "in this folder", "init atlas": "in a new folder" }))
  .action(run);

async function run(folder: string): Promise<void> {
  const { starterSite } = await import("../starters.ts");
  const { portablePath, writeFiles } = await import("../../site/disk.ts");
  const { PLUGIN_URL } = await import("../../site/build/own-code.ts");
  const plugin = `./${
    portablePath(folder, asInstalled(fileURLToPath(PLUGIN_URL), resolve(folder)))
  }`;
  const files: [path: string, text: string][] = [], lines: string[] = [];
  for (const [name, text] of Object.entries(starterSite(plugin))) {
    const path = join(folder, name);
    const longer = name === ".gitignore" && existsSync(path) && withLines(path, text);
    if (!existsSync(path)) {
      files.push([path, text]);
      lines.push(`wrote ${path}`);
    } else if (longer) {
      files.push([realpathSync(path), longer]);
      lines.push(`added the build's folders to ${path}`);
    } else lines.push(`kept  ${path}, which was there`);
  }
  writeFiles(files);
  console.log(lines.join("\n"));
  const where = folder === "." ? "" : `, from within ${folder}`;
  console.log(`\nBrowse it with "wayloom serve"${where}.`);
  console.log("Commit wayloom.lock, which the first build writes, with your entries.");
}

/** A file's path through `node_modules/wayloom`. Under pnpm, its real path holds the version. */
function asInstalled(file: string, folder: string): string {
  const linked = join(folder, "node_modules/wayloom", file.replace(/^.*[/\\](?=dist[/\\])/, ""));
  if (existsSync(linked) && realpathSync(linked) === realpathSync(file)) return linked;
  return folder === dirname(folder) ? file : asInstalled(file, dirname(folder));
}

/** The file's text with any missing lines of `wanted` added; undefined if none is missing. */
function withLines(path: string, wanted: string): string | undefined {
  const text = readFileSync(path, "utf8");
  const present = text.split(/\s+/).map((line) => line.replaceAll("/", ""));
  const missing = wanted.trim().split("\n")
    .filter((line) => !present.includes(line.replaceAll("/", "")));
  if (missing.length === 0) return undefined;
  return `${text.replace(/(?<=[^\n])$/, "\n")}${missing.join("\n")}\n`;
}

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Command } from "commander";
import { InputError } from "../../core/errors.ts";
import { examples } from "../options.ts";

/** A name that starts like this already says which folder it is in. */
const WHOLE_PATH = /^(content|\.{0,2}|\w:)[/\\]/;

export const newEntry: Command = new Command("new")
  .description("write a commented entry, in content/ if there is such a folder")
  .argument("<kind>", "terrain (a world, town or dungeon), tiles, spaghetti, maze or file")
  .argument("<name>", "the map's title, or a path")
  .addHelpText(
    "after",
    examples({
      'new terrain "Salt Coast"': "writes content/salt-coast.md",
      "new maze puzzles/one": "writes content/puzzles/one.md",
    }),
  )
  .action(run);

async function run(kindName: string, name: string): Promise<void> {
  const { createFile } = await import("../../site/disk.ts");
  const { starterEntry } = await import("../starters.ts");
  const { titleFrom } = await import("../../entry/page.ts");
  const { kindOption } = await import("../../entry/schema.ts");
  const { data: kind, error } = kindOption.safeParse(kindName);
  if (kind === undefined) return newEntry.error(`error: the kind ${error.issues[0].message}`);
  const title = basename(name).replace(/\.md$/i, "");
  const slug = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ??
    newEntry.error("error: the name needs a letter or a digit in it");
  const isWhole = !existsSync("content") || WHOLE_PATH.test(name);
  const file = join(isWhole ? "" : "content", dirname(name), `${slug}.md`);
  if (!createFile(file, starterEntry(kind, title.includes(" ") ? title : titleFrom(title), slug))) {
    throw new InputError("there is already such a file. Choose another name.", { file });
  }
  console.log(`wrote ${file}`);
}

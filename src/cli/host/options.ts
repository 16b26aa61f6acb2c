import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../options.ts";

/** Adds what `build` and `serve` have in common. */
export function withSiteOptions(command: Command): Command {
  return command
    .argument("[dir]", "the site's folder", ".")
    .option("--out <folder>", "where to publish, instead of DIR/_site", folderName)
    .option("--jobs <n>", "threads to work on (default: one for each core)", wholeNumber(1, 1024))
    .option("--drafts", "include the drafts")
    .option("--update", "accept maps that differ from those in wayloom.lock");
}

/** An unset shell variable would otherwise scatter the site over the current folder. */
function folderName(text: string): string {
  if (text === "") throw new InvalidArgumentError("Name a folder.");
  return text;
}

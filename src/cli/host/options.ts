import type { Command } from "commander";
import { wholeNumber } from "../options.ts";

/** Adds what `build` and `serve` have in common. */
export function withSiteOptions(command: Command): Command {
  return command
    .argument("[dir]", "the site's folder", ".")
    .option("--out <folder>", "where to publish, instead of DIR/_site")
    .option("--jobs <n>", "threads to work on (default: one for each core)", wholeNumber(1, 1024))
    .option("--drafts", "include the drafts")
    .option("--update", "accept maps that differ from those in wayloom.lock");
}

#!/usr/bin/env -S deno run -A --v8-flags=--no-maglev-escape-analysis
// Each module in commands/ exports a commander `Command`. It imports its work inside the action, so
// that `--help` and the other commands do not pay for it.
import process from "node:process";
import { Command, CommanderError } from "commander";
import { isUsersProblem } from "../core/errors.ts";
import { VERSION } from "../core/version.ts";
import { book } from "./commands/book.ts";
import { build } from "./commands/build.ts";
import { init } from "./commands/init.ts";
import { keep } from "./commands/keep.ts";
import { newEntry } from "./commands/new.ts";
import { render } from "./commands/render.ts";
import { route } from "./commands/route.ts";
import { seeds } from "./commands/seeds.ts";
import { serve } from "./commands/serve.ts";
import { examples } from "./options.ts";

const COMMANDS: Command[] = [init, newEntry, serve, build, render, seeds, book, route, keep];

const EXIT_BAD_INPUT = 1;
const EXIT_WRONG_CALL = 2;

const program = new Command("wayloom")
  .description("Write a Markdown entry with a seed, and the build publishes a map.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see the options and examples.")
  .exitOverride()
  .addHelpText(
    "after",
    examples({
      "init atlas": "start a site in the folder atlas",
      "serve atlas": "browse it, and see each edit at once",
      "build atlas": "publish it into atlas/_site",
      "render coast.md -o coast.png": "draw one map",
    }),
  );
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_CALL;
  } else if (isUsersProblem(error)) {
    console.error(error.message);
    process.exitCode = EXIT_BAD_INPUT;
  } else throw error;
}

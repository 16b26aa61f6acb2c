#!/usr/bin/env node
// The installed `wayloom` command. npm starts it under Node, and it hands over to Deno.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

// The package's own launcher would not pass signals on. This finds the program that it would run.
const deno: string = createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
const main = fileURLToPath(new URL("./main.js", import.meta.url));
const flags = ["--allow-all", "--no-config", "--no-lock", "--node-modules-dir=manual"];

const child = spawn(deno, ["run", ...flags, main, ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => child.kill(signal));
}
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));

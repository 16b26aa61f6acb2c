#!/usr/bin/env node
// The installed `wayloom` command. npm starts it under Node, and it hands over to Deno.
import { spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { V8_FLAG } from "./v8-flag.ts";

const require = createRequire(import.meta.url);
const range: string = require("../package.json").peerDependencies.deno;

/** The project's own `deno` package, or else the program on the PATH. */
function findDeno(): string {
  try {
    // The package's own launcher would not pass signals on. This finds the program that it runs.
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return "deno";
  }
}

function isInRange(version: string): boolean {
  const [[major, minor], [wantedMajor, leastMinor]] = [version, range.slice(1)]
    .map((text) => text.split(".").map(Number));
  return major === wantedMajor && minor >= leastMinor;
}

const deno = findDeno();
const versions = spawnSync(deno, ["--version"], { encoding: "utf8" }).stdout ?? "";
const version = /[\d.]+/.exec(versions)?.[0];
if (version === undefined || !isInRange(version)) {
  const found = version === undefined ? "none" : version;
  console.error(`Wayloom runs on Deno ${range}, and found ${found}. Add it to this project with:`);
  console.error(`  npm install "deno@${range}"`);
  process.exit(1);
}

const main = fileURLToPath(new URL("./main.js", import.meta.url));
const flags = ["--allow-all", "--no-config", "--no-lock", "--node-modules-dir=manual"];
// V8 15.6 no longer needs the flag, and one that had dropped it would refuse to start.
if (/^v8 (14|15\.[0-5])\./m.test(versions)) flags.push(V8_FLAG);
const child = spawn(deno, ["run", ...flags, main, ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => child.kill(signal));
}
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));

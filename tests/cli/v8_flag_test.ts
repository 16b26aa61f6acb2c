import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { starterSite } from "../../src/cli/starters.ts";
import { V8_FLAG } from "../../src/cli/v8-flag.ts";

const ROOT = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Compiles each hot loop at once, and never a whole function: a busy machine's timing, every time. */
const UNLUCKY = "--no-concurrent-osr,--minimum-invocations-before-optimization=1000000";

function totalsWith(...flags) {
  const args = ["run", "--no-config", ...flags, join(ROOT, "tests/fixtures/shared-number.js")];
  const options = { env: { DENO_V8_FLAGS: UNLUCKY }, encoding: "utf8" };
  return spawnSync(Deno.execPath(), args, options).stdout.trim();
}

Deno.test("with the V8 flag, objects from one literal keep their own numbers", () => {
  assert.equal(totalsWith(V8_FLAG), "1.5 2.5 3.5 4.5 5.5 6.5");
  if (Deno.version.v8.startsWith("15.0.")) assert.equal(totalsWith(), "6.5 6.5 6.5 6.5 6.5 6.5");
});

Deno.test("the tasks that make maps, and the manual, give Deno the V8 flag", () => {
  const { wayloom, build, serve, lume, docs } = JSON.parse(read("deno.json")).tasks;
  const starter = JSON.parse(starterSite("plugin.js")["deno.json"]).tasks.lume;
  const pages = ["docs/lume.md", "docs/library.md", "src/cli/main.ts"].map(read);
  for (const text of [wayloom, build, serve, lume, docs, starter, ...pages]) {
    assert.ok(text.includes(V8_FLAG), text.slice(0, 80));
  }
});

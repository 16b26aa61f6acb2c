// Every TypeScript or JavaScript block in the manual runs, in a site of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { manualPages, ROOT } from "../scripts/examples.ts";
import { entryOf } from "./support/entries.ts";
import { entry, siteOf } from "./support/sites.ts";

const BLOCK = /^ *```(?:ts|js|typescript|javascript)\n([^]*?)^ *```$/gm;
/** A line such as `f(1); // { a: 2 }`, whose comment says what it gives. */
const CLAIM = /^([\w.]+\(.*\)); \/\/ ([[{].*)$/gm;

const sourceOf = (path) => import.meta.resolve(`../${path}`);
const URL_BY_SPECIFIER = {
  "wayloom": sourceOf("src/mod.ts"),
  "wayloom/engines": sourceOf("src/engines.ts"),
  "wayloom/lume": sourceOf("plugins/wayloom.ts"),
  "lume/mod.ts": sourceOf("tests/support/manual.ts"),
};

const FILES = {
  "maze.md": "---\nseed: 1\nmap: { kind: maze, size: 6 }\n---\n",
  "content/salt-coast.md": entry(1),
  "salt-coast.recipe.json": JSON.stringify(entryOf("seed: 1").recipe),
  "main.ts": `import { runExample } from "${sourceOf("tests/support/manual.ts")}";
    await runExample("example.ts");`,
};

const examples = manualPages().flatMap((page) => {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  return [...markdown.matchAll(BLOCK)].map(({ 1: code, index }) => (
    { place: `${page}:${markdown.slice(0, index).split("\n").length}`, code }
  ));
});

function runnable(code) {
  return code.replace(CLAIM, "assertClaim($1, $2);")
    .replace(/\bfrom "([^"]+)"/g, (_, name) => `from "${URL_BY_SPECIFIER[name] ?? name}"`);
}

Deno.test("the manual has code, and some of it says what it gives", () => {
  assert.ok(examples.length >= 7);
  assert.ok(examples.some(({ code }) => code.match(CLAIM)));
});

for (const { place, code } of examples) {
  Deno.test(`the code at ${place} runs`, async () => {
    using site = await siteOf({ ...FILES, "example.ts": runnable(code) });
    const command = ["run", "-A", "--config", join(ROOT, "deno.json"), "main.ts"];
    const { status, stderr } = spawnSync(Deno.execPath(), command, { cwd: site.root });
    assert.equal(status, 0, String(stderr));
    if (!code.includes("export default")) return;
    assert.ok(site.has("_site/salt-coast/map.svg"));
    const listing = /lume.mod|yield/.test(code) ? /salt-coast/ : /^Ours: .*salt-coast/s;
    assert.match(site.read("_site/maps/index.html"), listing);
  });
}

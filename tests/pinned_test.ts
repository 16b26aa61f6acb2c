// A seed keeps its map: from release to release, and from one JavaScript engine to another.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, KIND_NAMES } from "../src/kinds/mod.ts";
import { bundleForBrowser } from "../src/site/pages/assets.ts";
import { findProgram } from "./support/absent.ts";
import { inChromium, launchChromium } from "./support/browser.ts";
import { entryOf } from "./support/entries.ts";

/** The hash of `map.json` for each `map` block, with the seed "pinned". */
const PINNED = JSON.parse(readFileSync(join(import.meta.dirname, "pinned.json"), "utf8"));

const FILES = {
  "eye.svg": `<svg viewBox="0 0 40 30">
    <path d="M4 15Q20 0 36 15Q20 30 4 15" fill="#999"/><circle cx="20" cy="15" r="5"/>
  </svg>`,
};

const recipes = Object.keys(PINNED)
  .map((block) => entryOf(`seed: pinned\nmap: ${block}`, FILES).recipe);

function assertPinned(jsons) {
  const hashOf = (json) => createHash("sha256").update(json).digest("hex").slice(0, 16);
  const hashes = Object.keys(PINNED).map((block, index) => [block, hashOf(jsons[index])]);
  assert.deepEqual(Object.fromEntries(hashes), PINNED);
}

async function bundleOf(path) {
  return (await bundleForBrowser([path]))[0].text;
}

/** A script that leaves the text of every map in `jsons`. */
async function script() {
  const module = `data:text/javascript;base64,${
    Buffer.from(await bundleOf("../kinds/mod.ts")).toString("base64")
  }`;
  return `const { generate } = await import("${module}");
    globalThis.jsons = ${
    JSON.stringify(recipes)
  }.map((recipe) => JSON.stringify(generate(recipe)));`;
}

Deno.test("pinned seeds of every kind give their maps under Deno", () => {
  assert.deepEqual(new Set(recipes.map(({ kind }) => kind)), new Set(KIND_NAMES));
  assertPinned(recipes.map((recipe) => JSON.stringify(generate(recipe))));
});

Deno.test("and under Node", { ignore: !findProgram("node") }, async () => {
  const input = `${await script()};console.log(JSON.stringify(globalThis.jsons))`;
  const options = { input, encoding: "utf8", maxBuffer: 1e8 };
  const { status, stdout, stderr } = spawnSync("node", ["--input-type=module"], options);
  assert.equal(status, 0, stderr.slice(-1000));
  assertPinned(JSON.parse(stdout));
});

Deno.test("and in Chromium", inChromium, async () => {
  await using browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: await script(), type: "module" });
  assertPinned(await (await page.waitForFunction(() => globalThis.jsons)).jsonValue());
});

Deno.test("wayloom/engines bundles for a browser, with no Node module in it", async () => {
  const bundle = await bundleOf("../engines.ts");
  assert.match(bundle, /growSpaghetti/);
  assert.doesNotMatch(bundle, /from ?"node:/);
});

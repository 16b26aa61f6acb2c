import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS = [
  "core",
  "grid",
  "art",
  "engines",
  "formats",
  "draw",
  "cells",
  "puzzles",
  "kinds",
  "entry",
  "output",
  "site",
  "browser",
  "cli",
];
const src = join(import.meta.dirname, "../src");
const layerOf = (file) => LAYERS.indexOf(file.split(sep)[0]);

const modules = readdirSync(src, { recursive: true })
  .filter((file) => file.endsWith(".ts") && file.includes(sep))
  .map((file) => {
    const text = readFileSync(join(src, file), "utf8");
    const imports = [...text.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)];
    const specifiers = imports.map((match) => match[1]);
    const targets = specifiers.filter((it) => /^\..*\.ts$/.test(it))
      .map((it) => relative(src, join(src, dirname(file), it)));
    return { file, text, specifiers, targets };
  });

Deno.test("imports point only up the list of layers", () => {
  assert.ok(modules.length > 50);
  for (const { file, targets } of modules) {
    assert.notEqual(layerOf(file), -1, `${file} is in no layer`);
    for (const target of targets) {
      const layer = layerOf(target);
      assert.ok(layer !== -1 && layer <= layerOf(file), `${file} imports ${target}`);
    }
  }
});

/** One circle for each import that leads back to a file on the way to it. */
function circlesIn(targetsByFile) {
  const circles = [], finished = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    else if (!finished.has(file)) {
      for (const target of new Set(targetsByFile[file])) visit(target, [...trail, file]);
      finished.add(file);
    }
  };
  for (const file of Object.keys(targetsByFile).sort()) visit(file, []);
  return circles;
}

Deno.test("no imports go round in a circle, not even those of types", () => {
  assert.deepEqual(circlesIn({ a: ["b", "d"], b: ["c", "d"], c: ["b"] }), ["b → c → b"]);
  const targetsByFile = Object.fromEntries(modules.map(({ file, targets }) => [file, targets]));
  assert.deepEqual(circlesIn(targetsByFile), []);
});

Deno.test("the layers from core to entry do no I/O", () => {
  const pure = modules.filter(({ file }) => layerOf(file) <= LAYERS.indexOf("entry"));
  for (const { file, text, specifiers } of pure) {
    assert.deepEqual(specifiers.filter((it) => it.startsWith("node:")), [], file);
    assert.doesNotMatch(text, /\bDeno\.|\bprocess\.|\bfetch\(/, file);
  }
});

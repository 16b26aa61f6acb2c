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
    return { file, text, specifiers: imports.map((match) => match[1]) };
  });

Deno.test("imports point only up the list of layers", () => {
  assert.ok(modules.length > 50);
  for (const { file, specifiers } of modules) {
    assert.notEqual(layerOf(file), -1, `${file} is in no layer`);
    for (const specifier of specifiers.filter((it) => /^\..*\.ts$/.test(it))) {
      const target = layerOf(relative(src, join(src, dirname(file), specifier)));
      assert.ok(target !== -1 && target <= layerOf(file), `${file} imports ${specifier}`);
    }
  }
});

Deno.test("the layers from core to entry do no I/O", () => {
  const pure = modules.filter(({ file }) => layerOf(file) <= LAYERS.indexOf("entry"));
  for (const { file, text, specifiers } of pure) {
    assert.deepEqual(specifiers.filter((it) => it.startsWith("node:")), [], file);
    assert.doesNotMatch(text, /\bDeno\.|\bprocess\.|\bfetch\(/, file);
  }
});

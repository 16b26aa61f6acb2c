import assert from "node:assert/strict";
import { mapOf } from "../../support/entries.ts";
import { gradientPng, tmxOf } from "../../support/tiles.ts";

Deno.test("a level learned from Tiled is not flooded with floor, nor littered with scenery", () => {
  // A floor of 30×30, with one house of 2×2 and one stone.
  const numbers = Object.assign(Array(900).fill(1), { 93: 2, 94: 3, 123: 4, 124: 5, 615: 6 });
  const size = 'width="30" height="30"';
  const level = tmxOf(`<layer ${size}><data encoding="csv">${numbers}</data></layer>`, size);
  const files = { "sheet.png": gradientPng(12, 8), "level.tmx": level };
  const { cells, legend } = mapOf("seed: 1\nmap: { sample: level.tmx, size: 60 }", files);
  const countOf = (name) => cells.filter((item) => legend[item].name === name).length;
  assert.ok(countOf("sheet 1") > 30, "houses");
  assert.ok(countOf("sheet 5") < 15, "stones");
});

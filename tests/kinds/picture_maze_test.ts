import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import jpeg from "jpeg-js";
import { MAZE_STYLES } from "../../src/draw/maze-style.ts";
import { growSpaghetti } from "../../src/engines/spaghetti/mod.ts";
import { readBitmap } from "../../src/formats/bitmap.ts";
import { decodeMap, encodeMap, generate } from "../../src/kinds/mod.ts";
import { spaghetti } from "../../src/kinds/spaghetti/mod.ts";
import { drawSpaghetti } from "../../src/puzzles/draw-spaghetti.ts";
import { correlationOf, edgeShareOf, strongEdgesOf } from "../checkers/picture-maze.ts";
import { checkSpaghetti } from "../checkers/spaghetti.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../support/entries.ts";
import { rasterize } from "../support/pixels.ts";

const svg = (body, width = 100, height = 100) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${body}</svg>`;

/** 60×40, and dark on the left. */
function jpegOf(dark, light, orientation = 1) {
  const data = new Uint8Array(4 * 60 * 40).map((_, at) => (at >> 2) % 60 < 30 ? dark : light);
  const exif = [0x45, 0x78, 0x69, 0x66, 0, 0, 77, 77, 0, 42, 0, 0, 0, 8, 0, 1];
  const tag = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0];
  const plain = jpeg.encode({ width: 60, height: 40, data }, 95).data;
  return Uint8Array.of(0xff, 0xd8, 0xff, 0xe1, 0, 34, ...exif, ...tag, ...plain.subarray(2));
}

const FILES = {
  "owl.svg": readFileSync(join(import.meta.dirname, "../../content/owl.svg")),
  "ring.svg": svg('<circle cx="62" cy="40" r="16" fill="none" stroke="#000" stroke-width="12"/>'),
  "line.svg": svg('<path d="M48 50h4" stroke="#000"/>'),
  "strip.svg": svg('<circle cx="500" r="1"/>', 1000, 1),
  "blank.svg": svg('<rect width="100" height="100" fill="#888"/>'),
  "bright.jpg": jpegOf(0, 255),
  "dull.jpg": jpegOf(120, 136),
  "turned.jpg": jpegOf(0, 255, 6),
  "notes.png": "not a picture",
};

const entry = (options, seed = 1) => `seed: ${seed}\nmap: { kind: spaghetti, ${options} }`;
const recipeOf = (options) => entryOf(entry(options), FILES).recipe;
const bitmapOf = (name) => readBitmap(openerOf(FILES)(name), 400);
const ring = mapOf(entry("picture: ring.svg, size: 40"), FILES);

Deno.test("a picture maze is a true maze that shows its picture", () => {
  const map = mapOf(entry("picture: owl.svg, size: 80x100"), FILES), bitmap = bitmapOf("owl.svg");
  checkSpaghetti(map);
  assert.ok(correlationOf(map, bitmap) >= 0.96);
  assert.ok(edgeShareOf(map, strongEdgesOf(map, bitmap)) >= 0.8);
});

Deno.test("the checker finds no picture in a plain maze, and notices a choked passage", () => {
  const plain = mapOf(entry("size: 40")), bitmap = bitmapOf("ring.svg");
  assert.ok(correlationOf(plain, bitmap) < 0.5);
  assert.ok(edgeShareOf(plain, strongEdgesOf(plain, bitmap)) < 0.5);
  const walls = ring.walls.map((wall) => ({ ...wall, widths: wall.widths.map((it) => it + 0.15) }));
  assert.throws(() => checkSpaghetti({ ...ring, walls }), /leave a passage clear/);
});

Deno.test("the solution passes through a subject that is off the straight way", () => {
  for (const [seed, difficulty] of ["easy", "medium", "hard"].entries()) {
    const map = mapOf(entry(`picture: ring.svg, size: 50, difficulty: ${difficulty}`, seed), FILES);
    checkSpaghetti(map);
    assert.ok(map.solution.some(([x, y]) => Math.hypot(x - 31, y - 20) < 10), difficulty);
  }
});

Deno.test("every theme shows the picture and not its negative, with the answer clear of the ink", () => {
  const bitmap = bitmapOf("ring.svg");
  for (const theme of Object.keys(MAZE_STYLES)) {
    assert.ok(correlationOf(ring, bitmap, theme) > (theme === "heat" ? 0.4 : 0.8), theme);
  }
  for (const theme of ["ink", "blueprint"]) {
    const scene = drawSpaghetti(ring, { theme, solution: true });
    const ink = rasterize(scene, "walls").inked, line = rasterize(scene, "solution").inked;
    assert.ok(line.includes(1) && line.every((value, pixel) => value + ink[pixel] < 2), theme);
  }
});

Deno.test("the size follows the picture's shape, upright", () => {
  const sizes = ["bright.jpg", "turned.jpg", "strip.svg"].map((name) =>
    recipeOf(`picture: ${name}`)
  );
  assert.deepEqual(sizes.slice(0, 2).map(({ width, height }) => [width, height]), [[164, 110], [
    110,
    164,
  ]]);
  assert.equal(sizes[2].height, 8);
  const { cells, width } = sizes[1].picture;
  assert.deepEqual([cells[width - 1] > 240, cells.at(-width) < 15], [true, true]);
});

Deno.test("a dull or nearly empty picture is stretched to black and white", () => {
  for (const name of ["dull.jpg", "line.svg"]) {
    const { cells } = recipeOf(`picture: ${name}, size: 30x20`).picture;
    assert.deepEqual([Math.min(...cells), Math.max(...cells)], [0, 255]);
  }
});

Deno.test("the recipe is plain data, and the page's copy holds nothing of the picture", () => {
  const { recipe, sharedText, archivedPaths } = entryOf(
    entry("picture: ring.svg, size: 40"),
    FILES,
  );
  assert.deepEqual(generate(JSON.parse(JSON.stringify(recipe))), ring);
  assert.equal(recipe.picture.cells.length, 80 * 80);
  assert.match(sharedText, /picture: ring\.svg/);
  assert.deepEqual([sharedText.length < 100, archivedPaths], [true, []]);
});

Deno.test("it is saved whole, and the lock guards its widths", () => {
  assert.deepEqual(decodeMap(encodeMap(ring)), ring);
  const changed = (changes) => ({
    ...ring,
    walls: ring.walls.with(90, { ...ring.walls[90], ...changes }),
  });
  assert.notDeepEqual(spaghetti.canonical(changed({ widths: [1, 1] })), spaghetti.canonical(ring));
  for (const damage of [{ widths: undefined }, { lightWidths: [1] }, { widths: [1, 99] }]) {
    assert.throws(() => spaghetti.codec.decode(changed(damage)), /is damaged/);
  }
});

Deno.test("a picture that cannot be used is refused with the cause", () => {
  assertRefused(entry("picture: lost.png"), /a\.md:3:.*no such file/, FILES);
  assertRefused(entry("picture: notes.png"), /notes\.png.*not a PNG, JPEG or BMP/, FILES);
  assertRefused(entry("picture: blank.svg"), /a\.md:3:.*all one shade/, FILES);
  const picture = { width: 2, height: 2, cells: [0, 0, 255, 255] };
  assert.throws(
    () => growSpaghetti({ seed: "1", width: 20, height: 10, picture }),
    /grid of 40×20/,
  );
});

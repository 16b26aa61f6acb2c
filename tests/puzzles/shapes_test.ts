import assert from "node:assert/strict";
import { encode } from "fast-png";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { overlaps } from "../../src/grid/box.ts";
import { findRegions } from "../../src/grid/regions.ts";
import { decodeMap, draw, encodeMap } from "../../src/kinds/mod.ts";
import { silhouetteOfText } from "../../src/puzzles/lettering.ts";
import { fingerprintOf } from "../../src/site/build/fingerprint.ts";
import { checkMaze } from "../checkers/maze.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../support/entries.ts";

const entry = (options, kind = "maze") => `seed: 7\nmap: { kind: ${kind}, ${options} }`;
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">${body}</svg>`;

const FILES = {
  "islands.svg": svg(
    '<circle cx="20" cy="25" r="20"/><rect x="48" width="20" height="50"/><circle cx="88" cy="12" r="11"/>',
  ),
  "flag.svg": svg('<rect width="100" height="50" fill="#aa0000"/>'),
  "dot.png": encode({ width: 2, height: 1, data: Uint8Array.of(9, 8, 7, 255, 0, 0, 0, 0) }),
};

function countOf({ width, height, cells }, value) {
  return findRegions({ width, height, cells }, [value === 0, value === 1]).count;
}

Deno.test("separate pieces are bridged, in both kinds, and the page's recipe needs no file", () => {
  for (const options of ["grid: square", "grid: hex", "grid: triangle", "size: 14x7", undefined]) {
    const text = options
      ? entry(`outline: islands.svg, ${options}`)
      : entry("outline: islands.svg", "spaghetti");
    const original = entryOf(text, FILES), map = generateEntry(original);
    assert.equal(countOf(original.recipe.outline, 1), 1);
    if (map.kind === "maze") checkMaze(map);
    assert.deepEqual(original.sharedFiles, []);
    assert.deepEqual(generateEntry(parseEntry(original.sharedText, "b.md", openerOf({}))), map);
  }
});

Deno.test("a plan of cells gains only the cells of its bridges", () => {
  const cellsOf = (rows) => mapOf(entry(`outline: [${rows}]`)).stats.cells;
  assert.equal(cellsOf("XXX..XX, XXX..XX, XXX..XX"), 15 + 2);
  assert.equal(cellsOf("XX..., XX..., ...XX, ...XX"), 8 + 2);
});

Deno.test("letters have the pieces and holes that they should", () => {
  const counts = (character) => {
    const { silhouette: { width, height, cells } } = silhouetteOfText(character);
    // With a border of paper, all that is outside the letter is one region.
    const framed = new Uint8Array((width + 2) * (height + 2));
    cells.forEach((value, cell) =>
      framed[(Math.floor(cell / width) + 1) * (width + 2) + cell % width + 1] = value
    );
    const grid = { width: width + 2, height: height + 2, cells: framed };
    return [countOf(grid, 1), countOf(grid, 0) - 1];
  };
  for (
    const [characters, expected] of [
      ["CEFGHIJKLMNSTUVWXYZ12357+-'.,♥ŁÇ", [1, 0]],
      ["ADOPQR0469Æ", [1, 1]],
      ["B8&Ø", [1, 2]],
      ["!?ÉÈÊÑŠ", [2, 0]],
      ["Ü", [3, 0]],
    ]
  ) for (const character of characters) assert.deepEqual(counts(character), expected, character);
});

Deno.test("a word is a maze however it is typed, and its page shows the word", () => {
  const original = entryOf(entry("outline: { text: Zoë }")), map = generateEntry(original);
  checkMaze(map);
  assert.deepEqual(mapOf(entry('outline: { text: " ZOE\\u0308\\r\\n" }')), map);
  assert.match(original.sharedText, /text: Zoë/);
  assert.deepEqual(generateEntry(parseEntry(original.sharedText, "b.md", openerOf({}))), map);
  checkMaze(mapOf(entry("outline: { text: 7 }, grid: hex")));
});

Deno.test("text that cannot be lettered is refused, with the line and the cause", () => {
  assertRefused(entry("outline: { text: 迷路 }"), /^a\.md:3:.*no letter "迷"/);
  assertRefused(entry('outline: { text: " " }'), /^a\.md:3:.*empty/);
  assertRefused(entry(`outline: { text: ${"A".repeat(61)} }`), /^a\.md:3:.*limit is 60/);
  assertRefused(entry("outline: { txt: MAX }"), /^a\.md:3:.*text/);
});

Deno.test("pictures stand clear of the gates of both kinds, and are saved with the map", () => {
  for (const kind of ["maze", "spaghetti"]) {
    const map = mapOf(entry("size: 16, start: flag.svg, finish: dot.png", kind), FILES);
    const { layers, frame, bounds } = draw(map), { shapes } = layers.at(-1);
    assert.ok(shapes.some(({ fill }) => fill === "#aa0000"));
    const { box, bitmap } = shapes.find(({ type }) => type === "image");
    assert.deepEqual([...bitmap.rgba.subarray(0, 4)], [9, 8, 7, 255]);
    assert.equal(box.width, 2 * box.height);
    assert.ok(!overlaps(box, frame) && box.y + box.height < bounds.y + bounds.height);
    assert.deepEqual(draw(decodeMap(encodeMap(map))), draw(map));
    for (const start of [{ ...map.finish, pixels: "?" }, { ...map.start, paths: [{ d: "<" }] }]) {
      assert.throws(() => decodeMap(encodeMap({ ...map, start })), /damaged at "start/);
    }
  }
  assertRefused(entry("start: gone.svg"), /^a\.md:3:.*cannot read gone\.svg/);
});

Deno.test("pictures at the gates do not release the lock's ground", () => {
  const groundOf = (options) => {
    const read = entryOf(entry(options), FILES);
    return fingerprintOf(read, generateEntry(read), (path) => openerOf(FILES)(path).bytes).ground;
  };
  assert.deepEqual(groundOf("size: 8, start: flag.svg, finish: dot.png"), groundOf("size: 8"));
});

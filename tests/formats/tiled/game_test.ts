// What a game needs of Tiled maps: tiles that block, and mazes as levels.
import assert from "node:assert/strict";
import { readTiledGround } from "../../../src/formats/tiled/read.ts";
import { exportMap } from "../../../src/output/export.ts";
import { checkJoined, reachable } from "../../checkers/wfc.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../../support/entries.ts";
import {
  drawnByTiled,
  filesOf,
  gradientPng,
  layerOf,
  SHEET,
  tmxOf,
  tmxrasterizer,
} from "../../support/tiles.ts";

const propertiesOf = (name, value) =>
  `<properties><property name="${name}" type="bool" value="${value}"/></properties>`;
const sheetWith = (properties) =>
  SHEET.replace("</tileset>", `<tile id="1">${properties}</tile></tileset>`);
const filesWith = (layers, sheet) => (
  { "level.tmx": tmxOf(layers, undefined, sheet), "sheet.png": gradientPng(12, 8) }
);
const ROUTE = "map: { kind: file, source: level.tmx, routes: [{ from: [0, 0], to: [2, 0] }] }";

Deno.test("collides and solid block a tile, or every tile of a layer", () => {
  const trees = layerOf("1,2,1,1,1,1");
  const stepsOver = (files) => mapOf(ROUTE, files).routes[0].steps.length - 1;
  for (const name of ["collides", "solid", "Solid"]) {
    assert.equal(stepsOver(filesWith(trees, sheetWith(propertiesOf(name, true)))), 4);
    assert.equal(stepsOver(filesWith(trees, sheetWith(propertiesOf(name, false)))), 2);
    const walls = layerOf("0,3,0,0,0,0", 'name="Walls"').replace(
      "<data",
      `${propertiesOf(name, true)}<data`,
    );
    assert.equal(stepsOver(filesWith(layerOf("1,1,1,1,1,1") + walls)), 4);
  }
});

Deno.test("connect warns if nothing is blocked", () => {
  const warningsWith = (sheet) =>
    entryOf(
      "seed: 1\nmap: { sample: level.tmx, connect: all }",
      filesWith(layerOf("1,2,1,1,1,1"), sheet),
    ).warnings;
  assert.match(warningsWith(SHEET).join(), /"connect" does nothing.*collides/);
  assert.deepEqual(warningsWith(sheetWith(propertiesOf("collides", true))), []);
});

Deno.test("several maps are one sample, with no window across their join", () => {
  const other = SHEET.replace('firstgid="1"', 'firstgid="11"');
  const narrow =
    '<layer name="Floor" width="2" height="2"><data encoding="csv">11,13,13,11</data></layer>';
  const files = {
    ...filesWith(layerOf("1,2,1,1,1,1")),
    "b.tmx": tmxOf(narrow, 'width="2" height="2"', other),
    "big.tmx": tmxOf(layerOf("1,1,1,1,1,1")).replace('tilewidth="4"', 'tilewidth="8"'),
  };
  const entry = (names) => `seed: 1\nmap: { sample: [${names}], n: 2, sampleWrap: false, size: 2 }`;
  const map = mapOf(entry("level.tmx, b.tmx"), files, { editable: true });
  assert.deepEqual(map.legend.map(({ name }) => name), ["sheet 0", "sheet 1", "sheet 2"]);
  assert.deepEqual([map.stats.patterns, map.art.sheets.length, map.art.layers.length], [3, 1, 1]);
  assert.equal(map.parts, undefined);
  assertRefused(
    entry("level.tmx, big.tmx"),
    /big.tmx.*8×4 pixels, and those of level.tmx are 4×4/,
    files,
  );
});

const MAZES = [
  ...["square", "hex", "triangle", "circle"].map((grid) => `kind: maze, grid: ${grid}, size: 12`),
  "kind: maze, outline: heart, size: 16",
  "kind: spaghetti, size: 20x15",
];

/** Corners less edges plus squares of floor, which is 1 if it is one piece with no loop. */
function eulerNumberOf({ width, cells }, floor) {
  const isFloor = (cell) => Number(cells[cell] === floor);
  return cells.reduce((sum, _, cell) => {
    const right = isFloor(cell + 1) * Number((cell + 1) % width > 0), down = isFloor(cell + width);
    return sum + isFloor(cell) * (1 - right - down + right * down * isFloor(cell + width + 1));
  }, 0);
}

for (const options of MAZES) {
  Deno.test(`a level of ${options} has one way from its entrance to its exit`, async () => {
    for (const seed of [1, 2, 3]) {
      const { files } = await exportMap({ map: mapOf(`seed: ${seed}\nmap: { ${options} }`) }, {
        format: "tmj",
      });
      const level = readTiledGround(openerOf(files)("map.tmj"));
      const floor = level.legend.findIndex(({ cost }) => cost !== null);
      const { objects } = JSON.parse(new TextDecoder().decode(files["map.tmj"])).layers.at(-1);
      const [entrance, exit] = objects.map(({ x, y }) => (y >> 4) * level.width + (x >> 4));
      assert.deepEqual(objects.map(({ type }) => type), ["entrance", "exit"]);
      assert.ok(reachable(level, [floor], entrance).has(exit));
      checkJoined(level, [floor]);
      assert.equal(eulerNumberOf(level, floor), 1);
    }
  });
}

Deno.test("Tiled draws a square maze with a tile for each cell, wall and corner", {
  ignore: !tmxrasterizer,
}, async () => {
  const map = mapOf("seed: 1\nmap: { kind: maze, size: 7x5 }");
  const { files } = await exportMap({ map }, { format: "tmx" });
  const { width, height, rgba } = drawnByTiled(filesOf(files), ["Places"]);
  assert.deepEqual([width, height], [15 * 16, 11 * 16]);
  const isFloor = (x, y) => rgba[4 * ((16 * y + 8) * width + 16 * x + 8)] > 128;
  const passages = new Set(map.passages.map((pair) => String(pair.toSorted((a, b) => a - b))));
  for (let cell = 0; cell < 35; cell++) {
    const x = 2 * (cell % 7) + 1, y = 2 * Math.floor(cell / 7) + 1;
    assert.ok(isFloor(x, y) && !isFloor(x + 1, y + 1));
    if (x < 13) assert.equal(isFloor(x + 1, y), passages.has(`${cell},${cell + 1}`));
    if (y < 9) assert.equal(isFloor(x, y + 1), passages.has(`${cell},${cell + 7}`));
  }
});

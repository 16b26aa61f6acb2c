import assert from "node:assert/strict";
import { toSvg } from "../../../src/draw/svg.ts";
import { paintMosaic } from "../../../src/draw/tiles.ts";
import { writeTiled } from "../../../src/formats/tiled/write.ts";
import { draw, generate, shippedRecipe } from "../../../src/kinds/mod.ts";
import { entryOf, mapOf } from "../../support/entries.ts";
import {
  differingShare,
  drawnByTiled,
  gradientPng,
  layerOf,
  pngOf,
  SHEET,
  tmxOf,
  tmxrasterizer,
} from "../../support/tiles.ts";

const NOTE = '<properties><property name="note" value="spoiler"/></properties>';
const TILES = `${NOTE}<tile id="0" type="floor">${NOTE}</tile><tile id="2" type="spoiler"/>
<tile id="3"><properties><property name="cost" value="blocked"/></properties></tile>
<tile id="4"><animation><frame tileid="5" duration="100"/></animation></tile>
<wangsets><wangset name="w"><wangcolor name="c"/><wangtile tileid="1" wangid="1,1,1,1,1,1,1,1"/>
</wangset></wangsets></tileset>`;
const FILES = {
  "sheet.png": gradientPng(12, 8),
  "level.tmx": tmxOf(
    NOTE + layerOf("1,1,1,1,1,5").replace("<data", `${NOTE}<data`) +
      `<group name="spoiler" visible="0">${layerOf("3,0,0,0,4,0", 'name="spoiler"')}</group>`,
    undefined,
    SHEET.replace("</tileset>", TILES),
  ),
};
const FILE = "map: { kind: file, source: level.tmx, routes: [{ from: [0, 1], to: [2, 1] }] }";
const picturesIn = ({ art }) => art.sheets.flatMap(({ pictures }) => pictures).length;

Deno.test("a map holds no more of its Tiled sources than its pictures show", () => {
  for (
    const [entry, pictures] of [
      [FILE, 2],
      ["seed: 1\nmap: { sample: level.tmx, n: 1, size: 8 }", 2],
      ["seed: 1\nmap: { kind: tiles, tileset: level.tmx, size: 8 }", 1],
    ]
  ) {
    const map = mapOf(entry, FILES), whole = mapOf(entry, FILES, { editable: true });
    assert.match(JSON.stringify(whole), /spoiler/);
    assert.doesNotMatch(JSON.stringify(map), /spoiler/);
    assert.deepEqual([picturesIn(map), picturesIn(whole)], [pictures, 6]);
    assert.equal(toSvg(draw(map)), toSvg(draw(whole)));
    for (const saved of [map, whole]) {
      const files = { "saved.json": JSON.stringify(saved) };
      assert.deepEqual(mapOf("map: { kind: file, source: saved.json }", files), map);
    }
  }
});

Deno.test("a recipe for players holds no more either, and its map looks and costs the same", () => {
  const costsOf = ({ cells, legend }) => cells.map((item) => legend[item].cost);
  const saved = { "saved.json": JSON.stringify(mapOf(FILE, FILES, { editable: true })) };
  const covered = levelOf(layerOf("1,2,2,1,1,1"), layerOf("0,3,3,0,0,0"));
  for (
    const [entry, files] of [
      [FILE, FILES],
      ["map: { kind: file, source: saved.json }", saved],
      ["seed: 1\nmap: { sample: level.tmx, n: 1, size: 8 }", FILES],
      ["seed: 1\nmap: { sample: level.tmx, n: 1, size: 8 }", covered],
      ["seed: 1\nmap: { kind: tiles, tileset: level.tmx, size: 8 }", FILES],
    ]
  ) {
    const { recipe } = entryOf(entry, files), text = JSON.stringify(shippedRecipe(recipe));
    assert.match(JSON.stringify(recipe), /spoiler/);
    assert.doesNotMatch(text, /spoiler/);
    const map = generate(recipe), players = generate(JSON.parse(text));
    assert.equal(picturesIn(players), picturesIn(map));
    assert.deepEqual(costsOf(players), costsOf(map));
    assert.equal(toSvg(draw(players)), toSvg(draw(map)));
  }
});

Deno.test("a recipe that needs a hidden tile's name is refused, and not left to fail in the game", () => {
  const entry =
    "seed: 1\nmap: { kind: file, source: level.tmx, places: [{ name: A, at: spoiler }] }";
  assert.throws(() => shippedRecipe(entryOf(entry, FILES).recipe), /unless you add --secrets/);
});

Deno.test("a hidden tile leaves no trace in the cells, unless it changes their cost", () => {
  const { cells, legend, routes } = mapOf(FILE, FILES);
  assert.deepEqual(cells, [0, 0, 0, 0, 1, 2]);
  assert.deepEqual(legend.map(({ cost }) => cost), [1, null, 1]);
  assert.deepEqual([legend[0].name, routes[0].cost], ["floor", 4]);
});

Deno.test("Tiled draws either map as we do", { ignore: !tmxrasterizer }, () => {
  for (const editable of [false, true]) {
    const map = mapOf(FILE, FILES, { editable });
    const ours = paintMosaic(map, map.art, map.art.cell);
    assert.equal(differingShare(ours, drawnByTiled(writeTiled(map, "map", "tmx"))), 0);
  }
});

const CLASSES = '<tile id="0" type="floor"/><tile id="1" type="spoiler"/><tile id="2" type="rug"/>';
const ROOF = '<tileset firstgid="7" name="roofs" tilewidth="8" tileheight="8">' +
  '<image source="roof.png"/><tile id="0" type="roof"/></tileset>';

/** Tile 2 is the secret, 3 a rug, 4 an opaque tile with no class, 5 half clear, and 7 a large roof. */
function levelOf(...layers) {
  const alphaAt = (x, y) => y >= 4 && x >= 4 && x < 6 ? 0 : 255;
  return {
    "sheet.png": pngOf(12, 8, (x, y) => [x * 20, y * 30, 90, alphaAt(x, y)]),
    "roof.png": gradientPng(8, 8, 200),
    "level.tmx": tmxOf(
      layers.join(""),
      undefined,
      SHEET.replace("</tileset>", `${CLASSES}</tileset>`) + ROOF,
    ),
  };
}

Deno.test("a map is the same whatever lies under an opaque tile of a higher layer", () => {
  for (const cover of ["0,3,3,0,0,0", "0,4,4,0,0,0", "0,0,0,7,0,0"]) {
    const [plain, secret] = ["1,1,1,1,1,1", "1,2,1,1,1,1"]
      .map((ground) => levelOf(layerOf(ground), layerOf(cover, 'name="Above"')));
    const map = mapOf(FILE, secret);
    assert.deepEqual({ ...map, stats: {} }, { ...mapOf(FILE, plain), stats: {} });
    assert.equal(toSvg(draw(map)), toSvg(draw(mapOf(FILE, secret, { editable: true }))));
    assert.doesNotMatch(JSON.stringify(map), /spoiler|empty/);
  }
});

Deno.test("a wholly covered layer loses its name, in a learned map too", () => {
  const files = levelOf(layerOf("0,2,0,0,2,0", 'name="spoiler"'), layerOf("1,4,1,1,3,1"));
  for (const entry of [FILE, "seed: 1\nmap: { sample: level.tmx, n: 1, size: 8 }"]) {
    assert.doesNotMatch(JSON.stringify(mapOf(entry, files)), /spoiler/);
  }
});

Deno.test("a tile that shows through or beside what lies on it stays", () => {
  for (
    const above of [
      layerOf("0,5,0,0,0,0"),
      layerOf("0,3,0,0,0,0", 'opacity="0.9"'),
      layerOf("0,3,0,0,0,0", 'tintcolor="#80ffffff"'),
      layerOf("0,3,0,0,0,0", 'offsetx="1"'),
    ]
  ) {
    const files = levelOf(layerOf("1,2,1,1,1,1"), above), map = mapOf(FILE, files);
    assert.match(map.legend[1].name, /^spoiler \+ /);
    assert.equal(toSvg(draw(map)), toSvg(draw(mapOf(FILE, files, { editable: true }))));
  }
});

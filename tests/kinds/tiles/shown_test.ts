import assert from "node:assert/strict";
import { toSvg } from "../../../src/draw/svg.ts";
import { paintMosaic } from "../../../src/draw/tiles.ts";
import { writeTiled } from "../../../src/formats/tiled/write.ts";
import { draw } from "../../../src/kinds/mod.ts";
import { mapOf } from "../../support/entries.ts";
import {
  differingShare,
  drawnByTiled,
  gradientPng,
  layerOf,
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

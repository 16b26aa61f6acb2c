import assert from "node:assert/strict";
import { toSvg } from "../../../src/draw/svg.ts";
import { mapAlone } from "../../../src/draw/scene.ts";
import { readTiledGround } from "../../../src/formats/tiled/read.ts";
import { writeTiled } from "../../../src/formats/tiled/write.ts";
import { draw } from "../../../src/kinds/mod.ts";
import { mapOf, openerOf } from "../../support/entries.ts";
import {
  differingShare,
  drawnByResvg,
  drawnByTiled,
  gradientPng,
  layerOf,
  SHEET,
  tmxOf,
  tmxrasterizer,
} from "../../support/tiles.ts";

const readBack = (files) =>
  readTiledGround(
    openerOf(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])))(files[0].name),
  );
const ROWS = `map:
  kind: file
  source: ["~~.", "~.."]
  legend: { "~": { name: <sea> & "foam", look: water, cost: blocked }, ".": { name: sand, cost: 0.5 } }`;

const NOTES = `<properties><property name="note">two\nlines</property></properties>
<tile id="1" type="door" probability="0.5"><properties><property name="open" type="bool" value="true"/></properties>
<objectgroup draworder="index"><object id="1" x="1" y="1"><polygon points="0,0 2,0 1,2"/></object></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="4" duration="50"/></animation></tile>
<wangsets><wangset name="w" type="edge" tile="-1"><wangcolor name="c" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets></tileset>`;
const LEVEL = tmxOf(
  `${layerOf("1,1,1,1,1,1")}<group name="Above">${
    layerOf("0,2,0,0,0,0", 'name="Doors" opacity="0.5"')
  }` +
    `${layerOf("0,0,0,3,0,0", 'name="Solid" visible="0"')}</group>`,
  undefined,
  SHEET.replace("</tileset>", NOTES),
);

for (const format of ["tmx", "tmj"]) {
  Deno.test(`a level learned from Tiled comes back as ${format} with its layers and tileset`, () => {
    const files = { "level.tmx": LEVEL, "sheet.png": gradientPng(12, 8) };
    const map = mapOf("seed: 1\nmap: { sample: level.tmx, n: 1, size: 9x7 }", files, {
      editable: true,
    });
    const back = readBack(writeTiled(JSON.parse(JSON.stringify(map)), "new level", format));
    assert.deepEqual(back.art, {
      ...readTiledGround(openerOf(files)("level.tmx")).art,
      order: "right-down",
    });
    assert.deepEqual(back.art.sheets[0].extras.tiles[0].animation[1], { tileid: 4, duration: 50 });
    const stacks = ({ cells, legend }) => cells.map((item) => legend[item].tiles);
    assert.deepEqual(stacks(back), stacks(map));
  });

  Deno.test(`a map with no tiles keeps its colours, names and costs in ${format}`, () => {
    const map = mapOf(ROWS), back = readBack(writeTiled(map, "map", format));
    const described = ({ cells, legend }) =>
      cells.map((item) => ["name", "color", "cost", "look"].map((key) => legend[item][key]));
    assert.deepEqual(described(back), described(map));
  });

  Deno.test(`Tiled draws our ${format} as we do`, { ignore: !tmxrasterizer }, () => {
    const knots =
      "seed: 1\nmap: { kind: tiles, tileset: knotwork, subset: gold and red, size: 5x4 }";
    for (
      const [map, view, slack] of [[mapOf(ROWS), { theme: "pixel" }, 0], [mapOf(knots), {}, 60]]
    ) {
      const theirs = drawnByTiled(writeTiled(map, "map", format));
      const ours = drawnByResvg(toSvg(mapAlone(draw(map, view))), theirs.width);
      assert.ok(differingShare(ours, theirs, slack) <= slack / 10_000);
    }
  });
}

Deno.test("routes and places are objects on hidden layers", () => {
  const map = mapOf(
    `${ROWS}\n  places: [{ name: Quay, at: [2, 0] }]\n  routes: [{ name: Walk, from: Quay, to: [2, 1] }]`,
  );
  const [, routes, places] =
    JSON.parse(new TextDecoder().decode(writeTiled(map, "map", "tmj")[0].bytes)).layers;
  assert.deepEqual([routes.visible, routes.objects[0].polyline], [false, [{ x: 40, y: 8 }, {
    x: 40,
    y: 24,
  }]]);
  assert.deepEqual([places.objects[0].name, places.objects[0].x], ["Quay", 40]);
});

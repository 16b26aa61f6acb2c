import assert from "node:assert/strict";
import { mapAlone } from "../../../src/draw/scene.ts";
import { toSvg } from "../../../src/draw/svg.ts";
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

Deno.test("routes are lines on a hidden layer, and places are points with classes on a visible one", () => {
  const map = mapOf(
    `${ROWS}\n  places: [{ name: Quay, kind: spawn, at: [2, 0] }]\n  routes: [{ name: Walk, from: Quay, to: [2, 1] }]`,
  );
  const [, routes, places] =
    JSON.parse(new TextDecoder().decode(writeTiled(map, "map", "tmj")[0].bytes)).layers;
  assert.deepEqual([routes.visible, routes.objects[0].polyline], [false, [{ x: 40, y: 8 }, {
    x: 40,
    y: 24,
  }]]);
  const [{ name, type, x }] = places.objects;
  assert.deepEqual([places.visible, name, type, x], [true, "Quay", "spawn", 40]);
});

const TYPED = `<tile id="0"><properties>
<property name="loot" type="list"><item value="gold"/><item type="int" value="3"/>
<item type="list"><item type="bool" value="true"/></item></property>
<property name="stats" type="class" propertytype="Stats"><properties>
<property name="hp" type="int" value="3"/><property name="speed" type="float" value="2"/>
<property name="kind" propertytype="Kind" value="orc"/>
<property name="tint" type="color" value="#ff00ff00"/></properties></property></properties>
<objectgroup><object id="1" width="4" height="2"><capsule/></object></objectgroup></tile></tileset>`;

function textOfExport(tmx, format, name = "level.tmx") {
  const files = {
    [name]: tmx,
    "sheet.png": gradientPng(12, 8),
    "map-tiles.png": gradientPng(12, 8),
  };
  const map = mapOf(`map: { kind: file, source: ${name} }`, files, { editable: true });
  return new TextDecoder().decode(
    writeTiled(JSON.parse(JSON.stringify(map)), "map", format)[0].bytes,
  );
}

Deno.test("lists, capsules and the types of a class's members survive", () => {
  const level = tmxOf(layerOf("1,1,1,1,1,1"), undefined, SHEET.replace("</tileset>", TYPED));
  const tagsIn = (xml) => xml.replaceAll(' type="string"', "").match(/<(property|item)\b[^>]*>/g);
  assert.deepEqual(tagsIn(textOfExport(level, "tmx")), tagsIn(level));
  assert.match(textOfExport(level, "tmx"), /<object [^>]*>\s*<capsule\/>/);

  const json = textOfExport(level, "tmj"), [tile] = JSON.parse(json).tilesets[0].tiles;
  assert.deepEqual(tile.properties, [{
    name: "loot",
    type: "list",
    value: [
      { type: "string", value: "gold" },
      { type: "int", value: 3 },
      { type: "list", value: [{ type: "bool", value: true }] },
    ],
  }, {
    name: "stats",
    type: "class",
    propertytype: "Stats",
    value: { hp: 3, speed: 2, kind: "orc", tint: "#ff00ff00" },
  }]);
  assert.equal(tile.objectgroup.objects[0].capsule, true);
  const fromJson = tagsIn(textOfExport(json, "tmx", "level.tmj"));
  assert.deepEqual(fromJson.slice(0, 7), tagsIn(level).slice(0, 7));
});

Deno.test("a blend mode or a render size is kept where it changes nothing, and else refused", () => {
  const shade = (attributes) => tmxOf(layerOf("1,1,1,1,1,1") + layerOf("1,0,0,0,0,0", attributes));
  assert.match(textOfExport(shade('mode="multiply" visible="0"'), "tmx"), /mode="multiply"/);
  assert.throws(
    () => textOfExport(shade('name="shade" mode="multiply"'), "tmx"),
    /level.tmx:4: layer "shade" has the blend mode "multiply", which cannot be drawn/,
  );
  const scaled = (side) =>
    tmxOf(layerOf("1,1,1,1,1,1"), undefined, SHEET.replaceAll('"4"', `"${side}"`))
      .replace("<tileset", '<tileset tilerendersize="grid"');
  assert.match(textOfExport(scaled(4), "tmx"), /tilerendersize="grid"/);
  assert.throws(() => textOfExport(scaled(8), "tmx"), /"sheet" scales its 8×8 tiles to the map's/);
});

Deno.test("a group keeps its class, parallax and properties", () => {
  const note = '<properties><property name="floor" type="int" value="2"/></properties>';
  const inner = `<group name="b">${layerOf("1,1,1,1,1,1", 'name="c" class="Walk"')}</group>`;
  const level = tmxOf(`<group name="a" class="Storey" parallaxx="0.5">${note}${inner}</group>`);
  const json = textOfExport(level, "tmj"), [group] = JSON.parse(json).layers;
  assert.deepEqual([group.class, group.parallaxx, group.properties[0].value], ["Storey", 0.5, 2]);
  const [layer] = group.layers[0].layers;
  assert.deepEqual([group.layers[0].class, layer.class, layer.parallaxx], [
    undefined,
    "Walk",
    undefined,
  ]);
  assert.equal(json.match(/Storey/g).length, 1);
});

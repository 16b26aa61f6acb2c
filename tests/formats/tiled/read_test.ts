import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, zlibSync } from "fflate";
import { paintMosaic } from "../../../src/draw/tiles.ts";
import { readTiledGround } from "../../../src/formats/tiled/read.ts";
import { writeTiled } from "../../../src/formats/tiled/write.ts";
import { fileOpener } from "../../../src/site/reader.ts";
import { corpus, corpusIsAbsent } from "../../support/absent.ts";
import { entryOf, mapOf, openerOf } from "../../support/entries.ts";
import {
  differingShare,
  drawnByTiled,
  filesOf,
  gradientPng,
  layerOf,
  SHEET,
  tmxOf,
  tmxrasterizer,
} from "../../support/tiles.ts";

const NUMBERS = [1, 2, 0x80000003, 0, 6, 1];
const BYTES = new Uint8Array(Uint32Array.from(NUMBERS).buffer);
const FILES = { "sheet.png": gradientPng(12, 8) };

const read = (text, name = "map.tmx", files = FILES) =>
  readTiledGround(openerOf({ ...files, [name]: text })(name));
const painted = (ground) => paintMosaic(ground, ground.art, ground.art.cell);
const base64 = (bytes) => btoa(String.fromCharCode(...bytes));
const encoded = (bytes, compression) =>
  tmxOf(
    `<layer name="Ground" width="3" height="2"><data encoding="base64" compression="${compression}">\n ${
      base64(bytes)
    }\n</data></layer>`,
  );
/** A frame of one block that is stored as it is. */
const zstd = (
  bytes,
) => [
  0x28,
  0xb5,
  0x2f,
  0xfd,
  0x20,
  bytes.length,
  bytes.length << 3 & 255 | 1,
  bytes.length >> 5,
  0,
  ...bytes,
];

Deno.test("every encoding of a layer gives the same ground", () => {
  const expected = read(tmxOf(layerOf(NUMBERS)));
  assert.deepEqual(expected.cells, [0, 1, 2, 3, 4, 0]);
  assert.deepEqual(expected.legend.map(({ name }) => name), [
    "sheet 0",
    "sheet 1",
    "sheet 2 h",
    "empty",
    "sheet 5",
  ]);
  const tags = NUMBERS.map((gid) => gid ? `<tile gid="${gid}"/>` : "<tile/>").join("");
  for (
    const text of [
      encoded(BYTES, ""),
      encoded(zlibSync(BYTES), "zlib"),
      encoded(gzipSync(BYTES), "gzip"),
      encoded(zstd(BYTES), "zstd"),
      tmxOf(`<layer name="Ground" width="3" height="2"><data>${tags}</data></layer>`),
      `\ufeff\n${tmxOf(layerOf(NUMBERS.join(",\n"))).replaceAll("\n", "\r\n")}`,
    ]
  ) assert.deepEqual(read(text), expected);

  const layer = { type: "tilelayer", name: "Ground", width: 3, height: 2 };
  for (
    const data of [{ data: NUMBERS }, {
      data: base64(zlibSync(BYTES)),
      encoding: "base64",
      compression: "zlib",
    }]
  ) {
    const tileset = { name: "sheet", tilewidth: 4, tileheight: 4, image: "sheet.png" };
    const map = {
      width: 3,
      height: 2,
      tilewidth: 4,
      tileheight: 4,
      layers: [{ ...layer, ...data }],
      tilesets: [{ firstgid: 1, source: "s.tsj" }],
    };
    assert.deepEqual(
      read(JSON.stringify(map), "map.json", { ...FILES, "s.tsj": JSON.stringify(tileset) }),
      expected,
    );
  }
});

Deno.test("an infinite map is the smallest rectangle that holds its tiles", () => {
  const chunks =
    '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">0,2,0,0</chunk>';
  const { width, height, cells } = read(
    tmxOf(
      `<layer name="a"><data encoding="csv">${chunks}</data></layer>`,
      'width="9" height="9" infinite="1"',
    ),
  );
  assert.deepEqual({ width, height, cells }, { width: 3, height: 2, cells: [0, 1, 1, 1, 1, 2] });
});

Deno.test("the highest tile with a cost sets it, on a hidden layer too", () => {
  const notes =
    '<tile id="0" type="grass"><properties><property name="cost" type="float" value="2.5"/></properties></tile>' +
    '<tile id="1"><properties><property name="Cost" value="blocked"/><property name="name" value="wall"/></properties></tile></tileset>';
  const text = tmxOf(
    layerOf("1,1,1,1,1,1") + layerOf("0,2,0,0,0,0", 'name="Solid" visible="0"'),
    undefined,
    SHEET.replace("</tileset>", notes),
  );
  const map = mapOf(
    "map: { kind: file, source: level.tmx, routes: [{ from: [0, 0], to: [2, 0] }] }",
    { ...FILES, "level.tmx": text },
  );
  assert.deepEqual(map.legend.map(({ name, cost }) => [name, cost]), [["grass", 2.5], [
    "grass (2)",
    null,
  ]]);
  assert.equal(map.routes[0].cost, 10);
});

Deno.test("a tile of a collection may be a part of its picture", () => {
  const part = '<tile id="0" x="4" y="4" width="4" height="4"><image source="sheet.png"/></tile>';
  const collection = `<tileset firstgid="1" tilewidth="4" tileheight="4">${part}</tileset>`;
  const ground = read(tmxOf(layerOf("1,1,1,1,1,1"), undefined, collection));
  assert.deepEqual(painted(ground), painted(read(tmxOf(layerOf("5,5,5,5,5,5")))));
});

Deno.test("tiles that would overlap without end are refused before they are laid", () => {
  const ground = read(tmxOf(layerOf("1,1,1,1,1,1")));
  const art = { ...ground.art, cell: { width: 1, height: 1 } };
  art.sheets[0].pictures[0] = { width: 2000, height: 2000, pixels: "" };
  const large = { ...ground, art, width: 99, height: 99, cells: Array(99 * 99).fill(0) };
  assert.throws(() => painted(large), /overlap too many times/);
});

Deno.test("a map that cannot be read says why, and where", () => {
  const refusals = [
    [
      tmxOf(layerOf(NUMBERS)).replace("orthogonal", "hexagonal"),
      /^map.tmx:2: this map is hexagonal/,
    ],
    [tmxOf(layerOf("1,2,3")), /^map.tmx:4: layer "Ground" holds fewer than the 6 tiles/],
    [tmxOf(layerOf("1,2,3,4,5,x")), /holds "x", which is not a tile's number/],
    [tmxOf(layerOf("1,2,3,4,5,7")), /^map.tmx:4: .* tile number 7, which no tileset has/],
    [
      tmxOf(layerOf(NUMBERS)).replace("sheet.png", "gone.png"),
      /^map.tmx:3: tileset "sheet" needs the picture "gone.png"/,
    ],
    [tmxOf(""), /no tile layer/],
    [SHEET, /this is a tileset, not a map/],
    [tmxOf(layerOf(NUMBERS).repeat(257)), /257 tile layers/],
    [encoded(BYTES, "zlib"), /is damaged/],
    [encoded(zlibSync(new Uint8Array(20_000_000)), "zlib"), /more than the 6 tiles/],
    [encoded(zstd([...BYTES, ...BYTES]), "zstd"), /is damaged/],
    [encoded(zstd(BYTES.subarray(4)), "zstd"), /fewer than the 6 tiles/],
    [tmxOf(layerOf(NUMBERS), 'width="9000" height="9000"'), /limit/],
    [
      tmxOf('<layer width="2048" height="2048"><data encoding="base64"/></layer>'.repeat(17)),
      /inflate to over/,
    ],
  ];
  for (const [text, message] of refusals) {
    assert.throws(() => read(text), { name: "InputError", message });
  }
});

const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7].map((flags) => flags * 2 ** 29 + 1);
const tileset = (attributes, inside) =>
  `<tileset firstgid="1" name="set" ${attributes}>${inside}</tileset>`;
const TALL = tileset(
  'tilewidth="6" tileheight="8"',
  '<tileoffset x="-1" y="2"/><image source="sheet.png"/>',
);
const PICTURED = {
  "every flip": tmxOf(layerOf(FLIPS.slice(0, 6)) + layerOf([0, 0, 0, 0, ...FLIPS.slice(6)])),
  "margins, spacing and a clear colour": tmxOf(
    layerOf("1,2,2,1,0,1"),
    undefined,
    tileset(
      'tilewidth="4" tileheight="4" margin="1" spacing="2"',
      '<image source="sheet.png" trans="121a5a"/>',
    ),
  ),
  "large tiles with an offset": tmxOf(
    layerOf([1, 2, FLIPS[1], FLIPS[5], 2, FLIPS[2]]),
    undefined,
    TALL,
  ),
  "another drawing order": tmxOf(
    layerOf("1,2,1,2,1,2"),
    'width="3" height="2" renderorder="left-up"',
    TALL,
  ),
  "a collection": tmxOf(
    layerOf("4,10,0,10,0,4"),
    undefined,
    tileset(
      'tilewidth="5" tileheight="7" columns="0"',
      '<tile id="3"><image source="a.png"/></tile><tile id="9"><image source="b.png"/></tile>',
    ),
  ),
  "two tilesets": tmxOf(layerOf("1,7,8,6,0,2"), undefined, SHEET + TALL.replace('"1"', '"7"')),
  "groups, opacity, tints and hidden layers": tmxOf(
    layerOf("1,1,1,1,1,0") +
      `<group name="g" opacity="0.8">${
        layerOf("0,5,0,0,6,6", 'opacity="0.5" tintcolor="#ff8040"')
      }<group visible="0">${layerOf("3,3,3,3,3,3")}</group></group>`,
  ),
};

for (const [name, text] of Object.entries(PICTURED)) {
  Deno.test(`a map is drawn, and written again, as Tiled draws it: ${name}`, {
    ignore: !tmxrasterizer,
  }, () => {
    const files = { ...FILES, "a.png": gradientPng(5, 7, 0), "b.png": gradientPng(3, 2, 200) };
    const ground = read(text, "map.tmx", files);
    for (
      const map of [
        filesOf({ "map.tmx": text, ...files }),
        writeTiled(ground, "a", "tmx"),
        writeTiled(ground, "a", "tmj"),
      ]
    ) {
      assert.equal(differingShare(painted(ground), drawnByTiled(map)), 0, map[0].name);
    }
  });
}

Deno.test("Tiled's own examples are drawn as it draws them", {
  ignore: corpusIsAbsent || !tmxrasterizer,
}, () => {
  const folder = join(corpus, "tiled"), open = fileOpener(folder);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tmx"));
  let compared = 0;
  for (const name of names) {
    const text = readFileSync(join(folder, name), "utf8"),
      [, orientation] = /orientation="(\w+)"/.exec(text);
    if (orientation !== "orthogonal") {
      assert.throws(() => readTiledGround(open(name)), new RegExp(orientation));
    }
    // The maps of 100×100 tiles differ only in their encoding, and are slow to draw.
    if (orientation !== "orthogonal" || !text.includes("<layer") || text.includes('width="100"')) {
      continue;
    }
    // The forest's tiles are parts of one picture, which Tiled has drawn only since version 1.9.
    if (name.endsWith("forest.tmx")) continue;
    const others = [...text.matchAll(/<(?:objectgroup|imagelayer)[^>]* name="([^"]*)"/g)].map((
      [, layer],
    ) => layer);
    assert.equal(
      differingShare(
        painted(readTiledGround(open(name))),
        drawnByTiled(join(folder, name), others),
      ),
      0,
      name,
    );
    compared++;
  }
  assert.ok(compared >= 10);
  const csv = readTiledGround(open("rs-tiled/assets/tiled_csv.tmx"));
  assert.deepEqual(
    readTiledGround(open("rs-tiled/assets/tiled_base64_zstandard.tmx")).cells,
    csv.cells,
  );
});

Deno.test("object and image layers that would show are named in a warning", () => {
  const objects = (attributes) => `<objectgroup ${attributes}><object x="1" y="1"/></objectgroup>`;
  const text = tmxOf(
    `${layerOf(NUMBERS)}${objects('name="Spawns"')}${objects('name="Off" visible="0"')}
    <objectgroup name="Empty"/><group visible="0">${objects('name="Within"')}</group>
    <imagelayer name="Sky"><image source="sky.png"/></imagelayer>`,
  );
  const { warnings } = entryOf("map: { kind: file, source: a.tmx }", { ...FILES, "a.tmx": text });
  assert.deepEqual(warnings.map((warning) => warning.split(" is ")[0]), [
    'a.tmx: the object layer "Spawns"',
    'a.tmx: the image layer "Sky"',
  ]);
});

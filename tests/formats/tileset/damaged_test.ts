// Each reader of tiles is fed damaged files. It must refuse them, or give something that can be
// saved, drawn and written for Tiled.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { zlibSync } from "fflate";
import { InputError } from "../../../src/core/errors.ts";
import { toSvg } from "../../../src/draw/svg.ts";
import { writeTiled } from "../../../src/formats/tiled/write.ts";
import { decodeMap, draw, encodeMap } from "../../../src/kinds/mod.ts";
import { mapOf } from "../../support/entries.ts";
import { gradientPng, layerOf, svgOf, tmxOf } from "../../support/tiles.ts";

const packed = btoa(
  String.fromCharCode(...zlibSync(new Uint8Array(Uint32Array.of(1, 2, 3, 4, 5, 6).buffer))),
);
const WANG = {
  name: "w",
  tilewidth: 4,
  tileheight: 4,
  margin: 0,
  image: "sheet.png",
  tileoffset: { x: 0, y: 1 },
  tiles: [{
    id: 0,
    properties: [{ name: "cost", value: 2 }],
    animation: [{ tileid: 1, duration: 9 }],
  }],
  wangsets: [{
    name: "s",
    type: "edge",
    colors: [{ name: "c" }],
    wangtiles: [{ tileid: 0, wangid: [1, 0, 1, 0, 1, 0, 1, 0] }],
  }],
};

const FILES = {
  "sheet.png": gradientPng(12, 8),
  "set/a.png": gradientPng(4, 4),
  "set.xml":
    '<set unique="False"><tiles><tile name="a" symmetry="I" weight="2"/></tiles><neighbors><neighbor left="a 1" right="a 1"/><neighbor left="a 0" right="a 0"/></neighbors></set>',
  "set.yml":
    "tiles:\n  a: { picture: a.svg, edges: [x, y, x, y], rotate: true, weight: 2, cost: 3 }\nwalls: [y]\nsubsets: { s: [a] }\n",
  "a.svg": svgOf(
    `<style>.a{fill:#123;opacity:0.9}</style><clipPath id="c"><circle cx="50" cy="50" r="45"/></clipPath>
    <symbol id="s" viewBox="0 0 9 9"><rect class="a" width="5" height="5" rx="1"/></symbol><use href="#s" x="3" width="50"/>
    <path clip-path="url(#c)" transform="rotate(9) scale(2)" d="M0 9Q9 40 30 30A9 9 0 0 1 40 9z" stroke="red" stroke-width="3" stroke-dasharray="9 2"/>`,
  ),
  "w.tsj": JSON.stringify(WANG),
  "w.tsx":
    '<tileset name="w" tilewidth="4" tileheight="4" spacing="0"><image source="sheet.png" trans="ff00ff"/><transformations hflip="1"/><wangsets><wangset name="s" type="corner"><wangcolor name="c" probability="1"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>',
  "map.tmx": tmxOf(`<group name="g" offsetx="1" opacity="0.5">${layerOf("1,2,3,0,5,6")}</group>
    <layer width="3" height="2"><data encoding="base64" compression="zlib">${packed}</data></layer>`),
  "map.tmj": JSON.stringify({
    infinite: true,
    width: 3,
    height: 2,
    tilewidth: 4,
    tileheight: 4,
    tilesets: [{ firstgid: 1, ...WANG }],
    layers: [{ type: "tilelayer", chunks: [{ x: -2, y: 0, width: 2, height: 1, data: [1, 2] }] }],
  }),
};
FILES["saved.json"] = JSON.stringify(mapOf("map: { kind: file, source: map.tmj }", FILES));

const tiled = (name) => `seed: 1\nmap: { kind: tiles, size: 3, tileset: ${name} }`;
const shown = (name) => `map: { kind: file, source: ${name} }`;
const ENTRY_BY_FILE = {
  "set.xml": tiled("set.xml"),
  "set.yml": tiled("set.yml"),
  "a.svg": tiled("set.yml"),
  "w.tsj": tiled("w.tsj"),
  "w.tsx": tiled("w.tsx"),
  "map.tmx": shown("map.tmx"),
  "map.tmj": shown("map.tmj"),
  "saved.json": shown("saved.json"),
};

const ODD_WORDS = [
  "",
  "0",
  "-1",
  "7",
  "0.5",
  "1e-320",
  "1e99",
  "4294967296",
  "null",
  "[]",
  "{}",
  '""',
  "none",
  "constructor",
  "__proto__",
  "<",
  "\0",
];

function use(entry, files) {
  const map = mapOf(entry, files), saved = decodeMap(encodeMap(map));
  assert.doesNotMatch(toSvg(draw(saved)), /="[^"]{0,99}(NaN|Infinity|undefined)/);
  writeTiled(saved, "map", "tmx");
}

for (const [name, entry] of Object.entries(ENTRY_BY_FILE)) {
  Deno.test(`a damaged ${name} gives a map or one of our errors`, async () => {
    use(entry, FILES);
    const pieces = FILES[name].match(/[\w.-]+|[^]/g);
    const words = [...pieces.keys()].filter((at) => /\w/.test(pieces[at]));
    const place = fc.oneof(fc.constantFrom(...words), fc.nat(pieces.length - 1));
    const edits = fc.array(fc.tuple(place, fc.constantFrom(...ODD_WORDS, ...pieces.slice(-12))), {
      minLength: 1,
      maxLength: 2,
    });
    await fc.assert(
      fc.property(edits, (changes) => {
        const text = changes.reduce((damaged, [at, word]) => damaged.with(at, word), pieces).join(
          "",
        );
        try {
          use(entry, { __proto__: null, ...FILES, [name]: text });
        } catch (error) {
          if (!(error instanceof InputError)) throw new Error(text, { cause: error });
        }
      }),
      { seed: 7, numRuns: 250 },
    );
  });
}

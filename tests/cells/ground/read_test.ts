import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { encode } from "fast-png";
import { legendOption } from "../../../src/cells/ground/legend.ts";
import { readGround } from "../../../src/cells/ground/read.ts";
import { readSilhouette } from "../../../src/cells/ground/silhouette.ts";
import { InputError } from "../../../src/core/errors.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../../support/entries.ts";

function read(name, content, legend = {}) {
  return readGround(name, legendOption.parse(legend), openerOf({ [name]: content }));
}

function rowsOf({ width, height, cells, legend }) {
  const symbols = cells.map((item) => legend[item].symbol ?? legend[item].name);
  return Array.from({ length: height }, (_, y) => symbols.slice(y * width, (y + 1) * width));
}

function pngOf(width, height, colorAt) {
  const pixels = Array.from(
    { length: width * height },
    (_, at) => colorAt(at % width, Math.floor(at / width)),
  );
  return encode({
    width,
    height,
    data: Uint8Array.from(pixels.flat()),
    channels: pixels[0].length,
  });
}

const COAST = [["~", "~", "."], ["~", ".", ","], [".", ",", ","]];
const SAVED_COASTS = {
  "clean.txt": "~~.\n~.,\n.,,\n",
  "windows.TXT": "\ufeff~~.  \r\n\r\n~.,\t\r\n.,,\r\n\r\n",
  "indented.txt": "\n  ~~.\n  ~.,\n  .,,",
  "old mac.txt": "~~.\r~.,\r.,,",
  "spaced.txt": "~ ~ .\n~ . ,\n. , ,\n",
  "tabbed.txt": "~\t~\t.\n~\t.\t,\n.\t,\t,\n",
  "comma.csv": '~,~,.\n~,.,","\n.,",",","\n',
  "européen.CSV": "\ufeff~;~;.\r\n~;.;,\r\n;;\r\n.;,;,\r\n",
  "declared.csv": "sep=|\n~|~|.\n~|.|,\n.|,|,\n",
  "margins.csv": ',,,,\n,~,~,.,\n,"~", . ,",",\n,.,",",",",\n,,,,\n',
  "unicode.txt": Buffer.from("\ufeff~~.\r\n~.,\r\n.,,\r\n", "utf16le"),
  "unicode.tsv": Buffer.from("\ufeff~\t~\t.\n~\t.\t,\n.\t,\t,\n", "utf16le").swap16(),
  "sheet.tsv": "'~\t~\t.\n~\t.\t,\n.\t,\t,\n",
  "strings.json": '["~~.", "~.,", ".,,"]',
  "arrays.json": JSON.stringify(COAST, null, 2),
  "bench.map": "type octile\r\nheight 3\r\nwidth 3\r\nmap\r\n~~.\r\n~.,\r\n.,,\r\n",
};

Deno.test("a map reads the same however it was saved", () => {
  for (const [name, text] of Object.entries(SAVED_COASTS)) {
    assert.deepEqual(rowsOf(read(name, text)), COAST, name);
  }
});

Deno.test("an emoji is one cell, whatever it is made of", () => {
  const row = ["🌊", "👩🏽‍🌾", "🇯🇵", "⛰️", "1️⃣", "é", "山"];
  const ground = read(
    "a.txt",
    `${row.join("")}\n${row.join("").replace("⛰️", "⛰").normalize("NFD")}`,
    { "⛰": "peak" },
  );
  assert.deepEqual(rowsOf(ground), [row, row]);
  assert.equal(ground.legend[0].name, "peak");
});

Deno.test("words and numbers are cells when they are set apart", () => {
  assert.deepEqual(rowsOf(read("a.txt", "sea  sea\nsand 10\n")), [["sea", "sea"], ["sand", "10"]]);
  assert.deepEqual(rowsOf(read("a.txt", "1, 2\n-1,10\n")), [["1", "2"], ["-1", "10"]]);
  assert.deepEqual(rowsOf(read("a.json", "[[1, 2], [null, 10]]")), [["1", "2"], [" ", "10"]]);
  assert.deepEqual(read("a.csv", "sea,Sea,1,1.0,a,A\n").cells, [0, 0, 1, 1, 2, 3]);
  assert.deepEqual(read("a.csv", "old oak,Old\u00a0oak,ｏｌｄ  ｏａｋ\n").cells, [0, 0, 0]);
  assert.equal(read("a.txt", "a,b\nb,a\n", { ",": "woods" }).width, 3);
});

Deno.test("spaces are cells in a drawing of rooms", () => {
  for (
    const rows of [["#####", "#   #", "## ##"], ["XX XX", "X   X"], [
      "## #",
      "#   ",
      "    ",
      "####",
    ], ["aaa", "   ", "aaa"]]
  ) {
    assert.deepEqual(rowsOf(read("a.txt", rows.join("\n"))), rows.map((row) => [...row]));
  }
  assert.deepEqual(rowsOf(read("a.txt", "# #\n#\n", { " ": "floor" })), [[..."# #"], [..."#  "]]);
  assert.deepEqual(rowsOf(read("a.csv", "x,,x\n,,\nx,x,x\n")), [[..."x x"], [..."   "], [
    ..."xxx",
  ]]);
});

Deno.test("a sheet's words name its terrains, and a named blank is one", () => {
  const legend = { "dark wood": { look: "forest" }, " ": "floor" };
  const ground = read("a.csv", "Dark wood,\nsea,sea\n", legend);
  assert.deepEqual(ground.legend.map(({ name }) => name), ["Dark wood", "floor", "sea"]);
});

Deno.test("a mask from a sheet may have gaps or tick boxes", () => {
  const mask = (text) => [...readSilhouette("a.csv", [], openerOf({ "a.csv": text })).cells];
  assert.deepEqual(mask("x,x\nx,\n"), [1, 1, 1, 0]);
  assert.deepEqual(mask("TRUE,FALSE\nFALSE,TRUE\n"), [1, 0, 0, 1]);
});

Deno.test("a bad file is refused with its line and the cause", () => {
  const cases = [
    ["a.txt", "~~\n\n~~.\n~..\n", /^a.txt:1: row 1 has 2 cells, but row 2 has 3\./],
    ["a.txt", "~ ~ .\n~ . .\n~ .\n", /^a.txt:3: row 3 has 2 cells, but row 1 has 3\./],
    ["a.csv", "a,b\n\na,b,c\nb,a\n", /^a.csv:3: row 2 has 3 cells/],
    ["a.csv", 'a,b\n"a,b\nb,a\n', /^a.csv:2: a quotation mark/],
    ["a.csv", "My island,,\n1,0,1\n0,0,1\n", /^a.csv:1: .*"My island".*heading/],
    ["a.csv", "A,B,C\n1,0,1\n0,0,1\n", /^a.csv:1: .*heading/],
    ["a.csv", "1,~,.\n2,~,~\n3,.,~\n", /^a.csv:1: the first column, with "1"/],
    ["a.csv", "0,0,1\n1,2,1\n2,0,0\n3,0,2\n", /^a.csv:4: the first column, with "3"/],
    ["a.csv", "x,,,\nx,x,,fix me\n,x,,\n", /^a.csv:2: the last column, with "fix me"/],
    [
      "a.csv",
      "sea,sand,Remarks\nsea,sea,ok\nsand,sea,ok\n",
      /^a.csv:1: the last column, with "Remarks"/i,
    ],
    ["a.csv", "~,~,.\n~,,.\n~,.,.\n", /^a.csv:2: cell 2 of this row is empty/],
    ["a.csv", "~,,.\n~,,.\n~,,~\n", /^a.csv:1: cell 2 of this row is empty/],
    ["a.txt", `.\n${`${".".repeat(4000)}\n`.repeat(2000)}`, /too large/],
    ["a.json", '["ab",\n"ab" "ab"]', /^a.json:2: this is not valid JSON/],
    ["a.json", '{"rows": []}', /array of rows/],
    ["a.json", "[[1], [[2]]]", /row 2 must be/],
    ["a.map", "type octile\nheight 3\nwidth 1\nmap\n.\n.\n", /^a.map:6: the header says 1×3/],
    ["a.map", "type octile\nheight 99999\nwidth 99999\nmap\n.\n", /too large/],
    ["a.txt", "\n \n", /no cells/],
    ["a.txt", ".".repeat(20_000), /too large/],
    ["a.txt", `${".".repeat(4000)}\n`.repeat(2000), /too large/],
    ["a.txt", Uint8Array.of(0x7e, 0xe9, 0xe8), /not UTF-8/],
    ["a.json", `[[${"1,".repeat(9e6)}`, /too large/],
    ["a.jpg", "", /Save it as a PNG/],
    ["a.ldtk", '{\n"levels": []\n}', /^a.ldtk: LDtk files are not read/],
    ["a.json", '{ "__header__": { "fileType": "LDtk Project JSON" } }', /LDtk files are not read/],
    ["a.xlsx", "", /Save the sheet as CSV/],
    ["a.png", "GIF89a", /not a PNG/],
  ];
  for (const [name, content, message] of cases) {
    assert.throws(() => read(name, content), { name: "InputError", message });
  }
  assertRefused(
    "map:\n  kind: file\n  source: |\n    ...\n    ...\n    ..",
    /^a.md:7:.*row 3 has 2/,
  );
});

Deno.test("the legend keeps its written order, and the rest get distinct colours", () => {
  const { legend, cells } = mapOf(
    'map:\n  kind: file\n  source: ["1#2", "zy3"]\n  legend:\n    3: { name: sea, color: 000080, cost: blocked }\n' +
      "    1: { look: forest, cost: 0.5 }\n    9: spare",
  );
  assert.deepEqual(legend[0], { symbol: "3", name: "sea", color: "#000080", cost: null });
  assert.deepEqual(legend.map(({ name }) => name), ["sea", "forest", "spare", "#", "2", "z", "y"]);
  assert.deepEqual(legend.map(({ cost }) => cost), [null, 0.5, 1, 1, 1, 1, 1]);
  assert.deepEqual(cells, [1, 3, 4, 5, 6, 0]);
  const many = read("a.json", JSON.stringify([Array.from({ length: 8000 }, (_, at) => at)]));
  assert.equal(new Set(many.legend.map(({ color }) => color)).size, 8000);
});

Deno.test("a legend key that is surely a slip is refused", () => {
  const picture = pngOf(2, 1, (x) => [x * 200, 0, 0]);
  assert.throws(() => read("a.txt", "T.\n", { t: "trees" }), /Did you mean "T"/);
  assert.throws(
    () => read("a.txt", "~.\n", { ".": "sand", sea: { cost: 2 } }),
    /"sea" matches nothing/,
  );
  assert.throws(() => read("a.txt", "~.\n", { x: "sand" }), /not yet named are "~" and "."/);
  assert.throws(() => read("a.png", picture, { "#000": "a", "#c90000": "b" }), /mean "#c80000"/);
  assert.throws(() => read("a.png", picture, { "#000": "a", "000000": "b" }), /same terrain/);
});

Deno.test("a legend names a picture's colours, by key or by its own colour", () => {
  const pixels = [[0, 0, 128, 255], [9, 9, 9, 0], [1, 2, 3, 128], [7, 7, 7, 0], [255, 255, 0, 255]];
  const { legend, cells } = read("a.png", pngOf(5, 1, (x) => pixels[x]), {
    "transparent": { name: "void", cost: "blocked" },
    "#000080": { name: "sea", color: "#3b6ea5" },
    "sand": { name: "sand", color: "#FF0" },
  });
  assert.deepEqual(cells, [1, 0, 3, 0, 2]);
  assert.deepEqual(legend, [
    { name: "void", color: "#ffffff", cost: null, opacity: 0 },
    { name: "sea", color: "#3b6ea5", cost: 1 },
    { name: "sand", color: "#ffff00", cost: 1 },
    { name: "#01020380", color: "#010203", cost: 1, opacity: 128 / 255 },
  ]);
});

Deno.test("photographs and smoothed enlargements are explained; busy pixel art is read", () => {
  const noise = (x, y) => (Math.imul(x * 7919 + y, 2654435761 + y) >>> 9) % 251;
  const photograph = pngOf(80, 80, (x, y) => [3 * x, 3 * y, noise(x, y) % 8]);
  const greyPhotograph = pngOf(80, 80, (x, y) => [x + y + noise(x, y) % 6]);
  const ramp = (at) => Math.abs(at % 16 - 8) / 8;
  const smoothed = pngOf(64, 64, (x, y) => [Math.round(255 * ramp(x) * ramp(y))]);
  for (const picture of [photograph, greyPhotograph, smoothed]) {
    assert.throws(() => read("a.png", picture), /photograph or a smoothed enlargement.*nearest/);
  }
  const busy = pngOf(64, 64, (x, y) => [37, 101, 59].map((by) => noise(x >> 1, y) * by % 256));
  assert.ok(read("a.png", busy).legend.length > 200);
});

Deno.test("the recipe on a page holds a small source inline, and gives the same map", () => {
  const files = {
    ...SAVED_COASTS,
    "words.csv": "sea,7\n7,7\n",
    "a.png": pngOf(3, 2, (x, y) => [x * y * 90]),
  };
  for (const name of Object.keys(files)) {
    const written = `map: { kind: file, source: ${name} }`,
      { sharedText, sharedFiles } = entryOf(written, files);
    const essence = (
      { width, cells, legend },
    ) => [width, cells, legend.map((it) => [it.name, it.color, it.cost])];
    assert.deepEqual(sharedFiles, [], name);
    assert.deepEqual(essence(mapOf(sharedText.slice(4, -5))), essence(mapOf(written, files)));
  }
});

Deno.test("a damaged file gives a sound ground or one of our errors", async () => {
  const files = Object.entries(SAVED_COASTS).map((
    [name, text],
  ) => [name, new TextEncoder().encode(text)]);
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('\n\r\t ,;"[]0')));
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.property(fc.constantFrom(...files), damage, ([name, clean], edits) => {
      const bytes = [...clean];
      for (const [at, cut, added] of edits) bytes.splice(at % (bytes.length + 1), cut, ...added);
      try {
        const { width, height, cells, legend } = read(name, Uint8Array.from(bytes));
        return width * height > 0 && cells.length === width * height &&
          cells.every((it) => legend[it]);
      } catch (error) {
        if (error instanceof InputError) return error.origin.file === name;
        throw error;
      }
    }),
    { seed: 1, numRuns: 2500 },
  );
});

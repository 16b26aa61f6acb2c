import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Painter } from "../../../src/art/rasterize.ts";
import { readTileset } from "../../../src/formats/tileset/read.ts";
import { fileOpener } from "../../../src/site/reader.ts";
import { corpus, corpusIsAbsent } from "../../support/absent.ts";
import { assertRefused, openerOf } from "../../support/entries.ts";
import { gradientPng, pngOf } from "../../support/tiles.ts";

/** Pipes, each with the symmetry of its letter. */
const SHAPES = {
  X: [".##.", "####", "####", ".##."],
  I: [".##.", ".##.", ".##.", ".##."],
  T: ["....", "####", "####", ".##."],
  L: [".##.", ".###", ".###", "...."],
  "\\": ["#...", "....", "....", "...#"],
  F: [".#..", ".###", ".###", "...."],
};

function setOf(tiles, neighbors = "", more = "", attributes = "") {
  return `<set ${attributes}>\n<tiles>\n${tiles}\n</tiles>\n<neighbors>\n${neighbors}\n</neighbors>${more}</set>`;
}

function pictureOf(rows) {
  return pngOf(4, 4, (x, y) => [rows[y][x] === "#" ? 255 : 0, 0, 0, 255]);
}

function rowsOf({ legend, art }) {
  const painter = new Painter(art);
  return legend.map(({ tiles: [tile] }) => {
    const { rgba } = painter.bitmapOf(tile);
    return [0, 1, 2, 3].map((y) =>
      [0, 1, 2, 3].map((x) => rgba[4 * (4 * y + x)] ? "#" : ".").join("")
    );
  });
}

const anticlockwise = (rows) => [3, 2, 1, 0].map((x) => rows.map((row) => row[x]).join(""));
const mirrored = (rows) => rows.map((row) => [...row].reverse().join(""));

for (const [letter, shape] of Object.entries(SHAPES)) {
  Deno.test(`a pair of ${letter} tiles holds in all eight orientations, and in no other way`, () => {
    const xml = setOf(
      `<tile name="a" symmetry="${letter}"/><tile name="b" symmetry="F"/>`,
      '<neighbor left="a 1" right="b 6"/>',
    );
    const files = {
      "set.xml": xml,
      "set/a.png": pictureOf(shape),
      "set/b.png": pictureOf(SHAPES.F),
    };
    const tileset = readTileset(openerOf(files)("set.xml")), rows = rowsOf(tileset);
    const count = { X: 1, I: 2, "\\": 2, T: 4, L: 4, F: 8 }[letter];
    assert.equal(new Set(rows.slice(0, count).map(String)).size, count);
    assert.equal(rows.length, count + 8);

    const half = (tile) => anticlockwise(anticlockwise(tile));
    const [a, b] = [anticlockwise(shape), mirrored(half(SHAPES.F))];
    const across = [[a, b], [mirrored(b), mirrored(a)], [half(b), half(a)], [
      mirrored(half(a)),
      mirrored(half(b)),
    ]];
    const shown = (pairs) => new Set(pairs.map((pair) => String(pair.map((item) => rows[item]))));
    assert.deepEqual(shown(tileset.right), new Set(across.map(String)));
    const down = across.map(([left, right]) => [right, left].map(anticlockwise));
    assert.deepEqual(shown(tileset.down), new Set(down.map(String)));
  });
}

Deno.test("a unique set has a picture for each orientation, and subsets keep their own tiles", () => {
  const xml = setOf(
    '<tile name="a" symmetry="I" weight="0.5" cost="blocked"/><tile name="lost"/>',
    '<neighbor left="a" right="a 1"/><neighbor left="a" right="lost"/>',
    '<subsets><subset name="Just A"><tile name="a"/></subset></subsets>',
    'unique="True"',
  );
  const files = {
    "set.xml": xml,
    "set/a 0.png": pictureOf(SHAPES.T),
    "set/a 1.png": pictureOf(SHAPES.F),
  };
  const tileset = readTileset(openerOf(files)("set.xml"), "just a");
  assert.deepEqual(rowsOf(tileset), [SHAPES.T, SHAPES.F]);
  assert.deepEqual(tileset.weights, [0.5, 0.5]);
  assert.deepEqual(tileset.legend.map(({ name, cost }) => [name, cost]), [["a 0", null], [
    "a 1",
    null,
  ]]);
});

Deno.test("a slip in the XML is named, with its line", () => {
  const entry = "seed: 1\nmap:\n  kind: tiles\n  tileset: set.xml";
  const refused = (xml, message, more = "") =>
    assertRefused(entry + more, message, {
      "set.xml": xml,
      "set/a.png": gradientPng(4, 4),
      "set/big.png": gradientPng(5, 5),
    });
  refused(
    setOf('<tile name="a"/>\n<tile name="gone"/>'),
    /^set.xml:4: tile "gone" .*set\/gone.png/,
  );
  refused(setOf('<tile name="a" symmetry="Q"/>'), /^set.xml:3: "symmetry" cannot be "Q"/);
  refused(setOf('<tile name="a" weight="0,5"/>'), /^set.xml:3: "weight" must be a number/);
  refused(
    setOf('<tile name="a"/>', '<neighbor left="a" right="aa"/>'),
    /^set.xml:6: .*Did you mean "a"/,
  );
  refused(setOf('<tile name="a"/><tile name="big"/>'), /"big 0" is 5×5 pixels, and "a 0" is 4×4/);
  refused(setOf('<tile name="a">'), /^set.xml:\d+:\d+: this is not well-formed XML/);
  refused(
    setOf('<tile name="a"/>'),
    /^a.md:6:3: this tileset has no subset "Few"/,
    "\n  subset: Few",
  );
});

Deno.test(
  "every published tileset has its known tiles and pairs",
  { ignore: corpusIsAbsent },
  () => {
    const open = fileOpener(join(corpus, "wfc/tilesets"));
    for (const known of JSON.parse(readFileSync(join(corpus, "wfc/cases.json"), "utf8")).tiled) {
      const { legend, right, down } = readTileset(
        open(`${known.name}.xml`),
        known.subset ?? undefined,
      );
      assert.deepEqual(
        [
          new Set(legend.map(({ family }) => family)).size,
          legend.length,
          right.length,
          down.length,
        ],
        [known.baseTiles, known.tiles, known.pairsRight, known.pairsDown],
        `${known.name} ${known.subset}`,
      );
    }
  },
);

import assert from "node:assert/strict";
import { parseXml } from "@rgrove/parse-xml";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { mapAlone } from "../../src/draw/scene.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { THEME_NAMES } from "../../src/draw/theme.ts";
import { mapOf } from "../support/entries.ts";
import {
  EVERY_SYMBOL,
  plainTerrains,
  randomMap,
  rollingMap,
  squarePerCell,
  terrainsOf,
} from "../support/pictures.ts";

const elementsOf = (element) => [
  element,
  ...element.children.filter(({ type }) => type === "element").flatMap(elementsOf),
];
const elementsIn = (svg) => elementsOf(parseXml(svg).root);
const island = mapOf("seed: 7");

Deno.test("an SVG is named layers of plain paths and text, in every theme", () => {
  const everything = rollingMap(40, 30, terrainsOf(EVERY_SYMBOL));
  for (const theme of THEME_NAMES) {
    const elements = elementsIn(
      toSvg(drawCellMap(everything, { theme, overlay: { grid: "hex" } })),
    );
    for (const { name } of elements) assert.match(name, /^(svg|g|rect|path|text)$/);
    const layers = elements.filter(({ name }) => name === "g").map(({ attributes }) => attributes);
    assert.equal(new Set(layers.map(({ id }) => id)).size, layers.length);
    for (const layer of layers) assert.equal(layer["inkscape:label"], layer.id);
  }
});

Deno.test("authors' words stay text", () => {
  const name = `</text><script>"&'`;
  const map = { ...island, places: [{ name: `${name}\u0001\ud800`, at: [20, 20] }] };
  const elements = elementsIn(toSvg(drawCellMap(map), { title: name }));
  assert.deepEqual(elements.filter(({ text }) => text === name).map((it) => it.name), [
    "title",
    "text",
  ]);
  assert.ok(elements.every((it) => it.name !== "script"));
});

Deno.test("an output can write the labels itself", () => {
  const svg = toSvg(drawCellMap(island), { writeLabel: ({ text }) => `<desc>${text}</desc>` });
  assert.ok(svg.includes(`<desc>${island.places[0].name}</desc>`));
  assert.ok(!svg.includes("<text"));
});

Deno.test("the map alone is exactly its cells, with no furniture", () => {
  const svg = toSvg(mapAlone(drawCellMap(island)));
  assert.match(svg, /width="1600" height="1200" viewBox="0 0 64 48"/);
  assert.doesNotMatch(svg, /id="(legend|border|compass|scale)"/);
});

Deno.test("at 256² an SVG is far smaller than a rectangle for each cell", () => {
  // Trees and peaks are most of the size, so each map has its own bound in the themes with marks.
  const fractionByMap = new Map([
    [mapOf("seed: 1\nmap: { size: 256 }"), 0.14],
    [rollingMap(256, 256, terrainsOf("~s.Tn^")), 0.26],
    [rollingMap(256, 256, terrainsOf("T")), 0.4],
    [rollingMap(256, 256, terrainsOf("~T"), 2), 0.2],
    [mapOf("seed: 1\nmap: { size: 256, sample: town }"), 0.1],
    [randomMap(256, 256, plainTerrains(8), 1), 0.1],
  ]);
  for (const [index, [map, fraction]] of [...fractionByMap].entries()) {
    const squares = squarePerCell(map).length;
    for (const theme of ["atlas", "ink", "blueprint", "pixel"]) {
      const limit = squares * (theme === "pixel" ? 0.1 : fraction);
      const { length } = toSvg(drawCellMap(map, { theme }));
      assert.ok(length < limit, `map ${index} in ${theme} takes ${length} of ${limit}`);
    }
  }
});

Deno.test("a huge map has no more marks than a large one", () => {
  const bytesAt = (side) => toSvg(drawCellMap(rollingMap(side, side, terrainsOf("T")))).length;
  assert.ok(bytesAt(1024) < 1.5 * bytesAt(384));
});

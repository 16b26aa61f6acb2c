import assert from "node:assert/strict";
import { join } from "node:path";
import { collapse, tileModel } from "../../../src/engines/wfc/mod.ts";
import { readTileset } from "../../../src/formats/tileset/read.ts";
import { fileOpener } from "../../../src/site/reader.ts";
import { corpus, corpusIsAbsent } from "../../support/absent.ts";
import { openerOf } from "../../support/entries.ts";
import { gradientPng } from "../../support/tiles.ts";

function read(inside, subset) {
  const text =
    `<tileset name="t" tilewidth="4" tileheight="4"><image source="t.png"/>${inside}</tileset>`;
  return readTileset(openerOf({ "t.tsx": text, "t.png": gradientPng(12, 8) })("t.tsx"), subset);
}

const COLORS = '<wangcolor name="Land" probability="2"/><wangcolor name="Sea" probability="1"/>';
/** Land, sea, and a shore with land along its top. */
const COAST =
  `<wangset name="Coast" type="corner">${COLORS}<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
  <wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="2" wangid="0,1,0,2,0,2,0,1"/></wangset>`;
const CANAL =
  `<wangset name="Canal" type="edge">${COLORS}<wangtile tileid="3" wangid="2,0,1,0,2,0,1,0"/></wangset>`;

Deno.test("Wang tiles meet where their colours do, and weigh what Tiled gives them", () => {
  const tileset = read(`<tile id="1" probability="0.5"/><wangsets>${COAST}${CANAL}</wangsets>`);
  assert.deepEqual(tileset.legend.map(({ family }) => family), ["Land", "Sea", "Land and Sea"]);
  assert.deepEqual(tileset.weights, [16, 0.5, 4]);
  assert.deepEqual(tileset.right, [[0, 0], [1, 1], [2, 2]]);
  assert.deepEqual(tileset.down, [[0, 0], [0, 2], [1, 1], [2, 1]]);
});

Deno.test("`subset` picks a Wang set", () => {
  assert.deepEqual(
    read(`<wangsets>${COAST}${CANAL}</wangsets>`, "Canal").legend.map(({ name }) => name),
    ["t 3"],
  );
  assert.throws(() => read(`<wangsets>${COAST}</wangsets>`, "Cost"), /Did you mean "Coast"/);
  assert.throws(() => read(""), /has no Wang set/);
});

Deno.test("tiles are turned as the tileset allows, where no tile is drawn for the purpose", () => {
  const { legend, right } = read(
    `<transformations rotate="1" preferuntransformed="1"/><wangsets>${COAST}</wangsets>`,
  );
  assert.deepEqual(legend.map(({ name }) => name), [
    "t 0",
    "t 1",
    "t 2",
    "t 2 hd",
    "t 2 hv",
    "t 2 vd",
  ]);
  // Turned clockwise, the shore has its land on the right.
  assert.deepEqual(right.filter(([left]) => left === 3), [[3, 0], [3, 5]]);
});

Deno.test("Tiled's own Wang sets make varied maps", { ignore: corpusIsAbsent }, () => {
  const open = fileOpener(join(corpus, "tiled/tiled/tests/wangtiles"));
  for (const [name, count] of Object.entries({ wangblob: 49, walkways: 81, PathAndObjects: 71 })) {
    const tileset = readTileset(open(`${name}.tsx`));
    assert.equal(tileset.legend.length, count);
    assert.ok(
      new Set(collapse(tileModel(tileset), { width: 40, height: 40, wrap: false, seed: "1" }))
        .size > 5,
    );
  }
  assert.throws(() => readTileset(open("grassAndWater.tsx")), /isometric/);
});

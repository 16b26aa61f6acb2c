import assert from "node:assert/strict";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { elevationOf } from "../../src/cells/ground/elevation.ts";
import { Random } from "../../src/core/random.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { cellsIn } from "../../src/grid/box.ts";
import { fractalNoise } from "../../src/grid/fields.ts";
import { decodeMap, encodeMap, generate } from "../../src/kinds/mod.ts";
import { checkWindows } from "../checkers/wfc.ts";
import { groupsOf, measureGround } from "../checkers/world.ts";
import { entryOf, mapOf } from "../support/entries.ts";

/** The bare ground of several seeds, each checked against its sample. */
function worldsOf(options, count) {
  const { recipe } = entryOf(`seed: 0\nmap: { places: 0, rivers: none, labels: none, ${options} }`);
  return Array.from({ length: count }, (_, seed) => {
    const map = generate({ ...recipe, seed: `world ${seed}` });
    checkWindows(map, recipe.wrap, recipe.sample, recipe);
    return map;
  });
}

const lookAt = (map, cell) => map.legend[map.cells[cell]].look;
const cellsThatLook = (map, ...looks) =>
  [...map.cells.keys()].filter((cell) => looks.includes(lookAt(map, cell)));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const meanOf = (maps, name) => mean(maps.map((map) => measureGround(map)[name]));

const LEGEND = `legend: { "~": { look: water }, ",": { look: plain }, T: { look: forest } }`;
const sampleOf = (...rows) => `shape: island, sample: ${JSON.stringify(rows)}, ${LEGEND}`;

Deno.test("every shape has under 1% of its land in specks", () => {
  const shapes = ["island", "archipelago", "coast", "inland", `["....", ".XX.", ".X..", "...."]`];
  const options = [...shapes.map((shape) => `shape: ${shape}`), "sample: highlands", "wrap: true"];
  for (const option of options) {
    for (const map of worldsOf(option, 3)) assert.ok(measureGround(map).speckShare < 0.01, option);
  }
});

Deno.test("an island has long ranges, wide lowlands, an indented coast and every climate", () => {
  const maps = worldsOf("", 8);
  assert.ok(meanOf(maps, "rangeElongation") > 4);
  assert.ok(meanOf(maps, "highShare") < 0.33);
  assert.ok(meanOf(maps, "shoreIndex") > 2.4);
  for (const map of maps) {
    assert.equal(measureGround(map).tinyIslets, 0);
    for (const look of ["forest", "marsh", "steppe", "sand", "mountain", "snow"]) {
      assert.ok(cellsThatLook(map, look).length > 0, `${map.seed} has no ${look}`);
    }
  }
});

Deno.test("islands keep off the frame", () => {
  for (const map of [...worldsOf("", 6), ...worldsOf("shape: archipelago", 6)]) {
    const isOnFrame = (cell) => cell % 64 % 63 === 0 || Math.floor(cell / 64) % 47 === 0;
    assert.ok(map.cells.every((_, cell) => !isOnFrame(cell) || lookAt(map, cell) === "water"));
  }
});

Deno.test("a larger map has more features", () => {
  const [small, large] = [worldsOf("", 3), worldsOf("size: 192x144", 2)];
  for (const name of ["ranges", "woods"]) assert.ok(meanOf(large, name) > 2 * meanOf(small, name));
});

Deno.test("the sample decides how much forest there is, and whether it has glades", () => {
  const rowsWith = (middle) => [
    "~~~~~~~~~~~~~~",
    "~~,,,,,,~~,,~~",
    "~,,,TTT,,,,,,~",
    "~,,TTTTTTT,,,~",
    ...middle,
    "~,,TTTTTT,,,~~",
    "~~,,,,,,,,,~~~",
    "~~~~~~~~~~~~~~",
  ];
  const [open, dense, gladed] = ["~,,,,TT,,,,,,~", "~,TTTTTTTTT,,~", "~,TTT,,TTTT,,~"]
    .map((row) => worldsOf(sampleOf(...rowsWith([row, row])), 3));
  const forestOf = (maps) => mean(maps.map((map) => cellsThatLook(map, "forest").length));
  assert.ok(forestOf(dense) > 1.4 * forestOf(open));
  const gladesOf = (maps) =>
    mean(
      maps.map((map) =>
        groupsOf(map, (cell) => lookAt(map, cell) !== "forest").filter(({ length }) => length === 4)
          .length
      ),
    );
  assert.ok(gladesOf(gladed) > gladesOf(dense) + 5);
});

Deno.test("shares hold without breaking the land into specks", () => {
  for (const map of worldsOf("shares: { forest: { least: 30% }, sea: { most: 40% } }", 3)) {
    assert.ok(cellsThatLook(map, "forest").length >= 0.3 * map.cells.length);
    assert.ok(cellsThatLook(map, "water").length <= 0.4 * map.cells.length);
    assert.ok(measureGround(map).speckShare < 0.01);
  }
});

Deno.test("a world of any proportions is made", () => {
  for (const size of ["2x2", "3x40", "120x5"]) {
    for (const shape of ["island", "archipelago", "coast", "inland", "caverns"]) {
      for (const wrap of [false, true]) {
        worldsOf(`size: ${size}, shape: ${shape}, wrap: ${wrap}`, 1);
      }
    }
  }
});

Deno.test("noise has no seam if it wraps", () => {
  const seamOf = (wrap) => {
    const field = fractalNoise({ width: 50, height: 50, wrap }, new Random("", ""), 12);
    return Math.max(
      ...Array.from(
        { length: 50 },
        (_, at) =>
          Math.abs(field[at] - field[2450 + at]) + Math.abs(field[50 * at] - field[50 * at + 49]),
      ),
    );
  };
  assert.ok(seamOf(true) < 1 && seamOf(false) > 2);
});

Deno.test("elevation rises from the water through the lowlands to the snow", () => {
  const [map] = worldsOf("", 1), elevation = elevationOf(map);
  const heights = ["water", "plain", "hills", "mountain", "snow"]
    .map((look) => mean(cellsThatLook(map, look).map((cell) => elevation[cell])));
  assert.equal(heights[0], 0);
  assert.ok(heights.every((height, at) => at === 0 || height > heights[at - 1]), heights.join());
});

Deno.test("a saved world draws the same picture", () => {
  const map = mapOf("seed: saved");
  assert.ok(toSvg(drawCellMap(decodeMap(encodeMap(map)))) === toSvg(drawCellMap(map)));
});

Deno.test("a small patch of a new terrain in the sample is on the map too", () => {
  const { recipe } = entryOf("seed: 1\nmap: { rivers: none, labels: none, places: 0 }");
  const { legend } = recipe.sample;
  for (let seed = 0; seed < 24; seed++) {
    const box = {
      x: 5 + seed * 7 % 34,
      y: 5 + seed * 5 % 17,
      width: 1 + seed % 4,
      height: 1 + seed % 3,
    };
    const cells = recipe.sample.cells.slice();
    for (const cell of cellsIn(box, recipe.sample)) cells[cell] = legend.length;
    const look = seed < 12 ? undefined : "field";
    const added = { symbol: "L", name: "new", color: "#ff0000", cost: 1, look };
    const sample = { ...recipe.sample, cells, legend: [...legend, added] };
    const map = generate({ ...recipe, sample, seed: String(seed) });
    checkWindows(map, false, sample, recipe);
    assert.ok(map.cells.includes(legend.length), `seed ${seed}`);
  }
});

Deno.test("a sample that may not be turned still gives few specks", () => {
  assert.ok(meanOf(worldsOf("symmetry: none", 6), "speckShare") < 0.025);
});

import assert from "node:assert/strict";
import { drawCellMap } from "../../../src/cells/draw/mod.ts";
import { labelBox } from "../../../src/draw/labels.ts";
import { encloses, overlaps } from "../../../src/grid/box.ts";
import {
  cellMap,
  mapOfRows,
  only,
  plainTerrains,
  randomMap,
  rasterOf,
  shapesOf,
  terrainsOf,
} from "../../support/pictures.ts";

const labelsOf = (scene, ...names) =>
  shapesOf(scene, ...names).filter(({ type }) => type === "label");
const wordsOf = (scene, name) => labelsOf(scene, name).map(({ text }) => text);
const meadow = (width, height) => cellMap(width, height, terrainsOf("."), () => 0);

Deno.test("the legend names what is on the map, in the legend's order", () => {
  const map = cellMap(9, 9, terrainsOf("~.T^"), (x) => [3, 0, 1][x % 3]);
  const routes = [{ name: "Salt road", steps: [[0, 0], [0, 1]] }];
  const words = wordsOf(drawCellMap({ ...map, routes }), "legend");
  assert.deepEqual(words, ["water", "plain", "mountain", "Salt road"]);
});

Deno.test("terrains of one name have one key, and an unnamed emoji has none", () => {
  const legend = [...terrainsOf("~.~"), { name: "🏔️", color: "#888888", cost: 1 }];
  const map = cellMap(9, 9, legend, (x) => x % 4);
  assert.deepEqual(wordsOf(drawCellMap(map), "legend"), ["water", "plain"]);
});

Deno.test("a legend of 200 long names is cut short, and stays on the paper", () => {
  const legend = plainTerrains(200).map((it) => ({ ...it, name: `${it.name} ${"W".repeat(99)}` }));
  for (const [width, height] of [[80, 60], [10, 480]]) {
    const scene = drawCellMap(randomMap(width, height, legend, 1));
    assert.equal(wordsOf(scene, "legend").at(-1), "and 181 more");
    const boxes = labelsOf(scene, "legend", "scale", "compass").map(labelBox);
    boxes.forEach((box, index) => {
      assert.ok(encloses(scene.bounds, box) && !overlaps(scene.frame, box));
      assert.ok(!boxes.slice(0, index).some((other) => overlaps(box, other)));
    });
  }
});

Deno.test("the scale bar is as long as it says", () => {
  const scene = drawCellMap(meadow(64, 48), { scale: { length: 8, unit: "miles" } });
  assert.deepEqual(wordsOf(scene, "scale"), ["50 miles"]);
  assert.match(shapesOf(scene, "scale")[1].d, /h6\.25v/);
  const singular = drawCellMap(meadow(64, 48), { scale: { length: 1, unit: "mile" } });
  assert.deepEqual(wordsOf(singular, "scale"), ["5 miles"]);
});

Deno.test("the compass lies at sea when there is room, and else under the map", () => {
  const northOf = (map) => labelsOf(drawCellMap(map), "compass")[0];
  const { x, y } = northOf(cellMap(64, 48, terrainsOf(".~"), (x) => x > 40 ? 1 : 0));
  assert.ok(x > 44 && y < 48);
  assert.ok(northOf(meadow(64, 48)).y > 48);
});

Deno.test("with no furniture there is no margin", () => {
  const theme = { border: false, legend: false, compass: false, scaleBar: false };
  const scene = drawCellMap(mapOfRows("~.", ".T"), { theme });
  assert.deepEqual(scene.bounds, scene.frame);
});

Deno.test("a square overlay follows the cells, numbered as positions are", () => {
  const scene = drawCellMap(meadow(6, 4), { theme: "ink", overlay: { grid: "square", size: 2 } });
  assert.deepEqual(wordsOf(scene, "overlay"), ["0", "1", "1", "2"]);
  const { colorAt } = rasterOf(only(scene, "overlay"), 100);
  assert.deepEqual([1, 2, 3, 4].map((x) => colorAt(x, 1.5) !== "#ffffff"), [
    false,
    true,
    false,
    true,
  ]);
});

Deno.test("hexes are numbered by column and row, unless told not to be", () => {
  const numbersOf = (numbers) =>
    wordsOf(
      drawCellMap(meadow(20, 20), { overlay: { grid: "hex", size: 10, numbers } }),
      "overlay",
    );
  assert.deepEqual(numbersOf(true), ["0101", "0102", "0201", "0202"]);
  assert.deepEqual(numbersOf(false), []);
});

Deno.test("too many hexes are refused, with a size that will do", () => {
  const draw = (size) =>
    drawCellMap(meadow(400, 400), { theme: "pixel", overlay: { grid: "hex", size } });
  assert.throws(() => draw(1), { name: "InputError", message: /Give it a size of 2 or more/ });
  assert.ok(wordsOf(draw(2), "overlay").length > 100);
});

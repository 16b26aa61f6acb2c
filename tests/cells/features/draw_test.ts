import assert from "node:assert/strict";
import { drawCellMap } from "../../../src/cells/draw/mod.ts";
import { Random } from "../../../src/core/random.ts";
import { labelBox } from "../../../src/draw/labels.ts";
import { Router } from "../../../src/engines/route/mod.ts";
import { encloses, overlaps } from "../../../src/grid/box.ts";
import { mapOf } from "../../support/entries.ts";
import {
  cellMap,
  only,
  randomMap,
  rasterOf,
  rollingMap,
  shapesOf,
  terrainsOf,
} from "../../support/pictures.ts";

function withRoutes(map, diagonal, count) {
  const router = new Router(map, { diagonal }), random = new Random("1", "ends");
  const open = [...map.cells.keys()].filter((cell) => map.legend[map.cells[cell]].cost !== null);
  const anywhere = () => {
    const cell = random.pick(open);
    return [cell % map.width, Math.floor(cell / map.width)];
  };
  const found = Array.from({ length: count }, () => router.find(anywhere(), anywhere()));
  const routes = found.filter(Boolean).map((route) => ({ ...route, name: "" }));
  const roads = routes.splice(routes.length / 2);
  return { ...map, routes, roads };
}

/** Which pixels the shapes cover, for the most part. */
function coverage(scene, shapes, scale) {
  const layers = [{ name: "part", shapes }];
  return rasterOf({ ...scene, background: undefined, layers }, scale).pixels
    .filter((_, at) => at % 4 === 3).map((alpha) => alpha > 127 ? 1 : 0);
}

function assertKeepsOff(map, theme, blockedOf, scale) {
  const scene = drawCellMap(map, { theme });
  const lines = shapesOf(scene, "routes", "roads")
    .map((line) => ({ ...line, strokeWidth: 0.1, dash: undefined, opacity: 1 }));
  const route = coverage(scene, lines, scale), blocked = coverage(scene, blockedOf(scene), scale);
  assert.ok(route.includes(1) && blocked.includes(1));
  assert.equal(route.filter((isRoute, at) => isRoute && blocked[at]).length, 0);
}

Deno.test("a smoothed route never crosses blocked ground, however that is drawn", () => {
  for (const [symbol, layer] of [["~", "water"], ["%", "stone"], ["#", "stone"]]) {
    const [open, blocked] = terrainsOf(`.${symbol}`);
    for (const diagonal of [false, true]) {
      const speckled = randomMap(30, 24, [open, open, blocked], symbol);
      const rolling = rollingMap(30, 24, [open, open, blocked], 3);
      for (const map of [speckled, rolling].map((ground) => withRoutes(ground, diagonal, 30))) {
        assertKeepsOff(map, "atlas", (scene) => shapesOf(scene, layer).slice(0, 1), 20);
        const isBlocked = ({ fill }) => fill === blocked.color;
        const squares = { ...map, legend: map.legend.map((it) => ({ ...it, opacity: 0.99 })) };
        assertKeepsOff(
          squares,
          "pixel",
          (scene) => shapesOf(scene, "ground").filter(isBlocked),
          20,
        );
      }
    }
  }
});

Deno.test("nor does it on a map large enough for plainer coasts", () => {
  const map = withRoutes(rollingMap(170, 160, terrainsOf("..~"), 4), false, 40);
  assertKeepsOff(map, "atlas", (scene) => shapesOf(scene, "water"), 10);
});

Deno.test("a boat keeps off the land", () => {
  const ground = rollingMap(30, 24, terrainsOf("~~."), 3), costs = [1, 1, null];
  const legend = ground.legend.map((terrain, item) => ({ ...terrain, cost: costs[item] }));
  const { routes } = withRoutes({ ...ground, legend }, false, 20);
  const map = { ...ground, routes: routes.map((route) => ({ ...route, costs })) };
  const frame = "M-1-1h32v26h-32z";
  const landOf = (scene) => {
    const [sea] = shapesOf(scene, "water");
    return [{ ...sea, d: sea.d + frame, fillRule: "evenodd" }];
  };
  assertKeepsOff(map, "atlas", landOf, 20);
});

Deno.test("an even staircase is drawn as a straight line", () => {
  const ground = cellMap(40, 20, terrainsOf("."), () => 0);
  const route = { name: "Way", ...new Router(ground, {}).find([2, 2], [34, 18]) };
  const scene = drawCellMap({ ...ground, routes: [route] });
  const { alphaAt } = rasterOf({ ...only(scene, "routes"), background: undefined }, 20);
  for (let x = 6; x < 30; x += 0.25) assert.ok(alphaAt(x + 0.5, 1.5 + x / 2) > 0, String(x));
});

Deno.test("dots mark each step, and nothing between", () => {
  const ground = cellMap(8, 8, terrainsOf("."), () => 0);
  const steps = [[1, 1], [2, 1], [3, 1], [3, 2], [3, 3], [4, 3]];
  const view = { theme: { extends: "pixel", routes: ["#123456"] }, routeStyle: "dots" };
  const { colorAt } = rasterOf(drawCellMap({ ...ground, routes: [{ name: "", steps }] }, view), 20);
  for (const [x, y] of steps.slice(1)) assert.equal(colorAt(x + 0.5, y + 0.5), "#123456");
  assert.equal(colorAt(3.5, 2), ground.legend[0].color);
});

Deno.test("routes that share their way differ by more than colour", () => {
  const ground = cellMap(8, 1, terrainsOf("."), () => 0);
  const route = { name: "", steps: [[0, 0], [1, 0], [2, 0]] };
  const lines = shapesOf(drawCellMap({ ...ground, routes: [route, route] }), "routes").slice(2);
  assert.deepEqual(lines.map(({ dash }) => dash !== undefined), [false, true]);
});

Deno.test("every place is named, within the map and clear of the other names", () => {
  for (const [seed, places] of [[1, 6], [2, 6], [3, 20], [4, 40]]) {
    const map = mapOf(`seed: ${seed}\nmap: { places: ${places}, labels: none }`);
    const scene = drawCellMap(map, { overlay: { grid: "hex" } });
    assert.deepEqual(
      shapesOf(scene, "labels").map(({ text }) => text).sort(),
      map.places.map(({ name }) => name).sort(),
    );
    const boxes = shapesOf(scene, "labels", "overlay").filter(({ text }) => text).map(labelBox);
    boxes.forEach((box, index) => {
      assert.ok(encloses(scene.frame, box));
      assert.ok(!boxes.slice(0, index).some((other) => overlaps(box, other)));
    });
  }
});

Deno.test("places in the corners keep their names", () => {
  const corners = [[0, 0], [29, 0], [0, 19], [29, 19]];
  const places = corners.map((at) => ({ name: "Widdershins Watch", at }));
  const scene = drawCellMap({ ...cellMap(30, 20, terrainsOf("."), () => 0), places });
  assert.equal(shapesOf(scene, "labels").length, 4);
});

Deno.test("reach is a labelled contour at the edge of each band", () => {
  const ground = cellMap(30, 12, terrainsOf("."), () => 0);
  const bandByCell = ground.cells.map((_, cell) => Math.floor(cell % 30 / 10));
  const reach = [{ name: "From the west", from: [0, 5], limits: [1, 2], bandByCell }];
  const scene = drawCellMap({ ...ground, reach, unit: "days" }, { theme: "ink" });
  assert.deepEqual(shapesOf(scene, "labels").map(({ text }) => text), ["1 day", "2 days"]);
  const { colorAt } = rasterOf(only(scene, "reach"), 40);
  const crossings = new Set();
  for (let x = 0; x < 30; x += 1 / 40) {
    if (colorAt(x, 2) === "#000000") crossings.add(Math.round(x));
  }
  assert.deepEqual([...crossings], [10, 20]);
});

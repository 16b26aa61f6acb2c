import assert from "node:assert/strict";
import { flatten } from "../../../src/art/flatten.ts";
import { drawCellMap } from "../../../src/cells/draw/mod.ts";
import { generate } from "../../../src/kinds/mod.ts";
import { cellsCalled, checkTown, checkWall } from "../../checkers/town.ts";
import { checkWindows } from "../../checkers/wfc.ts";
import { groupsOf } from "../../checkers/world.ts";
import { assertRefused, entryOf, mapOf } from "../../support/entries.ts";

/** The maps of several seeds, each checked against its sample and as a town. */
function townsOf(options, count) {
  const { recipe } = entryOf(`seed: 0\nmap: { ${options} }`);
  return Array.from({ length: count }, (_, seed) => {
    const map = generate({ ...recipe, seed: String(seed) });
    checkWindows(map, recipe.wrap, recipe.sample, recipe);
    checkTown(map);
    return map;
  });
}

const countOf = (map, name) => cellsCalled(map, name).length;
const nameAt = (map, [x, y]) => map.legend[map.cells[y * map.width + x]].name;

Deno.test("the checker finds a second market, a stray street, a landlocked house and a breach", () => {
  const names = { ",": "garden", "=": "street", ":": "market", B: "house", "#": "wall", G: "gate" };
  const drawn = (...rows) => ({
    width: rows[0].length,
    height: rows.length,
    legend: Object.values(names).map((name) => ({ name })),
    cells: [...rows.join("")].map((symbol) => Object.keys(names).indexOf(symbol)),
  });
  checkTown(drawn(":=BB,"));
  assert.throws(() => checkTown(drawn(":=:")), /two markets/);
  assert.throws(() => checkTown(drawn(":,=")), /does not lead/);
  assert.throws(() => checkTown(drawn(":=BBB")), /has no street/);
  checkWall(drawn("###", "#:G", "###"));
  assert.throws(() => checkWall(drawn(",##", "#:G", "###")), /out at/);
});

for (const sample of ["town", "port"]) {
  Deno.test(`a ${sample} has one market, and a street to every house, at any size`, () => {
    for (const [size, count] of [["2", 1], ["7x5", 4], ["90x12", 2], ["40x30", 10], ["64x48", 4]]) {
      townsOf(`sample: ${sample}, size: ${size}`, count);
    }
  });

  Deno.test(`a ${sample}'s wall is whole, and its river is bridged`, () => {
    for (const map of townsOf(`sample: ${sample}, size: 48x36, wall: true, rivers: 1`, 8)) {
      checkWall(map);
      assert.ok(countOf(map, "bridge") > 0);
    }
  });
}

Deno.test("a town has no wall or water unless asked, and fades into fields", () => {
  for (const map of townsOf("sample: town", 3)) {
    assert.deepEqual([cellsCalled(map, "wall", "gate", "river", "bridge"), map.roads], [[], []]);
    const isOuter = ([x, y]) => Math.hypot(x / 32 - 1, y / 24 - 1) > 0.85;
    const outerShare = (name) => cellsCalled(map, name).filter(isOuter).length / countOf(map, name);
    assert.ok(outerShare("house") < 0.15 && outerShare("field") > 0.7);
  }
});

Deno.test("a port has quays and piers", () => {
  for (const map of townsOf("sample: port", 4)) {
    assert.ok(countOf(map, "quay") > 15 && countOf(map, "pier") > 5);
  }
});

Deno.test("every pier reaches open water", () => {
  for (const map of [...townsOf("sample: port", 3), ...townsOf("sample: port, shape: island", 3)]) {
    const quays = cellsCalled(map, "quay");
    const isOut = (cell) =>
      quays.every(([x, y]) => Math.hypot(x - cell % 64, y - (cell >> 6)) > 1.5);
    const isPier = (cell) => map.legend[map.cells[cell]].name === "pier";
    const piers = groupsOf(map, isPier);
    assert.ok(piers.length > 0 && piers.every((pier) => pier.some(isOut)));
  }
});

Deno.test("a large town has several temples", () => {
  const [map] = townsOf("sample: town, size: 160x120", 1);
  assert.ok(groupsOf(map, (cell) => map.legend[map.cells[cell]].name === "temple").length > 2);
});

Deno.test("a larger map is a larger town", () => {
  const [small, large] = ["40x30", "120x90"].map((size) =>
    countOf(townsOf(`sample: town, size: ${size}`, 1)[0], "house")
  );
  assert.ok(large > 7 * small, `${small} and ${large} houses`);
});

Deno.test("a town stays a town under shares, connect, wrap, a border and other shapes", () => {
  const options = "sample: town, size: 40x30";
  const shares = "shares: { house: { least: 28% }, orchard: { least: 15% } }";
  for (const map of townsOf(`${options}, ${shares}`, 2)) {
    assert.ok(countOf(map, "house") >= 0.28 * 1200 && countOf(map, "orchard") >= 0.15 * 1200);
  }
  for (const more of ["connect: all", "wrap: true", "border: field", "shape: none"]) {
    townsOf(`${options}, ${more}`, 2);
  }
  townsOf("sample: port, shape: island", 2);
});

Deno.test("a reroll gives a quarter other lanes, and keeps the market and the wall", () => {
  const options = "sample: town, size: 48x36, wall: true";
  const before = townsOf(options, 4);
  townsOf(`${options}, reroll: [{ area: [0, 0, 30, 36] }]`, 4).forEach((map, seed) => {
    const changed = [...map.cells.keys()].filter((at) => map.cells[at] !== before[seed].cells[at]);
    assert.ok(changed.length > 50 && changed.every((cell) => cell % 48 < 30));
    assert.deepEqual(cellsCalled(map, "market"), cellsCalled(before[seed], "market"));
    checkWall(map);
  });
});

Deno.test("pins, a legend and routes name a town's terrains as they always have", () => {
  const map = mapOf(`seed: 3
map:
  sample: town
  size: 40x30
  legend: { orchard: { name: copse }, "%": { cost: 5 }, market: { look: floor } }
  pins: [{ at: [1, 1], drawing: "====\\nBBB,\\nBBB," }, { at: [37, 27], is: T }]
  routes: { from: market, to: garden }`);
  assert.deepEqual(
    [[1, 1], [2, 3], [37, 27]].map((at) => nameAt(map, at)),
    ["street", "house", "copse"],
  );
  assert.equal(nameAt(map, map.routes[0].steps[0]), "market");
});

Deno.test("a town's places are named for what they stand on", () => {
  const endings = { market: "Market", gate: "Gate", bridge: "Bridge", quay: "Quay" };
  for (const map of townsOf("sample: port, wall: true, rivers: 1", 2)) {
    assert.equal(nameAt(map, map.places[0].at), "market");
    for (const { name, at } of map.places) {
      assert.match(
        name,
        new RegExp(endings[nameAt(map, at)] ?? "^The |Row|Lane|Street|Close|Yard"),
      );
    }
  }
});

Deno.test("roofs stand on the houses' cells, and leave none of them far from one", () => {
  const [map] = townsOf("sample: town, size: 40x30", 1);
  const { shapes } = drawCellMap(map).layers.find(({ name }) => name === "buildings");
  const middles = shapes.filter(({ fill, stroke }) => fill && stroke)
    .flatMap(({ d }) => flatten(d, 0.1)).map(({ points }) =>
      [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length - 0.5)
    );
  const cells = cellsCalled(map, "house", "temple");
  const gap = ([x, y], others) => Math.min(...others.map(([u, v]) => Math.hypot(u - x, v - y)));
  assert.ok(middles.every((middle) => gap(middle, cells) < 1.3));
  assert.ok(cells.every((cell) => gap(cell, middles) < 2));
});

Deno.test("what a town cannot have is refused, with its line", () => {
  const refused = (options, message) => assertRefused(`seed: 1\nmap:\n  ${options}`, message);
  refused("wall: true", /:4:.*only a town has a wall/);
  refused("sample: town\n  rivers: 3", /:5:.*2 rivers at most/);
  refused("sample: town\n  endless: true", /:5:.*cannot be endless/);
  refused("sample: town\n  wall: true\n  size: 12", /:5:.*20 cells or more/);
  refused("sample: town\n  n: 3\n  wall: true", /:5:.*need n: 2/);
});

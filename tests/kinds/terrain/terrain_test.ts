import assert from "node:assert/strict";
import { encode } from "fast-png";
import { generate, KINDS } from "../../../src/kinds/mod.ts";
import { SAMPLE_NAMES } from "../../../src/kinds/terrain/samples.ts";
import { checkWindows } from "../../checkers/wfc.ts";
import { DRAWN } from "../../support/drawn-samples.ts";
import { assertRefused, entryOf, mapOf } from "../../support/entries.ts";

const SHORE = `
  sample: |
    ~~~~~~~~~
    ~~...~~~~
    ~..,...~~
    ~.,,,,.~~
    ~.,,,..~~
    ~.....~~~
    ~~~~~~~~~
  legend:
    "~": { name: sea, cost: blocked }
    ".": { name: sand }
    ",": { name: grass }`;

/** The maps of several seeds, each checked against its sample. */
function mapsOf(options, count, files = {}) {
  const { recipe } = entryOf(`seed: 0\nmap:${options}`, files);
  return Array.from({ length: count }, (_, seed) => {
    const map = generate({ ...recipe, seed: String(seed) });
    const { learning, loosened = learning } = map.stats;
    checkWindows(map, recipe.wrap, recipe.sample, { ...recipe, ...loosened });
    return map;
  });
}

const nameAt = (map, x, y) => map.legend[map.cells[y * map.width + x]].name;

function shareOf(map, name, isInside = () => true) {
  const cells = [...map.cells.keys()].map((
    cell,
  ) => [cell % map.width, Math.floor(cell / map.width)])
    .filter(([x, y]) => isInside(x / map.width, y / map.height));
  return cells.filter(([x, y]) => nameAt(map, x, y) === name).length / cells.length;
}

function openCellsFrom({ width, height, cells, legend }, start) {
  const reached = new Set([start]);
  for (const cell of reached) {
    const x = cell % width;
    for (const next of [x > 0 && cell - 1, x < width - 1 && cell + 1, cell - width, cell + width]) {
      const isOnMap = next !== false && next >= 0 && next < width * height;
      if (isOnMap && legend[cells[next]].cost !== null) reached.add(next);
    }
  }
  return reached;
}

Deno.test("a seed alone gives an island with six towns, joined by roads", () => {
  for (const map of mapsOf(" {}", 10)) {
    assert.deepEqual([map.width, map.height, map.places.length >= 6], [64, 48, true]);
    assert.ok(map.roads.length >= 5);
    assert.ok(
      shareOf(map, "sea", (x, y) => Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) > 0.47) > 0.95,
    );
    assert.ok(shareOf(map, "sea") > 0.25 && shareOf(map, "sea") < 0.8);
    for (const name of ["grass", "forest", "hills", "mountains"]) assert.ok(shareOf(map, name) > 0);
  }
});

Deno.test("every built-in sample solves, from the smallest map up, and is never blank", () => {
  for (const sample of SAMPLE_NAMES) {
    mapsOf(` { sample: ${sample}, size: 8x6 }`, 2);
    for (const map of mapsOf(` { sample: ${sample} }`, 3)) {
      for (const { name } of map.legend) assert.ok(shareOf(map, name) < 0.85, `${sample}: ${name}`);
    }
  }
});

Deno.test("caves and dungeons are in one piece", () => {
  for (const map of ["caves", "dungeon"].flatMap((name) => mapsOf(` { sample: ${name} }`, 5))) {
    const open = [...map.cells.keys()].filter((cell) => map.legend[map.cells[cell]].cost !== null);
    assert.equal(openCellsFrom(map, open[0]).size, open.length);
  }
});

Deno.test("a built-in legend takes changes by name or symbol", () => {
  const { legend } = mapOf("seed: 1\nmap: { size: 9, legend: { Sea: { cost: 9 }, T: pines } }");
  assert.deepEqual([legend[0].cost, legend[0].look, legend[4].name], [9, "water", "pines"]);
  assertRefused("seed: 1\nmap: { legend: { see: x } }", /no "see". Did you mean "sea"/);
  assertRefused("seed: 1\nmap: { sample: cave }", /Did you mean "caves"/);
});

Deno.test("pins, a drawing, a border, shares and a connection all hold together", () => {
  const options = `${SHORE}
  size: 24x16
  border: sea
  shares: { grass: { least: 15%, most: 0.3 } }
  connect: [[2, 2], [21, 13]]
  pins:
    - { at: [12, 3], is: grass }
    - at: [5, 9]
      drawing: |
        ~~?
        ?~~`;
  for (const map of mapsOf(options, 30)) {
    assert.equal(nameAt(map, 12, 3), "grass");
    for (const at of [[5, 9], [6, 9], [6, 10], [7, 10]]) assert.equal(nameAt(map, ...at), "sea");
    assert.equal(shareOf(map, "sea", (x, y) => x === 0 || y === 0), 1);
    assert.ok(shareOf(map, "grass") >= 0.15 && shareOf(map, "grass") <= 0.3);
    assert.ok(openCellsFrom(map, 2 * 24 + 2).has(13 * 24 + 21));
  }
});

Deno.test("a built-in border gives way to what the author puts on the edge", () => {
  const [map] = mapsOf(" { sample: caves, size: 24x16, connect: [[0, 8], [23, 8]] }", 1);
  assert.ok(openCellsFrom(map, 8 * 24).has(8 * 24 + 23));
});

Deno.test("steering that cannot be obeyed names its lines", () => {
  const entry = (options) => `seed: 1\nmap:\n  size: 9\n${options}${SHORE}`;
  const clash = "  pins:\n    - { at: [3, 3], is: sea }\n    - { at: [4, 3], is: grass }";
  assertRefused(entry(clash), /^a.md:[67]:7: (?=[^]*\[3, 3\])(?=[^]*\[4, 3\])[^]*a.md:[67]:7/);
  assertRefused(entry("  pins: [{ at: [9, 0], is: sea }]"), /^a.md:5:10: \[9, 0\] is off the map/);
  assertRefused(entry("  border: see"), /^a.md:5:3: .* Did you mean "sea"/);
  assertRefused(entry("  shares: { sea: { least: 40 } }"), /a share such as 30% or 0.3/);
  assertRefused(entry("  shares: { sea: { least: 60% }, sand: { least: 60% } }"), /more than 100%/);
});

Deno.test("a shape shows from afar, even with no looks in the legend", () => {
  const isMiddle = (x, y) => Math.hypot(x - 0.5, y - 0.5) < 0.2;
  const isRim = (x, y) => Math.hypot(x - 0.5, y - 0.5) > 0.55;
  for (const map of mapsOf(`${SHORE}\n  shape: island`, 5)) {
    assert.ok(shareOf(map, "sea", isMiddle) < 0.3 && shareOf(map, "sea", isRim) > 0.95);
  }
  const data = Uint8Array.from({ length: 400 }, (_, at) => at % 20 > 1 && at % 20 < 9 ? 0 : 255);
  const files = { "land.png": encode({ width: 20, height: 20, data, channels: 1 }) };
  for (const map of mapsOf(`${SHORE}\n  shape: land.png`, 5, files)) {
    assert.ok(shareOf(map, "sea", (x) => x > 0.15 && x < 0.4) < 0.1);
    assert.ok(shareOf(map, "sea", (x) => x > 0.55) > 0.95);
  }
});

Deno.test("a map that wraps shows no seam in its shape", () => {
  for (const shape of ["coast", "inland", "archipelago"]) {
    const maps = mapsOf(` { shape: ${shape}, wrap: true, size: 48, places: 0 }`, 8);
    /** How often the cells that lie two to either side of a line are one sea and one land. */
    const unlike = (line) =>
      maps.flatMap((map) => {
        const isSea = (x, y) => nameAt(map, (x + 48) % 48, (y + 48) % 48) === "sea";
        return [...Array(48).keys()].filter((at) =>
          isSea(line - 2, at) !== isSea(line + 1, at) || isSea(at, line - 2) !== isSea(at, line + 1)
        );
      }).length;
    const usual = (unlike(12) + unlike(24) + unlike(36)) / 3;
    assert.ok(unlike(0) > usual / 2 && unlike(0) < usual * 2, `${shape}: ${unlike(0)}, ${usual}`);
  }
});

Deno.test("a tunnel dug through rock wanders", () => {
  const options = `
  sample: caves
  size: 80x21
  connect: [[1, 10], [78, 10]]
  shape: |
    X..................X
    X..................X`;
  for (const map of mapsOf(options, 5)) {
    const longestStraight = Math.max(...map.cells.join("").split("0").map((run) => run.length));
    assert.ok(longestStraight < 30, `${longestStraight} cells in a row`);
  }
});

Deno.test("a port has a harbour", () => {
  for (const map of mapsOf(" { sample: port }", 6)) assert.ok(shareOf(map, "harbour") > 0.12);
});

Deno.test("the sea does not drown an island of large windows", () => {
  for (const map of mapsOf(" { n: 4, size: 30, places: 0 }", 4)) {
    assert.ok(shareOf(map, "sea") < 0.9);
  }
});

Deno.test("a shape leaves a dungeon its walls", () => {
  for (const map of mapsOf(" { sample: dungeon, shape: inland }", 3)) {
    assert.ok(shareOf(map, "door") < 0.03 && shareOf(map, "room") > 0.05);
  }
});

Deno.test("the page shows the sample and its patterns", () => {
  const captionsOf = (options) =>
    KINDS.terrain.sourcePictures(entryOf(`seed: 1\nmap: ${options}`).recipe).map((it) =>
      it.caption
    );
  const [sample, patterns] = captionsOf('{ sample: "ab\\nba" }');
  assert.match(sample, /2×2 sample/);
  assert.match(patterns, /^Its 2 patterns/);
  assert.match(captionsOf("{ n: 3 }")[1], /^The 135 commonest of its [\d,]+ patterns/);
});

Deno.test("places, routes and themes never change the ground", () => {
  const cellsWith = (options) => mapOf(`seed: 5\nmap: { ${options} }`).cells;
  for (const options of ["places: 0", "theme: ink", "routes: [{ from: west, to: east }]"]) {
    assert.deepEqual(cellsWith(options), cellsWith(""));
  }
});

Deno.test("a tall side view has about as much sky as its sample", () => {
  const sample = JSON.stringify(DRAWN.hills.trim().split("\n"));
  const maps = mapsOf(` { sample: ${sample}, ground: true }`, 10);
  const skyOf = ({ cells }) => cells.filter((item) => item === cells[0]).length / cells.length;
  const gaps = maps.map((map) =>
    Math.abs(skyOf(map) - skyOf({ cells: [...DRAWN.hills.replaceAll("\n", "")] }))
  );
  assert.ok(gaps.reduce((sum, gap) => sum + gap) / gaps.length < 0.1, String(gaps));
});

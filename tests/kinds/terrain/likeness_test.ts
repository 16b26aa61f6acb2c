import assert from "node:assert/strict";
import { generate, KINDS } from "../../../src/kinds/mod.ts";
import { builtInSample } from "../../../src/kinds/terrain/samples.ts";
import { checkJoined, checkWindows, mixDistance, reachable, sharesIn } from "../../checkers/wfc.ts";
import { corpusIsAbsent } from "../../support/absent.ts";
import { DRAWN, sampleOption } from "../../support/drawn-samples.ts";
import { assertRefused, entryOf } from "../../support/entries.ts";
import { recipeOf } from "../../support/wfc-corpus.ts";

/** The maps of some seeds, each checked against its sample as it was learned. */
function mapsOf(rows, options = "", seeds = 5) {
  const { recipe } = entryOf(`seed: 0\nmap: { ${sampleOption(rows)}, ${options} }`);
  return Array.from({ length: seeds }, (_, seed) => {
    const map = generate({ ...recipe, seed: String(seed) });
    const { learning, loosened = learning } = map.stats;
    checkWindows(map, recipe.wrap, recipe.sample, { ...recipe, ...loosened });
    const distance = mixDistance(sharesIn(map.cells), sharesIn(recipe.sample.cells));
    return { map, distance, symbols: map.cells.map((item) => map.legend[item].symbol).join("") };
  });
}

const learningOf = (rows, options) => mapsOf(rows, options, 1)[0].map.stats.learning;

Deno.test("a map has its sample's mix of terrains, whether or not it wraps", () => {
  for (const rows of [DRAWN.atoll, DRAWN.farms]) {
    for (const { distance, map } of [...mapsOf(rows), ...mapsOf(rows, "wrap: true")]) {
      assert.ok(distance < 0.1, `${distance}`);
      assert.equal(map.stats.warnings, undefined);
    }
  }
});

Deno.test("a coast that wraps keeps its mix and its beach, and is not drawn as stripes", () => {
  for (const rows of [DRAWN.coast, DRAWN.shore]) {
    for (const { distance, symbols } of mapsOf(rows, "wrap: true", 3)) {
      assert.ok(distance < 0.1, `${distance}`);
      const lines = symbols.match(/.{64}/g);
      assert.doesNotMatch(lines.join("\n"), /~,|,~/);
      assert.ok(new Set(lines).size > 40);
    }
  }
});

Deno.test("a sample that would give stripes or wallpaper is learned more loosely", () => {
  for (const rows of [DRAWN.swamp, DRAWN.shore, DRAWN.coast]) {
    for (const { map, distance, symbols } of mapsOf(rows, "", 3)) {
      assert.deepEqual(map.stats.learning, { n: 2, symmetry: "all", sampleWrap: false });
      assert.ok(distance < 0.1, `${distance}`);
      assert.equal(new Set(symbols.match(/.{64}/g)).size, 48);
    }
  }
  assert.equal(learningOf(DRAWN.coast, "symmetry: mirror").symmetry, "mirror");
  assert.equal(learningOf(DRAWN.coast, "n: 3").n, 3);
});

Deno.test("a sample keeps its windows of 3 if joining its edges is enough", () => {
  assert.deepEqual(learningOf(DRAWN.crossroads), { n: 3, symmetry: "all", sampleWrap: true });
});

Deno.test("rooms that resist joining keep their windows of 3, with looser ones at the doors", () => {
  const options = 'connect: all, legend: { "#": { cost: blocked }, t: { cost: blocked } }';
  for (const { map } of mapsOf(DRAWN.office, options, 3)) {
    assert.deepEqual([map.stats.learning.n, map.stats.loosened.n], [3, 2]);
    checkJoined(map, [...map.legend.keys()].filter((item) => map.legend[item].cost !== null));
  }
});

Deno.test("each quarter of a larger map has that mix too", () => {
  const [{ map }] = mapsOf(DRAWN.farms, "size: 128x96", 1), whole = sharesIn(map.cells);
  for (let quarter = 0; quarter < 4; quarter++) {
    const cells = map.cells.filter((_, cell) =>
      (cell % 128 >> 6) + 2 * Math.floor(cell / (128 * 48)) === quarter
    );
    assert.ok(mixDistance(sharesIn(cells), whole) < 0.08);
  }
});

Deno.test("large repairs do not fill a map with roads", () => {
  for (const [size, seeds] of [["144x120", 3], ["64x48", 10]]) {
    for (const { distance } of mapsOf(DRAWN.farms, `size: ${size}, wrap: true`, seeds)) {
      assert.ok(distance < 0.06, `${distance}`);
    }
  }
});

Deno.test("options are chosen from the sample unless written, and the page says which", () => {
  assert.deepEqual(learningOf(DRAWN.farms), { n: 3, symmetry: "all", sampleWrap: false });
  assert.equal(learningOf(DRAWN.atoll).sampleWrap, true);
  assert.equal(learningOf("abba\nabba\naaaa").n, 2);
  const tents = "...........\n...#.......\n..###......\n.#####..#..\n.......###.\n...........";
  assert.equal(learningOf(tents).symmetry, "mirror");
  const [{ map }] = mapsOf(DRAWN.atoll, "n: 2, symmetry: rotate, sampleWrap: false", 1);
  const { value } = KINDS.terrain.report(map).figures.find(({ label }) => label === "Learned with");
  assert.equal(value, "n: 2, symmetry: rotate, sampleWrap: false");
});

Deno.test("a terrain that was drawn close to one on the sample's edge is not kept to the map's", () => {
  const valley = `
....~~......TT..
....~~.....TTTT.
.TT..~~....TTTT.
TTTT.~~~....TT..
TTTT..~~........
.TT...~~...##...
......~~...##...
.....~~.........
....~~...TTT....
....~~..TTTTT...
....~~...TTT....
....~~..........`;
  for (const { symbols } of mapsOf(valley, "wrap: true", 3)) assert.match(symbols, /#/);
});

Deno.test("a chosen option gives way to steering that it cannot meet, and a written one does not", () => {
  const pins = 'size: 20, pins: [{ at: [9, 9], drawing: [".~.", "~.~"] }]';
  const [{ map }] = mapsOf(DRAWN.atoll, pins.replace('".~.", "~.~"', '"~~~", "~.~", "~~~"'), 1);
  assert.equal(map.stats.loosened.n, 2);
  assertRefused(`seed: 1\nmap: { ${sampleOption(DRAWN.atoll)}, n: 3, ${pins} }`, /pin/);
});

Deno.test("islands that cannot grow together are joined by causeways, and not sunk", () => {
  const options = 'legend: { "~": { cost: blocked } }, connect: all';
  for (const size of ["64x48", "24x18"]) {
    for (const { map, distance } of mapsOf(DRAWN.islet, `${options}, size: ${size}`)) {
      checkJoined(map, [...map.legend.keys()].filter((item) => map.legend[item].cost !== null));
      assert.ok(distance < (size === "64x48" ? 0.1 : 0.2), `${distance}`);
      assert.equal(map.stats.learning.n, 3);
    }
  }
});

Deno.test("ground: true alone gives ground below and sky above", () => {
  for (const options of ["size: 30x8", "size: 40x30", "size: 30x12, sampleWrap: true"]) {
    for (const { map, symbols } of mapsOf(DRAWN.hills, `ground: true, ${options}`)) {
      for (let x = 0; x < map.width; x++) {
        const column = [...symbols].filter((_, cell) => cell % map.width === x).join("");
        assert.match(column, /^\.+g+#+$/);
      }
    }
  }
});

Deno.test("a tall side view keeps its houses on the ground, at its ends too", () => {
  for (const { map, symbols } of mapsOf(DRAWN.street, "ground: true, size: 64x120")) {
    assert.equal(map.stats.learning.n, 3);
    assert.equal(map.stats.warnings, undefined);
    assert.match(symbols.slice(0, -64 * 10), /^\.+$/);
    assert.match(symbols, /#d#/);
  }
});

Deno.test("a tree near the top of a side view's sample grows on a map of any height", () => {
  for (const size of ["64x8", "64x16", "64x48"]) {
    const maps = mapsOf(DRAWN.orchard, `ground: true, size: ${size}`, 10);
    const trunks = maps.flatMap(({ symbols }) => [...symbols.matchAll(/T.{63}\|/g)]);
    const inland = trunks.filter(({ index }) => index % 64 >= 3 && index % 64 <= 60);
    assert.ok(inland.length >= maps.length, `${size}: ${inland.length} trees`);
  }
});

Deno.test("a side view's ceiling gets no thicker", () => {
  const tunnel = "########\n........\n........\n........\n..gg....\nggeegggg\neeeeeeee";
  for (const { symbols } of mapsOf(tunnel, "ground: true, size: 30x12")) {
    assert.match(symbols, /^#{30}[^#]+$/);
  }
});

Deno.test("a side view that needs smaller windows says so", () => {
  const [{ map }] = mapsOf(DRAWN.street, 'ground: true, shares: { "#": { least: 10% } }', 1);
  assert.match(map.stats.warnings[0], /could not be made with n: 3, so it uses n: 2/);
});

Deno.test("a near-blank map comes with a warning, unless a share asks for it", () => {
  const corner = "ab....\ncd....\n......\n......",
    fixed = "n: 2, symmetry: none, sampleWrap: false";
  const [{ map }] = mapsOf(corner, fixed, 1);
  assert.match(KINDS.terrain.warnings(map)[0], /nearly blank.*Try setting sampleWrap/);
  assert.equal(mapsOf(corner, "", 1)[0].map.stats.warnings, undefined);
  const [asked] = mapsOf(DRAWN.atoll, 'size: 20, shares: { "~": { least: 99% } }', 1);
  assert.equal(asked.map.stats.warnings, undefined);
});

Deno.test("a Tiled map that can only be repeated says so", { ignore: corpusIsAbsent }, () => {
  const { stats } = generate(recipeOf("{ sample: tiled/tiled/examples/orthogonal-outside.tmx }"));
  assert.match(stats.warnings[0], /mostly repeats the sample, because only 1\d%/);
});

Deno.test("a small map meets its share and its connection on 50 seeds", () => {
  const caves = entryOf(
    "seed: 0\nmap: { sample: caves, size: 24x16, shares: { pool: { least: 10% } } }",
  );
  const wild = entryOf(
    "seed: 0\nmap: { kind: tiles, subset: wilderness, size: 12x9, connect: [[0, 4], [11, 4]] }",
  );
  for (let seed = 0; seed < 50; seed++) {
    const { cells, legend } = generate({ ...caves.recipe, seed: String(seed) });
    assert.ok(cells.filter((item) => legend[item].name === "pool").length >= 0.1 * cells.length);
    const map = generate({ ...wild.recipe, seed: String(seed) });
    const open = [...map.legend.keys()].filter((item) => map.legend[item].cost !== null);
    assert.ok(reachable(map, open, 4 * 12).has(4 * 12 + 11));
  }
});

Deno.test("one terrain does not flood a large map", { ignore: corpusIsAbsent }, () => {
  const recipe = recipeOf("{ sample: tiled/tiled/examples/rpg/island.tmx, size: 144x120 }");
  for (const seed of ["0", "1"]) {
    const { cells } = generate({ ...recipe, seed });
    const distance = mixDistance(sharesIn(cells), sharesIn(recipe.sample.cells));
    assert.ok(distance < 0.12, `${distance}`);
  }
});

Deno.test(
  "a light tile is not drawn just to avoid a common one",
  { ignore: corpusIsAbsent },
  () => {
    // Roads have 2% of the weight. Once begun they must go on, so each start brings many more.
    const recipe = recipeOf("{ kind: tiles, tileset: wfc/tilesets/Summer.xml, size: 64x48 }");
    const { cells, legend } = generate(recipe);
    const roads = cells.filter((item) => legend[item].name.startsWith("road")).length;
    assert.ok(roads < 0.12 * cells.length, `${roads}`);
  },
);

Deno.test(
  "tiles that commit their neighbours keep near their weights",
  { ignore: corpusIsAbsent },
  () => {
    for (const [name, most] of Object.entries({ Castle: 0.07, Rooms: 0.19, FloorPlan: 0.325 })) {
      const recipe = recipeOf(`{ kind: tiles, tileset: wfc/tilesets/${name}.xml, size: 64x48 }`);
      const { weights } = recipe.tileset, { cells } = generate(recipe);
      const distance = mixDistance(sharesIn(cells), sharesIn([...weights.keys()], weights));
      assert.ok(distance < most, `${name}: ${distance}`);
    }
  },
);

Deno.test("repairs keep a tileset to its weights", { ignore: corpusIsAbsent }, () => {
  const recipe = recipeOf(
    "{ kind: tiles, tileset: wfc/tilesets/Knots.xml, subset: Dense, size: 64x48, wrap: true }",
  );
  const { weights } = recipe.tileset, aim = sharesIn([...weights.keys()], weights);
  for (let seed = 0; seed < 10; seed++) {
    const distance = mixDistance(sharesIn(generate({ ...recipe, seed: String(seed) }).cells), aim);
    assert.ok(distance < 0.03, `${distance}`);
  }
});

Deno.test("a small share is met though the plan has no ground that its terrain may touch", () => {
  const { rows, legend } = builtInSample("islands");
  const map = {
    sample: rows.trim().replace(",,TT,,,,nn", ",,TT,L,,nn"),
    legend: Object.fromEntries(legend.map(([symbol, name, look]) => [symbol, { name, look }])),
    shape: "island",
    size: "16x12",
    shares: { L: { least: 0.02 } },
  };
  const { recipe } = entryOf(`seed: 0\nmap: ${JSON.stringify(map)}`);
  for (let seed = 0; seed < 8; seed++) {
    const { cells, legend } = generate({ ...recipe, seed: String(seed) });
    assert.ok(cells.filter((item) => legend[item].symbol === "L").length >= 4);
  }
});

// Pins and rerolls change a part of a map and leave the rest.
import assert from "node:assert/strict";
import { generate, kindOf } from "../../src/kinds/mod.ts";
import { checkJoined, checkWindows, reachable } from "../checkers/wfc.ts";
import { DRAWN } from "../support/drawn-samples.ts";
import { assertRefused, entryOf } from "../support/entries.ts";

const SEEDS = [1, 2, 3, 4], WIDTH = 60, HEIGHT = 40;
const AREA = [18, 10, 24, 20];

/** A map that is already checked to be legal, if it was learned from a sample. */
function mapOf(seed, options) {
  const block = JSON.stringify({ size: [WIDTH, HEIGHT], places: 0, ...options });
  const { recipe } = entryOf(`seed: ${seed}\nmap: ${block}`), map = generate(recipe);
  const learning = { ...recipe, ...map.stats.learning, ...map.stats.loosened };
  if (recipe.sample) checkWindows(map, recipe.wrap, recipe.sample, learning);
  return map;
}

const pointOf = (cell) => [cell % WIDTH, Math.floor(cell / WIDTH)];
const terrainAt = (map, [x, y]) => map.legend[map.cells[y * WIDTH + x]];
const changes = (before, after) =>
  [...before.cells.keys()].filter((cell) => before.cells[cell] !== after.cells[cell]).map(pointOf);
const stepsBetween = ([ax, ay], [bx, by]) => Math.max(Math.abs(ax - bx), Math.abs(ay - by));
const isInArea = ([x, y]) => x >= 18 && x < 42 && y >= 10 && y < 30;
const openItems = ({ legend }) => [...legend.keys()].filter((item) => legend[item].cost !== null);
const openingsOf = (map) =>
  [...map.cells.keys()].map(pointOf).filter(([x, y]) =>
    (x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0) && terrainAt(map, [x, y]).cost !== null
  );

const PINNED = [
  [{}, "mountains"],
  [{ wrap: true, shape: "archipelago" }, "mountains"],
  [{ shares: { forest: { least: 0.2 } } }, "sea"],
  [{ sample: "caves" }, "pool"],
  [{ kind: "tiles" }, "castle"],
];

Deno.test("each pin changes only its surroundings, and leaves the earlier ones' alone", () => {
  for (const [options, is] of PINNED) {
    for (const seed of SEEDS.slice(0, 2)) {
      const pins = [];
      let before = mapOf(seed, options);
      for (const at of [[5, 5], [30, 20], [52, 33]]) {
        pins.push({ at, is });
        const after = mapOf(seed, { ...options, pins }), changed = changes(before, after);
        // A pool in solid rock also needs a tunnel.
        assert.ok(
          changed.length <= (options.sample ? 60 : 30),
          `${changed.length} cells changed for ${is} at ${at}`,
        );
        assert.deepEqual(changed.filter((point) => stepsBetween(point, at) > 14), []);
        for (const pin of pins) assert.ok(terrainAt(after, pin.at).name.startsWith(is));
        before = after;
      }
      if (options.sample) checkJoined(before, openItems(before));
    }
  }
});

Deno.test("any pin on a painted sample or a town changes few cells", () => {
  const samples = [[DRAWN.atoll, "~.,To"], [DRAWN.farms, ".=#_T%o"], ["port", ":BX#~P"]];
  for (const [sample, symbols] of samples) {
    const before = mapOf(1, { sample });
    [...symbols].forEach((is, index) => {
      const at = [8 + 7 * index, 30 - 3 * index], after = mapOf(1, { sample, pins: { at, is } });
      const count = changes(before, after).length;
      assert.equal(terrainAt(after, at).symbol, is);
      assert.ok(count <= 30, `${count} cells changed for ${is}`);
      assert.deepEqual(after.stats.learning, before.stats.learning);
    });
  }
});

Deno.test("a pin is fitted by looser windows only where it must be, and never if n is written", () => {
  const sample = DRAWN.atoll.trim(), lone = { at: [10, 10], drawing: "~~~\n~.~\n~~~" };
  const [before, after] = [[], [lone]].map((pins) => mapOf(1, { sample, pins }));
  assert.deepEqual([after.stats.learning.n, after.stats.loosened.n], [3, 2]);
  assert.ok(
    kindOf(after).report(after).figures.some(({ label }) => label === "Where it is steered"),
  );

  // A later pin, far away, changes just what it would without the first.
  const later = { at: [45, 30], is: terrainAt(before, [45, 30]).symbol === "." ? "," : "." };
  const [alone, both] = [[later], [lone, later]].map((pins) => mapOf(1, { sample, pins }));
  assert.deepEqual(changes(after, both), changes(before, alone));

  const written = { sample, n: 3, pins: { at: [10, 10], is: "^" } };
  assert.equal(mapOf(1, written).stats.loosened, undefined);
});

Deno.test("a pin never makes terrains touch that the sample keeps apart", () => {
  // If the sample's edges were joined, its peaks would stand in its sea.
  const sample = DRAWN.shore;
  const { recipe } = entryOf(`seed: 1\nmap: ${JSON.stringify({ sample })}`);
  for (const seed of SEEDS) {
    const before = mapOf(seed, { sample });
    const sea = [...before.cells.keys()].map(pointOf).filter((at) =>
      terrainAt(before, at).symbol === "~"
    );
    const after = mapOf(seed, { sample, pins: { at: sea[sea.length >> 1], is: "^" } });
    checkWindows(after, false, recipe.sample, { n: 2, symmetry: "all", sampleWrap: false });
  }
});

/** Its road and its river never end, so most pins are hard to fit. */
const CROSSING = `
,,,,,~~,,,,,TT
,TT,,~~,,,,TTT
TTT,,~~~,,,,TT
,T,,,,~~,,,,,,
======++======
,,,,,,~~,,,,,,
,,,,,~~~,,TT,,
,^^,,~~,,,TT,,
,^^,,~~,,,,,,,`;

Deno.test("mending after a pin leaves the seams of a map that wraps legal", () => {
  const options = {
    sample: CROSSING,
    legend: { "~": { cost: "blocked" } },
    connect: "all",
    wrap: true,
    shares: { T: { least: 0.12 } },
  };
  for (const seed of SEEDS) {
    const map = mapOf(seed, {
      ...options,
      pins: [{ at: [1, 1], is: "~" }, { at: [58, 20], is: "=" }, { at: [30, 39], is: "~" }],
    });
    checkJoined(map, openItems(map));
  }
});

Deno.test("a pin does not change how the rest of the map is learned", () => {
  // Windows of 3 meet this share on some seeds only.
  const options = { sample: CROSSING, shares: { T: { least: 0.2 } } };
  for (const seed of SEEDS) {
    const before = mapOf(seed, options),
      after = mapOf(seed, { ...options, pins: { at: [30, 20], is: "," } });
    assert.deepEqual(after.stats.learning, before.stats.learning);
    assert.ok(changes(before, after).length < 200);
  }
});

const warningsOf = (map) => kindOf(map).warnings(map);

Deno.test("a pin that cannot stay in its place says so, and one that does is silent", () => {
  // The river can neither end nor bend, so a new one must cross the whole map.
  const sample = Array(6).fill("....~~....").join("\n");
  for (const options of [{ n: 3, symmetry: "none", sampleWrap: true }, {}]) {
    const river = (pins) => {
      const block = JSON.stringify({ size: [20, 400], sample, ...options, pins });
      return generate(entryOf(`seed: 1\nmap: ${block}`).recipe);
    };
    const before = river([]), x = before.cells.findIndex((it) => before.legend[it].symbol === ".");
    assert.deepEqual(warningsOf(river([{ at: [x, 100], is: "." }])), []);
    const after = river([{ at: [x, 100], is: "~" }]), [warning, ...others] = warningsOf(after);
    const count = changes(before, after).length;
    assert.match(warning, /^the pin of .* at \[\d+, 100\] does not fit what lies round it/);
    assert.ok(warning.includes(`so ${count.toLocaleString("en")} cells changed`));
    assert.ok(count < before.cells.length / 3, `${count} cells changed`);
    assert.deepEqual(others, []);
  }
});

Deno.test("a reroll that changes nothing says so", () => {
  for (const options of [{ sample: "dungeon" }, { kind: "tiles", tileset: "knotwork" }]) {
    const [warning] = warningsOf(mapOf(1, { ...options, reroll: { area: [9, 9, 1, 1] } }));
    assert.match(warning, /^the reroll of \[9, 9, 1, 1\] changes nothing/);
    assert.deepEqual(warningsOf(mapOf(1, { ...options, reroll: { area: AREA } })), []);
  }
});

Deno.test("a peak in the sea is not a square", () => {
  for (const seed of SEEDS) {
    const pins = [{ at: [3, 3], is: "mountains" }];
    const land = changes(mapOf(seed, {}), mapOf(seed, { pins }));
    const [across, down] = [0, 1].map((axis) => new Set(land.map((point) => point[axis])).size);
    assert.ok(land.length < across * down);
  }
});

Deno.test("a pin on the edge makes one opening in the border, joined to the rest", () => {
  for (const seed of SEEDS) {
    for (const [is, widest] of [["corridor", 1], ["room", 3]]) {
      const map = mapOf(seed, { sample: "dungeon", pins: [{ at: [0, 20], is }] });
      const openings = openingsOf(map);
      assert.equal(terrainAt(map, [0, 20]).name, is);
      assert.ok(openings.length <= widest && openings.every((at) => stepsBetween(at, [0, 20]) < 3));
      checkJoined(map, openItems(map));
    }
    const cornered = mapOf(seed, { sample: "dungeon", pins: [{ at: [0, 0], is: "room" }] });
    assert.ok(changes(mapOf(seed, { sample: "dungeon" }), cornered).length <= 100);
    checkJoined(cornered, openItems(cornered));
  }
});

Deno.test("cells to connect add to a sample's own connect, and open only themselves", () => {
  for (const sample of ["dungeon", "caves"]) {
    const connect = [[0, 20], [59, 20]], map = mapOf(1, { sample, connect });
    assert.deepEqual(openingsOf(map), connect);
    checkJoined(map, openItems(map));
    const cornered = mapOf(1, { sample, connect: [[0, 0], [59, 39]] });
    assert.ok(reachable(cornered, openItems(map), 0).has(WIDTH * HEIGHT - 1));
  }
});

Deno.test("a reroll changes much of its area, differently for each seed, and nothing else", () => {
  const shares = { forest: { least: 0.2, most: 0.25 } };
  for (
    const options of [{}, { shares }, { wrap: true }, { sample: "dungeon" }, { kind: "tiles" }]
  ) {
    const before = mapOf(1, options);
    const [first, second] = [1, 2].map((seed) =>
      mapOf(1, { ...options, reroll: { area: AREA, seed } })
    );
    for (
      const changed of [changes(before, first), changes(before, second), changes(first, second)]
    ) {
      assert.deepEqual(changed.filter((point) => !isInArea(point)), []);
      assert.ok(
        changed.length > 60,
        `${changed.length} cells changed in ${JSON.stringify(options)}`,
      );
    }
    if (options.sample) checkJoined(first, openItems(first));
    if (!options.shares) continue;
    const forest = first.cells.filter((item) => first.legend[item].name === "forest").length;
    assert.ok(forest >= 0.2 * WIDTH * HEIGHT && forest <= 0.25 * WIDTH * HEIGHT);
  }
});

Deno.test("a reroll can keep the coast or a terrain, and a pin inside it holds", () => {
  for (const [keep, look] of [["coast", "water"], ["forest", "forest"]]) {
    const maskOf = (map) => map.cells.map((item) => map.legend[item].look === look).join();
    const reroll = { area: [0, 0, 40, 30], keep },
      before = mapOf(3, {}),
      after = mapOf(3, { reroll });
    assert.equal(maskOf(after), maskOf(before));
    assert.ok(changes(before, after).length > 100);
    const pinned = mapOf(3, { reroll, pins: { at: [25, 15], is: "sea" } });
    assert.equal(terrainAt(pinned, [25, 15]).name, "sea");
    assert.ok(changes(after, pinned).length <= 30);
  }
});

Deno.test("watching an edited map replays it", () => {
  const loosened = { sample: DRAWN.atoll, pins: { at: [9, 9], drawing: "~~~\n~.~\n~~~" } };
  for (const options of [{ reroll: { area: AREA }, pins: { is: "hills" } }, loosened]) {
    const { recipe } = entryOf(`seed: 1\nmap: ${JSON.stringify(options)}`);
    const seen = [], { cells } = generate(recipe, { watch: (cell, item) => seen[cell] = item });
    assert.deepEqual(seen, cells);
  }
});

Deno.test("a reroll that makes no sense names its line", () => {
  const entry = (reroll, more = "") => `seed: 1\nmap:\n  reroll: ${reroll}\n  ${more}`;
  assertRefused(entry("{ area: [64, 0, 5, 5] }"), /^a.md:4:\d+: this area is off the map/);
  assertRefused(entry("{ area: [3, 4] }"), /^a.md:4:\d+: .*\[x, y, width, height\]/);
  assertRefused(entry("{ area: [3, 4, 9, 9], keep: forrest }"), /Did you mean "forest"/);
  assertRefused(
    entry("{ area: [3, 4, 9, 9], keep: coast }", 'sample: "ab\\nba"'),
    /no coast to keep/,
  );
});

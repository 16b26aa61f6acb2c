import assert from "node:assert/strict";
import { draw, kindOf } from "../../../src/kinds/mod.ts";
import { checkLanes, checkPlaces, checkRoads, settlementsOf } from "../../checkers/places.ts";
import { dijkstra } from "../../checkers/route.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";
import { shapesOf } from "../../support/pictures.ts";

const world = (seed, options = "") => mapOf(`seed: ${seed}\nmap: { ${options} }`);
const LEGEND = 'legend: { "~": { look: water, cost: blocked }, ".": { look: plain }, ' +
  '"T": { look: forest, cost: 2 } }';

/** A drawn map, whose symbol at each cell is `symbolAt`'s. */
function drawn(width, height, symbolAt, options) {
  const rows = Array.from(
    { length: height },
    (_, y) => `"${Array.from({ length: width }, (_, x) => symbolAt(x, y)).join("")}"`,
  );
  const legend = LEGEND.replace(/, "T".* } }/, rows.join().includes("T") ? "$&" : " }");
  return `seed: 1\nmap: { kind: file, source: [${rows}], ${legend}, ${options} }`;
}

const threeIslands = (options) =>
  drawn(64, 30, (x, y) => {
    const isLand = y > 3 && y < 26 && (x > 2 && x < 30 || x > 35 && x < 44 || x > 50 && x < 60);
    return isLand ? "." : "~";
  }, options);

Deno.test("a world has ranked places, joined by roads and sea lanes", () => {
  for (const [seed, options] of [[1, ""], [2, "shape: archipelago"], [3, "diagonal: true"]]) {
    const map = world(seed, options), kinds = map.places.map(({ kind }) => kind);
    for (const check of [checkPlaces, checkRoads, checkLanes]) check(map);
    for (const kind of ["capital", "village", "ruin"]) assert.ok(kinds.includes(kind), kind);
  }
  checkRoads(world("z3", "size: 36, wrap: true, shape: coast"));
  const totalAt = (size) =>
    [1, 2, 3].reduce((sum, seed) => sum + world(seed, `size: ${size}`).places.length, 0);
  assert.ok(totalAt("160x100") > 1.5 * totalAt("64x48"));
});

Deno.test("every large island is settled first, and ships call at each", () => {
  const map = mapOf(threeIslands("places: 3"));
  assert.deepEqual(map.places.map(({ at: [x] }) => (x > 32) + (x > 47)).sort(), [0, 1, 2]);
  checkLanes(map);
  assert.equal(new Set(map.lanes.flatMap(({ from, to }) => [from, to])).size, 3);
  assert.deepEqual(kindOf(map).report(map).tables[0].rows[0].slice(1), ["–", "by sea", "by sea"]);
  assert.equal(mapOf(threeIslands("places: 3, lanes: false")).lanes, undefined);
});

Deno.test("adding, changing or counting more places leaves the others as they are", () => {
  for (const seed of [4, 5]) {
    const { places } = world(seed, "places: [8, Kingsmoot]"), [first, second] = places;
    const moved = [second.at[0], second.at[1]];
    const lists = {
      "[14, Kingsmoot]": places,
      "[{ name: Mill, at: centre }, 8, Kingsmoot, Tarn, { kind: ruin, count: 3 }]": places,
      [`[8, Kingsmoot, { was: ${first.name}, name: Greyharbour }]`]: places
        .with(0, { ...first, name: "Greyharbour" }),
      [
        `[8, Kingsmoot, { was: ${second.name}, kind: Ruin }, { was: ${first.name}, at: [${moved}] }]`
      ]: places.with(0, { ...first, at: moved }).with(1, { ...second, kind: "ruin" }),
    };
    for (const [list, expected] of Object.entries(lists)) {
      const map = world(seed, `places: ${list}`);
      const found = expected.map(({ name }) => map.places.find((place) => place.name === name));
      assert.deepEqual(found, expected, list);
      checkRoads(map);
    }
  }
});

Deno.test("a wood that grows over one town moves none that is far off", () => {
  const plain = (isWood) =>
    mapOf(drawn(90, 40, (x, y) => y < 2 ? "~" : isWood(x, y) ? "T" : ".", "places: auto"));
  const before = plain(() => false), [{ at: [woodX, woodY] }] = before.places;
  const away = (x, y) => Math.hypot(x - woodX, y - woodY);
  const after = plain((x, y) => away(x, y) < 3);
  const farOf = (map) =>
    settlementsOf(map).filter(({ at }) => away(...at) > 25).map(({ name, at }) => `${name} ${at}`);
  assert.notDeepEqual(after.places[0], before.places[0]);
  assert.ok(farOf(before).length >= 8, String(before.places.length));
  assert.deepEqual(farOf(after).sort(), farOf(before).sort());
});

Deno.test("any word is a kind, with a plain name and no road", () => {
  const map = mapOf(threeIslands(
    "places: [{ kind: exit, farthestFrom: Gate }, { name: Gate, at: [5, 5] }, " +
      "{ kind: chest, count: 3 }, { kind: chest }], roads: true",
  ));
  assert.deepEqual(
    map.places.map(({ name }) => name),
    ["Exit", "Gate", "Chest 1", "Chest 2", "Chest 3", "Chest"],
  );
  assert.deepEqual(map.roads, []);
  const costs = dijkstra(map, [5, 5], false), [x, y] = map.places[0].at;
  assert.equal(costs[y * map.width + x], Math.max(...costs.filter(Number.isFinite)));
});

Deno.test("caves, dungeons and towns get no country roads", () => {
  for (const sample of ["caves", "dungeon", "town"]) {
    const map = world(1, `sample: ${sample}, size: 30, places: 3`);
    assert.deepEqual([map.places.length, map.roads], [3, []], sample);
  }
});

Deno.test("a place that is measured from a secret is a secret", () => {
  const text = threeIslands(
    "places: [2, { name: Lair, at: [5, 5], secret: true }, { name: Hoard, farthestFrom: Lair }]",
  );
  assert.deepEqual(mapOf(text), mapOf(threeIslands("places: 2")));
  assert.equal(mapOf(text, {}, { secrets: true }).places.at(-1).name, "Hoard");
});

Deno.test("a place on blocked ground gets a warning, and a wrong item an error", () => {
  const map = mapOf(threeIslands("places: [2, { name: Wreck, at: [1, 10] }]"));
  assert.match(kindOf(map).warnings(map).join(), /^Wreck is at \[1, 10\].*blocked.*\[3, 10\]\.$/);
  const cases = {
    "[Mill, { was: Mil, name: B }]": /^a.md:3:\d+: there is no place called "Mil".*"Mill"/,
    "{ was: Mill, name: B }": /Keep the number/,
    "[A, B, { was: A, name: b }]": /already a place called "b"/,
    "[A, { was: A, name: B }, { was: A, name: C }]": /already changes "A"/,
    "[A, { was: A, secret: true, name: B }]": /the gap would show/,
    "{ farthestFrom: Nowhere }": /no place, compass point or terrain called "Nowhere"/,
    "{ count: 2, farthestFrom: west }": /"count" scatters several/,
    "{ count: lots }": /whole number.*or auto/,
  };
  for (const [list, message] of Object.entries(cases)) {
    assertRefused(threeIslands(`places: ${list}`), message);
  }
});

Deno.test("each kind has a mark of its own, and a road over a river a bridge", () => {
  const map = mapOf(threeIslands("places: { name: A, at: [9, 9] }"));
  const kinds = ["capital", "town", "village", "port", "ruin", "tower", "cave", "chest"];
  const marks = kinds.map((kind) =>
    JSON.stringify(shapesOf(draw({ ...map, places: [{ ...map.places[0], kind }] }), "places"))
  );
  assert.equal(new Set(marks).size, kinds.length);
  const roads = [{ name: "", cost: 1, steps: [10, 11, 12, 13, 14].map((x) => [x, 9]) }];
  const bridgesWith = (x) => {
    const points = [7, 8, 9, 10, 11, 12].map((y) => [x, y]), widths = points.map(() => 0.3);
    return shapesOf(draw({ ...map, roads, rivers: [{ points, widths, into: null }] }), "bridges");
  };
  assert.deepEqual([bridgesWith(12.2).length, bridgesWith(16).length], [2, 0]);
});

import assert from "node:assert/strict";
import { toSvg } from "../../../src/draw/svg.ts";
import { generateEntry } from "../../../src/entry/entry.ts";
import { draw, kindOf } from "../../../src/kinds/mod.ts";
import { checkRoute, dijkstra } from "../../checkers/route.ts";
import { assertRefused, entryOf, mapOf } from "../../support/entries.ts";

/** Its options begin on line 16. */
const bay = (...options) =>
  `map:
  kind: file
  source: |
    .~~~~~~~~~
    ~~.,,~~.T~
    ~..,,~~...
    ~T.,,,,..~
    ~........~
  legend:
    "~": { name: sea, look: water, cost: blocked }
    ".": { name: sand, cost: 0.1 }
    ",": { name: woods, look: forest, cost: 3 }
    "T": { name: town, look: town }
  unit: hours
${options.map((option) => `  ${option}`).join("\n")}`;

const field = (size, ...options) =>
  `map: { kind: file, source: [${new Array(size).fill(`"${".".repeat(size)}"`)}], ${options} }`;

const endsOf = ({ steps }) => [steps[0], steps.at(-1)];
const reportOf = (map) => kindOf(map).report(map);
const rowsOf = (map, title) => reportOf(map).tables.find((table) => table.title === title).rows;

Deno.test("an end is a cell, a place, a compass point or a terrain", () => {
  const cases = {
    "from: [2, 1], to: '7,2'": [[2, 1], [7, 2]],
    "from: West, to: east": [[1, 2], [9, 2]],
    "from: north west, to: southeast": [[2, 1], [8, 4]],
    "from: mill, to: centre": [[4, 4], [4, 2]],
    "from: east, to: town": [[9, 2], [8, 1]],
    "from: T, to: west": [[1, 3], [1, 2]],
    "from: [1, 3], to: town": [[1, 3], [8, 1]],
    "from: [4, 4], to: forest": [[4, 4], [4, 3]],
  };
  for (const [ends, expected] of Object.entries(cases)) {
    const map = mapOf(bay("places: { name: Mill, at: [4, 4] }", `routes: { ${ends} }`));
    assert.deepEqual(endsOf(map.routes[0]), expected, ends);
    checkRoute(map, map.routes[0]);
  }
});

Deno.test("a route passes its waypoints, and is broken down by terrain and by leg", () => {
  const map = mapOf(bay("routes: { name: Tour, from: [1, 4], via: [4, 3], to: [8, 4] }"));
  assert.equal(map.routes[0].cost, 3.8);
  assert.deepEqual(reportOf(map).figures.at(-1), { label: "Tour", value: "3.8 hours, 9 steps" });
  assert.deepEqual(rowsOf(map, "Tour, by terrain"), [["sand", "8", "0.8"], ["woods", "1", "3"]]);
  assert.deepEqual(rowsOf(map, "Tour, by leg"), [
    ["[1, 4] to [4, 3]", "4", "3.3"],
    ["[4, 3] to [8, 4]", "5", "0.5"],
  ]);
});

Deno.test("a route's own costs change neither the legend nor other routes", () => {
  const map = mapOf(bay(
    "routes:",
    "- { from: [2, 1], to: [7, 1], diagonal: true, costs: { sea: 0.01, sand: 1, others: blocked } }",
    "- { from: [2, 1], to: [7, 1] }",
  ));
  const [boat, foot] = map.routes;
  assert.deepEqual(boat.costs, [0.01, 1, null, null]);
  checkRoute({ ...map, legend: boat.costs.map((cost) => ({ cost })) }, boat, true);
  checkRoute(map, foot);
  assert.deepEqual(map.legend, mapOf(bay()).legend);
});

Deno.test("a route that cannot be says where and why", () => {
  const cases = {
    "routes: { name: Salt road, from: [0, 3], to: east }":
      /^a.md:16:\d+: route "Salt road" starts at \[0, 3\], which is sea \(blocked\)\.\nThe nearest open cell is \[1, 3\]\.$/,
    "routes: { from: west, to: [12, 2] }":
      /off the map.*\[9, 4\]\.\nThe nearest open cell is \[9, 2\]/,
    "routes: { from: [0, 0], to: east }":
      /no way.* from \[0, 0\] to \[9, 2\]\.\n.*by sea .* 2 cells/,
    "routes: { from: [0, 0], to: town }": /ends at town, but there is no way/,
    "routes: { from: west, to: sea }": /which is sea \(blocked\)/,
    "routes: { from: west, via: twon, to: east }": /^a.md:16:.*Did you mean "town"/,
    "routes: { from: west, to: east, costs: { wods: 1 } }": /^a.md:16:.*Did you mean "woods"/,
    "routes: { from: west, to: [1.5, 2] }": /^a.md:16:.*"to"/,
    "routes: { from: west }": /^a.md:16:.*"to"/,
    "places: [Ash, ash]": /already a place called "ash"/,
    "places: { name: Ash, at: [10, 0] }": /Ash is at \[10, 0\], which is off the map/,
    "places: true": /whole number/,
    "places: { count: 2, at: west }": /"west" is one cell/,
    "places: [60, 60]": /at most 100 places/,
    "places: [3, 4]\n  routes: { from: Nowhere, to: east }": /no place, compass point or terrain/,
  };
  for (const [option, message] of Object.entries(cases)) assertRefused(bay(option), message);
});

Deno.test("reach puts each cell in the first band that its cheapest cost fits", () => {
  for (const bands of ["bands: [3, 0.3, 1]", "every: 0.5", "diagonal: true"]) {
    const map = mapOf(bay(`reach: { from: [1, 4], ${bands} }`)),
      [{ limits, bandByCell }] = map.reach;
    const costs = dijkstra(map, [1, 4], bands.startsWith("diagonal"));
    assert.ok(limits.length >= 3);
    assert.deepEqual(
      bandByCell,
      costs.map((cost) => limits.filter((limit) => limit < cost - 1e-9).length),
    );
  }
});

Deno.test("roads share their way, and the table follows them", () => {
  const places =
    "places: [{ name: A, at: [0, 1] }, { name: B, at: [4, 0] }, { name: C, at: [4, 4] }]";
  const rows = ['"####."', '"....."', '"####."', '"####."', '"####."'];
  const map = mapOf(
    `map: { kind: file, source: [${rows}], legend: { "#": { cost: blocked } }, roads: true, ${places} }`,
  );
  assert.deepEqual(map.roads.map(({ cost }) => cost).sort(), [0.75, 2.25, 3]);
  assert.deepEqual(rowsOf(map, "Travel times")[0], ["A", "–", "3.75", "5.25"]);
});

Deno.test("a tiny, crowded or blocked map gets as many places as fit", () => {
  assert.equal(mapOf(field(1, "places: 6")).places.length, 1);
  assert.ok(mapOf(field(8, "places: 100")).places.length < 10);
  assert.deepEqual(mapOf(field(5, "places: 6", 'legend: { ".": { cost: blocked } }')).places, []);
  assert.deepEqual(mapOf(field(5, "places: none")).places, []);
  const crowded = mapOf(field(80, "places: 100"));
  assert.equal(new Set(crowded.places.map(({ name }) => name)).size, 100);
  assert.equal(rowsOf(crowded, "Times to the nearest places").length, 100);
});

Deno.test("nothing public differs because of a secret", () => {
  const cave = "{ name: Zorgs Cave, secret: true }", run = "{ from: west, to: zorgs cave }";
  const pairs = [
    [
      `places: [${cave}, 4, { count: 2, secret: yes, seed: zorg }], routes: [${run}], reach: Zorgs Cave`,
      "places: [4]",
    ],
    [
      `places: ${cave}, routes: [${run}, { from: west, to: east }]`,
      "places: 0, routes: [{ from: west, to: east }]",
    ],
    ["places: 3, routes: { name: Zorg, from: west, to: east, secret: true }", "places: 3"],
    ["routes: { name: Zorg, from: west, to: east, secret: true }", ""],
  ];
  for (const [secret, plain] of pairs) {
    const entry = entryOf(`seed: 3\nmap: { size: 32, ${secret} }`);
    const without = entryOf(`seed: 3\nmap: { size: 32, ${plain} }`);
    assert.equal(JSON.stringify(generateEntry(entry)), JSON.stringify(generateEntry(without)));
    assert.equal(entry.sharedText, without.sharedText);
    const master = generateEntry(entry, { secrets: true });
    assert.match(JSON.stringify(master) + toSvg(draw(master)), /zorg/i);
    assert.deepEqual(master.places.filter(({ secret }) => !secret), generateEntry(entry).places);
  }
});

Deno.test("where a secret place lies cannot be worked out from what is public", () => {
  const open = (place) => field(60, `places: [3, { secret: true, ${place} }]`);
  for (const place of ["", "count: 2", "at: west"]) assertRefused(open(place), /only you know/);
  const siteOf = (place) => generateEntry(entryOf(open(place)), { secrets: true }).places[3].at;
  const sites = ["name: Lair", "name: Den", "seed: heron", "seed: otter", "name: Den, seed: otter"];
  assert.equal(new Set(sites.map((place) => String(siteOf(place)))).size, sites.length);
  assert.deepEqual(siteOf("at: [2, 3]"), [2, 3]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { formatCost } from "../../../src/cells/cost.ts";
import { Router } from "../../../src/engines/route/mod.ts";
import { kindOf } from "../../../src/kinds/mod.ts";
import { checkRoads } from "../../checkers/places.ts";
import { checkFactors, checkRoute, checkTravelTimes, dijkstra } from "../../checkers/route.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";

const strip = (options) =>
  `map: { kind: file, source: ["........."], routes: { name: Way, from: west, to: east }, ${options} }`;
const reopened = (map, options = "") =>
  mapOf(`map: { kind: file, source: m.json, ${options} }`, { "m.json": JSON.stringify(map) });

Deno.test("routes, reach, the table and a game's router agree with map.json's own rule", () => {
  const cases = ["", "diagonal: true", "scale: 5 km, pace: 3 mph, shape: archipelago"];
  cases.forEach((options, seed) => {
    const map = JSON.parse(JSON.stringify(mapOf(
      `seed: ${seed}\nmap: { routes: { from: west, to: east }, reach: centre, ${options} }`,
    )));
    const [route] = map.routes, [{ from, limits, bandByCell }] = map.reach;
    assert.deepEqual(map.costFactors.map(({ name }) => name), ["river", "road"]);
    checkFactors(map);
    checkTravelTimes(map);
    checkRoute(map, route, map.diagonal);
    assert.deepEqual(new Router(map).find(route.steps[0], route.steps.at(-1)).steps, route.steps);
    assert.deepEqual(
      bandByCell,
      dijkstra(map, from, map.diagonal).map((cost) =>
        limits.filter((limit) => limit < cost - 1e-9).length
      ),
    );
    assert.equal(JSON.stringify(reopened(map)), JSON.stringify(map));
  });
});

Deno.test("a scale gives real distances, and a pace real times", () => {
  const cases = {
    "scale: 6 miles, pace: 24 miles a day": "2 days, 48 miles, 8 steps",
    "scale: 1 league, pace: 3 mph, unit: turns": "8 hours, 8 leagues, 8 steps",
    "scale: 500 m, pace: 4 km/h": "1 hour, 4,000 m, 8 steps",
    "scale: 1 stade, pace: 4 stades per watch": "2 watches, 8 stade, 8 steps",
    "scale: 1 mile": "cost 8, 8 miles, 8 steps",
  };
  for (const [options, expected] of Object.entries(cases)) {
    const map = mapOf(strip(options));
    assert.equal(kindOf(map).report(map).figures.at(-1).value, expected);
  }
  assertRefused(strip("pace: 3 mph"), /^a.md:2:\d+: a pace needs.*scale/);
  assertRefused(strip("scale: 1 hex, pace: 3 mph"), /in miles and the scale in hex/);
  assertRefused(strip("scale: 1 mile, pace: fast"), /must be a speed/);
});

Deno.test("one of a unit is in the singular", () => {
  assert.deepEqual(
    ["watches", "leagues", "hexes", "centuries", "days", "feet", "ms"].map((it) =>
      formatCost(1, it)
    ),
    ["1 watch", "1 league", "1 hex", "1 century", "1 day", "1 foot", "1 ms"],
  );
});

Deno.test("a saved map keeps its figures, and its routes stay the cheapest when it gains roads", () => {
  const path = new URL("../../fixtures/0.1.0/content/kept-terrain.map.json", import.meta.url);
  const old = JSON.parse(readFileSync(path, "utf8")), same = reopened(old);
  assert.deepEqual([same.travelTimes, same.roads], [old.travelTimes, old.roads]);
  assert.equal(same.costFactors, undefined);
  const paced = reopened(old, "scale: 6 miles, pace: 12 miles a day");
  assert.equal(paced.routes[0].cost, old.routes[0].cost / 2);
  assert.equal(paced.travelTimes[0][1], old.travelTimes[0][1] / 2);

  const saved = mapOf("seed: 2\nmap: { size: 40, places: 4, routes: { from: west, to: east } }");
  const [{ name }] = saved.places;
  for (const list of ["3", `{ was: ${name}, name: Newby }`, `{ was: ${name}, at: centre }`]) {
    const map = reopened(saved, `places: ${list}`);
    assert.deepEqual([map.routes, map.places.slice(1, 4)], [saved.routes, saved.places.slice(1)]);
    checkRoute(map, map.routes[0]);
    checkRoads(map);
    checkTravelTimes(map);
    assert.deepEqual(reopened(map), map);
  }
});

Deno.test("a saved map with factors off the map is refused", () => {
  const map = { ...mapOf(strip("")), costFactors: [{ name: "road", factor: 2, cells: [9] }] };
  assert.throws(() => reopened(map), /damaged at "costFactors"/);
});

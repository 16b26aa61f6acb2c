import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { toSvg } from "../../../src/draw/svg.ts";
import { generateEntry } from "../../../src/entry/entry.ts";
import { draw, kindOf } from "../../../src/kinds/mod.ts";
import { checkRoute } from "../../checkers/route.ts";
import { assertRefused, entryOf, mapOf } from "../../support/entries.ts";

const reopen = (more = "") => `map: { kind: file, source: kept.json, ${more} }`;
const keep = (map) => ({ "kept.json": JSON.stringify(map) });

const VOYAGE = "seed: 5\nmap: { size: 20, places: 3, reach: centre, unit: days, " +
  "routes: { from: west, via: centre, to: east, costs: { water: 1 } } }";

Deno.test("a saved map of any kind comes back exactly", () => {
  const entries = [
    VOYAGE,
    "seed: 5\nmap: { kind: maze, size: 6, grid: hex }",
    "seed: 5\nmap: { kind: spaghetti, size: 10 }",
    'map: { kind: file, source: ["ab", "ba"] }',
  ];
  for (const entry of entries) {
    const map = mapOf(entry), files = keep(map), again = mapOf(reopen(), files);
    assert.equal(JSON.stringify(again), files["kept.json"]);
    assert.equal(toSvg(draw(again)), toSvg(draw(map)));
  }
});

Deno.test("places and routes can be added to a saved map of cells", () => {
  const saved = mapOf("seed: 5"), [first] = saved.places;
  const map = mapOf(
    reopen(`places: Newtown, routes: { from: ${first.name}, to: Newtown }`),
    keep(saved),
  );
  assert.deepEqual(map.cells, saved.cells);
  assert.deepEqual(map.places.slice(0, -1), saved.places);
  assert.deepEqual(map.routes[0].steps[0], first.at);
  checkRoute(map, map.routes[0]);
  assert.ok(map.travelTimes[0].at(-1) > 0);
});

Deno.test("the secrets in a saved map stay secret", () => {
  const entry = entryOf(
    "seed: 5\nmap: { size: 24, places: [2, { name: Zorg, secret: true }], reach: Zorg }",
  );
  const master = generateEntry(entry, { secrets: true }), kept = entryOf(reopen(), keep(master));
  assert.deepEqual(generateEntry(kept), generateEntry(entry));
  assert.deepEqual(generateEntry(kept, { secrets: true }), master);
  const hinting = entryOf(reopen("routes: { from: west, to: Zorg, secret: true }"), keep(master));
  assert.doesNotMatch(hinting.sharedText + JSON.stringify(generateEntry(hinting)), /Zorg/);
});

Deno.test("a saved map that cannot be used is refused", () => {
  const map = mapOf(VOYAGE), maze = mapOf("seed: 1\nmap: { kind: maze, size: 4 }");
  assertRefused(reopen(), /kept.json: .*later Wayloom/, keep({ ...map, format: 2 }));
  assertRefused(reopen(), /Did you mean "terrain"/, keep({ ...map, kind: "terain" }));
  assertRefused(reopen(), /kept.json: .*damaged at "cells"/, keep({ ...map, width: 21 }));
  assertRefused(reopen("legend: { a: sea }"), /has its own legend/, keep(map));
  assertRefused(reopen("places: 2"), /this is a saved maze/, keep(maze));
});

Deno.test("a damaged saved map is drawn and reported, or gives one of our errors", async () => {
  const clean = JSON.stringify(mapOf(VOYAGE));
  const junk = fc.constantFrom(null, undefined, -1, 0, 0.5, 19, 1e9, "", '"><x', [], {}, [[0, 0]]);
  await fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), junk, (path, value) => {
      const map = JSON.parse(clean);
      let holder, key, item = map;
      for (const choice of path) {
        const keys = typeof item === "object" ? Object.keys(item ?? {}) : [];
        if (keys.length > 0) holder = item, key = keys[choice % keys.length], item = holder[key];
      }
      holder[key] = value;
      try {
        const opened = mapOf(reopen("places: 1"), keep(map));
        assert.doesNotMatch(
          toSvg(draw(opened)) + JSON.stringify(kindOf(opened).report(opened).tables),
          /NaN|undefined/,
        );
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

import assert from "node:assert/strict";
import { encodeMap, kindOf } from "../../../src/kinds/mod.ts";
import { checkRealms, riversCut } from "../../checkers/realms.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";

const worldOf = (seed, options = "") => mapOf(`seed: ${seed}\nmap: { ${options} }`);

Deno.test("realms share out all the land, and their borders seldom cut a river", () => {
  const cases = ["", "sample: highlands", "shape: archipelago, realms: 5", "wrap: true, realms: 3"];
  let rivers = 0, cut = 0;
  for (const options of cases) {
    for (const seed of [1, 2, 3]) {
      const map = worldOf(seed, options);
      cut += riversCut({ rivers: [], ...map }, checkRealms(map));
      rivers += map.rivers?.length ?? 0;
    }
  }
  assert.ok(cut < rivers / 20, `${cut} of ${rivers}`);
});

Deno.test("the checker refuses land with no realm, or with two", () => {
  const map = worldOf(1), [first, ...rest] = map.realms;
  assert.throws(() => checkRealms({ ...map, realms: rest }), /exactly one/);
  assert.throws(() => checkRealms({ ...map, realms: [first, ...map.realms] }), /exactly one/);
});

Deno.test("each capital has a realm, unless a number or `none` is written", () => {
  const map = worldOf(13), capitals = map.places.filter(({ kind }) => kind === "capital");
  assert.deepEqual(map.realms.map(({ capital }) => capital), capitals.map(({ name }) => name));
  const { rows } = kindOf(map).report(map).tables.find(({ title }) => title === "Realms");
  assert.equal(rows.reduce((sum, row) => sum + Number(row[2]), 0), map.places.length);
  for (const count of [1, 7]) assert.equal(worldOf(13, `realms: ${count}`).realms.length, count);
  assert.equal(worldOf(13, "realms: none").realms, undefined);
  assert.equal(worldOf(13, "places: 0").realms, undefined);
  checkRealms(worldOf(13, "places: 0, realms: 4"));
  assertRefused("seed: 1\nmap: { size: 10, realms: 24 }", /has room for \d+ realms?, and not 24/);
});

Deno.test("a secret capital moves no border, and a saved map keeps its realms", () => {
  const map = worldOf(13, "places: [auto, { name: Hidden Throne, kind: capital, secret: true }]");
  assert.deepEqual(map.realms, worldOf(13).realms);
  const reopened = mapOf("map: { kind: file, source: m.json }", { "m.json": encodeMap(map) });
  assert.deepEqual([reopened.realms, reopened.labels], [map.realms, map.labels]);
});

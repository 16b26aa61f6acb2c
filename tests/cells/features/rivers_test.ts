import assert from "node:assert/strict";
import { encodeMap } from "../../../src/kinds/mod.ts";
import { checkRivers, lookAt } from "../../checkers/rivers.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";

const worldOf = (seed, options = "") => mapOf(`seed: ${seed}\nmap: { places: 0, ${options} }`);

/** A slope from mountains in the west to the sea in the east. */
const slope = (options) =>
  `map:
  kind: file
  source: [${new Array(24).fill(`"^^^^nnnn${".".repeat(22)}~~~~"`)}]
  legend: { "^": { look: mountain }, n: { look: hills }, ".": { look: plain }, "~": { look: water } }
  ${options}`;

Deno.test("rivers run downhill to water or the edge, merge, widen and never cross", () => {
  const cases = ["", "sample: highlands", "shape: coast", "rivers: 40", "size: 130x90"];
  const rivers = cases.flatMap((options) =>
    [1, 2, 3].flatMap((seed) => {
      const map = worldOf(seed, options);
      checkRivers(map);
      assert.ok(map.rivers.length >= 3, options);
      return map.rivers;
    })
  );
  assert.ok(rivers.filter(({ into }) => into !== null).length > rivers.length / 6);
  assert.ok(rivers.some(({ delta }) => delta));
});

Deno.test("the checker refuses a river that crosses, climbs or stops short", () => {
  const map = mapOf(slope("rivers: 1")), [river] = map.rivers;
  const along = (points) => ({ points, widths: points.map(() => 0.1), into: null });
  const across = along(Array.from({ length: 24 }, (_, row) => [20.123, 23 - row]));
  assert.throws(() => checkRivers({ ...map, rivers: [river, across] }), /cross/);
  const climbing = along(Array.from({ length: 20 }, (_, step) => [19 - step, 3]));
  assert.throws(() => checkRivers({ ...map, rivers: [climbing] }), /uphill/);
  const short = along(river.points.slice(0, 9));
  assert.throws(() => checkRivers({ ...map, rivers: [short] }), /dry land/);
});

Deno.test("only islands and highlands have rivers unasked, and a number is obeyed", () => {
  assert.equal(worldOf(1, "rivers: None").rivers, undefined);
  assert.equal(worldOf(1, "sample: caves, size: 24").rivers, undefined);
  assert.equal(mapOf(slope("")).rivers, undefined);
  for (const count of [1, 4, 30]) assert.equal(worldOf(1, `rivers: ${count}`).rivers.length, count);
  assert.deepEqual(worldOf(1, "rivers: none").cells, worldOf(1).cells);
});

Deno.test("a drawn map's rivers run from its hills to its sea", () => {
  const map = mapOf(slope("rivers: auto"));
  checkRivers(map);
  assert.equal(lookAt(map, map.rivers[0].points.at(-1)), "water");
  assert.ok(map.rivers[0].points[0][0] < 12);
});

Deno.test("no river ends at the seam of a map that wraps", () => {
  for (const seed of [1, 2, 3]) {
    const map = worldOf(seed, "sample: highlands, wrap: true");
    checkRivers(map);
    assert.ok(map.rivers.length > 0);
    for (const { points, into } of map.rivers) {
      assert.ok(into !== null || lookAt(map, points.at(-1)) === "water");
    }
  }
});

Deno.test("a saved map keeps its rivers, and gains none", () => {
  const reopen = (options) => `map: { kind: file, source: m.json, ${options} }`;
  const wet = worldOf(5), dry = { "m.json": encodeMap(worldOf(5, "rivers: none")) };
  assert.deepEqual(mapOf(reopen(""), { "m.json": encodeMap(wet) }).rivers, wet.rivers);
  assert.equal(mapOf(reopen(""), dry).rivers, undefined);
  assertRefused(reopen("rivers: auto"), /this one has no rivers/, dry);
  const looped = { ...wet, rivers: [{ ...wet.rivers[0], into: 0 }] };
  assertRefused(reopen(""), /rivers/, { "m.json": JSON.stringify(looped) });
});

Deno.test("mistakes in `rivers` are named", () => {
  assertRefused("seed: 1\nmap: { rivers: many }", /must be auto, none, or a whole number/);
  assertRefused("seed: 1\nmap: { rivers: 1001 }", /up to 1,000/);
  assertRefused("map: { kind: file, source: [ab, ba], rivers: 2 }", /Give the terrains a `look`/);
});

Deno.test("a wood that is felled moves only the rivers and names near it", () => {
  let far = 0, kept = 0;
  for (const seed of [1, 2, 3]) {
    const { width, legend, cells } = worldOf(seed, "size: 120x80, rivers: none, labels: none");
    const site = cells.findIndex((item) => legend[item].look === "forest");
    const away = ([x, y]) => Math.hypot(x - site % width, y - site / width);
    const [before, after] = [0, 4].map((radius) => {
      const looks = cells.map((item, cell) =>
        legend[item].look === "forest" && away([cell % width, cell / width]) < radius
          ? "plain"
          : legend[item].look
      );
      const symbols = [...new Set(legend.map(({ look }) => look))];
      const text = looks.map((look) => "abcdefghijklm"[symbols.indexOf(look)]).join("");
      const source = text.match(new RegExp(`.{${width}}`, "g"));
      const keys = Object.fromEntries(symbols.map((look, at) => ["abcdefghijklm"[at], { look }]));
      const options = { kind: "file", source, legend: keys, rivers: "auto", labels: "auto" };
      const { rivers, labels } = mapOf(`seed: ${seed}\nmap: ${JSON.stringify(options)}`);
      return [
        ...rivers.map(({ name, points }) => ({ name, line: points })),
        ...labels.map(({ text, line }) => ({ name: text, line })),
      ];
    });
    const remaining = new Set(after.map((item) => JSON.stringify(item)));
    const distant = before.filter(({ line }) => line.every((point) => away(point) > 25));
    far += distant.length;
    kept += distant.filter((item) => remaining.has(JSON.stringify(item))).length;
  }
  assert.ok(far > 30 && kept >= 0.97 * far, `${kept} of ${far}`);
});

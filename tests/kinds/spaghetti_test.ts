import assert from "node:assert/strict";
import { decodeMap, encodeMap } from "../../src/kinds/mod.ts";
import { spaghetti } from "../../src/kinds/spaghetti/mod.ts";
import { checkSpaghetti } from "../checkers/spaghetti.ts";
import { assertRefused, entryOf, mapOf } from "../support/entries.ts";

const entry = (options) => `seed: 1\nmap: { kind: spaghetti, ${options} }`;
const rows = (...lines) => JSON.stringify(lines);

Deno.test("an entry needs only its kind, and gives the documented fields", () => {
  const map = mapOf(entry(""));
  assert.deepEqual([map.format, map.kind, map.seed, map.width, map.height], [
    1,
    "spaghetti",
    "1",
    60,
    45,
  ]);
  checkSpaghetti(map);
  const { summary, figures } = spaghetti.report(map);
  assert.match(summary, new RegExp(`passes ${map.stats.choices} wrong turns`));
  assert.ok(figures.some(({ value }) => value === String(map.stats.score)));
});

Deno.test("parameters that cannot work are refused with the reason", () => {
  assertRefused(entry("spacing: 1"), /a\.md:3:.*from 1.25 to 2 \(closer walls cannot curve/);
  assertRefused(entry("spacing: 4"), /wider gaps must be filled/);
  assertRefused(entry("featureSize: 2"), /cannot turn round smaller features/);
  assertRefused(entry("wallLength: 0.2"), /no room to bend/);
  assertRefused(entry("branching: 2"), /from 0 to 1/);
  assertRefused(entry("size: 5"), /from 8 to/);
  assertRefused(entry("size: 501"), /too large/);
  assertRefused(entry("gates: [north, north]"), /a\.md:3:.*gates are too close/);
  assertRefused(entry("gates: [[10, 0], [12, 0]]"), /at least 5 apart/);
  assertRefused(entry("gates: [[10, 0], [99, 0]]"), /outside the 60×45 maze/);
});

Deno.test("a silhouette is filled to its edge, and keeps its holes", () => {
  const outline = rows("XXX...", "X.X...", "XXX...", "XXXXXX", "XXXXXX", "XXXXXX");
  const map = mapOf(entry(`size: 30, outline: ${outline}`));
  assert.equal(checkSpaghetti(map).holes, 1);
  const wallsNear = (x, y, reach = 2.5) =>
    map.walls.some(({ curve }) => Math.hypot(curve[6] - x, curve[7] - y) < reach);
  assert.deepEqual([wallsNear(7.5, 7.5, 1.5), wallsNear(26, 26), wallsNear(23, 7)], [
    false,
    true,
    false,
  ]);
  const { recipe } = entryOf(entry(`size: 30, outline: ${outline}`));
  assert.deepEqual(spaghetti.publicEdits(recipe).map(({ option }) => option), [["outline"]]);
});

Deno.test("a silhouette that is too thin at its size is refused", () => {
  const dumbbell = rows(
    "XXXXX...XXXXX",
    "XXXXX...XXXXX",
    "XXXXXXXXXXXXX",
    "XXXXX...XXXXX",
    "XXXXX...XXXXX",
  );
  assertRefused(entry(`size: 20, outline: ${dumbbell}`), /a\.md:3:.*too thin for a 20×20 maze/);
  checkSpaghetti(mapOf(entry(`size: 48x20, outline: ${dumbbell}`)));
});

Deno.test("a word is one maze, with a hole in each letter that has one", () => {
  const map = mapOf(entry("outline: { text: B8 }"));
  assert.equal(checkSpaghetti(map).holes, 4);
  assert.deepEqual(decodeMap(encodeMap(map)), map);
});

Deno.test("a gate in the centre is a room, which needs space", () => {
  for (const gates of ["[west, centre]", "[Center, south]"]) {
    const map = mapOf(entry(`size: 30x24, gates: ${gates}`));
    checkSpaghetti(map);
    assert.deepEqual(map.gates[gates.includes("west") ? 1 : 0], [15, 12]);
  }
  assertRefused(entry("gates: [centre, centre]"), /a\.md:3:.*only one gate can be in the centre/);
  assertRefused(entry("size: 10, gates: [west, centre]"), /a\.md:3:.*12 passages across/);
});

Deno.test("a saved maze opens whole, and a damaged one does not open", () => {
  const map = mapOf(entry("size: 12")), [first, ...rest] = map.walls;
  assert.deepEqual(decodeMap(encodeMap(map)), map);
  for (
    const damage of [
      { walls: [] },
      { walls: [{ ...first, root: 3 }, ...rest] },
      { walls: [{ ...first, curve: first.curve.slice(1) }, ...rest] },
      { walls: [{ ...first, curve: first.curve.with(2, 9000) }, ...rest] },
      { width: 9000, height: 9000 },
      { featureSize: 0.001 },
      { stats: { ...map.stats, outerWalls: 0 } },
    ]
  ) assert.throws(() => spaghetti.codec.decode({ ...map, ...damage }), /is damaged/);
});

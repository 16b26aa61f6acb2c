import assert from "node:assert/strict";
import { hexKey } from "../../src/cells/hex-key.ts";
import { generateEntry } from "../../src/entry/entry.ts";
import { draw } from "../../src/kinds/mod.ts";
import { exportMap } from "../../src/output/export.ts";
import { summarize } from "../../src/site/build/build-map.ts";
import { pageTexts, popplerIsAbsent, subjectOf } from "../support/print.ts";

/** Sea in the seven columns at the left, and wood beyond. */
const shore = (overlay, places = "{ name: Ash, kind: town, at: [9, 6] }") =>
  subjectOf(
    `map: { kind: file, source: a.txt, legend: { s: sea, w: wood }, overlay: ${overlay}, ` +
      `places: [${places}, { name: Lair, kind: cave, at: [14, 1], secret: true }] }`,
    { "a.txt": `${"s".repeat(7)}${"w".repeat(17)}\n`.repeat(24) },
  );
const SIX = "{ grid: hex, size: 6 }";

Deno.test("a page lists each hex's terrains and public places", () => {
  const shown = shore(SIX), { map, view } = shown;
  const { rows } = summarize(map, view).tables.find(({ title }) => title === "Hexes");
  assert.equal(rows.length, 5 * 4);
  assert.deepEqual([rows[0], rows[4], rows[8]], [
    ["0101", "sea", ""],
    ["0201", "wood", "Ash (town)"],
    ["0301", "wood", ""],
  ]);
  const [secret] = hexKey(generateEntry(shown, { secrets: true }), view);
  assert.deepEqual(secret.rows[8], ["0301", "wood", "Lair (cave, secret)"]);
  const large = shore("{ grid: hex, size: 14 }");
  assert.equal(hexKey(large.map, large.view)[0].rows[0][1], "wood, sea");
});

Deno.test("a place is listed in the hex whose drawn number it lies under", () => {
  const { map, view } = shore(SIX);
  const numbers = draw(map, view).layers.find(({ name }) => name === "overlay").shapes
    .filter(({ type }) => type === "label");
  assert.ok(numbers.length > 10);
  for (const { text, x, y } of numbers.filter(({ y }) => y < 20)) {
    const places = [{ name: "Here", at: [Math.floor(x), Math.floor(y) + 1] }];
    assert.equal(hexKey({ ...map, places }, view)[0].rows.find((row) => row[2])[0], text);
  }
});

Deno.test("squares and unnumbered hexes have no key, and many hexes list only places", () => {
  for (const overlay of ["square", "{ grid: hex, numbers: false }"]) {
    const { map, view } = shore(overlay);
    assert.deepEqual(hexKey(map, view), []);
  }
  const { map, view } = shore("{ grid: hex, size: 0.5 }"), [{ title, rows }] = hexKey(map, view);
  assert.deepEqual([title, rows.length], ["Hexes with places", 1]);
});

Deno.test("a PDF has the whole key, unless told", { ignore: popplerIsAbsent }, async () => {
  const shown = shore("hex");
  const textOf = async (settings) =>
    pageTexts((await exportMap(shown, { format: "pdf", ...settings })).files["map.pdf"]).slice(1);
  const pages = await textOf({}), [{ rows }] = hexKey(shown.map, shown.view);
  assert.deepEqual(pages.join().match(/\d{4}/g).sort(), rows.map(([number]) => number));
  assert.match(pages.join(), /wood +Ash \(town\)/);
  assert.ok(pages.length <= 2 && !pages.join().includes("Lair"));
  assert.deepEqual(await textOf({ tables: false }), []);
});

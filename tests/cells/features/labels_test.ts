import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { NameMaker } from "../../../src/cells/names/mod.ts";
import { isUnfit } from "../../../src/cells/names/unfit.ts";
import { SEA, watersOf } from "../../../src/cells/world/waters.ts";
import { toSvg } from "../../../src/draw/svg.ts";
import { draw } from "../../../src/kinds/mod.ts";
import { exportMap } from "../../../src/output/export.ts";
import { checkLabels, placeNamesOnLines } from "../../checkers/labels.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";
import { pageTexts, popplerIsAbsent, subjectOf } from "../../support/print.ts";

const entry = (seed, options = "") => `seed: ${seed}\nmap: { ${options} }`;
const worldOf = (seed, options) => mapOf(entry(seed, options));
const textsOf = ({ labels }) => labels.map(({ text }) => text);
const drawnOn = (map) => checkLabels(map, draw(map));

Deno.test("names touch nothing, most find room, and ten maps share few of them", () => {
  const cases = [...new Array(7).fill(""), "sample: highlands", "shape: coast", "size: 150x90"];
  const maps = cases.map((options, seed) => worldOf(seed, options));
  const texts = maps.flatMap(textsOf), drawn = maps.flatMap(drawnOn);
  assert.ok(drawn.length > 0.9 * texts.length, `${drawn.length} of ${texts.length}`);
  const crossed = maps.flatMap((map) => placeNamesOnLines(map, draw(map)));
  const places = maps.flatMap(({ places }) => places);
  assert.ok(crossed.length < 0.1 * places.length, `${crossed.length} of ${places.length}`);
  assert.ok(new Set(texts).size > 0.95 * texts.length);
  const kinds = new Set(maps.flatMap(({ labels }) => labels.map(({ kind }) => kind)));
  for (const kind of ["sea", "gulf", "lake", "range", "wood", "waste", "river", "realm"]) {
    assert.ok(kinds.has(kind), kind);
  }
});

Deno.test("the checker refuses two names in one spot", () => {
  const map = worldOf(1), scene = draw(map);
  const { shapes } = scene.layers.find(({ name }) => name === "labels");
  shapes.push({ ...shapes.at(-1) });
  assert.throws(() => checkLabels(map, scene), /touches/);
});

Deno.test("the checker refuses a name across a river", () => {
  const map = worldOf(1), scene = draw(map);
  const shapesOf = (layer) => scene.layers.find(({ name }) => name === layer).shapes;
  const { x, y, size } = shapesOf("labels").find(({ text }) => text.startsWith("River "));
  shapesOf("rivers").push({ d: `M${x - 9} ${y - size / 3}h18M${x} ${y - 9}v18` });
  assert.throws(() => checkLabels(map, scene), /crosses a line/);
});

Deno.test("on a wide map, a lake's name keeps out of the sea, and a capital's stays small", () => {
  const map = worldOf(771, "size: 160x100, places: 10"), scene = draw(map);
  const { shapes } = scene.layers.find(({ name }) => name === "labels"), waters = watersOf(map);
  const drawn = (names) => shapes.filter(({ text }) => names.includes(text));
  const named = (kind) => drawn(textsOf({ labels: map.labels.filter((it) => it.kind === kind) }));
  assert.ok(named("lake").length > 1);
  for (const { text, x, y } of named("lake")) {
    assert.notEqual(waters[Math.floor(y) * map.width + Math.floor(x)], SEA, text);
  }
  const largest = (labels) => Math.max(...labels.map(({ size }) => size));
  assert.ok(largest(drawn(map.places.map(({ name }) => name))) < largest(named("realm")));
});

Deno.test("a name can be replaced or removed, and the others stay", () => {
  const map = worldOf(13), [river] = map.rivers, [realm] = map.realms;
  const sea = map.labels.find(({ kind }) => kind === "sea");
  const changed = worldOf(
    13,
    `labels: [{ was: ${river.name}, text: River Wend }, { was: ${realm.name}, text: Avaria },
      { was: "${sea.text.toUpperCase()}", remove: true }]`.replace("\n", ""),
  );
  assert.deepEqual([changed.rivers[0].name, changed.realms[0].name], ["Wend", "Avaria"]);
  const renamed = { [`River ${river.name}`]: "River Wend", [realm.name]: "Avaria" };
  const kept = textsOf(map).filter((text) => text !== sea.text);
  assert.deepEqual(textsOf(changed), kept.map((text) => renamed[text] ?? text));
  const drawn = drawnOn(changed).map(({ text }) => text);
  assert.ok(drawn.includes("River Wend") && drawn.includes("Avaria"));
});

Deno.test("an added label is drawn by its cell, as text, and a secret one is kept back", () => {
  const added = "{ text: Rocks & <Reefs>, at: [6, 44] }";
  const secret = "{ text: Hoard, at: [30, 20], secret: true }";
  const options = `labels: [${added}, ${secret}]`, map = worldOf(13, options);
  assert.deepEqual(textsOf(map), ["Rocks & <Reefs>"]);
  assert.equal(mapOf(entry(13, options), {}, { secrets: true }).labels.length, 2);
  const [{ x, y }] = drawnOn(map);
  assert.ok(Math.hypot(x - 6.5, y - 44.5) < 4);
  assert.match(toSvg(draw(map)), /<textPath [^>]+>Rocks &amp; &lt;Reefs&gt;<\/textPath>/);
  assert.equal(
    worldOf(13, `labels: [auto, ${added}]`).labels.length,
    worldOf(13).labels.length + 1,
  );
  assert.equal(worldOf(13, "labels: none").labels, undefined);
});

Deno.test("mistakes in `labels` are named", () => {
  const cases = {
    "{ text: Here }": /needs `text` and `at`/,
    "{ text: Here, at: [64, 0] }": /off the map/,
    "{ was: Atlantis, text: Here }": /nothing on this map is called "Atlantis"/,
    "{ was: Atlantis }": /needs a new `text`/,
    "{ txt: Here, at: [1, 1] }": /Did you mean "text"/,
    "Sea of Storms": /must be auto, none, or a label such as/,
  };
  for (const [item, message] of Object.entries(cases)) {
    assertRefused(entry(1, `labels: [${item}]`), message);
  }
});

Deno.test("a made-up name depends on its key alone, and is fit to print", () => {
  for (const word of ["Hollywood", "Mordor", "Scunthorpe", "Bell"]) assert.ok(isUnfit(word), word);
  for (let seed = 0; seed < 20; seed++) {
    const names = new NameMaker(`${seed}`), first = names.town("3,4", "coast");
    const made = Array.from({ length: 200 }, (_, key) => names.town(`${key}`));
    assert.ok(new Set(made).size > 170 && made.every((name) => /^[A-Z][a-z]{3,9}$/.test(name)));
    assert.equal(names.town("3,4", "coast"), first);
    assert.notEqual(names.town("3,4", "coast", [first]), first);
  }
});

Deno.test("a curved name is found as written in a published SVG and PDF", async (test) => {
  const added = "{ text: The Fiftieth Sea, at: [32, 4], kind: sea }";
  const subject = subjectOf(entry(13, `places: 0, labels: [${added}]`));
  const fileOf = async (format) => Object.values((await exportMap(subject, { format })).files)[0];
  assert.match(Buffer.from(await fileOf("svg")).toString(), />The Fiftieth Sea<\/text>/);
  await test.step({
    name: "PDF",
    ignore: popplerIsAbsent,
    fn: async () =>
      assert.equal(pageTexts(await fileOf("pdf"))[0].match(/The Fiftieth Sea/g).length, 1),
  });
});

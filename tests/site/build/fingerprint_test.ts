import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { generateEntry } from "../../../src/entry/entry.ts";
import { fingerprintOf } from "../../../src/site/build/fingerprint.ts";
import { entryOf, openerOf } from "../../support/entries.ts";

function print(text, files = {}, alter = (map) => map) {
  const entry = entryOf(text, files), open = openerOf(files);
  const map = alter(generateEntry(entry, { secrets: true }));
  return fingerprintOf(entry, map, (path) => open(path).bytes);
}

const yaml = (options, seed = 1) => `seed: ${seed}\nmap: { size: 16x12, ${options} }`;
const OWN = "sample: [aaabbc, aabbcc, aabbca, ccaaab, aaaaaa]";
const own = (legend, more = "") => yaml(`${OWN}, legend: { ${legend} }, ${more}`);
const FILE = "map: { kind: file, source: [aab, abb]";

Deno.test("an edit that cannot move the ground neither moves nor releases it", () => {
  const edits = [
    [yaml("places: 2"), yaml("places: 3, unit: days, diagonal: true, roads: false")],
    [own(""), own("", "routes: { from: west, to: east, costs: { a: 3 } }, reach: north")],
    [yaml("n: 2, wrap: true"), yaml("wrap: true, n: 2")],
    [yaml(""), yaml("legend: { forest: { cost: blocked, name: wood, color: '#112233' } }")],
    [own("a: sea, b: land"), own("c: { cost: 4, color: '#112233' }, b: moor, a: { look: water }")],
    [own("c: { cost: 2 }", "connect: all"), own("c: { cost: 9 }", "connect: all")],
    [own("c: { cost: 2 }"), own("c: { cost: blocked }")],
    [`seed: 1\n${FILE} }`, `seed: 2\n${FILE}, legend: { b: { name: wall, cost: blocked } } }`],
    [yaml("kind: tiles"), yaml("kind: tiles, places: 2")],
    [yaml("kind: maze, grid: hex"), yaml("grid: hex, theme: ink, kind: maze")],
  ];
  for (const [before, after] of edits) {
    assert.deepEqual(print(after).ground, print(before).ground, after);
  }
});

Deno.test("an edit that can move the ground releases it", () => {
  const waters = ["a: { look: water }", "b: { look: water }"];
  const edits = [
    [yaml(""), yaml("", 2)],
    [yaml("shape: island"), yaml("shape: coast")],
    [own("c: { cost: 2 }", "connect: all"), own("c: { cost: blocked }", "connect: all")],
    [own("c: { cost: 2 }", "shape: island"), own("c: { cost: blocked }", "shape: island")],
    [own(waters.join(), "shape: island"), own(waters.toReversed().join(), "shape: island")],
    [own("a: { look: water }", "shape: island"), own("a: { look: sand }", "shape: island")],
    [own("a: x, b: y", "pins: { is: x }"), own("a: y, b: x", "pins: { is: x }")],
    [`${FILE} }`, `${FILE.replace("abb", "bbb")} }`],
    [yaml("kind: maze"), yaml("kind: maze, braid: 0.5")],
  ];
  for (const [before, after] of edits) {
    assert.notEqual(print(after).ground.written, print(before).ground.written, after);
  }
});

Deno.test("a tileset's retouched picture releases the ground only if it loses a symmetry", () => {
  const read = (name) =>
    readFileSync(new URL(`../../fixtures/0.1.0/content/${name}`, import.meta.url), "utf8");
  const files = Object.fromEntries(["blank.svg", "bend.svg"].map((name) => [name, read(name)]));
  files["pipes.yml"] = read("pipes.yml").replace("edges: none", "edges: none, rotate: true");
  const groundWith = (from, to) =>
    print(yaml("kind: tiles, tileset: pipes.yml"), {
      ...files,
      "blank.svg": files["blank.svg"].replace(from, to),
    }).ground;
  assert.deepEqual(groundWith("#eeeeee", "#aa0000"), groundWith("", ""));
  assert.notEqual(groundWith("h4v4", "h4v1").written, groundWith("", "").written);
});

Deno.test("a map's hashes follow what it shows, and not how it is stored", () => {
  const hashesOf = (text, alter) => {
    const { ground, overlay } = print(text, {}, alter);
    return [ground.map, overlay.map];
  };
  const changes = (text, alter) => hashesOf(text, alter).map((it, at) => it !== hashesOf(text)[at]);
  const cells = own("", "places: 2"), maze = yaml("kind: maze");
  const restored = (map) => ({
    rivers: [],
    ...map,
    stats: {},
    legend: map.legend.map((terrain) => ({ ...terrain, color: "#000000" })).reverse(),
    cells: map.cells.map((item) => map.legend.length - 1 - item),
    places: map.places.map((place) => ({ kind: "town", ...place })),
  });
  assert.deepEqual(changes(cells, restored), [false, false]);
  assert.deepEqual(changes(cells, (map) => ({ ...map, places: map.places.slice(1) })), [
    false,
    true,
  ]);
  assert.ok(changes(cells, (map) => ({ ...map, cells: map.cells.map((it) => (it + 1) % 3) }))[0]);
  assert.ok(changes(cells, (map) => ({ ...map, cells: map.cells.with(99, +!map.cells[99]) }))[0]);
  const carved = (alter) => (map) => {
    const data = JSON.parse(JSON.stringify(map));
    return { ...data, passages: alter(data.passages) };
  };
  const backwards = (passages) => passages.map(([a, b]) => [b, a]).reverse();
  assert.deepEqual(changes(maze, carved(backwards)), [false, false]);
  assert.deepEqual(changes(maze, carved((passages) => passages.slice(1))), [true, false]);
});

Deno.test("the hash of what was read from a sample follows its cells alone, in every release", () => {
  const readOf = (name, rows) => print(yaml(`sample: ${name}`), { [name]: rows }).read.slice(0, 8);
  assert.equal(readOf("a.txt", "aab\nabb\n"), "0244a8e6");
  assert.equal(readOf("b.csv", "a,a,b\na,b,b\n"), "0244a8e6");
  assert.notEqual(readOf("a.txt", "aab\nbbb\n"), "0244a8e6");
});

Deno.test("the hashes of format 2 never change", () => {
  const linesOf = (text) => {
    const { ground, overlay } = print(text);
    return [ground.written, ground.map, overlay.written, overlay.map].map((it) => it.slice(0, 8));
  };
  assert.deepEqual([yaml("kind: maze"), `${FILE} }`].map(linesOf), [[
    "fac33249",
    "c7b6a7a4",
    "bd5c0653",
    "e771c7b8",
  ], ["799a9011", "8c1810c5", "12c4f8ff", "05025bd9"]]);
});

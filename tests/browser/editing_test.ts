import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import jpeg from "jpeg-js";
import { ENGINES } from "../../src/browser/worker/api.ts";
import { readPageText } from "../../src/entry/page.ts";

const entry = (yaml, body = "") => `---\n${yaml}\n---\n${body}`;
const edited = (text, ...edits) =>
  edits.reduce((text, edit) => {
    const { value, problem } = ENGINES.edit({ text }, edit);
    assert.equal(problem, undefined);
    return value;
  }, text);
const option = (name, value) => ({ type: "option", name, value });
const mapOf = (text) => JSON.parse(JSON.stringify(readPageText(text, "a.md").value.map));

function previewOf(text) {
  const read = ENGINES.read({ text });
  return read.problem ? read : ENGINES.preview(read.value.entry, text);
}

const COMMENTED = entry(
  `# one
title: 'Mine' # two
seed: 3 # three

map: # four
  # five
  size: 24x20 # six
  pins:
    # seven
    - {at: [3, 3], is: sea} # eight
  places: [2] # nine
# ten`,
  "Text <!-- eleven -->\n",
);

Deno.test("an edit changes its own line and no other", () => {
  const before = COMMENTED.replace("map: # four", "map:");
  assert.equal(edited(before, option("size", "30")), before.replace("24x20", "30"));
});

Deno.test("every comment survives every control, once", () => {
  const sample = ENGINES.sample({ text: COMMENTED }).value;
  const edits = [
    { type: "seed", seed: "9" },
    option("size", undefined),
    option("kind", "maze"),
    option("kind", undefined),
    { type: "paint", sample },
    { type: "pin", at: [3, 3] },
    { type: "pin", at: [4, 4], is: "sand" },
    { type: "reroll", area: { x: 1, y: 1, width: 5, height: 5 }, keepsCoast: true },
    { type: "place", at: [5, 5], name: "Here" },
    { type: "remove", list: "places", index: 0 },
    option("sample", "caves"),
  ];
  for (const chosen of [...edits.map((edit) => [edit]), edits]) {
    const text = edited(COMMENTED, ...chosen);
    assert.deepEqual(text.match(/# \w+/g).sort(), COMMENTED.match(/# \w+/g).sort(), text);
    assert.ok(text.endsWith("---\nText <!-- eleven -->\n"));
    assert.equal(ENGINES.read({ text }).problem, undefined, text);
  }
});

Deno.test("aliases, braces, TOML and JSON take an edit", () => {
  const texts = [
    entry("seed: 1\nbase: &b { size: 9, theme: ink } # kept\nmap: *b"),
    entry("seed: 1\nbase: &b { size: 9 } # kept\nmap: { <<: *b, theme: ink }"),
    entry("seed: 1\nmap: { size: &s 9, theme: ink } # kept\nother: *s"),
    '+++\nseed = 1 # kept\n[map]\nsize = 9\ntheme = "ink"\n+++\n',
    '---json\n{ "seed": 1, "map": { "size": 9, "theme": "ink" } }\n---\n',
  ];
  for (const before of texts) {
    const text = edited(before, option("size", "12"), option("shape", "X.\nXX\n"));
    assert.deepEqual(mapOf(text), { size: "12", theme: "ink", shape: "X.\nXX\n" });
    assert.equal(text.includes("# kept"), before.includes("# kept"), text);
  }
});

Deno.test("changing one place moves no other, and routes follow a new name", () => {
  const start = entry("seed: 7\nmap: { size: 40x30 }");
  const placesOf = (text) => previewOf(text).value.editable.places.map((it) => [it.name, it.at]);
  const [[name, at], ...others] = placesOf(start), to = [at[0] + 1, at[1]];
  const text = edited(
    start,
    option("routes", [{ from: name, to: others[0][0] }]),
    { type: "place", place: name, at, name: "Grey" },
    { type: "place", place: "Grey", at: to, isMoved: true },
  );
  assert.deepEqual(placesOf(text), [["Grey", to], ...others]);
  assert.deepEqual(mapOf(text).places, ["auto", { was: name, name: "Grey", at: to.map(String) }]);
  assert.equal(mapOf(text).routes[0].from, "Grey");

  const own = entry("seed: 7\nmap: { size: 40x30, places: [Hut] }"), [[, site]] = placesOf(own);
  const renamed = edited(own, { type: "place", place: "Hut", at: site, name: "Hall" });
  assert.deepEqual(placesOf(renamed), [["Hall", site]]);
  const removed = edited(renamed, { type: "place", place: "Hall", at: site, isRemoved: true });
  assert.deepEqual(placesOf(removed), []);
});

Deno.test("a new seed drops the changes to towns that it does not have", () => {
  const text = entry("seed: 7\nmap: { size: 30, places: [3, { was: Gone, name: Grey }] }");
  const { option, index, line } = previewOf(text).problem;
  assert.deepEqual([option, index, line], ["places", 1, 3]);
  assert.equal(previewOf(edited(text, { type: "seed", seed: "8" })).problem, undefined);
});

Deno.test("a terrain that is typed into a built-in legend can be painted", () => {
  const text = entry("seed: 1\nmap: { size: 16, legend: { L: lava } }");
  assert.equal(ENGINES.sample({ text }).value.legend.at(-1).name, "lava");
  assert.equal(previewOf(text).problem, undefined);
});

Deno.test("The Skerries makes a map from other seeds", () => {
  const text = Deno.readTextFileSync(new URL("../../content/skerries.md", import.meta.url));
  for (const seed of ["2", "3", "4", "5", "6"]) {
    assert.equal(previewOf(edited(text, { type: "seed", seed })).problem, undefined, seed);
  }
});

Deno.test("a photograph is decoded once, and again only if it changes", () => {
  const photograph = (shade) => {
    const data = new Uint8Array(4 * 16 * 16).map((_, at) => at < 512 ? shade : 255);
    return jpeg.encode({ width: 16, height: 16, data }).data;
  };
  const { decode } = jpeg;
  let count = 0;
  jpeg.decode = (...values) => (count++, decode(...values));
  try {
    const counts = [0, 0, 0, 90].map((shade, seed) => {
      const text = entry(`seed: ${seed}\nmap: { kind: spaghetti, picture: a.jpg, size: 12 }`);
      ENGINES.read({ text, bytesByPath: { "a.jpg": Uint8Array.from(photograph(shade)) } });
      return count;
    });
    assert.deepEqual(counts, [1, 1, 1, 2]);
  } finally {
    jpeg.decode = decode;
  }
});

Deno.test("the zip puts each file where the entry looks for it, and holds no other", () => {
  const rows = new TextEncoder().encode("~.\n..\n");
  const zip = ENGINES.writeArchive({
    text: entry("map: { kind: file, source: ../art/a.txt }", "[Key](c.txt)"),
    entryPath: "isle.md",
    bytesByPath: { "a.txt": rows, "b.txt": rows, "c.txt": rows },
  });
  assert.deepEqual(Object.keys(unzipSync(zip)), ["maps/isle.md", "art/a.txt", "maps/c.txt"]);
});

Deno.test("a painted terrain that the map lacks is named, with a remedy that brings it", () => {
  const sample = ENGINES.sample({ text: entry("seed: 5") }).value;
  const painted = edited(entry("seed: 2\nmap:\n  size: 11x8"), { type: "paint", sample });
  const text = painted.replace(",,TT,,,,nn", ",,TT,LL,nn")
    .replace("  legend:\n", "  legend:\n    L: { name: lava }\n");
  const about = (text) => previewOf(text).value.warnings.filter((it) => it.includes("lava"));
  const [warning] = about(text), remedy = warning.slice(warning.indexOf("shares"));
  assert.match(warning, /^This map has no lava/);
  assert.deepEqual(about(text.replace("map:\n", `map:\n  ${remedy}\n`)), []);
});

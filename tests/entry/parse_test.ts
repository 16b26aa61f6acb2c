import assert from "node:assert/strict";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { isEntry } from "../../src/entry/front-matter.ts";
import { assertRefused, entryOf, mapOf, openerOf, parsePage } from "../support/entries.ts";

const parse = (markdown, files = {}) => parseEntry(markdown, "a.md", openerOf(files));

const COAST = `---
title: Salt Coast
seed: 42
tags: [islands]
map:
  size: 12x8
  symmetry: all
  sample: |
    ~~~..,,
    ~~..,,,
    ~~~..,,
  legend:
    "~": { name: sea, look: water, color: 000080, cost: blocked }
    ".": { name: sand, cost: 2 }
---
Text.
`;

Deno.test("an entry gives its page and a recipe of plain data", () => {
  const { title, tags, body, recipe } = parse(COAST);
  assert.deepEqual({ title, tags, body }, {
    title: "Salt Coast",
    tags: ["islands"],
    body: "Text.\n",
  });
  assert.deepEqual(JSON.parse(JSON.stringify(recipe)), recipe);
  assert.equal(recipe.sample.legend[0].color, "#000080");
});

Deno.test("a seed is the text as typed", () => {
  const seedOf = (typed) => entryOf(`seed: ${typed}`).recipe.seed;
  assert.equal(seedOf('"42"'), seedOf("42"));
  for (const typed of ["042", "salt", "12345678901234567891"]) assert.equal(seedOf(typed), typed);
});

Deno.test("an entry as people save or type it gives the same recipe", () => {
  const variants = [
    `\uFEFF${COAST}`,
    `\n\n${COAST}`,
    COAST.replaceAll("\n", "\r\n"),
    COAST.replaceAll("\n", "  \n"),
    COAST.replaceAll("  ", "\u00a0 ").replace("seed: ", "seed:\u00a0"),
    COAST.replace("seed: 42", "seed: !!int 42"),
    COAST.replace("  legend", "\n\n  legend"),
    COAST.replace("all", "ALL").replace("blocked", "Blocked").replace("water", "Water"),
    ...["12 x 8", "12×8", "12X8", "12х8", "１２ｘ８", "12 by 8", "[12, 8]"].map((size) =>
      COAST.replace("12x8", size)
    ),
  ];
  for (const variant of variants) assert.deepEqual(parse(variant).recipe, parse(COAST).recipe);
  assert.deepEqual(parse("seed: 7\n").recipe, entryOf("seed: 7").recipe);
});

Deno.test("only a seed or a map at the top level makes a page an entry", () => {
  const entries = ["seed: 7", "---\nSeed: 7\n---", "---\n{ a: b, seed: 1 }\n---", "---\nmap:\n"];
  const pages = ["", "A seed: yes", "---\ntitle: seed\n---\nseed: 7", "---\na:\n  map: b\n---"];
  for (const markdown of entries) assert.ok(isEntry(markdown), markdown);
  for (const markdown of pages) assert.ok(!isEntry(markdown), markdown);
});

Deno.test("a mistake gets its file, line and cause", () => {
  const mistakes = [
    ["seed: 1\nmap:\n  szie: 9", /^a.md:4:3: "szie" is not an option here. Did you mean "size"\?/],
    ["seed: 1\nsize: 9", /^a.md:3:1: "size" is a map option/],
    ["title: a\nmap:\n  size: 9", /^a.md:3:1: this map has no seed/],
    ["map:\n  seed: 9", /^a.md:3:3: "seed" belongs at the top level/],
    ["Seed: 9", /^a.md:2:1: write "Seed" as "seed"/],
    ["seed: 1\nDraft: true", /^a.md:3:1: write "Draft" as "draft"/],
    ["seed: 1\nSize: 9", /^a.md:3:1: "Size" is a map option/],
    ["seed: 1\nmaps:\n  size: 9", /^a.md:3:1: "maps" holds map options. Did you mean "map"\?/],
    ["seed: 1\ntags: #a #b", /^a.md:3:\d+: "tags" has an empty value/],
    ["seed: 1\nmap:\n  size: 1,024", /^a.md:4:3: "size" must be like 64x48/],
    ["seed: 1\ndate: 01/02/2027", /^a.md:3:1: "date" must be a date/],
    ["seed: #7", /^a.md:2:\d+: "seed" has an empty value/],
    ["seed: [1]", /^a.md:2:1: "seed" must be text/],
    ["seed:7", /a space after each colon/],
    ["seed: 1\nmap: maze", /^a.md:3:1: "map" must be a block of options/],
    ["seed: 1\nmap:\n  kind: mase", /^a.md:4:3: "kind" cannot be "mase". Did you mean "maze"\?/],
    ["seed: 1\nmap:\n  grid: hex", /^a.md:4:3: "grid" is not an option of the kind terrain/],
    ["seed: 1\nmap:\n  size: big", /^a.md:4:3: "size" must be like 64x48/],
    ["seed: 1\nmap:\n  size: 9x0", /^a.md:4:3: the height in "size" must be a whole number from/],
    ["seed: 1\nmap:\n  size: 3000", /^a.md:4:3: "size" is too large/],
    ["seed: 1\nmap:\n  sample: gone.txt", /^a.md:4:3: cannot read gone.txt/],
    ["seed: 1\nmap:\n  sample: |\n    ab\n    aba\n    ab", /^a.md:6:5: /],
    ["seed: 1\nmap:\n  routes:\n    - { from: west }", /^a.md:5:7: "to" is missing/],
    ["seed: 1\ndate: 2027-02-30", /^a.md:3:1: "date" must be a date/],
  ];
  for (const [frontMatter, message] of mistakes) assertRefused(frontMatter, message);
  assert.throws(() => parse("---\nseed: 1\n"), { message: /^a.md:1: the front matter never ends/ });
  assertRefused("seed: 1\nmap:\n  sample: b.txt", /^b.txt:2[^]*used by a.md:4/, {
    "b.txt": "ab\naba\nab\n",
  });
});

Deno.test("a page's date, tags and title do not depend on the machine", () => {
  const page = (frontMatter) => parsePage(`---\n${frontMatter}\n---\n`, "a/salt-coast/index.md");
  assert.equal(page("date: 2027-01-31").date, "2027-01-31T00:00:00.000Z");
  assert.equal(page("date: 2027-01-31 10:30 +02:00").date, "2027-01-31T08:30:00.000Z");
  assert.equal(page("date: 2027/1/5 9:30:00 +0200").date, "2027-01-05T07:30:00.000Z");
  assert.deepEqual(page("tags: a, b, a").tags, ["a", "b"]);
  assert.deepEqual([page("tags:").tags, page("title:").title], [[], "Salt coast"]);
});

Deno.test("the shared recipe makes the same map with no file, and holds no secret", () => {
  const frontMatter = `seed: 042 # under the oak
map:
  size: 20x14
  sample: land.txt
  shape: heart.txt
  legend: { 2: { name: hill, cost: 2 }, 1: { name: dale } }
  places: [{ name: Mill }, { name: Lair, secret: true }]
  routes: [{ from: Mill, to: Lair }, { from: west, to: east }]
  downloads: [pdf]`;
  const files = { "land.txt": "1122\n1112\n1222\n", "heart.txt": "X.X\nXXX\n.X.\n" };
  const { sharedText, sharedFiles } = entryOf(frontMatter, files);
  assert.deepEqual(sharedFiles, []);
  assert.doesNotMatch(sharedText, /Lair|secret|oak|pdf/);
  assert.deepEqual(generateEntry(parse(sharedText)), mapOf(frontMatter, files));
});

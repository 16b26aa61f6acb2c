import assert from "node:assert/strict";
import { parseEntry } from "../../src/entry/entry.ts";
import { isEntry } from "../../src/entry/front-matter.ts";
import { emptyComments } from "../../src/entry/prose.ts";
import { openerOf, parsePage } from "../support/entries.ts";

const parse = (markdown) => parseEntry(markdown, "a.md", openerOf({}));

const YAML = `seed: 12345678901234567891
date: 2027-01-31
tags: []
map:
  size: [9, 7]
  sample: "1122\\n1112\\n1222"
  legend: { 2: { name: hill, cost: 1.5 }, 1: { name: dale } }
  places: [{ name: Mill }, { name: Lair, at: [1, 2], secret: true }]`;
const TOML = `seed = 12_345_678_901_234_567_891
date = 2027-01-31
tags = []
[map]
size = [9, 7]
sample = "1122\\n1112\\n1222"
legend.2 = { name = "hill", cost = 1.5 }
legend.1.name = "dale"
[[map.places]]
name = "Mill"
[[map.places]]
name = "Lair"
at = [1, 2]
secret = true`;
const JSON_TEXT = `{
\t"seed":12345678901234567891, "date": "2027-01-31", "tags": [],
\t"map": { "size": [9, 7], "sample": "1122\\n1112\\n1222",
\t\t"legend": { "2": { "name": "hill", "cost": 1.5 }, "1": { "name": "dale" } },
\t\t"places": [{ "name": "Mill" }, { "name": "Lair", "at": [1, 2], "secret": true }] }
}`;

Deno.test("every fence that Lume reads gives the same entry, however the file is saved", () => {
  const read = (markdown) => ({ ...parse(markdown), positions: {} });
  const expected = read(`---\n${YAML}\n---\nText.\n`);
  for (
    const [text, openings, closings] of [
      [YAML, ["---", "---yaml", "---YAML", "= yaml ="], ["---", "= yaml ="]],
      [TOML, ["+++", "---toml", "= toml ="], ["+++", "---", "= toml ="]],
      [JSON_TEXT, ["---json", "= json ="], ["---", "= json ="]],
    ]
  ) {
    for (const opening of openings) {
      for (const closing of closings) {
        const markdown = `${opening}\n${text}\n${closing}\nText.\n`;
        for (const saved of [markdown, `\uFEFF${markdown.replaceAll("\n", "\r\n")}`]) {
          assert.ok(isEntry(saved), saved);
          assert.deepEqual(read(saved), expected);
        }
      }
    }
  }
});

Deno.test("a mistake in TOML or JSON gets its line", () => {
  for (
    const [markdown, message] of [
      ["+++\nseed = 1\n[map]\nszie = 9\n+++", /^a.md:4:1: "szie" is not an option/],
      ["+++\nseed = 1\ntitle = Coast\n+++", /^a.md:3:9: this is not valid TOML/],
      ["+++\nseed = 1\n", /^a.md:1: the front matter never ends/],
      ['---json\n{\n"seed": 1,\n"map": { "szie": 9 }\n}\n---', /^a.md:4:10: "szie"/],
      ['---json\n{\n"seed": 1,\n}\n---', /^a.md:4: this is not valid JSON/],
    ]
  ) assert.throws(() => parse(markdown), { message });
});

Deno.test("settings outside the fences are refused with their line", () => {
  for (
    const [markdown, line, isMap] of [
      ["<!-- a note -->\n---\nseed: 1\n---\n", 3, true],
      ["# Coast\n\n---\nseed: 1\n---\n", 4, true],
      ["----\nseed: 1\n----\n", 2, true],
      ["--\nseed: 1\n--\n", 2, true],
      ["—\nseed: 1\n—\n", 2, true],
      ["---yml\nseed: 1\n---\n", 2, true],
      ["++\nseed = 1\n++\n", 2, true],
      ["title: Coast\nseed: 1\n---\n", 1, true],
      ["tags: [a]\n\nmap:\n  kind: maze\n", 3, true],
      ['{\n  "seed": 1\n}\nText', 2, true],
      ["---\nseed: 1\n---\n  places: [{ name: Lair, secret: true }]\n---\n", 4, true],
      ["---\ntitle: Plans\n---\ndraft: true\n", 4, false],
    ]
  ) {
    const message = new RegExp(`^a.md:${line}: this looks like front matter`);
    assert.throws(() => parsePage(markdown, "a.md"), { message }, markdown);
    assert.equal(isEntry(markdown), isMap, markdown);
  }
});

Deno.test("a page may start with a rule, speak of seeds, or show an entry as code", () => {
  const shown = "---\nseed: 1\ndraft: true\nmap:\n  size: 9\n---";
  for (
    const markdown of [
      "---\n\nA rule, and then text.\n",
      "----\nText\n\n----\n",
      "Tomatoes\n\nseed: Brandywine\n\n---\n",
      "Write `draft: true`, or\n`{ name: Lair, secret: true }`.",
      `\`\`\`yaml\n${shown}\n\`\`\`\n`,
      `Like this:\n\n~~~~\n${shown}\n~~~~\n`,
      `- Like this:\n\n  \`\`\`\n${shown.replace(/^/gm, "  ")}\n  \`\`\`\n`,
      `Like this:\n\n${shown.replace(/^/gm, "    ")}\n`,
      `<pre>\n${shown}\n</pre>`,
    ]
  ) {
    assert.equal(parsePage(markdown, "a.md").body, markdown);
    assert.ok(!isEntry(markdown), markdown);
  }
  assert.ok(!isEntry("+++\n[garden]\nseed = 1\n+++\n"));
});

Deno.test("comments are emptied, but not where they are shown as code", () => {
  assert.equal(emptyComments("a <!-- b\n\n`c` --> d\n<!-- e\n\nf"), "a <!----> d\n<!---->");
  for (const kept of ["`<!-- a -->`", "```\n<!-- a -->\n```", "\\<!-- a -->", "a <!-- b"]) {
    assert.equal(emptyComments(kept), kept);
  }
});

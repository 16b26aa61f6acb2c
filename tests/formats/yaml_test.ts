import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../src/core/errors.ts";
import { mappingOf, pairsOf } from "../../src/formats/values.ts";
import { readYaml, writeYaml } from "../../src/formats/yaml/document.ts";

const read = (text) => readYaml(text, "a.yml").value;
const assertRefused = (text, message) =>
  assert.throws(() => read(text), { name: "InputError", message });

Deno.test("scalars are their source text", () => {
  const typed = ["042", "000080", "1e3", "12345678901234567890", "no", "~", "null", "0x1F", "1.50"];
  for (const text of typed) assert.deepEqual(read(`a: ${text}`), { a: text });
});

Deno.test("mappings keep their written order, and keys that other readers change", () => {
  const keys = pairsOf(read("2: a\n~: b\n1: c\n__proto__: d")).map(([key]) => key);
  assert.deepEqual(keys, ["2", "~", "1", "__proto__"]);
});

Deno.test("aliases and merges work, up to a limit", () => {
  assert.deepEqual(read("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").b, { x: "1", y: "3" });
  const doublings = Array.from(
    { length: 40 },
    (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`,
  );
  assertRefused(["k0: &k0 x", ...doublings].join("\n"), /aliases are used more than 1,000 times/);
  assertRefused("a: &a [*a]", /aliases/);
});

Deno.test("whatever YAML would lose is an error at its line", () => {
  const traps = [
    ["seed: #7", /^a.yml:1:\d+: "seed" has an empty value. YAML takes what follows a #/],
    ["a: 1\nb:", /^a.yml:2:\d+: "b" has an empty value/],
    ["color: #3b6ea5", /^a.yml:1:8: YAML takes #3b6ea5 for a comment/],
    ["a: { name: sea, color: #3b6ea5 }", /^a.yml:1:24: YAML takes #3b6ea5 for a comment/],
    ["legend:\n  .: floor\n  #: wall", /^a.yml:3:3: YAML takes the key # for a comment/],
    ["legend:\n  .: floor\n  #000080: { name: sea }", /^a.yml:3:3: .* the key #000080/],
    ["sample: >\n  ..\n  ..", /^a.yml:1:9: YAML would fold the lines of "sample"/],
    ["sample:\n  ab\n  ba", /^a.yml:2:3: YAML would fold/],
    ['sample: "ab\n  ba"', /would fold/],
    ["sample:\n  ####\n  #..#", /"sample" has an empty value/],
    ["sample: |\n    .##.\n  #..#\nsize: 4", /^a.yml:3:3: YAML takes the row #..# for a comment/],
    ["sample: |\n  ....\n####\n  ....", /^a.yml:3:1: YAML takes the row ####/],
    ["sample: | ####\n  #..#", /^a.yml:1:11: YAML takes the row ####/],
    ["sample:\n  - ....\n  - #..#", /^a.yml:3:\d+: an item of "sample" has an empty value/],
    ["sample:\n  #..#\n  ....", /^a.yml:2:3: YAML takes the row #..#/],
    ["name: Road #2", /YAML takes "#2" for a comment/],
    ["legend:\n  .: floor\n  #:{ name: wall }", /^a.yml:3:3: YAML takes the key # for/],
    ["legend:\n  .: floor\n  #fff: snow", /^a.yml:3:3: YAML takes the key #fff for/],
    ["color: #abc", /"color" has an empty value. YAML takes what follows a #/],
    ['shades: [\n  "#000",\n  #fff\n  ]', /^a.yml:3:3: YAML takes #fff for a comment/],
    ["pins: [{ is: # }]", /^a.yml:1:14: YAML takes "# }]" for a comment/],
    ["sample:\n  - . # .\n  - . . .", /^a.yml:2:7: YAML takes "# ." for a comment/],
    ["sample: |\n    . . .\n  # . #", /^a.yml:3:3: YAML takes the row # . #/],
    ["sample: |\n    ....\n  #T.~", /^a.yml:3:3: YAML takes the row #T.~/],
    ["sample:\n  - &. .", /YAML takes &. for an anchor/],
    ["seed: Vault #7", /YAML takes "#7" for a comment/],
    ["a: { <<: [b] }", /<< can only merge mappings/],
    ["a: 1\na: 2", /^a.yml:2:1: "a" is written twice/],
    ["a: !x b", /YAML takes !x for a tag/],
    ["a: *b", /YAML takes \*b for an alias/],
    ["a: { b }", /"b" has no value/],
    ["title: One: two", /^a.yml:1:\d+: this is not valid YAML[^]*in quotes/],
  ];
  for (const [text, message] of traps) assertRefused(text, message);
});

Deno.test("ordinary comments are left alone", () => {
  const text = "#note\nsample: | # rows\n  #.#\n  ###\n# the size\n#size: 9\nsize: 4 #wide\n";
  assert.deepEqual(read(text), { sample: "#.#\n###\n", size: "4" });
  const notes = ["#".repeat(30), "##", "#old", "# ...", "# ok", "#n:3", "#add: towns", "#123: bug"];
  for (const note of notes) {
    const map = { sample: "#.#.\n....\n", n: "2" };
    assert.deepEqual(read(`map:\n  sample: |\n    #.#.\n    ....\n  ${note}\n  n: 2`), { map });
  }
  const others = [
    "sample: |\n  grass sea\n  sea sea\n# see areas",
    "routes: #add more\n  - a",
    "legend: #bed\n  a: b\n  #c: d",
    "#facade: stone\nseed: 1 #2 was good too",
    "tags: [\n  one,\n  #two [old],\n  three\n]",
  ];
  for (const text of others) assert.doesNotThrow(() => read(text), text);
});

Deno.test("what is written reads back the same", async () => {
  const line = fc.stringMatching(/^[ -~é木]{1,8}$/);
  const rows = fc.array(fc.stringMatching(/^[#.~ a]{3}$/), { minLength: 1 })
    .map((lines) => `${lines.join("\n")}\n`).filter((text) => text.trim() !== "");
  const mappingOver = (value) => fc.array(fc.tuple(line, value), { minLength: 1 }).map(mappingOf);
  const inner = fc.oneof(line, rows, fc.array(line), mappingOver(line));
  await fc.assert(
    fc.property(mappingOver(fc.oneof(inner, mappingOver(inner))), (value) => {
      const again = read(writeYaml(value));
      assert.deepEqual(again, value);
      assert.deepEqual(pairsOf(again).map(([key]) => key), pairsOf(value).map(([key]) => key));
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("any text gives a value or one of our errors", async () => {
  const pieces = [..."#:-|>&*![]{},'\"?%@ a1", "\n", "\n  ", ": ", "<<", "---", "\t"];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 24, size: "max" }), (parts) => {
      try {
        read(parts.join(""));
      } catch (error) {
        assert.ok(error instanceof InputError && error.origin.line >= 1, error);
      }
    }),
    { seed: 1, numRuns: 4000 },
  );
});

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv } from "ajv";
import { parse } from "yaml";
import { entryOf, examplesOf, manualPages, ROOT } from "../scripts/examples.ts";
import { limitsPage } from "../scripts/limits.ts";
import { referencePage } from "../scripts/reference.ts";
import { generateEntry } from "../src/entry/entry.ts";
import { isEntry, splitFrontMatter } from "../src/entry/front-matter.ts";
import { entryJsonSchema } from "../src/entry/json-schema.ts";
import { decodeMap, encodeMap } from "../src/kinds/mod.ts";
import * as library from "../src/mod.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const examples = manualPages().flatMap(examplesOf).filter(({ text }) => isEntry(text));

Deno.test("every entry in the manual makes a map that can be drawn, saved and opened", () => {
  assert.ok(examples.length > 20);
  for (const example of examples) {
    const entry = entryOf(example);
    const map = generateEntry(entry), json = encodeMap(map);
    assert.match(library.toSvg(library.draw(map, entry.view)), /<(path|image)/, example.place);
    assert.doesNotThrow(() => decodeMap(json), example.place);
  }
});

Deno.test("the options and limits pages say what the code says", () => {
  assert.equal(read("docs/options.md"), referencePage(), "run deno task docs");
  assert.equal(read("docs/limits.md"), limitsPage(), "run deno task docs");
});

Deno.test("the manual's links lead to pages, headings and pictures that exist", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)]
      .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  for (const page of manualPages()) {
    const prose = read(page).replace(/^```[^]*?^```|`[^`]*`/gm, "");
    for (const [link, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = path === "" ? page : join(dirname(page), path);
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${page}: ${link}`);
    }
  }
});

Deno.test("the JSON Schema for editors passes every example, and catches a slip", () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(entryJsonSchema());
  const gallery = readdirSync(join(ROOT, "content"), { recursive: true, encoding: "utf8" }).filter((
    name,
  ) => name.endsWith(".md"))
    .map((name) => ({ place: name, text: read(`content/${name}`) }));
  for (const { place, text } of [...examples, ...gallery]) {
    const isValid = validate(parse(splitFrontMatter(text).frontMatter));
    assert.ok(isValid, `${place}: ${JSON.stringify(validate.errors)}`);
  }
  for (const map of [{ szie: 9 }, { kind: "maze", n: 3 }, { kind: "maze", grid: "round" }]) {
    assert.ok(!validate({ seed: 1, map }), JSON.stringify(map));
  }
});

Deno.test("the library's page names everything that the library exports", () => {
  const page = read("docs/library.md");
  assert.deepEqual(Object.keys(library).filter((name) => !page.includes(`\`${name}\``)), []);
});

Deno.test("the files and folders that the architecture names exist", () => {
  const paths = ["src", "plugins", "scripts", "tests", "docs"].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((path) => `/${top}/${path}/`)
  );
  // What follows that heading names the corpus and other folders that are not committed.
  const [page] = read("docs/architecture.md").split("## Working on Wayloom");
  const named = page.match(/(?<=`)[a-z][a-z\d_/-]*(\.ts|\/)(?=`)/g);
  assert.ok(named.length > 50);
  const exists = (name) => paths.some((path) => path.includes(join("/", name, "/")));
  assert.deepEqual(named.filter((name) => !exists(name)), []);
});

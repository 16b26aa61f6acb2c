// What entries inherit from `_data`, under the built-in host and in every command.
import assert from "node:assert/strict";
import { keepMaps } from "../../../src/cli/keep-maps.ts";
import { parseEntry } from "../../../src/entry/entry.ts";
import { encodeMap, generate } from "../../../src/kinds/mod.ts";
import { readEntry } from "../../../src/site/read-entry.ts";
import { fileOpener } from "../../../src/site/reader.ts";
import { siteOf } from "../../support/sites.ts";

const page = (settings) => `---\n${settings}\n---\n`;
const jsonOf = ({ recipe }) => new TextDecoder().decode(encodeMap(generate(recipe)));
const SAMPLE = "~~..\n~...\n~~..\n";

const SITE = {
  "content/_data.yml": "tags: [all]\nmap:\n  size: 8x6\n  theme: pixel\n  sample: coast.txt\n",
  "content/coast.txt": SAMPLE,
  "content/about.md": "Text",
  "content/a/_data/map.yml": "size: 9x7\nplaces: [{ name: Mill, at: [1, 1] }]\n",
  "content/a/one.md": page("seed: 1\ntags: b, c"),
  "content/a/b/two.md": page("seed: 1\nmap: { size: 10x5 }"),
  "content/a/maze.md": page("seed: 1\nmap: { kind: maze, theme: ink }"),
  "content/a/tomato.md": page("seed: Brandywine\nmap: false"),
  "content/garden/_data.toml": "map = false",
  "content/garden/bean.md": page("seed: Borlotti"),
  "content/seeded/_data.json": '{ "seed": "010" }',
  "content/seeded/three.md": "Text",
};

Deno.test("options are inherited one by one, and tags add up", async () => {
  using site = await siteOf(SITE);
  await site.build();
  const cards = JSON.parse(site.read("_site/maps.json")).filter(({ kind }) => kind !== "page");
  const described = cards.map(({ url, tags }) => {
    const { kind, seed, width, places = [] } = JSON.parse(site.read(`_site${url}map.json`));
    return [url, kind, seed, width, places.length, tags.join()].join(" ");
  });
  assert.deepEqual(described, [
    "/a/b/two/ terrain 1 10 1 all",
    "/a/maze/ maze 1 9 0 all",
    "/a/one/ terrain 1 9 1 all,b,c",
    "/seeded/three/ terrain 010 8 0 all",
  ]);
  assert.ok(["about", "a/tomato", "garden/bean"].every((at) => site.has(`_site/${at}/index.html`)));
});

Deno.test("`readEntry`, `render` and the page's recipe give the build's map", async () => {
  using site = await siteOf(SITE);
  await site.build();
  for (const name of ["a/b/two", "a/maze", "seeded/three"]) {
    const entry = await readEntry(site.path(`content/${name}.md`));
    const shared = parseEntry(entry.sharedText, "copy.md", fileOpener(site.root));
    assert.equal(jsonOf(entry), site.read(`_site/${name}/map.json`));
    assert.equal(jsonOf(shared), jsonOf(entry));
  }
  const { stderr } = await site.run(["render", "content/a/b/two.md", "-o", "two.svg"]);
  assert.equal(site.read("two.svg"), site.read("_site/a/b/two/map.svg"), stderr);
  await assert.rejects(readEntry(site.path("content/a/tomato.md")), /tomato\.md:3:1: "map: false"/);
});

Deno.test("the lock knows an entry by its merged options", async () => {
  using site = await siteOf({
    "content/_data.yml": "map: { kind: maze }",
    "content/a.md": page("seed: 1\nmap: { size: 4 }"),
  });
  await site.build();
  const lock = site.read("wayloom.lock");
  site.write("content/_data.yml", "map: { size: 4 }");
  site.write("content/a.md", page("seed: 1\nmap: { kind: maze }"));
  await site.build({ frozen: true });
  site.write("content/_data.yml", "map: { size: 5 }");
  await site.build();
  assert.notEqual(site.read("wayloom.lock"), lock);
});

Deno.test("a kept map inherits how it is drawn, but nothing that shapes it", async () => {
  using site = await siteOf(SITE);
  await site.build();
  const before = site.read("_site/a/one/map.json"), picture = site.read("_site/a/one/map.png");
  await keepMaps([site.path("content/a/one.md")]);
  site.write("content/a/_data/map.yml", "size: 12x7\nplaces: [{ name: Inn, at: [2, 2] }]\n");
  await site.build();
  assert.equal(site.read("_site/a/one/map.json"), before);
  assert.equal(site.read("_site/a/one/map.png"), picture);
});

Deno.test("a mistake in an inherited option is reported in its _data file", async () => {
  using site = await siteOf({ ...SITE, "content/a/_data/map.yml": "size: 9x7\n\nplaices: 3\n" });
  await assert.rejects(site.build(), /map\.yml:3:1: .*"places"\?\nThis is inherited by .*one\.md/);
});

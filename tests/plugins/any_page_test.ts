// It is Lume's page data that decides what is a map, and what that map is.
import assert from "node:assert/strict";
import { encodeMap, generate } from "../../src/kinds/mod.ts";
import { readEntry } from "../../src/site/read-entry.ts";
import { assertLinksWork, blog, guest, hostOf } from "../support/lume/hosts.ts";
import { plugin } from "../support/lume/mod.ts";
import { entry, siteOf } from "../support/sites.ts";

const MAZES = "map: { kind: maze, size: 4 }";
const mapAt = (site, folder) => JSON.parse(site.read(`_site/${folder}/map.json`));
const cardsOf = (site) => JSON.parse(site.read("_site/maps/maps.json"));

Deno.test("a page of any format is a map if it has a seed", async () => {
  using site = await siteOf({
    "_config.ts": "",
    "content/_data.yml": MAZES,
    "content/toml.md": '+++\nseed = "t"\n+++\n',
    "content/data.yml": "seed: 010\nmap: { size: 5 }\ncontent: Words\n",
    "content/vento.vto": "---\nseed: 1.10\n---\n<p>Words</p>",
    "content/module.page.ts": "export const seed = 4; export default () => '<p>Words</p>';",
    "content/unloaded.njk": "---\nseed: 1\n---\n",
    "content/link.md": "---\nseed: 1\n---\n[a](data.yml) [b](vento.vto)",
  });
  const host = blog(site);
  host.page({ url: "/added/", seed: "a", date: new Date(0), content: "Words" });
  assert.match(await host.build(), /unloaded\.njk: warning: Lume left it out/);
  const seeds = ["toml", "data", "vento", "module", "added"].map((at) => mapAt(site, at).seed);
  assert.deepEqual(cardsOf(site).flatMap(({ url, date }) => date ? [url] : []), ["/added/"]);
  assert.deepEqual(seeds, ["t", "010", "1.10", "4", "a"]);
  for (const page of ["data", "vento", "module", "added"]) {
    assert.match(site.read(`_site/${page}/index.html`), /class="prose">(<p>)?Words/);
  }
  assert.ok(!site.has("_site/data.yml") && !site.has("_site/vento.vto"));
  assertLinksWork(site);
  const { recipe } = await readEntry(site.path("content/data.yml"));
  assert.equal(
    new TextDecoder().decode(encodeMap(generate(recipe))),
    site.read("_site/data/map.json"),
  );
});

Deno.test("a generator's pages are maps, each with a line in the lock", async () => {
  using site = await siteOf({
    "content/many.page.ts": `export const map = { kind: "maze", size: 4 };
      export default function* () {
        yield { url: "/one/", seed: 1 };
        yield { url: "/two/", seed: 2, map: { grid: "hex" }, title: "Second" };
        yield { url: "/hidden/", seed: 3, draft: true };
        yield { url: "/plain/", map: false, content: "Text" };
      }`,
  });
  await blog(site).build();
  assert.deepEqual(cardsOf(site).map(({ title }) => title), ["One", "Second"]);
  const { kind, grid, width } = mapAt(site, "two");
  assert.deepEqual([kind, grid, width], ["maze", "hex", 4]);
  assert.ok(!site.has("_site/hidden") && !site.has("_site/plain/map.json"));
  assert.deepEqual(site.read("wayloom.lock").match(/many[^"]*/g), [
    "many.page.ts#/one/",
    "many.page.ts#/two/",
  ]);
});

Deno.test("a mistake is reported where it was written", async () => {
  for (
    const [files, message] of [
      [{ "a.yml": "seed: 1\nmap:\n  sise: 4\n" }, /a\.yml:3:3: .*"size"/],
      [{ "a.vto": "---\nseed: 1\nmap:\n  size: big\n---\n" }, /a\.vto:4:3: /],
      [
        { "_data.yml": "a: b\nmap:\n  size: big", "a.md": "---\nseed: 1\n---\n" },
        /_data\.yml:3:3: .*\nThis is inherited by .*a\.md/,
      ],
      [
        {
          "a.page.ts":
            "export default function* () { yield { url: '/b/', seed: 1, map: { size: 0 } } }",
        },
        /a\.page\.ts#.b.: .*"size"/,
      ],
      [
        {
          "_data.yml": "map:\n  size: 8",
          "a.page.ts":
            "export default function* () { yield { url: '/b/', seed: 1, map: { sampel: 'caves' } } }",
        },
        /a\.page\.ts#.b.: "sampel"/,
      ],
    ]
  ) {
    using site = await siteOf({});
    for (const [name, text] of Object.entries(files)) site.write(`content/${name}`, text);
    await assert.rejects(blog(site).build(), message);
  }
});

Deno.test("a page takes its settings from _data of any kind, and from preprocessors", async () => {
  using site = await siteOf({
    "content/_data.yml": `${MAZES}\ntags: [all]\ndescription: Shared\ndate: 2024-05-06`,
    "content/a/_data.ts": "export const map = { grid: 'hex' }, tags = ['x'], seed = 9, title = 'T'",
    "content/a/one.md": "---\ntags: [own]\n---\n",
    "content/two.md": "---\nseed: 010\nmap: { size: 5 }\n---\n",
  });
  const widen = (host) =>
    host.preprocess((pages) => {
      for (const { data } of pages) if (data.url === "/two/") data.map.size = 6;
    });
  await hostOf(site, {}, guest(), widen).build();
  const { kind, grid, seed } = mapAt(site, "a/one"), two = mapAt(site, "two");
  assert.deepEqual([kind, grid, seed, two.seed, two.width], ["maze", "hex", "9", "010", 6]);
  const { title, description, tags, date } = cardsOf(site)[0];
  assert.deepEqual([title, description, tags], ["T", "Shared", ["all", "x", "own"]]);
  assert.equal(date, "2024-05-06T00:00:00.000Z");
});

Deno.test("titles and dates are what Lume made them", async () => {
  using site = await siteOf({
    "content/2024-03-01_coast.md": entry(1),
    "content/git.md": entry(1, "date: Git Last Modified"),
    "content/undated.md": entry(1),
  });
  await blog(site, await plugin("extract_date")).build();
  const byUrl = Object.fromEntries(
    cardsOf(site).map(({ url, title, date }) => [url, [title, date]]),
  );
  assert.deepEqual(byUrl["/coast/"], ["Coast", "2024-03-01T00:00:00.000Z"]);
  assert.deepEqual(byUrl["/undated/"], ["Undated", undefined]);
  assert.equal(byUrl["/git/"][0], "Git");
});

for (const place of ["an entry", "_data"]) {
  Deno.test(`each language that ${place} lists has a working page`, async () => {
    const languages = "lang: [en, gl]\n", own = place === "_data" ? "" : languages;
    using site = await siteOf({
      "content/_data.yml": own ? "" : languages,
      "content/a.md": entry("010", `${own}title: Coast\ngl: { title: Costa }`, "[b](b.md)"),
      "content/b.md": `---\n${own}title: B\n---\nText`,
    });
    const options = { languages: ["en", "gl"], defaultLanguage: "en" };
    const log = await hostOf(site, {}, guest(), await plugin("multilanguage", options)).build();
    assert.doesNotMatch(log, /same output path|warning/);
    assert.match(site.read("_site/a/index.html"), /<html lang="en">[^]*<h1>Coast</);
    assert.match(
      site.read("_site/gl/a/index.html"),
      /<html lang="gl">[^]*<h1>Costa<[^]*"\.\.\/b\/"/,
    );
    assert.deepEqual([mapAt(site, "a").seed, mapAt(site, "gl/a").seed], ["010", "010"]);
    assert.notEqual(site.read("_site/a/card.png"), site.read("_site/gl/a/card.png"));
    assert.ok(!site.has("_site/gl/maps"));
    assertLinksWork(site);
    const lock = site.read("wayloom.lock");
    site.write("content/a.md", entry("010", "draft: true"));
    await blog(site, await plugin("multilanguage", options)).build();
    assert.equal(site.read("wayloom.lock"), lock, "a draft keeps its lines");
  });
}

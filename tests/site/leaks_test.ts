// Plants a marker in every private position, builds, and searches every published byte.
// To guard another position, add a row to PRIVATE.
import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { mapOf } from "../support/entries.ts";
import { blog, guest, hostOf, standalone } from "../support/lume/hosts.ts";
import { HOST_NAME, plugin } from "../support/lume/mod.ts";
import { findMarker, pdftotext, publishedTexts } from "../support/published.ts";
import { siteOf } from "../support/sites.ts";
import { gradientPng, layerOf, SHEET, tmxOf } from "../support/tiles.ts";

console.log = console.warn = () => {};

const GROUND = 'kind: file, theme: pixel, source: "....\\n....\\n...."';
const DOWNLOADS = "downloads: [{ format: pdf, tables: true }, tmx, csv]";

const entry = (options = "", top = "", body = "") =>
  `---\n${top}\nmap: { ${GROUND}, ${options} }\n---\n${body}\n`;
const draft = (word, top = "") => entry("", `title: ${word}\ntags: [${word}]\n${top}`, word);
const places = (word, secret = true) =>
  `places: [{ name: ${word}, at: [1, 1], secret: ${secret} }]`;
const child = (parent, top) =>
  `---\nseed: 1\n${top}\nmap: { within: { entry: ${parent}, area: [0, 0, 3, 3], zoom: 2 } }\n---\n`;
const saved = (options, files = {}) =>
  JSON.stringify(mapOf(`map: { ${options} }`, files, { secrets: true }));

/** Tile 2 has the marker for its class. */
const tiled = (word, layers) => ({
  "sheet.png": gradientPng(12, 8),
  "level.tmx": tmxOf(
    layers,
    undefined,
    SHEET.replace("</tileset>", `<tile id="1" type="${word}"/></tileset>`),
  ),
});
const hiddenTile = (word) =>
  tiled(word, layerOf("1,1,1,1,1,1") + layerOf("0,2,0,0,0,0", `name="${word}" visible="0"`));
const TILED_ENTRY = "---\nmap: { kind: file, source: level.tmx, downloads: [tmx, tmj] }\n---\n";

/** Each gives the files of one folder, with `word` in a private position. */
const PRIVATE = {
  "a YAML draft": (word) => ({ "a.md": draft(word, "draft: yes") }),
  "a TOML draft": (word) => ({ "a.md": `+++\ndraft = true\n+++\n${word}` }),
  "a JSON draft": (word) => ({ "a.md": `---json\n{ "draft": true }\n---\n${word}` }),
  "a draft by _data.yml": (word) => ({ "_data.yml": "draft: true\n", "b/a.md": draft(word) }),
  "a draft by _data.yaml": (word) => ({ "_data.yaml": "draft: on\n", [`${word}.md`]: word }),
  "a draft by _data.json": (word) => ({ "_data.json": '{"draft":true}', "a.md": draft(word) }),
  "a draft by _data.toml": (word) => ({ "_data.toml": "draft = true\n", "a.md": draft(word) }),
  "a draft by _data/": (word) => ({ "_data/draft.yml": "true\n", "a.md": draft(word) }),
  "a draft's picture": (word) => ({
    "a.md": entry("", "draft: true", "![](p.svg)"),
    "p.svg": word,
  }),
  "a secret place, route and reach": (word) => ({
    "a.md": entry(
      `${places(word)}, routes: { from: [0, 0], to: ${word} }, reach: ${word}, ${DOWNLOADS}`,
    ),
  }),
  "a secret place in _data.yml": (word) => ({
    "_data.yml": `# ${word}\nmap: { ${places(word)} }\n`,
    "a.md": entry(DOWNLOADS),
  }),
  "a draft after a blank line": (word) => ({ "a.md": `\n${draft(word, "draft: true")}` }),
  "a secret place in TOML": (word) => ({
    "a.md": `+++\n[map]\nkind = "file"\nsource = "...\\n..."\n` +
      `places = [{ name = "${word}", at = [1, 1], secret = true }]\n+++\n`,
  }),
  "the key to secret places": (word) => ({
    ".wayloom-key": word,
    "a.md": entry("places: { name: Lair, secret: true }", "", "[a](.wayloom-key)"),
  }),
  "a linked saved map": (word) => ({
    "a.md": "---\nmap: { kind: file, source: a.map.json }\n---\n[a](a.map.json) [b](old.bak)",
    "a.map.json": saved(`${GROUND}, ${places(word)}`),
    "old.bak": saved(`${GROUND}, ${places(word)}`),
  }),
  "a shared saved map": (word) => ({
    "a.md": "---\nshareFiles: true\nmap: { kind: file, source: a.map.json }\n---\n",
    "a.map.json": saved(`${GROUND}, ${places(word)}`),
  }),
  "linked hidden files": (word) => ({
    "a.md": '[a](_gm/a.txt) ![](.env) [c](_data.yml) <object data="x/../%5Fgm/a.txt"></object>',
    "_gm/a.txt": word,
    ".env": word,
    "_data.yml": `note: ${word}\n`,
  }),
  "a hidden file that a stylesheet names": (word) => ({
    "a.md": '<link rel="stylesheet" href="a.css"><p style="background: url(_a.svg)">',
    "a.css": "p { background: url(_a.svg) }",
    "_a.svg": word,
  }),
  "a hidden page": (word) => ({ "a.md": "[a](_b.md) [b](_b)", "_b.md": draft(word) }),
  "a file that only a comment links to": (word) => ({
    "a.md": "<!-- [a](a.txt) -->",
    "a.txt": word,
  }),
  "a YAML comment, and a key of the author's": (word) => ({
    "a.md": entry("", `# about ${word}\nnote: ${word}`),
  }),
  "HTML comments": (word) => ({
    "a.md": entry(
      "",
      `title: A <!-- ${word} -->\ndescription: B <!-- ${word} -->\ntags: C <!-- ${word} -->`,
      `<!-- ${word} -->\n\nA <!-- b\n\n${word} --> c\n\n<div>\`<!-- ${word} -->\`</div>\n\n<!-- ${word}`,
    ),
  }),
  "secret blocks": (word) => ({
    "a.md": entry("", "", `> [!secret]\n> ${word}\n\nA\n>[!SECRET] ${word}\nlazy ${word}`),
    "b.md": `- a\n  > [!Secret]\n  >\n  > # ${word}\n\n> b\n> > [!secret]\n> > ${word}`,
    "c.md": `<div>\n> [!secret]\n> ${word}\n</div>`,
  }),
  "a file that only a secret block links to": (word) => ({
    "a.md": entry("", "", `> [!secret]\n> ![](a.svg) [b][b]\n>\n> [b]: ${word}.txt`),
    "a.svg": word,
    [`${word}.txt`]: word,
  }),
  "a secret block beside a shared recipe": (word) => ({
    "a.md":
      `---\nshareFiles: true\nmap: { kind: file, source: a.map.json }\n---\n> [!secret] ${word}`,
    "a.map.json": saved(GROUND),
  }),
  "a draft that a place links to": (word) => ({
    "a.md": entry(
      `places: [{ name: Mill, at: [1, 1], page: ${word}.md }, { name: Qford, at: [2, 1] }]`,
    ),
    [`${word}.md`]: draft(word, "draft: true"),
    [`${word}-ford.md`]: "---\ntitle: Qford\ndraft: true\n---\n",
  }),
  "a secret place that links to a public page": (word) => ({
    "a.md": entry(`places: { name: ${word}, at: [1, 1], secret: true, page: b.md }`),
    "b.md": "An inn.",
  }),
  "a parent's secrets, through its child and their shared recipes": (word) => ({
    "a.md": entry(
      `${places(word)}, labels: { text: ${word}, at: [2, 1], secret: true }`,
      `# ${word}`,
      `> [!secret] ${word}`,
    ),
    "b.md": child("a.md", `shareFiles: true\nnote: ${word}`),
    "c/d.md": child("../b.md", "shareFiles: true"),
  }),
  "a draft within a public map": (word) => ({
    "a.md": entry(),
    [`${word}.md`]: child("a.md", "draft: true"),
  }),
  "a hidden Tiled layer": (word) => ({ "a.md": TILED_ENTRY, ...hiddenTile(word) }),
  "a covered Tiled tile": (word) => ({
    "a.md": TILED_ENTRY,
    ...tiled(word, layerOf("1,2,1,1,1,1") + layerOf("0,3,0,0,0,0", 'name="Above"')),
  }),
  "a hidden layer in a linked saved map": (word) => ({
    "a.md": "[a](a.map.json)",
    "a.map.json": saved("kind: file, source: level.tmx", hiddenTile(word)),
  }),
};

/** The controls: each plants `word` in public, and lists where the search must then find it. */
const PUBLIC = [
  [
    (word) => ({ "a.md": entry(DOWNLOADS, `title: ${word}`) }),
    ["a/index.html", "feed.xml", "maps.json", "tables.pdf > streams"],
  ],
  [
    (word) => ({ "a.md": entry(`${places(word, false)}, ${DOWNLOADS}`) }),
    ["a/map.json", "map.tmx.zip > map.tmx"],
  ],
  [
    (word) => ({
      "a.md": TILED_ENTRY.replace("map:", "shareFiles: true\nmap:"),
      ...tiled(word, layerOf("1,2,1,1,1,1")),
    }),
    ["a/map.json", "recipe-files.zip > level.tmx"],
  ],
  [
    (word) => ({ "a.md": "[a](a.json)", "a.json": saved(`${GROUND}, ${places(word, false)}`) }),
    ["/a.json"],
  ],
  [(word) => ({ "a.md": `\`<!-- ${word} -->\`` }), ["a/index.html"]],
  [(word) => ({ "a.md": `> [!secret] a\n\n~~~\n> [!secret] ${word}\n~~~` }), ["a/index.html"]],
];

/** Puts each case in a folder of its own, at some depth, saved as on Windows or not. */
function plant(random: Random) {
  const files = { "content/_data.yml": "site: { url: https://example.org/ }\n" };
  const letters = () => Array.from({ length: 9 }, () => random.pick([..."bcdghkmnprsvz"])).join("");
  const add = (filesWith) => {
    const word = `Q${letters()}`, folder = `content/${random.pick(["", "x/", "x/y/"])}${letters()}`;
    const lineEnd = random.pick(["\n", "\r\n"]);
    for (const [name, content] of Object.entries(filesWith(word))) {
      const isText = typeof content === "string";
      files[`${folder}/${name}`] = isText ? content.replaceAll("\n", lineEnd) : content;
    }
    return word;
  };
  return {
    files,
    secrets: Object.entries(PRIVATE).map(([position, filesWith]) => [position, add(filesWith)]),
    controls: PUBLIC.map(([filesWith, endings]) => [add(filesWith), endings]),
  };
}

/** As a theme may: it reads each page's text before Wayloom's own hooks have their turn. */
function excerpts(host) {
  host.preprocess((pages) => {
    for (const { data } of pages) data.description = `${data.description} ${data.content}`;
  });
}

const HOSTS = {
  "the built-in host": (site) => site.build(),
  [HOST_NAME]: async (site) =>
    standalone(site, {}, excerpts, await plugin("feed", { limit: 100 })).build(),
};

for (const [host, build] of Object.entries(HOSTS)) {
  Deno.test(`nothing private is published under ${host}`, async () => {
    const { files, secrets, controls } = plant(new Random(host, "leaks"));
    using site = await siteOf(files);
    await build(site);
    const texts = publishedTexts(site.path("_site"));
    for (const [word, endings] of controls) {
      const found = findMarker(texts, word);
      const missed = endings.filter((ending) => !found.some((name) => name.endsWith(ending)));
      assert.deepEqual(missed, [], `a public marker was found only in ${found}`);
    }
    const leaks = secrets.flatMap(([position, word]) =>
      findMarker(texts, word).map((name) => `${position}, in ${name}`)
    );
    assert.deepEqual(leaks, []);
  });
}

Deno.test("the search reads a PDF's lettering", { ignore: !pdftotext }, async () => {
  using site = await siteOf({ "content/a.md": entry(`${places("Qmill", false)}, ${DOWNLOADS}`) });
  await site.build();
  const found = findMarker(publishedTexts(site.path("_site")), "Qmill");
  assert.ok(found.includes("a/map-tables.pdf > text"), String(found));
});

Deno.test("Lume does not copy a saved map that holds secrets", async () => {
  using site = await siteOf({
    "content/secret.json": saved(`${GROUND}, ${places("Lair")}`),
    "content/public.json": saved(`${GROUND}, ${places("Mill", false)}`),
  });
  await blog(site, (host) => host.add([".json"])).build();
  assert.deepEqual(Object.keys(site.published()), ["public.json"]);
});

Deno.test("a blog's feed and excerpts get nothing private from an entry", async () => {
  const comment = "<!-- Qduke -->", secret = places("Qduke");
  using site = await siteOf({
    "content/a.md": entry(secret, `title: A ${comment}\ntags: [b ${comment}]`, `Qopen ${comment}`),
    "content/b.md": `\n${entry(secret, "", "Text <!-- more --> Qafter")}`,
    "content/c.yml": `map: { ${GROUND}, ${secret} }\ncontent: Text ${comment}`,
    "content/d.md": entry("", "", "[source](c.yml) [draft](e.yml)"),
    "content/f.md": "The blog's own page.\n\n> [!secret] Qduke",
    "content/g.md": entry("", "", "> [!secret] Qduke"),
    "content/h.md": entry("places: { name: Mill, at: [1, 1], page: Qduke.md }"),
    "content/Qduke.md": "---\ndraft: true\n---\nThe blog's own draft.",
    "content/e.yml": "seed: Qduke\ndraft: true",
  });
  await hostOf(site, {}, excerpts, await plugin("feed"), guest()).build();
  const texts = publishedTexts(site.path("_site"));
  assert.ok(findMarker(texts, "Qopen").includes("feed.rss"));
  assert.deepEqual(findMarker(texts, "Qduke"), []);
});

Deno.test("a _data file that Lume cannot load stops the build, as it may mark drafts", async () => {
  for (
    const [name, text] of [
      ["_data.ts", "export const draft = true; throw new Error('Broken');"],
      ["_data.yml", "draft: true\nbroken: ["],
      ["_data.jsonc", '{ "draft": true, broken }'],
    ]
  ) {
    using site = await siteOf({ [`content/a/${name}`]: text, "content/a/b.md": draft("Qduke") });
    for (const host of [standalone, blog]) {
      await assert.rejects(host(site).build(), ({ message }) => message.includes(name));
      assert.ok(!site.has("_site/a"));
    }
  }
});

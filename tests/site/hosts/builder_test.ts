import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { entry, entryOfFile, siteOf } from "../../support/sites.ts";

Deno.test("an entry becomes a folder with its page, pictures, data and card", async () => {
  using site = await siteOf({ "content/a/b.md": entry(7, "", "Some *words*.") });
  await site.build();
  for (const name of ["index.html", "map.svg", "map.png", "map.json", "card.png"]) {
    assert.ok(site.has(`_site/a/b/${name}`), name);
  }
  assert.equal(JSON.parse(site.read("_site/a/b/map.json")).seed, "7");
  assert.match(site.read("_site/a/b/index.html"), /<p>Some <em>words<\/em>\.<\/p>/);
  assert.match(site.read("_site/index.html"), /href="a\/b\/"/);
});

Deno.test("every bad entry is reported, and the site and its lock stay as they were", async () => {
  using site = await siteOf({ "content/good.md": entry(1) });
  await site.build();
  const [published, lock] = [site.published(), site.read("wayloom.lock")];
  site.write("content/good.md", entry(2));
  site.write("content/typo.md", "---\nseed: 1\nmap:\n  sise: 8\n---\n");
  site.write("content/lost.md", entryOfFile("nowhere.txt"));
  await assert.rejects(site.build(), /lost\.md:2:\d+: cannot read[^]*typo\.md:4:3: [^]*2 problems/);
  assert.deepEqual(site.published(), published);
  assert.equal(site.read("wayloom.lock"), lock);
});

Deno.test("drafts are left out, however unfinished, unless asked for", async () => {
  using site = await siteOf({
    "content/soon.md": entry(1, "draft: true\ntags: [unannounced]"),
    "content/broken.md": "---\nseed: 1\ndraft: true\nmap: { sise: 8 }\n---\n![](secret.png)",
    "content/secret.png": "picture",
  });
  await site.build();
  assert.doesNotMatch(site.read("_site/.wayloom-files"), /soon|broken|secret|unannounced/);
  site.remove("content/broken.md");
  await site.build({ drafts: true });
  assert.ok(site.has("_site/soon/map.svg"));
  assert.ok(!site.has("wayloom.lock"));
  await site.build();
  assert.ok(!site.has("_site/soon"));
});

Deno.test("a user's file is published only if a page links to it", async () => {
  using site = await siteOf({
    "content/maps/keep.md": entryOfFile("keep.txt") + "![own](map.png)",
    "content/maps/keep.txt": "..#\n.##\n",
    "content/maps/map.png": "the game master's original",
    "content/notes/about us.md": [
      "![](<img/a b.png>) [map](../maps/keep.md#top) [home](/) <img src='/logo.svg'>",
      '`<img src="hidden.png">` <!-- <img src="hidden.png"> --> [out](../../private.txt)',
    ].join("\n"),
    "content/notes/img/a b.png": "picture",
    "content/notes/hidden.png": "hidden",
    "content/logo.svg": "<svg/>",
    "private.txt": "private",
  });
  await site.build();
  const page = site.read("_site/notes/about us/index.html");
  assert.match(page, /src="\.\.\/img\/a%20b\.png"/);
  assert.match(page, /href="\.\.\/\.\.\/maps\/keep\/#top">map<\/a> <a href="\.\.\/\.\.\/">home/);
  assert.match(page, /src='\.\.\/\.\.\/logo\.svg'/);
  assert.equal(site.read("_site/notes/img/a b.png"), "picture");
  assert.doesNotMatch(site.read("_site/.wayloom-files"), /keep\.txt|hidden|private|maps\/map\.png/);
});

Deno.test("a link to a file or page that the site lacks gets a warning, until it is there", async () => {
  using site = await siteOf({
    "content/a.md": entry(1, "", "![](map.png) ![](lost.png) [next](soon.md) [feed](/feed.xml)"),
    "content/b.md":
      "![](../a/map.svg) [a](a.md) [far](https://example.org/x.png) [kind](/kinds/terrain/)",
    "content/soon.md": "---\ndraft: true\n---\n",
  });
  const deadLinks = async () =>
    (await site.build()).warnings.map((line) => /a\.md: warning: .* links to (.*),/.exec(line)[1]);
  assert.deepEqual(await deadLinks(), ["lost.png", "soon.md"]);
  assert.deepEqual(await deadLinks(), ["lost.png", "soon.md"]);
  site.write("content/lost.png", "picture");
  assert.deepEqual(await deadLinks(), ["soon.md"]);
});

Deno.test("a home page and a 404 page of the author's own take the place of ours", async () => {
  using site = await siteOf({
    "content/index.md": "# Welcome",
    "content/404.md": "# Here be dragons",
    "content/a.md": entry(1),
    "content/_notes/b.md": entry(2),
  });
  await site.build();
  assert.match(site.read("_site/index.html"), /Welcome/);
  assert.match(site.read("_site/404.html"), /dragons/);
  assert.match(site.read("_site/gallery/index.html"), /href="\.\.\/a\/"/);
  assert.ok(!site.has("_site/_notes"));
});

Deno.test("two pages that want one URL are both named", async () => {
  using site = await siteOf({ "content/Coast.md": "One", "content/coast/index.md": "Two" });
  await assert.rejects(site.build(), /coast\/index\.md: this page and .*Coast\.md would both/);
});

Deno.test("a wrong folder gets advice", async () => {
  using site = await siteOf({ "content/a.md": "", "file": "" });
  await assert.rejects(site.build({ root: site.path("content") }), /Name the folder above/);
  await assert.rejects(site.build({ root: site.path("content/a.md") }), /wayloom render/);
  for (const out of ["file", "file/site"]) {
    await assert.rejects(site.build({ out: site.path(out) }), /not a folder that you may write to/);
  }
});

Deno.test("a build reads nothing outside the site's folder", async () => {
  using site = await siteOf({
    "../outside/a.md": "Private",
    "../outside/a.txt": "..\n",
    "content/.keep": "",
  });
  const links = { "a.md": "../../outside/a.md", "folder": "../../outside" };
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(target, site.path(`content/${name}`));
    await assert.rejects(site.build(), /outside the site's folder/);
    site.remove(`content/${name}`);
  }
  site.write("content/b.md", entryOfFile("../../outside/a.txt"));
  await assert.rejects(site.build(), /outside the site's folder/);
});

Deno.test("settings are checked with their lines, and --url overrides theirs", async () => {
  using site = await siteOf({
    "content/_data.yml": "site:\n  titel: Atlas\n",
    "content/a.md": entry(1),
  });
  await assert.rejects(site.build(), /_data\.yml:2:3: .*"title"/s);
  site.write("content/_data.yml", "site:\n  url: https://a.example\n");
  await site.build();
  assert.match(site.read("_site/a/index.html"), /https:\/\/a\.example\/a\/card\.png/);
  await site.build({ url: "https://b.example/maps/" });
  assert.match(site.read("_site/a/index.html"), /https:\/\/b\.example\/maps\/a\/card\.png/);
});

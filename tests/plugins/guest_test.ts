// The plugin in someone else's site.
import assert from "node:assert/strict";
import { assertLinksWork, blog, guest, hostOf } from "../support/lume/hosts.ts";
import { plugin } from "../support/lume/mod.ts";
import { entry, siteOf } from "../support/sites.ts";

const layout = (body) =>
  "export default (data, helpers) => " +
  `\`<!DOCTYPE html><html><head></head><body>${body}</body></html>\``;

const BLOG = {
  "content/_data.yml":
    "layout: post.ts\nsite: { title: A blog, author: { id: 1 }, fonts: [Inter] }",
  "content/_includes/post.ts": layout("<article>${data.content}</article>"),
  "content/index.md": "Home",
  "content/posts/coast.md": entry(3, "", "A coast"),
};

const topLevelOf = (site) => Object.keys(site.published()).filter((path) => !/[/\\]/.test(path));

Deno.test("an entry keeps the blog's layout, and the gallery takes the blog's name", async () => {
  using site = await siteOf({ ...BLOG, "_site/stale.html": "Lume empties this folder" });
  await blog(site).build();
  assert.match(
    site.read("_site/posts/coast/index.html"),
    /<article><figure[^]*"map\.svg"[^]*A coast/,
  );
  assert.match(
    site.read("_site/maps/index.html"),
    /^<!DOCTYPE[^]*A blog[^]*"\.\.\/posts\/coast\/"/,
  );
  assert.deepEqual(topLevelOf(site), ["index.html"]);
});

Deno.test("in the blog's layout, a map links to its places, its areas and its downloads", async () => {
  const map = (options) => `---\nseed: 3\nmap: { ${options} }\n---\n`;
  using site = await siteOf({
    ...BLOG,
    "content/posts/coast.md": map("size: 24x18, places: [{ name: Barrow, page: barrow.md }]"),
    "content/posts/barrow.md": "A barrow",
    "content/posts/bay.md": map("within: { entry: coast.md, area: [4, 4, 8, 6], zoom: 2 }"),
  });
  await blog(site).build();
  const [coast, bay] = ["coast", "bay"].map((name) => site.read(`_site/posts/${name}/index.html`));
  assert.match(coast, /<a href="map\.svg"><img/);
  assert.match(coast, /Leads to: .*<a href="\.\.\/barrow\/">Barrow/);
  assert.match(coast, /Leads to: .*<a href="\.\.\/bay\/">Bay/);
  assert.match(coast, /Downloads: .*<a href="map\.png" download="coast\.png">/);
  assert.match(bay, /Lies on: <a href="\.\.\/coast\/">Coast/);
  assertLinksWork(site);
});

Deno.test("that caption keeps names as text, and leads to no secret place and no draft", async () => {
  const maze = "seed: 1\nmap: { kind: maze, size: 4 }";
  using site = await siteOf({
    ...BLOG,
    "content/posts/coast.md": `---
seed: 3
map:
  size: 24x18
  places:
    - { name: <b>Barrow, page: barrow.md }
    - { name: Back door, page: barrow.md }
    - { name: Lair, page: lair.md, at: [3, 3], secret: true }
    - { name: Later, page: later.md }
---
`,
    "content/posts/barrow.md": `---\n${maze}\n---\n`,
    "content/posts/lair.md": `---\n${maze}\n---\n`,
    "content/posts/later.md": `---\ndraft: true\n${maze}\n---\n`,
  });
  await blog(site).build();
  const linksOf = (name, label) =>
    site.read(`_site/posts/${name}/index.html`).split("<br>").find((it) => it.startsWith(label))
      ?.match(/(?<=">).*?(?=<\/a>)/g).sort();
  assert.deepEqual(linksOf("coast", "Leads to"), ["&lt;b&gt;Barrow", "Back door"]);
  assert.deepEqual(linksOf("barrow", "Lies on"), ["Coast"]);
  assert.equal(linksOf("lair", "Lies on"), undefined);
});

Deno.test("a secret is left out of Markdown that a template brings in", async () => {
  using site = await siteOf({
    ...BLOG,
    "content/_data.yml": 'layout: post.ts\nlore: "The duke is ill.\\n\\n> [!secret]\\n> Poison."',
    "content/_includes/post.ts": layout("${helpers.md(data.lore)}"),
  });
  await blog(site).build();
  assert.match(
    site.read("_site/index.html"),
    /<body><p>The duke is ill\.<\/p>\s*(<!---->)?<\/body>/,
  );
});

Deno.test("a site with no map is just as it is without the plugin", async () => {
  const post = (settings) => `---\n${settings}\n---\nText`;
  using site = await siteOf({
    ...BLOG,
    "content/_data.yml": "layout: post.ts\nwayloom: theirs\nmap: { provider: osm }\ncolour: #fff",
    "content/_includes/post.ts": layout("${JSON.stringify([data.map, data.wayloom, data.title])}"),
    "content/posts/coast.md": post("map: true"),
    "content/posts/trip.md": post("map: { lat: 1, lng: 2, size: large }"),
    "content/posts/plot.md": post("seed: Brandywine\nmap: { lat: 1, lng: 2 }"),
    "content/posts/tomato.md": post("seed: Brandywine\nmap: false"),
    "content/garden/_data.yml": "map: false",
    "content/garden/deep/bean.md": post("seed: Borlotti"),
  });
  await hostOf(site, {}).build();
  const without = site.published();
  assert.doesNotMatch(await blog(site).build(), /wayloom plugin/);
  assert.deepEqual(site.published(), without);
  assert.ok(!site.has("wayloom.lock"));

  site.write("content/a.md", "---\nseed: 1\nmap: { kind: maze, size: 4 }\n---\n");
  site.write("content/garden/b.md", entry(1));
  await blog(site).build();
  assert.ok(site.has("_site/a/map.svg") && site.has("_site/garden/b/map.svg"));
  assert.match(site.read("_site/a/index.html"), /"theirs"/);
  const published = site.published();
  for (const path in without) assert.equal(published[path], without[path], path);
});

Deno.test("searches, menus and feeds find entries but no listings; the sitemap has the gallery", async () => {
  using site = await siteOf({
    ...BLOG,
    "content/index.md": "---\nlayout: search.ts\n---\n",
    "content/_includes/search.ts": layout(
      "${data.search.pages().map(({ url }) => url).sort()} " +
        "seed: ${data.search.pages('seed=3').map(({ url }) => url)} " +
        "${JSON.stringify(data.nav.menu())}",
    ),
  });
  const plugins = await Promise.all(["nav", "feed", "sitemap"].map((name) => plugin(name)));
  const settings = { location: new URL("https://example.org/blog/") };
  for (const order of [[guest(), ...plugins], [...plugins, guest()]]) {
    await hostOf(site, settings, ...order).build();
    assert.match(site.read("_site/index.html"), />\/,\/posts\/coast\/ seed: \/posts\/coast\/ /);
    assert.doesNotMatch(site.read("_site/index.html"), /maps|playground/);
    assert.match(site.read("_site/feed.rss"), /\/blog\/posts\/coast\/map\.svg/);
    assert.doesNotMatch(site.read("_site/feed.rss"), /\/maps\/|playground/);
    const listed = site.read("_site/sitemap.xml").match(/(?<=example\.org\/blog)[^<]*/g);
    assert.deepEqual(listed.sort(), ["/", "/maps/", "/posts/coast/"]);
  }
});

Deno.test("`metas` gives one set of tags, with the card as the image", async () => {
  using site = await siteOf({
    ...BLOG,
    "content/_data.yml": "layout: post.ts\nmetas: { title: =title, image: /logo.png }",
    "content/whole.md": entry(1, "layout: null"),
    "content/own.md": entry(1, "metas: { image: /own.png }"),
  });
  await blog(site, await plugin("metas")).build();
  const tagsOf = (page, name) =>
    site.read(`_site/${page}/index.html`).match(
      new RegExp(`(?<="og:${name}" content=")[^"]*`, "g"),
    );
  for (const page of ["posts/coast", "whole"]) {
    assert.deepEqual(tagsOf(page, "image"), [`https://example.org/${page}/card.png`]);
  }
  assert.deepEqual(tagsOf("own", "image"), ["https://example.org/own.png"]);
  for (const page of ["whole", "maps"]) assert.equal(tagsOf(page, "title").length, 1);
});

Deno.test("`slugify_urls` moves entries, and every tag's page still works", async () => {
  using site = await siteOf({
    "content/Salt Coast.md": entry(1, "tags: [Café, C++, 日本, 中国]", "[b](<Dry Land.md>)"),
    "content/Dry Land.md": "Text",
  });
  const log = await hostOf(site, {}, guest(), await plugin("slugify_urls")).build();
  assert.doesNotMatch(log, /same output path|warning/);
  assert.ok(site.has("_site/salt-coast/map.svg"));
  assert.equal(Object.keys(site.published()).filter((path) => /^maps.tags/.test(path)).length, 4);
  assertLinksWork(site);
});

for (const prettyUrls of [true, false]) {
  Deno.test(`links work from a list page, in a sub-folder, with prettyUrls ${prettyUrls}`, async () => {
    const text = "[p](~/p.md) [w](../whole.md) ![](pic.png) ![](map.png)";
    using site = await siteOf({
      ...BLOG,
      "content/posts/coast.md": entry(3, "", text),
      "content/posts/pic.png": "picture",
      "content/whole.md": entry(3, "layout: null"),
      "content/p.md": "Text",
      "content/a/list.md": "---\nlayout: list.ts\n---\n",
      "content/_includes/list.ts": layout(
        "${data.search.pages('seed=3').map((it) => it.children)}",
      ),
    });
    const location = new URL("https://example.org/blog/");
    const log = await hostOf(site, { prettyUrls, location }, guest()).build();
    const read = (page) => site.read(`_site/${page}${prettyUrls ? "/index" : ""}.html`);
    assert.doesNotMatch(log, /warning/);
    assert.equal(read("a/list").match(/<figure|<!DOCTYPE/g).length, 3);
    assert.doesNotMatch(read("posts/coast"), /"\/blog/, "its own page holds in any folder");
    assert.match(read("whole"), /class="viewer"/);
    const [, image] = /og:image" content="(.*?)"/.exec(site.read("_site/maps/index.html"));
    assert.equal(image, `${location}posts/coast/card.png`);
    assertLinksWork(site, "/blog/");
  });
}

Deno.test("a file that a script writes during the build is kept", async () => {
  using site = await siteOf(BLOG);
  const host = blog(site);
  host.addEventListener("afterRender", () => site.write("_site/tool.css", "p {}"));
  await host.build();
  assert.ok(site.has("_site/tool.css"));
});

Deno.test("where Lume keeps its folder, the last map's files go when it becomes a draft", async () => {
  using site = await siteOf(BLOG);
  await hostOf(site, { emptyDest: false }, guest()).build();
  site.write("content/posts/coast.md", entry(3, "draft: true"));
  await hostOf(site, { emptyDest: false }, guest()).build();
  assert.deepEqual(Object.keys(site.published()), ["index.html"]);
});

Deno.test("an entry's YAML file does not become a page of the blog", async () => {
  using site = await siteOf({
    ...BLOG,
    "content/a.md": entry(1, "", "[theirs](their-page.yml)").replace("pixel", "theme.yml"),
    "content/theme.yml": "extends: ink\n",
    "content/their-page.yml": "content: Theirs\n",
  });
  await blog(site).build();
  assert.ok(site.has("_site/their-page") && !site.has("_site/theme"));
  assert.match(site.read("_site/a/index.html"), /href="\.\.\/their-page\/"/);
});

Deno.test("the listings can be moved or switched off, and never take the blog's pages", async () => {
  using site = await siteOf(BLOG);
  await hostOf(site, {}, guest({ gallery: "atlas" })).build();
  assert.ok(site.has("_site/atlas/index.html") && !site.has("_site/maps"));
  await hostOf(site, {}, guest({ gallery: false })).build();
  const paths = Object.keys(site.published());
  assert.deepEqual(paths.filter((path) => !/^(posts|wayloom)\b/.test(path)), ["index.html"]);
  await hostOf(site, {}, guest({ gallery: "/" })).build();
  assert.match(site.read("_site/index.html"), /Home/);
  assert.ok(!site.has("_site/feed.xml"));
});

Deno.test("the filter embeds a map in any page, and a wrong name fails the build", async () => {
  using site = await siteOf({
    ...BLOG,
    "content/_includes/embed.ts": layout("${helpers.wayloom(data.show, data.url)}"),
    "content/a.md": "---\nlayout: embed.ts\nshow: posts/coast.md\n---\n",
    "content/x/b.md": "---\nlayout: embed.ts\nshow: /posts/coast/\n---\n",
  });
  await blog(site).build();
  assert.match(site.read("_site/a/index.html"), /src="\.\.\/posts\/coast\/map\.svg"/);
  assert.match(site.read("_site/x/b/index.html"), /src="\.\.\/\.\.\/posts/);
  site.write("content/a.md", "---\nlayout: embed.ts\nshow: posts/cost.md\n---\n");
  await assert.rejects(blog(site).build(), /page at \/a\/ .*"posts\/coast\.md"\?/);
});

import assert from "node:assert/strict";
import wayloom, { type Options } from "../../plugins/wayloom.ts";
import type { ListingData, MapPageData } from "../../src/site/pages/data.ts";
import { LumeSite } from "../support/lume-site.ts";
import { entry, siteOf, type TestSite } from "../support/sites.ts";

// Only LUME_LOGS quiets the plugin, and test files share their environment but not their console.
console.log = () => {};

/** As `_config.ts` sets it up. */
function standalone(site: TestSite, options: Options = {}) {
  const lume = new LumeSite(site.root, false);
  wayloom({ standalone: true, jobs: 1, ...options })(lume);
  return lume;
}

function blog(site: TestSite, options?: Options) {
  const lume = new LumeSite(site.root);
  lume.data.site = { title: "A blog", logo: "logo.svg", author: { id: 1 }, fonts: ["Inter"] };
  lume.data.layout = "post.vto";
  lume.layouts["post.vto"] = ({ content }) => `<article>${content}</article>`;
  wayloom({ jobs: 1, ...options })(lume);
  return lume;
}

const BLOG = {
  "content/index.md": "Home",
  "content/posts/coast.md": entry(1, "", "A coast"),
};

Deno.test("the plugin writes the same bytes and lock as the built-in host", async () => {
  const files = {
    "content/_data.yml": "site:\n  title: Atlas\n  url: https://example.org/maps\n",
    "content/octal.md": entry("010", "tags: [a, Ä]\ndate: 2026-11-02\ndraft: no", "![](p.png)"),
    "content/deep/long one.md": entry("12345678901234567890", "title: 1.10"),
    "content/windows.md": `\uFEFF${entry(1, "", "Text\n").replaceAll("\n", "\r\n")}`,
    "content/maze.md": "---\nseed: 1\nmap: { kind: maze, size: 4 }\n---\n",
    "content/draft.md": entry(2, "draft: yes"),
    "content/about.md": "A [map](octal.md){.wide}\n\nTerm\n: Meaning\n\n    No code",
    "content/p.png": "picture",
  };
  using site = await siteOf(files);
  using other = await siteOf(files);
  await standalone(site).build();
  await other.build();
  assert.deepEqual(site.published(), other.published());
  assert.equal(site.read("wayloom.lock"), other.read("wayloom.lock"));
  assert.equal(JSON.parse(site.read("_site/octal/map.json")).seed, "010");
});

Deno.test("broken entries all fail the build, and the previous site stays", async () => {
  for (const host of [standalone, blog]) {
    using site = await siteOf({ "content/a.md": entry(1) });
    await host(site).build();
    const before = site.published();
    site.write("content/a.md", "---\nseed: 1\nmap: [\n---\n");
    site.write("content/b.md", entry(1, "date: soon"));
    await assert.rejects(host(site).build(), /a\.md:\d+:\d+: [^]*b\.md:3:\d+: /);
    assert.deepEqual(site.published(), before);
  }
});

Deno.test("the plugin keeps the lock", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await assert.rejects(standalone(site, { frozen: true }).build(), /the lock is missing/);
  await standalone(site).build();
  site.write("wayloom.lock", site.read("wayloom.lock").replace(/>\w+/, ">00"));
  await assert.rejects(standalone(site).build(), /a\.md: the ground differs/);
  await standalone(site, { update: true }).build();
  await standalone(site, { frozen: true }).build();
});

Deno.test("after any edits under --serve, the site equals a clean build", async () => {
  using site = await siteOf({ "content/a.md": entry(1, "tags: [old]"), "content/b.md": entry(2) });
  const lume = standalone(site);
  await lume.build();
  const edits = [
    () => site.write("content/a.md", entry(1, "tags: [new]")),
    () => site.remove("content/b.md"),
    () => site.write("content/b.md", entry(2)),
    () => site.write("content/a.md", "No longer a map"),
  ];
  for (const edit of edits) {
    edit();
    await lume.build("afterUpdate");
    assert.deepEqual(site.published(), await site.cleanBuild());
  }
  site.remove("content/b.md");
  site.write("_site/CNAME", "theirs");
  await standalone(site).build();
  assert.ok(site.has("_site/CNAME") && !site.has("_site/b/map.svg"));
});

Deno.test("in a blog the plugin touches only entries, which keep the blog's layout", async () => {
  using site = await siteOf({ ...BLOG, "_site/stale.html": "Lume empties this folder" });
  await blog(site).build();
  assert.equal(site.read("_site/index.html"), "<article><p>Home</p>\n</article>");
  assert.match(
    site.read("_site/posts/coast/index.html"),
    /^<article><figure[^]*map\.svg[^]*<p>A coast/,
  );
  assert.match(
    site.read("_site/maps/index.html"),
    /^<!DOCTYPE[^]*A blog[^]*href="\.\.\/posts\/coast\/"/,
  );
  const topLevel = Object.keys(site.published()).filter((path) => !path.includes("/"));
  assert.deepEqual(topLevel, ["index.html"]);
});

Deno.test("an entry's YAML file does not become a page of the blog", async () => {
  using site = await siteOf({
    "content/a.md": entry(1).replace("pixel", "theme.yml"),
    "content/theme.yml": "extends: ink\n",
    "content/their-page.yml": "title: Theirs\n",
  });
  await blog(site).build();
  assert.ok(site.has("_site/their-page") && !site.has("_site/theme"));
});

Deno.test("the listings can be moved or switched off, and never take the blog's pages", async () => {
  using site = await siteOf(BLOG);
  await blog(site, { gallery: "atlas" }).build();
  assert.ok(site.has("_site/atlas/index.html") && !site.has("_site/maps"));
  await blog(site, { gallery: false }).build();
  assert.deepEqual(
    Object.keys(site.published()).filter((path) => !/^(posts|wayloom)\//.test(path)),
    ["index.html"],
  );
  await blog(site, { gallery: "/" }).build();
  assert.match(site.read("_site/index.html"), /Home/);
  assert.ok(!site.has("_site/feed.xml"));
});

Deno.test("a file in _includes/wayloom replaces the layout of its name", async () => {
  using site = await siteOf({ "content/a.md": entry(1, "", "Text") });
  const lume = standalone(site);
  lume.layouts["wayloom/map.vto"] = ({ wayloom, content }) =>
    (wayloom as MapPageData).summary.kind + content;
  lume.layouts["wayloom/listing.ts"] = ({ wayloom }) => (wayloom as ListingData).cards[0].url;
  await lume.build();
  assert.equal(site.read("_site/a/index.html"), "terrain<p>Text</p>\n");
  assert.equal(site.read("_site/index.html"), "/a/");
});

Deno.test("wayloom/map outranks a layout from _data, but not the entry's own", async () => {
  using site = await siteOf({ ...BLOG, "content/own.md": entry(1, "layout: post.vto") });
  const lume = blog(site);
  lume.layouts["wayloom/map.vto"] = () => "Overridden";
  await lume.build();
  assert.equal(site.read("_site/posts/coast/index.html"), "Overridden");
  assert.match(site.read("_site/own/index.html"), /^<article><figure/);
});

Deno.test("neither a dry run nor a scoped update changes the lock", async () => {
  using site = await siteOf(BLOG);
  await Object.assign(blog(site), { isDryRun: true }).build();
  assert.ok(!site.has("wayloom.lock"));
  const lume = blog(site);
  await lume.build();
  lume.scopes.scopes.add((path) => path.endsWith(".css"));
  await lume.build("afterUpdate");
  assert.match(site.read("wayloom.lock"), /coast\.md/);
  assert.ok(site.has("_site/posts/coast/map.svg"));
});

Deno.test("the filter embeds a map in any page", async () => {
  using site = await siteOf(BLOG);
  const lume = blog(site);
  lume.layouts["post.vto"] = (data) => lume.filters.wayloom.call({ data }, "posts/coast.md");
  await lume.build();
  assert.match(site.read("_site/index.html"), /src="posts\/coast\/map\.svg"/);
  assert.match(
    lume.filters.wayloom.call(undefined, "/posts/coast/", "/a/b/"),
    /src="\.\.\/\.\.\/posts/,
  );
  const before = site.published();
  lume.layouts["post.vto"] = (data) => lume.filters.wayloom.call({ data }, "posts/cost.md");
  await assert.rejects(lume.build("afterUpdate"), /page at \/ .*"posts\/coast\.md"\?/);
  assert.deepEqual(site.published(), before);
});

// The plugin on a site of Wayloom's own, and over a site's life: the lock, edits and failures.
import assert from "node:assert/strict";
import { blog, standalone } from "../support/lume/hosts.ts";
import { entry, siteOf } from "../support/sites.ts";

Deno.test("the plugin writes the same bytes and lock as the built-in host", async () => {
  const files = {
    "content/_data.yml": "site:\n  title: Atlas\n  url: https://example.org/maps\ntags: all, maps",
    "content/octal.md": entry("010", "tags: [a, Ä, 010]\ndate: 2026-11-02", "![](p.png)"),
    "content/deep/long one.md": entry("12345678901234567890", "title: 1.10", "[a](../octal.md)"),
    "content/windows.md": `\uFEFF${entry(1, "", "Text\n").replaceAll("\n", "\r\n")}`,
    "content/late.md": `\n${entry(1, "title: After a blank line")}`,
    "content/mazes/_data.yml": "map: { kind: maze, size: 4 }\ntags: [puzzle]\n",
    "content/mazes/a.md": "---\nseed: 1\nmap: { grid: hex }\n---\n![](map.svg)",
    "content/mazes/index.md": "No map",
    "content/draft.md": entry(2, "draft: yes"),
    "content/empty.md": "---\ntitle: Nothing yet\n---\n",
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

Deno.test("a broken entry fails the build at its line, and the previous site stays", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await standalone(site).build();
  const before = site.published();
  site.write("content/a.md", "---\nseed: 1\nmap: [\n---\n");
  await assert.rejects(standalone(site).build(), /a\.md:\d+:\d+: this is not valid YAML/);
  site.write("content/a.md", entry(1).replace("size", "sise"));
  site.write("content/b.md", entry(1).replace("pixel", "pixle"));
  await assert.rejects(standalone(site).build(), /a\.md:4:3: [^]*b\.md:5:3: /);
  assert.deepEqual(site.published(), before);
  await assert.rejects(blog(site).build(), /a\.md:4:3: /);
});

Deno.test("`draft: no`, which Lume takes for a draft, gets a warning in Lume's log", async () => {
  using site = await siteOf({ "content/a.md": entry(1, "draft: no") });
  assert.match(await blog(site).build(), /\[wayloom plugin\] .*a\.md: warning: .*`draft: false`/);
});

Deno.test("the plugin keeps the lock, and a dry run does not write it", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  const nothing = () => [];
  const writer = { savePages: nothing, copyFiles: nothing, clear: nothing, removeFiles: nothing };
  await Object.assign(standalone(site), { writer }).build();
  await assert.rejects(standalone(site, { frozen: true }).build(), /the lock is missing/);
  await standalone(site).build();
  site.write("wayloom.lock", site.read("wayloom.lock").replace(/>\w+/, ">00"));
  await assert.rejects(standalone(site).build(), /a\.md: the ground differs/);
  await standalone(site, { update: true }).build();
  await standalone(site, { frozen: true }).build();
});

Deno.test("after any edits under --serve, the site equals a clean build", async () => {
  using site = await siteOf({
    "content/a.md": entry(1, "tags: [old]"),
    "content/x/b.md": entry(2),
    "content/x/_data.yml": "draft: false",
  });
  const host = standalone(site);
  await host.build();
  for (
    const [file, text] of [
      ["/a.md", entry(1, "tags: [new]")],
      ["/x/_data.yml", "draft: true"],
      ["/x/_data.yml", "draft: false"],
      ["/x/b.md", undefined],
      ["/x/b.md", entry(2)],
      ["/a.md", "No longer a map"],
    ]
  ) {
    text ? site.write(`content${file}`, text) : site.remove(`content${file}`);
    await host.update(file);
    assert.deepEqual(site.published(), await site.cleanBuild(), `${file}: ${text}`);
  }
  site.write("content/x/b.md", entry(2, "draft: true"));
  site.write("_site/CNAME", "theirs");
  await standalone(site).build();
  assert.ok(site.has("_site/CNAME") && !site.has("_site/x"));
});

Deno.test("one edit builds one map again and writes only its files", async () => {
  using site = await siteOf({ "content/a.md": entry(1), "content/b.md": entry(2) });
  const host = blog(site);
  await host.build();
  let written;
  host.addEventListener("afterUpdate", ({ pages }) => written = pages.map((it) => it.outputPath));
  site.write("content/a.md", entry(3));
  assert.match(await host.update("/a.md"), /\[1\/1\] \S*a\.md\n.* 1 generated, 1 drawn/);
  assert.ok(written.includes("/a/map.svg") && !written.some((path) => path.startsWith("/b/")));
});

Deno.test("a scoped update leaves the maps and the lock as they were", async () => {
  using site = await siteOf({ "content/a.md": entry(1), "content/b.vto": "Text" });
  const host = blog(site);
  host.scopedUpdates((path) => path.endsWith(".vto"));
  await host.build();
  const before = site.published(), lock = site.read("wayloom.lock");
  await host.update("/b.vto");
  assert.deepEqual([site.published(), site.read("wayloom.lock")], [before, lock]);
});

Deno.test("a file in _includes/wayloom replaces the layout of its name", async () => {
  using site = await siteOf({
    "content/_data.yml": "layout: post.ts",
    "content/a.md": entry(1, "", "Text"),
    "content/own.md": entry(1, "layout: post.ts"),
    "content/_includes/post.ts": "export default ({ content }) => `Post: ${content}`",
    "content/_includes/wayloom/map.ts":
      "export default ({ wayloom, content }) => wayloom.summary.kind + content",
    "content/_includes/wayloom/listing.ts": "export default ({ wayloom }) => wayloom.cards[0].url",
  });
  await standalone(site).build();
  assert.equal(site.read("_site/a/index.html"), "terrain<p>Text</p>\n");
  assert.match(site.read("_site/own/index.html"), /^Post: <figure/);
  assert.equal(site.read("_site/index.html"), "/a/");
});

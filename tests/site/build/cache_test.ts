import assert from "node:assert/strict";
import { cpSync, readFileSync, utimesSync } from "node:fs";
import { builtInTypeface } from "../../../src/output/text/fonts.ts";
import { SiteBuilder } from "../../../src/site/hosts/builtin/builder.ts";
import { entry, entryOfFile, siteOf, snapshot, TestSite } from "../../support/sites.ts";

Deno.test("an edit redoes only the steps that read what changed", async () => {
  using site = await siteOf({ "content/a.md": entry(1), "content/b.md": entry(2) });
  await site.build();
  const workAfter = async (path: string, content: string | Uint8Array) => {
    site.write(path, content);
    return (await site.build()).work.filter((step) => step !== "downloads");
  };
  assert.deepEqual(await workAfter("content/a.md", entry(1)), []);
  assert.deepEqual(await workAfter("content/a.md", entry(1, "tags: [new]", "New text")), []);
  assert.deepEqual(await workAfter("content/a.md", entry(1, "title: New")), ["card"]);
  assert.deepEqual(await workAfter("content/a.md", entry(1).replace("pixel", "ink")), [
    "pictures",
    "card",
  ]);
  assert.deepEqual(await workAfter("content/a.md", entry(3)), ["map", "pictures", "card"]);
  assert.deepEqual(await workAfter("content/_data.yml", "site: { title: Atlas }"), [
    "card",
    "card",
  ]);
  assert.deepEqual(site.published(), await site.cleanBuild());
});

Deno.test("keys cover the files that entries, themes, pages and settings name", async () => {
  using site = await siteOf({
    "content/_data.yml": "site: { fonts: [font.woff] }",
    "content/font.woff": builtInTypeface(65, "bold")!.bytes,
    "content/a.md": entryOfFile("../shared/a.txt").replace("pixel", "theme.yml") + "![](late.png)",
    "content/theme.yml": "extends: ink\n",
    "shared/a.txt": "..#\n.##\n",
  });
  await site.build();
  const edits = {
    "shared/a.txt": "#..\n.##\n",
    "content/theme.yml": "extends: blueprint\n",
    "content/font.woff": builtInTypeface(65, "italic")!.bytes,
    "content/late.png": "picture",
  };
  for (const [path, content] of Object.entries(edits)) {
    const before = site.published();
    site.write(path, content);
    await site.build();
    assert.notDeepEqual(site.published(), before, path);
  }
  assert.deepEqual(site.published(), await site.cleanBuild());
});

Deno.test("a damaged cache costs time and nothing else", async () => {
  using site = await siteOf({ "content/a.md": entry(1), "content/b.md": entry(2) });
  const untouched = snapshot(site.path("_cache"));
  await site.build();
  const expected = site.published();
  const paths = Object.keys(snapshot(site.path("_cache"))).filter((path) => !untouched[path])
    .map((path) => `_cache/${path}`).sort();
  const originals = paths.map((path) => readFileSync(site.path(path)));
  const damages = [
    (at: number) => originals[at].subarray(0, originals[at].length >> 1),
    (at: number) => originals[at].map((byte, place, all) => byte ^ +(place === all.length - 9)),
    (at: number) => originals.at(at - 1)!,
  ];
  for (const damage of damages) {
    for (const parity of [0, 1]) {
      paths.forEach((path, at) => site.write(path, at % 2 === parity ? damage(at) : originals[at]));
      site.remove("_site");
      await site.build();
      assert.deepEqual(site.published(), expected);
    }
  }
});

Deno.test("shards fill the cache, and a last build assembles the site with no work", async () => {
  const files = Object.fromEntries([1, 2, 3].map((seed) => [`content/${seed}.md`, entry(seed)]));
  using last = await siteOf(files);
  for (const index of [1, 2]) {
    using site = await siteOf(files);
    const { maps } = await new SiteBuilder({ root: site.root, jobs: 1, quiet: true }).fillCache({
      index,
      count: 2,
    });
    assert.equal(maps, index === 1 ? 2 : 1);
    assert.ok(!site.has("_site") && !site.has("wayloom.lock"));
    cpSync(site.path("_cache"), last.path("_cache"), { recursive: true });
  }
  assert.deepEqual((await last.build()).work, []);
  assert.deepEqual(last.published(), await last.cleanBuild());
});

Deno.test("the cache drops other versions and what is long unused, and keeps the rest", async () => {
  const older = `_cache/wayloom/${"0".repeat(32)}`;
  using site = await siteOf({
    "content/a.md": entry(1),
    [`${older}/x`]: "",
    "_cache/wayloom/notes": "",
  });
  await site.build();
  assert.ok(!site.has(older) && site.has("_cache/wayloom/notes"));
  site.write("content/a.md", entry(2));
  await site.build();
  for (const path of Object.keys(snapshot(site.path("_cache")))) {
    utimesSync(site.path(`_cache/${path}`), 1, 1);
  }
  for (
    const [source, isKept] of [[entry(2, "", "One"), true], [entry(2, "", "Two"), true], [
      entry(1),
      false,
    ]] as const
  ) {
    site.write("content/a.md", source);
    assert.equal((await site.build()).work.length === 0, isKept);
  }
});

Deno.test("a missing glyph is reported from the cache too", async () => {
  using site = await siteOf({ "content/a.md": entry(1, "title: \u{13000}") });
  const { warnings } = await site.build();
  assert.match(warnings.join(), /a\.md: warning: /);
  assert.deepEqual((await site.build()).warnings, warnings);
});

Deno.test("Git ignores the cache, whatever the site's own list says", async () => {
  using site = new TestSite({ "content/.keep": "" });
  await site.build();
  assert.equal(site.read("_cache/wayloom/.gitignore"), "*\n");
});

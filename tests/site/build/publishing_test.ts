import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { Cascade } from "../../../src/site/build/folder-data.ts";
import { Reader } from "../../../src/site/reader.ts";
import { siteOf, TestSite } from "../../support/sites.ts";

const pagesOf = (site) =>
  Object.keys(site.published()).filter((path) => /(^|\/)p\w+\/index.html$/.test(path))
    .filter((path) => !/^(wayloom|kinds)\//.test(path)).sort();

Deno.test("the nearest `draft` wins, and a change to a folder's is noticed", async () => {
  using site = await siteOf({
    "content/a/_data.yml": "draft: true",
    "content/a/p1.md": "Text",
    "content/a/p2.md": "---\ndraft: false\n---\n",
    "content/a/b/_data.json": '{ "draft": false }',
    "content/a/b/p3.md": "Text",
    "content/a/c/_data.yml": "draft:\nlayout: x",
    "content/a/c/p4.md": "---\ndraft:\n---\n",
  });
  await site.build();
  assert.deepEqual(pagesOf(site), ["a/b/p3/index.html", "a/p2/index.html"]);
  site.write("content/a/b/_data.toml", "draft = true");
  await site.build();
  assert.deepEqual(pagesOf(site), ["a/p2/index.html"]);
  await site.build({ drafts: true });
  assert.equal(pagesOf(site).length, 4);
});

Deno.test("a _data file that may mark drafts is read or refused", () => {
  const read = (name, text, folderData?) => {
    using site = new TestSite({ [`content/a/${name}`]: text });
    const cascade = new Cascade(new Reader({ root: site.root, content: "content" }), {
      folderData,
    });
    return { ...cascade.inheritedBy("a/b/c.md").value, warnings: cascade.warnings.length };
  };
  for (
    const [name, text, message] of [
      ["_data.yml", "a: b\nDraft: true", /_data.yml:2:1: write "Draft" as "draft"/],
      ["_data.yml", "draft: ture", /_data.yml:1:1: "draft" must be true or false/],
      ["_data.yml", "draft:true", /_data.yml:1: .* a space after each colon/],
      ["_data.json", '{\n// later\n"draft": true }', /_data.json:\d/],
      ["_data.ts", "export const draft = true;", /_data.ts: only Lume reads this file/],
      ["_data.ts", "export const map = { size: 4 };", /may set "map"/],
      ["_data/draft.js", "export default true;", /draft.js: only Lume reads this file/],
    ]
  ) assert.throws(() => read(name, text), { message });
  assert.deepEqual(read("_data.ts", "export const years = [2027].map(String);"), { warnings: 1 });
  assert.deepEqual(read("_data.yml", "colour: !own tag"), { warnings: 0 });
  const lume = (folder) => folder === "/" ? {} : { draft: true };
  assert.deepEqual(read("_data.ts", "", lume), { draft: "true", warnings: 0 });
});

Deno.test("a link works, or gets a warning", async () => {
  using site = await siteOf({
    "content/a.md":
      "[1](b) [2](../b/#top) [3](c) [4](gone) [5](_gm/a.txt) [6](alias.txt) [7](/b) " +
      '[8](../) <object data="d.pdf"></object>',
    "content/b.md": "Text",
    "content/c/index.md": "Text",
    "content/d.pdf": "A handout",
    "content/_gm/a.txt": "Notes",
  });
  symlinkSync("_gm/a.txt", site.path("content/alias.txt"));
  const { warnings } = await site.build();
  const page = site.read("_site/a/index.html");
  for (const link of ['"../b/">1', '"../b/#top">2', '"../c/">3', '"../b">7', 'data="../d.pdf"']) {
    assert.ok(page.includes(link), link);
  }
  assert.ok(site.has("_site/d.pdf") && !site.has("_site/alias.txt"));
  const named = warnings.map((warning) => /links to (\S+),/.exec(warning)[1]);
  assert.deepEqual(named, ["_gm/a.txt", "alias.txt", "gone"]);
});

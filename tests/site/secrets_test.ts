import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { withoutSecretBlocks } from "../../src/site/build/secret-blocks.ts";
import { findMarker, publishedTexts } from "../support/published.ts";
import { siteOf, snapshot } from "../support/sites.ts";

console.error = () => {};

Deno.test("a secret block ends where its quote does", () => {
  const publicByText = {
    "a\n\n> [!secret]\n> x\nx\n\nb": "a\n\n\nb",
    "> [!secret]: x\nx\n# b": "# b",
    "> [!SECRET]- x\r\n>\r\n> ```\r\n> x\r\n> ```\r\nb": "b",
    "> \\[!secret\\] x\r> x\r\rb": "\rb",
    "1. a\n   > [!secret]\n   > x\n2. b": "1. a\n2. b",
    "- > [!secret] x\n  > x\n- b": "- b",
    "> a\n> > [!secret]\n> > x\n>\n> b": "> a\n>\n> b",
    "> a\n> [!secret]\n> x\n>\n> x": "> a\n",
    "> > a\n> [!secret] x\n>\n> x": "> > a\n",
    "> [!secret]\n> > [!secret] x\n>\n> x": "",
    "term\n: > [!secret] x\n  > x\n\nb": "term\n\nb",
    "a\n\n      > [!secret]\n      >\n      > x\n\nb": "a\n\n\nb",
    "> **[!secret]** x\n> x\n\n> [!secret|wide] x\n\n[!secret] x\nx\n\nb": "\n\n\nb",
    "<details>\n> [!secret] x\n> x\n\nb": "<details>\n\nb",
    "<details>\n> [!secret] x\n</details>\n\nb": "<details>\n</details>\n\nb",
    "<div>\n[!secret] <DIV>x\n</div>\nx\n\nb": "<div>\n\nb",
  };
  for (const [text, shown] of Object.entries(publicByText)) {
    assert.equal(withoutSecretBlocks(text), shown, JSON.stringify(text));
  }
});

Deno.test("code and other quotes are no secrets", () => {
  const texts = [
    "```md\n> [!secret]\n```",
    "> ~~~\n> > [!secret]\n> ~~~",
    "Write `> [!secret]` first.",
    "<pre>\n> [!secret]\n</pre>",
    "> [!note] a\n> It is no [!secret].",
  ];
  for (const text of texts) assert.equal(withoutSecretBlocks(text), text);
});

const CAMPAIGN = {
  "content/a.md": '---\nmap: { kind: file, theme: pixel, source: "....\\n....", ' +
    "places: { name: Qlair, secret: true } }\n---\nOpen.\n\n> [!secret] Qduke [plan](plan.txt)\n",
  "content/plan.txt": "Qplan",
};

Deno.test("the game master's site has every secret, and a public build inherits none", async () => {
  using site = await siteOf(CAMPAIGN);
  const out = site.path("gm");
  await site.build();
  const before = site.published(), lock = site.read("wayloom.lock");
  await site.build({ secrets: true, out, frozen: true });
  assert.match(site.read("gm/a/index.html"), /<strong class="secret">Secret<\/strong> Qduke/);
  assert.ok(findMarker(publishedTexts(out), "Qlair").includes("a/map.json"));
  assert.match(site.read("gm/a/index.html"), /Secret places[^]*?<th scope="row">Qlair/);
  assert.equal(site.read("gm/plan.txt"), "Qplan");
  assert.ok(site.has("content/.wayloom-key"));
  assert.equal(site.read("wayloom.lock"), lock);

  await site.build();
  assert.deepEqual(site.published(), before);
  await site.build({ out });
  assert.deepEqual(snapshot(out), before);
});

Deno.test("the game master's site and a public one never share a folder", async () => {
  using site = await siteOf(CAMPAIGN);
  await site.build({ out: site.path("public") });
  symlinkSync(site.path("public"), site.path("link"));
  for (const folder of [undefined, "_site", "_site/gm", ".", "public", "public/a/gm", "link"]) {
    const out = folder && site.path(folder);
    await assert.rejects(site.build({ secrets: true, out }), /must stay apart/, folder);
  }
  await site.build({ secrets: true, out: site.path("www/gm") });
  await assert.rejects(site.build({ out: site.path("www") }), /lies within the public one/);
});

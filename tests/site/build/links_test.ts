import assert from "node:assert/strict";
import { defaultUrl, linksIn, relink, resolveLink } from "../../../src/site/build/links.ts";
import { siteOf } from "../../support/sites.ts";

Deno.test("links are found however HTML quotes them, and only within the site", () => {
  const html = `<IMG SRC=a.png alt="a > b"><a href='b%20c.pdf?x#y'>src="text.png"</a>
    <source srcset="d.png, e&amp;f.png 2x"><!-- <img src="comment.png"> --><a href="100%.txt">
    <a href="#top"><a href="https://example.org/a.png"><a href="//example.org"><a href="mailto:a">`;
  assert.deepEqual(linksIn(html), ["a.png", "b c.pdf", "d.png", "e&f.png", "100%.txt"]);
  assert.equal(relink(html, () => undefined), html);
});

Deno.test("a rewritten link keeps its query, fragment and quotes", () => {
  assert.equal(
    relink(`<a href='a?b#c'><img srcset="a 1x,a 2x">`, () => "it's"),
    `<a href='it%27s?b#c'><img srcset="it%27s 1x,it%27s 2x">`,
  );
});

Deno.test("a link is followed from its file's folder, and never out of the site", () => {
  assert.equal(resolveLink("../c.png", "/a/b.md"), "/c.png");
  assert.equal(resolveLink("/c/", "/a/b.md"), "/c/");
  assert.equal(resolveLink("../../c.png", "/a/b.md"), undefined);
});

Deno.test("default URLs are Lume's", () => {
  const sources = ["a/b.md", "a/index.MD", "index.md", "404.md", "a/404.markdown"];
  assert.deepEqual(sources.map(defaultUrl), ["/a/b/", "/a/", "/", "/404.html", "/a/404/"]);
});

Deno.test("links in styles and in meta tags are followed like any other", async () => {
  using site = await siteOf({
    "content/a.md": `<div style="background: url('a.svg')"></div>
<style>p { background: url(b.svg) } /* url(no.svg) */ i { background: url(gone.svg) }</style>
<meta content="c.svg" property="og:image"><meta name="author" content="no.svg">
<meta http-equiv="refresh" content="5; url=b.md"><link rel="stylesheet" href="css/a.css">`,
    "content/b.md": "Text",
    "content/css/a.css": '@import "a.css"; p { background: url("../d.svg#x") }',
    ...Object.fromEntries(["a", "b", "c", "d", "no"].map((name) => [`content/${name}.svg`, name])),
  });
  const { stderr } = await site.run(["build"]);
  assert.deepEqual(stderr.match(/(?<=links to )[^,]+/g), ["gone.svg"]);
  const html = site.read("_site/a/index.html");
  for (const link of ["url('../a.svg')", "url(../b.svg)", 'content="../c.svg"', "url=../b/"]) {
    assert.ok(html.includes(link), link);
  }
  assert.deepEqual(["d", "no"].map((name) => site.has(`_site/${name}.svg`)), [true, false]);
});

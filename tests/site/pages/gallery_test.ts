import assert from "node:assert/strict";
import { parseXml } from "@rgrove/parse-xml";
import { gzipSync } from "fflate";
import { HtmlValidate } from "html-validate";
import { HOSTILE, sampleGallery } from "../../support/gallery.ts";

Deno.test("a built gallery", async ({ step }) => {
  using site = await sampleGallery({ url: "https://example.org/sub/" });
  const files = Object.keys(site.published());
  const pages = files.filter((file) => file.endsWith(".html"));
  const read = (file) => site.read(`_site/${file}`);

  await step("has pages of listings, kinds and tags, and no draft", () => {
    const wanted = ["", "page/2/", "kinds/maze/", "tags/puzzles/", "about/", "wayloom/playground/"];
    for (const folder of wanted) assert.ok(pages.includes(`${folder}index.html`), folder);
    assert.ok(pages.includes("404.html"));
    assert.ok(files.every((file) => !file.includes("unready") && !read(file).includes("unready")));
  });

  await step("is valid HTML", async () => {
    const validator = new HtmlValidate({ extends: ["html-validate:recommended"] });
    for (const page of pages) {
      const { results } = await validator.validateString(read(page));
      const messages = results.flatMap(({ messages }) => messages);
      assert.deepEqual(messages.map((it) => `${it.line}: ${it.ruleId}: ${it.message}`), [], page);
    }
  });

  await step("has no broken link, and none to another host", () => {
    for (const file of [...pages, "wayloom/style.css"]) {
      const links = [...read(file).matchAll(/(?:href|src)="([^"]*)"|url\("?([^")]*)/g)];
      for (const [, link, styleLink] of links.filter(([text]) => !text.includes("data:"))) {
        const { origin, pathname } = new URL(link ?? styleLink, `https://example.org/sub/${file}`);
        const target = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
        assert.equal(origin, "https://example.org");
        assert.ok(files.includes(target.replace("/sub/", "")), `${file} links to ${target}`);
      }
    }
  });

  await step("keeps authors' text as text", () => {
    const marked = files.filter((file) => /\.(html|svg|xml)$/.test(file));
    for (const file of marked) assert.ok(!read(file).includes("<b>"), file);
    const feed = parseXml(read("feed.xml")).root;
    assert.ok(feed.children.some((entry) => entry.text.includes(HOSTILE)));
    assert.ok(parseXml(read("hostile/map.svg")).text.includes(HOSTILE));
  });

  await step("gives previews and the sitemap absolute addresses", () => {
    assert.match(
      read("isle/index.html"),
      /og:image" content="https:\/\/example.org\/sub\/isle\/card.png"/,
    );
    assert.match(parseXml(read("sitemap.xml")).text, /https:\/\/example.org\/sub\/isle\//);
  });

  await step("keeps a map page's script under 50 kB, gzipped", () => {
    assert.equal(read("isle/index.html").match(/<script/g).length, 1);
    assert.ok(gzipSync(new TextEncoder().encode(read("wayloom/map.js"))).length < 50_000);
  });
});

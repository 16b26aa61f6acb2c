import assert from "node:assert/strict";
import { keepMaps } from "../../src/cli/keep-maps.ts";
import { linkRooms } from "../../src/site/build/campaign.ts";
import { SiteBuilder } from "../../src/site/hosts/builtin/builder.ts";
import { assertLinksWork, standalone } from "../support/lume/hosts.ts";
import { siteOf } from "../support/sites.ts";

console.log = () => {};

const realm = (places) =>
  `---\nmap:\n  kind: file\n  theme: pixel\n  source: "......\\n......"\n  places: ${places}\n---\n`;
const FILES = {
  "content/north/realm.md": realm(
    `[{ name: King's <Moot>, at: [0, 0] }, { name: Mill, at: [2, 1], page: ../the mill.md }, ` +
      "{ name: Ford, at: [4, 0] }, { name: Lair, at: [5, 1], secret: true }]",
  ),
  "content/north/moot.md": "---\ntitle: KING’S <moot>\n---\n",
  "content/moot.md": "---\ntitle: King's <Moot>\n---\n",
  "content/the mill.md": "Grinds.",
  "content/ford.md": "---\ndraft: true\n---\n",
  "content/lair.md": "A rumour.",
};

const linksOn = (html) =>
  [...html.matchAll(/<a class="panzoom-exclude to-\w+" href="(.*?)"/g)].map(([, link]) => link);

Deno.test("a place leads to its page, which shows where it lies, under both hosts", async () => {
  for (const build of [(site) => site.build(), (site) => standalone(site).build()]) {
    using site = await siteOf(FILES);
    await build(site);
    const map = site.read("_site/north/realm/index.html");
    assert.deepEqual(linksOn(map), ["../moot/", "../../the%20mill/"]);
    assert.match(map, /<th scope="row"><a href="..\/..\/the%20mill\/">Mill<\/a>/);
    assert.doesNotMatch(map, /<Moot>/);
    assert.match(
      site.read("_site/the mill/index.html"),
      /<image href="..\/north\/realm\/map.svg"[^]*cx="2.5" cy="1.5"/,
    );
    for (const page of ["moot", "lair"]) {
      assert.doesNotMatch(site.read(`_site/${page}/index.html`), /Where it lies/);
    }
    assertLinksWork(site);
  }
});

Deno.test("a secret place leads to its page on the game master's site", async () => {
  using site = await siteOf(FILES);
  await site.build({ secrets: true, out: site.path("gm") });
  assert.ok(linksOn(site.read("gm/north/realm/index.html")).includes("../../lair/"));
  assert.match(site.read("gm/lair/index.html"), /Where it lies/);
});

Deno.test("a kept map keeps its links", async () => {
  using site = await siteOf(FILES);
  await keepMaps([site.path("content/north/realm.md")]);
  await site.build();
  const links = linksOn(site.read("_site/north/realm/index.html"));
  assert.deepEqual(links, ["../moot/", "../../the%20mill/"]);
});

Deno.test("editing one page changes the links on another", async () => {
  using site = await siteOf(FILES);
  const builder = new SiteBuilder({ root: site.root, jobs: 1, quiet: true });
  await builder.rebuild();
  site.write("content/ford.md", "Shallow.");
  site.write("content/the mill.md", "---\ndraft: true\n---\n");
  assert.deepEqual((await builder.rebuild()).work, []);
  assert.deepEqual(linksOn(site.read("_site/north/realm/index.html")), ["../moot/", "../../ford/"]);
});

Deno.test("a page that does not exist is reported with its line", async () => {
  using site = await siteOf({ "content/a.md": realm("{ name: Mill, page: mil.md }") });
  await assert.rejects(site.build(), /a\.md:6:\d+: there is no page mil\.md/);
});

Deno.test("a room leads to the first heading that starts with its number", () => {
  const rooms = [1, 2, 3, 12].map((number) => ({ number, at: [number, 0] as [number, number] }));
  const { html, links } = linkRooms(
    '<h2>3rd level</h2><h2>12. <em>A</em> &amp; B</h2><h3 id="hall">Room 1</h3><h2>1</h2><h2>9</h2>',
    rooms,
  );
  assert.deepEqual(links.map(({ text, url, box }) => [text, url, box.x]), [
    ["12. A & B", "#room-12", 12],
    ["Room 1", "#hall", 1],
  ]);
  assert.deepEqual(html.match(/<h\d id=.*?>/g), ['<h2 id="room-12">', '<h3 id="hall">']);
});

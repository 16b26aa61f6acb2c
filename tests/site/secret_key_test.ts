import assert from "node:assert/strict";
import { generateEntry } from "../../src/entry/entry.ts";
import { readEntry } from "../../src/site/read-entry.ts";
import { siteOf, TestSite } from "../support/sites.ts";

const entryWith = (place) =>
  `---\nseed: 3\nmap: { kind: file, source: land.txt, places: [2, { ${place}, secret: true }] }\n---\n`;
const LAND = `${".".repeat(60)}\n`.repeat(60);

async function mapsWith(place, key?: string) {
  const files = { "a.md": entryWith(place), "land.txt": LAND };
  using site = new TestSite({ ...files, ...key !== undefined && { ".wayloom-key": key } });
  const entry = await readEntry(site.path("a.md"));
  const { at } = generateEntry(entry, { secrets: true }).places[2];
  return { at: String(at), shown: JSON.stringify([generateEntry(entry), entry.sharedText]) };
}

Deno.test("a secret place's name and the page's recipe do not give its site", async () => {
  const maps = await Promise.all(["c", "a", "b"].map((key) => mapsWith("name: Lair", key)));
  assert.equal(new Set(maps.map(({ at }) => at)).size, 3);
  assert.equal(new Set(maps.map(({ shown }) => shown)).size, 1);
  assert.deepEqual(await mapsWith("name: Lair", "\uFEFFa\r\n"), maps[1]);
  await assert.rejects(mapsWith("name: Lair", "\n"), /this key is empty/);
});

Deno.test("with no key, neither the library nor a download shows a site that could be guessed", async () => {
  const text = entryWith("name: Lair").replace(
    "] }",
    "], downloads: { format: svg, secrets: true } }",
  );
  using site = await siteOf({ "content/a.md": text, "content/land.txt": LAND });
  await assert.rejects(site.build(), /a\.md: a download .* shows secrets[^]*\.wayloom-key/);
  const { recipe } = await readEntry(site.path("content/a.md"));
  assert.equal(recipe.travel.places[1].seed, site.read("content/.wayloom-key").trim());
  await site.build();
});

Deno.test("a secret place with a seed or a cell needs no key", async () => {
  for (const place of ["name: Lair, seed: heron", "name: Lair, at: [4, 5]"]) {
    assert.deepEqual(await mapsWith(place, "a"), await mapsWith(place, "b"));
  }
});

Deno.test("the game master's first copy makes the key, and later commands use it", async () => {
  using site = new TestSite({ "a.md": entryWith("name: Lair"), "land.txt": LAND });
  const { stderr } = await site.run(["render", "a.md", "-o", "master.json", "--secrets"]);
  assert.match(stderr, /Wrote \.wayloom-key/);
  const { places } = JSON.parse(site.read("master.json"));
  assert.equal(String(places[2].at), (await mapsWith("name: Lair", site.read(".wayloom-key"))).at);
  await site.run(["keep", "a.md"]);
  assert.deepEqual(JSON.parse(site.read("a.map.json")).places, places);
});

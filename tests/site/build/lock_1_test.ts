// Terrain, tiles and spaghetti may make other maps than they did, so those are tried as saved maps.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFormat1Map } from "../../../src/site/build/lock-1.ts";
import { siteOf } from "../../support/sites.ts";

const FIXTURE = join(import.meta.dirname, "../../fixtures/0.1.0");
const KINDS = ["terrain", "tiles", "spaghetti", "maze", "file"];
const MAY_CHANGE = ["terrain", "tiles", "spaghetti"];

const read = (path) => readFileSync(join(FIXTURE, path), "utf8");
const hashOf = (name) => new RegExp(`/${name}\\.md" \\S+ map:(\\w+)`).exec(read("wayloom.lock"))[1];

/** The old site, with only the entries whose maps never change, or only those named. */
async function oldSite(...names) {
  const site = await siteOf({});
  const isWanted = (name) => names.length > 0 ? names.includes(name) : !MAY_CHANGE.includes(name);
  const isCopied = (path) => !path.endsWith(".md") || isWanted(/([\w-]+)\.md$/.exec(path)[1]);
  cpSync(FIXTURE, site.root, { recursive: true, filter: isCopied });
  site.remove("README.md");
  const lines = read("wayloom.lock").split("\n")
    .filter((line) => !line.startsWith('"') || site.has(JSON.parse(line.split(" ")[0])));
  site.write("wayloom.lock", lines.join("\n"));
  return site;
}

const edit = (site, path, from, to) => site.write(path, site.read(path).replace(from, to));

Deno.test("a site of 0.1.0 builds with no flag or with --frozen, and its saved maps open whole", async () => {
  using site = await oldSite();
  const old = site.read("wayloom.lock");
  await site.build({ frozen: true });
  assert.equal(site.read("wayloom.lock"), old);
  await site.build();
  assert.match(site.read("wayloom.lock"), /^wayloom-lock 2$/m);
  assert.equal(site.read("wayloom.lock").match(/ ground:/g).length, 9);
  await site.build({ frozen: true });
  for (const kind of KINDS) {
    assert.ok(isFormat1Map(site.read(`_site/kept-${kind}/map.json`), hashOf(kind)), kind);
  }
});

Deno.test("maps that differ are refused by name, with commands that 0.1.0 takes", async () => {
  using site = await oldSite("maze", "hex-maze", "file");
  edit(site, "wayloom.lock", /(maze\.md" \S+) map:\w+/g, "$1 map:00");
  const lock = site.read("wayloom.lock");
  await assert.rejects(site.build(), ({ message }) => {
    assert.match(message, /records:\n.*hex-maze\.md\n.*\/maze\.md\n\n/);
    assert.match(message, /Wayloom 0\.1\.0, run.*(\n {2}npx wayloom keep \S+maze\.md){2}$/);
    return true;
  });
  assert.equal(site.read("wayloom.lock"), lock);
  await site.build({ update: true });
});

Deno.test("an old entry that no longer builds is listed with the maps that change", async () => {
  using site = await oldSite("maze", "hex-maze", "file");
  edit(site, "wayloom.lock", /(hex-maze\.md" \S+) map:\w+/, "$1 map:00");
  site.write("content/maze.md", "seed: 1\nmap: { size: 16, routes: { from: [0, 0], to: east } }");
  await assert.rejects(
    site.build(),
    /\(blocked\)[^]*2 maps[^]*0\.1\.0.*\n.* keep \S+\/maze\.md\n.* keep \S+hex-maze\.md\n\n/,
  );
});

Deno.test("an edit does not release a record of format 1, and nor does a spell as a draft", async () => {
  using site = await oldSite("maze", "file");
  edit(site, "wayloom.lock", /(maze\.md" \S+) map:\w+/, "$1 map:00");
  edit(site, "content/maze.md", "5x4", "5 x 4");
  await assert.rejects(site.build(), /maze\.md: so old a lock cannot tell/);
  edit(site, "content/maze.md", "seed", "draft: true\nseed");
  await site.build();
  edit(site, "content/maze.md", "draft: true\n", "");
  await assert.rejects(site.build(), /maze\.md: so old[^]*move wayloom\.lock aside/);
});

Deno.test("new fields and another order of keys leave a map the same, and a new cell does not", () => {
  const reversed = (item) => Object.fromEntries(Object.entries({ ...item, novel: 1 }).reverse());
  for (const kind of KINDS) {
    const map = JSON.parse(read(`content/kept-${kind}.map.json`));
    const later = reversed({ ...map, rivers: [], stats: reversed(map.stats) });
    for (const list of ["places", "routes", "roads", "reach", "walls"]) {
      later[list] &&= later[list].map(reversed);
    }
    later.legend &&= later.legend.map((terrain) => ({ novel: 1, ...terrain }));
    const isSame = (changes) =>
      isFormat1Map(JSON.stringify({ ...later, ...changes }), hashOf(kind));
    assert.ok(isSame({}), kind);
    assert.ok(!isSame({ rivers: [{ points: [] }] }), kind);
    const list = ["cells", "passages", "walls"].find((name) => map[name]);
    assert.ok(!isSame({ [list]: later[list].with(0, later[list][0] === 0 ? 1 : 0) }), kind);
  }
});

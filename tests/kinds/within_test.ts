import assert from "node:assert/strict";
import { chooseDialect } from "../../src/cells/names/languages.ts";
import { keepMaps } from "../../src/cli/keep-maps.ts";
import { Random } from "../../src/core/random.ts";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { decodeMap, encodeMap, shippedRecipe } from "../../src/kinds/mod.ts";
import { SiteBuilder } from "../../src/site/hosts/builtin/builder.ts";
import { readEntry } from "../../src/site/read-entry.ts";
import { agreementOf, checkWithin } from "../checkers/within.ts";
import { assertRefused, entryOf, mapOf, openerOf } from "../support/entries.ts";
import { siteOf } from "../support/sites.ts";

const fenced = (frontMatter) => `---\n${frontMatter}\n---\n`;
const within = (area, zoom = 3, more = "", parent = "p.md") =>
  `seed: 1\nmap:\n  within: { entry: ${parent}, area: [${area}], zoom: ${zoom} }\n  ${more}`;
const AREA = [16, 12, 30, 22];
const WORLD = "seed: 4\nmap: { scale: 6 miles, pace: 24 miles a day }";
const FILES = { "p.md": fenced(WORLD) };

Deno.test("a map within another has its coast, places, rivers, roads, realms and names", () => {
  ["", "sample: highlands", "shape: archipelago", "diagonal: true"].forEach((options, index) => {
    const top = `seed: ${index + 1}\nmap: { ${options} }`, zoom = [4, 2, 3, 5][index];
    const parent = mapOf(top), child = mapOf(within(AREA, zoom), { "p.md": fenced(top) });
    checkWithin(parent, child, AREA, zoom);
    const { shore, terrain } = agreementOf(parent, child, AREA, zoom);
    assert.ok(shore >= 0.97 && terrain > 0.75, `${shore} and ${terrain} alike`);
    assert.ok(terrain < 0.97, "it has gained no detail");
    assert.ok(child.places.length > 0 && child.rivers.length > 0 && child.labels.length > 0);
    assert.deepEqual(decodeMap(encodeMap(child)), child);
  });
});

Deno.test("a river that leaves the parent leaves the child", () => {
  const top = "seed: 111\nmap: { shape: inland }", area = [40, 7, 24, 18];
  checkWithin(mapOf(top), mapOf(within(area, 2), { "p.md": fenced(top) }), area, 2);
});

Deno.test("a pin changes a child only nearby", () => {
  const plain = mapOf(within(AREA), FILES), cell = 30 * plain.width + 30;
  const pinned = mapOf(within(AREA, 3, "pins: { at: [30, 30], is: marsh }"), FILES);
  const changed = pinned.cells.filter((item, at) => item !== plain.cells[at]).length;
  assert.equal(pinned.legend[pinned.cells[cell]].name, "marsh");
  assert.ok(changed > 0 && changed < 150, `${changed} cells changed`);
});

Deno.test("distances and times are the parent's", () => {
  const parent = mapOf(WORLD), child = mapOf(within([0, 0, 64, 48], 2), FILES);
  assert.deepEqual([child.scale, child.unit], [{ length: 3, unit: "miles" }, "days"]);
  const [before, after] = [parent, child].map(({ travelTimes }) =>
    travelTimes.flat().reduce((sum, time) => sum + time)
  );
  assert.ok(Math.abs(after / before - 1) < 0.15, `${before} days have become ${after}`);
});

Deno.test("a child's own places and names move nothing that it inherits", () => {
  const plain = mapOf(within(AREA), FILES), [{ name }] = plain.places;
  const more =
    `places: [{ was: ${name}, name: Moot }, { kind: village, count: 3 }]\n  realms: none`;
  const map = mapOf(within(AREA, 3, more), FILES);
  assert.deepEqual([map.cells, map.rivers, map.realms], [plain.cells, plain.rivers, undefined]);
  assert.deepEqual(map.places[0], { ...plain.places[0], name: "Moot" });
  const paved = new Set(map.roads.flatMap(({ steps }) => steps.map(String)));
  assert.deepEqual(map.places.slice(plain.places.length).map(({ at }) => paved.has(`${at}`)), [
    true,
    true,
    true,
  ]);
});

Deno.test("a parent may be saved, drawn by hand, or within another", () => {
  const child = mapOf(within(AREA), FILES);
  const saved = { "p.md": fenced("map: { kind: file, source: p.json }") };
  assert.deepEqual(mapOf(within(AREA), { ...saved, "p.json": encodeMap(mapOf(WORLD)) }), child);

  const files = { ...FILES, "c.md": fenced(within(AREA)) }, area = [20, 20, 30, 20];
  checkWithin(child, mapOf(within(area, 2, "", "c.md"), files), area, 2);

  const drawn =
    'map: { kind: file, source: "~~~~~~\\n~..T.~\\n~.TT~~\\n~~.~~~\\n~~~~~~", legend: ' +
    '{ "~": { look: water }, ".": { look: plain }, T: { look: forest } } }';
  const zoomed = mapOf(within([0, 0, 6, 5], 8), { "p.md": fenced(drawn) });
  assert.ok(agreementOf(mapOf(drawn), zoomed, [0, 0], 8).shore >= 0.97);
});

Deno.test("new names on a child and a grandchild are in the first map's language", () => {
  const more = "places: { kind: village, count: 6 }";
  const files = { ...FILES, "c.md": fenced(within(AREA)) };
  const saved = { "s.json": encodeMap(mapOf(within(AREA), FILES)) };
  const maps = [
    mapOf(within(AREA, 3, more), files),
    mapOf(within([20, 20, 40, 30], 2, more, "c.md"), files),
    mapOf(`map:\n  kind: file\n  source: s.json\n  ${more}`, saved),
  ];
  const [parents, own] = ["4", "1"].map((seed) => {
    const dialect = chooseDialect(new Random(seed, "dialect"));
    const ends = "tails mouth river coast forest hills marsh plain".split(" ");
    return (name) => ends.flatMap((part) => dialect[part]).some((end) => name.endsWith(end));
  });
  for (const { places } of maps) {
    const names = places.slice(-6).map(({ name }) => name);
    assert.ok(names.every(parents) && !names.every(own), `${names}`);
  }
});

Deno.test("a child's map does not give away the seed of its parent, which may stay a draft", () => {
  const child = mapOf(within(AREA), { "p.md": fenced("seed: blue heron") });
  assert.doesNotMatch(JSON.stringify(child), /heron/);
});

Deno.test("a parent's secrets leave no trace in its child's entry", () => {
  const secret = "{ name: Lair, at: [30, 20], secret: true }";
  const files = { "p.md": fenced(WORLD.replace("{", `{ places: [auto, ${secret}],`)) };
  const [clean, tainted] = [FILES, files].map((it) => entryOf(within(AREA), it));
  assert.deepEqual(shippedRecipe(tainted.recipe), clean.recipe);
  assert.deepEqual(tainted.sharedFiles, ["p.md"]);
  const copy = parseEntry(tainted.sharedText, "b.md", openerOf(FILES));
  assert.deepEqual(generateEntry(copy), generateEntry(tainted));
});

Deno.test("whatever a child measures from its parent's secret place is secret too", () => {
  const lair = "{ name: Qlair, at: forest, secret: true }", area = [0, 0, 64, 48];
  const files = { "p.md": fenced(WORLD.replace("{", `{ places: [auto, ${lair}],`)) };
  const more = "routes: { from: centre, to: qlair }\n  reach: Qlair\n" +
    "  places: { name: Qexile, farthestFrom: Qlair }";
  const entry = entryOf(within(area, 2, more), files);
  const { routes, reach, places } = generateEntry(entry, { secrets: true });
  assert.deepEqual([routes[0], reach[0], places.at(-1)].map((it) => it.secret), [true, true, true]);
  assert.deepEqual(generateEntry(entry), mapOf(within(area, 2), FILES));
  assert.doesNotMatch(entry.sharedText + JSON.stringify(shippedRecipe(entry.recipe)), /q[le]/i);
});

Deno.test("a mistake in `within` is reported with its file and line", () => {
  const refuse = (message, parent, text = within(AREA)) =>
    assertRefused(text, message, { "p.md": fenced(parent), "a.md": fenced(text) });
  refuse(/^a\.md:4:\d+: this area runs off/, WORLD, within([60, 0, 10, 10]));
  refuse(/^a\.md:4:\d+: cannot read q\.md/, WORLD, within(AREA, 2, "", "q.md"));
  refuse(/^a\.md:4:\d+: this map would be 16000×16000/, WORLD, within([0, 0, 1000, 1000], 16));
  refuse(/^a\.md:5:\d+: .* is 2 miles/, WORLD, within(AREA, 3, "scale: 1 mile"));
  refuse(/^a\.md:4:\d+: p\.md is not an entry/, "title: Notes");
  refuse(/^a\.md:4:\d+: only open country/, "seed: 1\nmap: { kind: maze, size: 4x4 }");
  refuse(/^p\.md:3:\d+: .*\nThe file is used by a\.md:4/, "seed: 1\nmap: { size: big }");
  refuse(/^p\.md:4:\d+: .* itself: a\.md → p\.md → a\.md/, within(AREA, 2, "", "a.md"));
  assert.match(entryOf(within(AREA, 2, "size: 9x9"), FILES).warnings[0], /"size" does nothing/);
});

const SMALL = "map: { size: 24x18, theme: pixel }\n";
const SITE = {
  "content/world/_data.yml": "seed: 4\n",
  "content/world/p.md": fenced(SMALL),
  "content/c.md": fenced(within([4, 4, 8, 6], 2, "theme: pixel", "world/p.md")),
};

Deno.test("editing a parent rebuilds its child, through the cache, the lock and shards", async () => {
  using site = await siteOf(SITE);
  await site.build();
  const before = site.read("_site/c/map.json");
  assert.match(
    site.read("_site/world/p/index.html"),
    /<a class="panzoom-exclude to-map" href="..\/..\/c\/">[^]*?x="4" y="4" width="8" height="6"/,
  );
  assert.match(site.read("_site/c/index.html"), /Part of <a href="..\/world\/p\/">/);

  site.write("content/world/p.md", `${fenced(SMALL)}More words.`);
  assert.deepEqual((await site.build({ frozen: true })).work, []);

  site.write("content/world/_data.yml", "seed: 5\n");
  await assert.rejects(site.build({ frozen: true }), /c\.md/);
  for (const index of [1, 2]) {
    await new SiteBuilder({ root: site.root, jobs: 1, quiet: true }).fillCache({ index, count: 2 });
  }
  assert.deepEqual((await site.build()).work, []);
  assert.notEqual(site.read("_site/c/map.json"), before);
  assert.deepEqual(site.published(), await site.cleanBuild());
});

Deno.test("only the game master's child has its parent's secrets, where the parent's key puts them", async () => {
  const secrets = "places: [auto, { name: Qlair, secret: true }], " +
    "labels: [auto, { text: Qhoard, at: [12, 9], secret: true }], size";
  const files = {
    ...SITE,
    "content/c.md": fenced(within([0, 0, 24, 18], 2, "theme: pixel", "world/p.md")),
    "content/deep/g.md": fenced(within([0, 0, 48, 36], 2, "theme: pixel", "../c.md")),
  };
  using plain = await siteOf({
    ...files,
    "content/world/p.md": fenced(SMALL.replace("size", "places: [auto], labels: [auto], size")),
  });
  using site = await siteOf({
    ...files,
    "content/world/p.md": fenced(SMALL.replace("size", secrets)),
  });
  await site.build({ secrets: true, out: site.path("gm") });
  const [parent, child, grandchild] = ["world/p", "c", "deep/g"]
    .map((page) => JSON.parse(site.read(`gm/${page}/map.json`)));
  const lairOn = ({ places }) => places.find(({ name, secret }) => name === "Qlair" && secret).at;
  for (const [map, zoom] of [[child, 2], [grandchild, 4]]) {
    lairOn(map).forEach((at, axis) => assert.ok(Math.abs(at / zoom - lairOn(parent)[axis]) <= 1.5));
    assert.ok(map.labels.some(({ text, secret }) => text === "Qhoard" && secret));
  }
  assert.ok(!site.has("content/.wayloom-key"));

  await Promise.all([site.build(), plain.build()]);
  assert.deepEqual(site.published(), plain.published());
  const { recipe } = await readEntry(site.path("content/deep/g.md"));
  assert.match(JSON.stringify(recipe), /Qlair/);
  assert.doesNotMatch(JSON.stringify(shippedRecipe(recipe)), /Qlair|Qhoard/);
});

Deno.test("a child's public download has its own secrets, and none of its parent's", async () => {
  const secrets = "places: { name: Qlair, at: [8, 7], secret: true }, " +
    "labels: { text: Qhoard, at: [9, 8], secret: true }, size";
  const more = "places: { name: Den, at: [3, 3], secret: true }\n" +
    "  downloads: { format: svg, name: master, secrets: true }";
  using site = await siteOf({
    ...SITE,
    "content/world/p.md": fenced(SMALL.replace("size", secrets)),
    "content/c.md": fenced(within([4, 4, 8, 6], 2, more, "world/p.md")),
  });
  await site.build({ secrets: true, out: site.path("gm") });
  await site.build();
  const [master, open] = ["gm", "_site"].map((out) => site.read(`${out}/c/master.svg`));
  assert.ok(["Den", "Qlair", "Qhoard"].every((name) => master.includes(name)));
  assert.deepEqual(["Den", "Qlair", "Qhoard"].filter((name) => open.includes(name)), ["Den"]);

  await keepMaps([site.path("content/c.md")]);
  await site.build();
  assert.equal(site.read("_site/c/master.svg"), open);
});

Deno.test("a saved child opens with the times that it had, though it has no pace", () => {
  const child = mapOf(within(AREA), { "p.md": fenced("seed: 4") });
  const opened = mapOf("map: { kind: file, source: c.json }", { "c.json": encodeMap(child) });
  assert.deepEqual(opened, child);
});

Deno.test("renaming a parent's place, or adding one to the level above, releases no ground", async () => {
  const level = (more) =>
    fenced(`seed: 2\nmap: { sample: dungeon, size: 30x20, theme: pixel, ${more} }`);
  const withPlace = (place) => fenced(SMALL.replace("size", `places: { ${place} }, size`));
  using site = await siteOf({
    ...SITE,
    "content/world/p.md": withPlace("name: Moot, at: [8, 7]"),
    "content/top.md": level("stairs: auto"),
    "content/pit.md": level("below: top.md"),
  });
  await site.build();
  // As if an earlier release had made other grounds for the two children.
  const lock = site.read("wayloom.lock").replace(
    /^("content\/(?:c|pit)\.md" ground:\w+>)\w+/gm,
    "$1old",
  );
  site.write("wayloom.lock", lock);
  site.write("content/world/p.md", withPlace("name: Greyharbour, at: [8, 7], kind: port"));
  site.write("content/top.md", level("stairs: auto, places: Well"));
  await assert.rejects(site.build(), /c\.md: the ground differs[^]*pit\.md: the ground differs/);
  // The child's coast is drawn round its parent's places.
  site.write("content/world/p.md", withPlace("name: Moot, at: [5, 5]"));
  await assert.rejects(site.build(), /change 1 map [^]*pit\.md: the ground differs/);
});

Deno.test("a public map cannot be made from a draft", async () => {
  using site = await siteOf({ ...SITE, "content/world/_data.yml": "seed: 4\ndraft: true\n" });
  await assert.rejects(site.build(), /c\.md:\d+:\d+: .*p\.md, which is a draft/);
  assert.equal((await site.build({ drafts: true })).maps, 2);
});

Deno.test("a mistake in a parent is told once", async () => {
  using site = await siteOf({ ...SITE, "content/world/p.md": fenced("map: { size: big }") });
  await assert.rejects(site.build(), /p\.md:2:.*\n\nFound 1 problem/);
});

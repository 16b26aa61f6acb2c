import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { keepMaps } from "../../../src/cli/keep-maps.ts";
import { findProgram } from "../../support/absent.ts";
import { entry, entryOfFile, siteOf, type TestSite } from "../../support/sites.ts";
import { gradientPng, layerOf, SHEET, tmxOf } from "../../support/tiles.ts";

const recordsOf = (site: TestSite) => site.read("wayloom.lock").match(/^".*/gm)!;

/** Makes the lock say that an older release gave each entry another ground, or another overlay. */
function pretendUpgrade(site: TestSite, part = "ground") {
  const lock = site.read("wayloom.lock").replace(new RegExp(`(${part}:\\w+)>\\w+`, "g"), "$1>00");
  site.write("wayloom.lock", lock.replace(/version:\S+/g, "version:0.0.9"));
}

const routed = (name: string, top = "") =>
  entry(1, top).replace("map:\n", `map:\n  routes: { name: ${name}, from: west, to: east }\n`);

Deno.test("the lock has a sorted line for each entry, and follows only what shapes a map", async () => {
  using site = await siteOf({
    "content/b.md": entry(1),
    "content/a b.md": entry(2),
    "content/c.md": "Text",
  });
  await site.build();
  const [a, b, ...more] = recordsOf(site);
  assert.match(
    a,
    /^"content\/a b\.md" ground:\w{32}>\w{32} overlay:\w{32}>\w{32} version:\d+\.\d+\.\d+$/,
  );
  assert.deepEqual(more, []);
  site.write("content/b.md", entry(1, "title: New", "Text").replace("pixel", "ink"));
  await site.build({ frozen: true });
  site.remove("content/a b.md");
  await site.build();
  assert.deepEqual(recordsOf(site), [b]);
});

Deno.test("maps that change by themselves are refused together until --update, even if renamed", async () => {
  using site = await siteOf({ "content/a.md": entry(1), "content/it's.md": entry(2) });
  await site.build();
  const lock = site.read("wayloom.lock");
  pretendUpgrade(site);
  await assert.rejects(
    site.build(),
    /2 maps[^]*a\.md: the ground[^]*--update[^]*Wayloom 0\.0\.9[^]*keep \S*a\.md '\S*it'\\''s\.md'$/,
  );
  await site.build({ update: true });
  assert.equal(site.read("wayloom.lock"), lock);
  pretendUpgrade(site);
  site.remove("content/a.md");
  site.remove("content/it's.md");
  site.write("content/b.md", routed("New"));
  await assert.rejects(site.build(), /b\.md: the ground differs/);
  assert.ok(!site.has("_site/b"));
  site.write("content/b.md", entry(3));
  await site.build();
});

Deno.test("renaming a route releases what lies over the ground, and not the ground", async () => {
  using site = await siteOf({ "content/a.md": routed("Old") });
  await site.build();
  pretendUpgrade(site, "overlay");
  await assert.rejects(site.build(), /a\.md: the ground is the same, but what lies over it/);
  site.write("content/a.md", routed("New"));
  await site.build();
  pretendUpgrade(site);
  site.write("content/a.md", routed("Newer"));
  await assert.rejects(site.build(), /a\.md: the ground differs/);
});

Deno.test("a cost in a Tiled sample leaves the ground guarded, and a cell does not", async () => {
  const sample = (cells: string, cost: number) =>
    tmxOf(
      layerOf(cells),
      undefined,
      SHEET.replace(
        "</tileset>",
        `<tile id="1"><properties><property name="cost" value="${cost}"/></properties></tile>$&`,
      ),
    );
  using site = await siteOf({
    "content/a.md": "---\nseed: 1\nmap: { sample: a.tmx, size: 8x8, n: 1 }\n---\n",
    "content/a.tmx": sample("1,2,1,1,1,1", 2),
    "content/sheet.png": gradientPng(12, 8),
  });
  await site.build();
  pretendUpgrade(site);
  site.write("content/a.tmx", sample("1,2,1,1,1,1", 5));
  await assert.rejects(site.build(), /a\.md: the ground differs/);
  site.write("content/a.tmx", sample("1,2,2,1,1,1", 5));
  await site.build();
});

Deno.test("a spell as a draft leaves a map guarded", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await site.build();
  pretendUpgrade(site);
  site.write("content/a.md", entry(1, "draft: true"));
  for (const options of [{ frozen: true }, { update: true }, { drafts: true }]) {
    await site.build(options);
  }
  site.write("content/a.md", entry(1));
  await assert.rejects(site.build(), /a\.md: the ground differs/);
});

Deno.test("the lock tells nothing of where a secret place lies", async () => {
  const hiding = (at: string) =>
    entry(1).replace("map:\n", `map:\n  places: { name: Lair, at: ${at}, secret: true }\n`);
  using site = await siteOf({ "content/a.md": hiding("[1, 1]"), "content/b.md": hiding("[2, 2]") });
  await site.build();
  const [a, b] = recordsOf(site).map((record) => record.match(/(?<=>)\w+/g)!);
  assert.deepEqual(a, b);
});

Deno.test("keep saves only the map that the lock records, which then is still that map", async () => {
  using site = await siteOf({ "content/deep/a.md": routed("Way") });
  await site.build();
  const [lock, map] = [site.read("wayloom.lock"), site.read("_site/deep/a/map.json")];
  const paths = [site.path("content/deep/a.md")];
  pretendUpgrade(site);
  await assert.rejects(keepMaps(paths), /install Wayloom 0\.0\.9/);
  assert.equal(site.read("content/deep/a.md"), routed("Way"));
  site.write("wayloom.lock", lock);
  await keepMaps(paths);
  await site.build({ frozen: true });
  await site.build();
  assert.deepEqual(site.read("wayloom.lock").match(/>\w+/g), lock.match(/>\w+/g));
  assert.deepEqual(JSON.parse(site.read("_site/deep/a/map.json")), JSON.parse(map));
});

Deno.test("a record keeps the version that first made its map", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await site.build();
  site.write("wayloom.lock", site.read("wayloom.lock").replace(/version:\S+/, "version:0.0.9"));
  site.write("content/b.md", entry(2));
  await site.build();
  assert.match(recordsOf(site)[0], /version:0\.0\.9$/);
});

Deno.test("--frozen refuses a missing or stale lock, but not other line ends", async () => {
  using site = await siteOf({ "content/a.md": entryOfFile("a.txt"), "content/a.txt": ".#\n..\n" });
  await assert.rejects(site.build({ frozen: true }), /wayloom\.lock: the lock is missing/);
  assert.ok(!site.has("_site") && !site.has("wayloom.lock"));
  await site.build();
  for (const path of ["content/a.txt", "content/a.md", "wayloom.lock"]) {
    site.write(
      path,
      `${path.endsWith("lock") ? "\uFEFF" : ""}${site.read(path).replaceAll("\n", "\r\n")}`,
    );
  }
  await site.build({ frozen: true });
  site.write("content/a.txt", "#.\n..\n");
  await assert.rejects(site.build({ frozen: true }), /out of date[^]*content\/a\.md/);
});

Deno.test("a build resolves a merge conflict in the lock", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await site.build();
  const [lock, [record]] = [site.read("wayloom.lock"), recordsOf(site)];
  const theirs = '"content/a.md" ground:11>22 overlay:33>44 version:0.1.0';
  for (const other of [theirs, record]) {
    site.write(
      "wayloom.lock",
      lock.replace(record, `<<<<<<< HEAD\n${other}\n=======\n${record}\n>>>>>>> b`),
    );
    await site.build();
    assert.equal(site.read("wayloom.lock"), lock);
  }
});

Deno.test("a damaged or newer lock is refused with its line, and left alone", async () => {
  using site = await siteOf({
    "content/a.md": entry(1),
    "wayloom.lock": "wayloom-lock 1\n\nnonsense\n",
  });
  await assert.rejects(site.build(), /wayloom\.lock:3: this line is damaged/);
  site.write("wayloom.lock", "wayloom-lock 3\n");
  await assert.rejects(site.build({ update: true }), /wayloom\.lock:1: a newer Wayloom/);
  assert.equal(site.read("wayloom.lock"), "wayloom-lock 3\n");
});

Deno.test("git merges edits to neighbouring entries", { ignore: !findProgram("git") }, async () => {
  using site = await siteOf({});
  const lockOf = async (name: string, a: number, b: number) => {
    site.write("content/a.md", entry(a));
    site.write("content/b.md", entry(b));
    await site.build();
    site.write(name, site.read("wayloom.lock"));
    return site.path(name);
  };
  const sides = [
    await lockOf("ours", 3, 2),
    await lockOf("base", 1, 2),
    await lockOf("theirs", 1, 4),
  ];
  await lockOf("both", 3, 4);
  assert.equal(spawnSync("git", ["merge-file", ...sides]).status, 0);
  assert.equal(site.read("ours"), site.read("both"));
});

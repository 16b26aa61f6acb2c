import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { keepMap } from "../../../src/cli/keeping.ts";
import { findProgram } from "../../support/absent.ts";
import { entry, entryOfFile, siteOf, type TestSite } from "../../support/sites.ts";

const recordsOf = (site: TestSite) => site.read("wayloom.lock").match(/^".*/gm)!;

/** Makes the lock say that an older release gave another map. */
function pretendUpgrade(site: TestSite) {
  site.write(
    "wayloom.lock",
    site.read("wayloom.lock").replace(/map:\w+ version:\S+/, "map:00 version:0.0.9"),
  );
}

Deno.test("the lock has a sorted line for each entry, and follows only what shapes a map", async () => {
  using site = await siteOf({
    "content/b.md": entry(1),
    "content/a b.md": entry(2),
    "content/c.md": "Text",
  });
  await site.build();
  const [a, b, ...more] = recordsOf(site);
  assert.match(a, /^"content\/a b\.md" written:\w{32} map:\w{32} version:\d+\.\d+\.\d+$/);
  assert.deepEqual(more, []);
  site.write("content/b.md", entry(1, "title: New", "Text").replace("pixel", "ink"));
  await site.build({ frozen: true });
  site.remove("content/a b.md");
  await site.build();
  assert.deepEqual(recordsOf(site), [b]);
});

Deno.test("a map that changes by itself fails the build until --update, even if renamed", async () => {
  using site = await siteOf({ "content/a.md": entry(1) });
  await site.build();
  const lock = site.read("wayloom.lock");
  pretendUpgrade(site);
  await assert.rejects(
    site.build(),
    /a\.md: [^]*--update[^]*Wayloom 0\.0\.9 and run: wayloom keep/,
  );
  await site.build({ update: true });
  assert.equal(site.read("wayloom.lock"), lock);
  pretendUpgrade(site);
  site.remove("content/a.md");
  site.write("content/b.md", entry(1));
  await assert.rejects(site.build(), /b\.md: this entry is unchanged/);
  assert.ok(!site.has("_site/b"));
  site.write("content/b.md", entry(2));
  await site.build();
});

Deno.test("keep saves only the map that the lock records", async () => {
  using site = await siteOf({ "content/deep/a.md": entry(1) });
  await site.build();
  const [lock, map] = [site.read("wayloom.lock"), site.read("_site/deep/a/map.json")];
  pretendUpgrade(site);
  await assert.rejects(keepMap(site.path("content/deep/a.md")), /install Wayloom 0\.0\.9/);
  assert.equal(site.read("content/deep/a.md"), entry(1));
  site.write("wayloom.lock", lock);
  await keepMap(site.path("content/deep/a.md"));
  await site.build();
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
  const theirs = '"content/a.md" written:11 map:22 version:0.1.0';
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
  site.write("wayloom.lock", "wayloom-lock 2\n");
  await assert.rejects(site.build({ update: true }), /wayloom\.lock:1: a newer Wayloom/);
  assert.equal(site.read("wayloom.lock"), "wayloom-lock 2\n");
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

import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { digestOf } from "../../../src/site/disk.ts";
import { Destination } from "../../../src/site/hosts/builtin/destination.ts";
import { entry, siteOf, TestSite } from "../../support/sites.ts";

function filesOf(textByPath: Record<string, string>) {
  return Object.entries(textByPath).map(([path, text]) => ({
    path,
    digest: digestOf(text),
    read: () => text,
  }));
}

/** Returns the manifest's digest. */
function publish(
  site: TestSite,
  textByPath: Record<string, string>,
  into = new Destination(site.path("_site")),
) {
  let manifest = "";
  into.publish(filesOf(textByPath), (digest) => manifest = digest);
  return manifest;
}

function textsIn(site: TestSite) {
  const paths = Object.keys(site.published()).filter((path) => path !== ".wayloom-files");
  return Object.fromEntries(paths.map((path) => [path, site.read(`_site/${path}`)]));
}

Deno.test("after any series of builds, the folder has the last one's files and every stranger", async () => {
  const paths = fc.constantFrom("index.html", "a/x", "a/y", "a/b/x", "A/x", "c d/é");
  const builds = fc.dictionary(paths, fc.constantFrom("one", "two"), { minKeys: 1 });
  const strangers = fc.subarray(["CNAME", "a/notes.txt", ".git/HEAD"]);
  await fc.assert(
    fc.property(
      fc.array(builds, { minLength: 1, maxLength: 4 }),
      strangers,
      fc.boolean(),
      (series, names, staysUp) => {
        const theirs = Object.fromEntries(names.map((name) => [name, "theirs"]));
        using site = new TestSite({ "content/.keep": "" });
        for (const name of names) site.write(`_site/${name}`, "theirs");
        const destination = new Destination(site.path("_site"));
        for (const files of series) {
          const manifest = publish(site, files, staysUp ? destination : undefined);
          assert.deepEqual(textsIn(site), { ...files, ...theirs });
          assert.ok(destination.isIntact(manifest));
          const folders = readdirSync(site.path("_site"), { recursive: true, withFileTypes: true })
            .filter((item) => item.isDirectory());
          assert.ok(
            folders.every((item) => readdirSync(`${item.parentPath}/${item.name}`).length > 0),
          );
          assert.deepEqual(readdirSync(site.root).sort(), ["_site", "content"]);
        }
      },
    ),
    { seed: 8, numRuns: 60 },
  );
});

Deno.test("a stranger's file is never replaced", () => {
  using site = new TestSite({ "_site/index.html": "theirs" });
  assert.throws(
    () => publish(site, { "a": "ours", "index.html": "ours" }),
    /index\.html: .*did not write/,
  );
  assert.deepEqual(textsIn(site), { "index.html": "theirs" });
});

Deno.test("a file and a folder can trade names, unless a stranger's file is in the way", () => {
  using site = new TestSite({ "_site/b": "theirs" });
  for (const path of ["a", "a/x/index.html", "a"]) {
    publish(site, { [path]: "ours" });
    assert.deepEqual(textsIn(site), { [path]: "ours", b: "theirs" });
  }
  assert.throws(() => publish(site, { "b/index.html": "ours" }), /_site.b: .*did not write/);
  publish(site, { "a/index.html": "ours" });
  site.write("_site/a/notes", "theirs");
  assert.throws(() => publish(site, { a: "ours" }), /notes: .*did not write/);
});

Deno.test("a stale file that someone has changed stops the build, by name, until it is gone", () => {
  using site = new TestSite({ "content/.keep": "" });
  publish(site, { "a/index.html": "ours", "a/map.json": "ours", "b": "ours" });
  site.write("_site/a/index.html", "ours, and a line of theirs");
  const before = textsIn(site);
  for (let tries = 0; tries < 2; tries++) {
    assert.throws(() => publish(site, { b: "ours" }), /build again:\n.*a\/index\.html$/);
  }
  assert.deepEqual(textsIn(site), before);
  site.remove("_site/a/index.html");
  publish(site, { b: "ours" });
  assert.deepEqual(textsIn(site), { b: "ours" });
});

Deno.test("an identical file that was there first is never removed or replaced", () => {
  using site = new TestSite({ "_site/logo.png": "same", "_site/a.html": "same" });
  const files = { "logo.png": "same", "a.html": "same", "b": "ours" };
  publish(site, files);
  publish(site, files);
  assert.throws(() => publish(site, { ...files, "logo.png": "other" }), /did not write/);
  assert.throws(() => publish(site, { "b": "ours" }), /a\.html$/);
  publish(site, { "a.html": "same" });
  assert.deepEqual(textsIn(site), { "logo.png": "same", "a.html": "same" });
});

Deno.test("a new site leaves the strangers' folders as they were", () => {
  using site = new TestSite({ "_site/private/key": "theirs" });
  chmodSync(site.path("_site/private"), 0o700);
  mkdirSync(site.path("_site/empty/too"), { recursive: true });
  publish(site, { a: "old", b: "old" });
  publish(site, { a: "new", b: "new" });
  assert.deepEqual(textsIn(site), { "a": "new", "b": "new", "private/key": "theirs" });
  assert.equal(statSync(site.path("_site/private")).mode & 0o777, 0o700);
  assert.ok(site.has("_site/empty/too"));
});

Deno.test("a manifest cannot reach outside its folder", () => {
  using site = new TestSite({
    "_site/.wayloom-files": `${digestOf("mine")} ../mine\n`,
    "mine": "mine",
  });
  publish(site, { a: "ours" });
  assert.ok(site.has("mine"));
});

Deno.test("files that were changed or removed are put right, and the others left alone", () => {
  using site = new TestSite({ "content/.keep": "" });
  const files = { a: "one", b: "two", c: "three" };
  const manifest = publish(site, files);
  const { mtimeMs } = statSync(site.path("_site/c"));
  site.write("_site/a", "uno");
  assert.ok(!new Destination(site.path("_site")).isIntact(manifest));
  site.remove("_site/b");
  symlinkSync("c", site.path("_site/link"));
  publish(site, files);
  assert.deepEqual(textsIn(site), { ...files, link: "three" });
  assert.equal(statSync(site.path("_site/c")).mtimeMs, mtimeMs);
  assert.equal(readlinkSync(site.path("_site/link")), "c");
});

Deno.test("a failure among the writes leaves the folder as it was", () => {
  using site = new TestSite({ "content/.keep": "" });
  publish(site, { a: "old", b: "old" });
  const before = site.published();
  const full = { path: "c", digest: digestOf("c"), read: () => assert.fail("no space") };
  assert.throws(
    () => new Destination(site.path("_site")).publish([...filesOf({ a: "new" }), full], () => {}),
    /no space/,
  );
  assert.deepEqual(site.published(), before);
  assert.deepEqual(readdirSync(site.root).sort(), ["_site", "content"]);
});

Deno.test("after a build that died among its renames, the next one knows its own files", () => {
  using site = new TestSite({ "_site/CNAME": "theirs" });
  publish(site, { a: "old", b: "old" });
  const dying = () => site.remove("._site.wayloom-stage/c");
  const files = filesOf({ a: "new", added: "new", c: "new", b: "new" });
  assert.throws(() => new Destination(site.path("_site")).publish(files, dying), /ENOENT/);
  assert.equal(site.read("_site/added"), "new");
  publish(site, { b: "newer" });
  assert.deepEqual(textsIn(site), { CNAME: "theirs", b: "newer" });
  assert.deepEqual(readdirSync(site.root), ["_site"]);
});

Deno.test("a change that serve overlooked is found by the next build", () => {
  using site = new TestSite({ "content/.keep": "" });
  const serving = new Destination(site.path("_site"));
  publish(site, { a: "one", b: "one" }, serving);
  site.write("_site/a", "uno");
  publish(site, { a: "one", b: "two" }, serving);
  publish(site, { a: "one", b: "two" });
  assert.equal(site.read("_site/a"), "one");
});

Deno.test("a change that serve overlooked is found even if serve dies among its renames", async () => {
  using site = new TestSite({ "content/.keep": "" });
  const serving = new Destination(site.path("_site"));
  publish(site, { a: "one", b: "one" }, serving);
  site.write("_site/a", "uno");
  // File times tick coarsely, and the interim manifest must be younger than the change.
  await new Promise((resolve) => setTimeout(resolve, 20));
  const dying = () => site.remove("._site.wayloom-stage/b");
  assert.throws(() => serving.publish(filesOf({ a: "one", b: "two" }), dying), /ENOENT/);
  publish(site, { a: "one", b: "two" });
  assert.equal(site.read("_site/a"), "one");
});

Deno.test("stale files go even without a cache, and --out spares the sources", async () => {
  using site = await siteOf({
    "content/a.md": entry(1),
    "content/b.md": "![](b.png)",
    "content/b.png": "b",
  });
  await assert.rejects(site.build({ out: site.path("content") }), /among its own sources/);
  await site.build({ out: site.root });
  site.remove("content/a.md");
  site.remove("_cache");
  site.write("content/b.md", "No picture");
  await site.build({ out: site.root });
  assert.ok(!site.has("a") && !site.has("b.png"));
  assert.deepEqual(readdirSync(site.path("content")).sort(), ["b.md", "b.png"]);
});

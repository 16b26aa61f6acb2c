import assert from "node:assert/strict";
import { chmodSync, readdirSync, watch } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { findProgram } from "../support/absent.ts";
import { entry, siteOf, snapshot, TestSite } from "../support/sites.ts";

const entries = (seed: number, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [
    `content/${"aÄzIiı"[at]}${at}.md`,
    entry(seed + at, `date: 2026-12-31 23:3${at}\ntags: [Işık, zebra, Äpfel]`),
  ]));

Deno.test("bad input exits 1 with no stack trace, and a wrong call exits 2", async () => {
  using site = await siteOf({ "content/a.md": "---\nseed: 1\nmap:\n  sise: 8\n---\n" });
  const bad = await site.run(["build"]);
  assert.equal(bad.code, 1);
  assert.match(bad.stderr, /^content\/a\.md:4:3: /);
  assert.doesNotMatch(bad.stderr, /\n\s+at /);
  assert.equal((await site.run(["build", "nowhere"])).code, 1);
  assert.ok(!site.has("nowhere"));
  for (
    const call of [
      "",
      "bild",
      "build --jobs 0",
      "build --shard 3/2",
      "build --frozen --update",
      "build --url x",
      "build --out=",
    ]
  ) {
    assert.equal((await site.run(call.split(" ").filter(Boolean))).code, 2, call);
  }
  const help = await site.run(["build", "--help"]);
  assert.equal(help.code, 0);
  assert.match(help.stdout, /Examples:\n {2}wayloom build/);
});

Deno.test("the bytes do not depend on the folder, time zone, locale, cache or threads", async () => {
  using one = await siteOf(entries(1, 6));
  using other = new TestSite(entries(1, 6));
  await one.build();
  const env = { TZ: "Pacific/Kiritimati", LC_ALL: "tr_TR.UTF-8" };
  const { stdout } = await other.run(
    ["build", "--jobs", "2", "--no-cache", "--out", "../deep/er"],
    { env },
  );
  assert.match(stdout, /^\[6\/6\] content\/[^]*^Built 6 maps into \.\.\/deep\/er /m);
  assert.deepEqual(snapshot(other.path("../deep/er")), one.published());
  assert.equal(other.read("wayloom.lock"), one.read("wayloom.lock"));
  assert.ok(!other.has("_cache"));
});

// Permissions do not bind root until it has given up its privilege.
const isRoot = Deno.uid() === 0;
const asUser = {
  shell: isRoot ? 'set -- setpriv --bounding-set=-dac_override "$@"' : ":",
};

Deno.test("a read-only site builds into another folder, and says why not into its own", {
  ignore: isRoot && !findProgram("setpriv"),
}, async () => {
  using site = new TestSite({ "content/a.md": "seed: 7\nmap: { kind: maze, size: 3 }" });
  chmodSync(site.root, 0o555);
  const own = await site.run(["build"], asUser);
  const other = await site.run(["build", "--out", "../out"], asUser);
  chmodSync(site.root, 0o755);
  assert.match(own.stderr, /^_site: .* Choose another with --out/);
  assert.equal(other.code, 0);
  assert.match(other.stderr, /^wayloom\.lock: warning: the folder is read-only/);
  assert.ok(site.has("../out/a/map.svg"));
  assert.deepEqual(readdirSync(site.root), ["content"]);
});

Deno.test("a build that cannot write leaves the site whole", async () => {
  using site = await siteOf(entries(1, 1));
  await site.build();
  const before = site.published();
  site.write("content/new.md", entry(9));
  await site.build({ out: site.path("../elsewhere") });
  // A limit on the size of files stands in for a full disk.
  const { code, stderr } = await site.run(["build"], { shell: "trap '' XFSZ; ulimit -f 8" });
  assert.equal(code, 1);
  assert.doesNotMatch(stderr, /\n\s+at /);
  assert.deepEqual(site.published(), before);
});

Deno.test("a build killed as it writes leaves one site or the other, and the next one recovers", async () => {
  using site = await siteOf(entries(1, 6));
  await site.build();
  const before = site.published();
  for (const [path, text] of Object.entries(entries(2, 6))) site.write(path, text);
  await site.build({ out: site.path("../after") });
  const after = snapshot(site.path("../after"));
  const { child, ended } = site.start(["build"]);
  const watcher = watch(site.root, (_, name) => name?.endsWith("stage") && child.kill("SIGKILL"));
  await ended.finally(() => watcher.close());
  assert.ok([before, after].some((whole) => isDeepStrictEqual(site.published(), whole)));
  await site.build();
  assert.deepEqual(site.published(), after);
  assert.deepEqual(readdirSync(site.root).sort(), ["_cache", "_site", "content", "wayloom.lock"]);
});

Deno.test("builds at once take turns", async () => {
  using site = await siteOf(entries(1, 2));
  const urls = ["https://a.example/", "https://b.example/", "https://c.example/"];
  const summaries = await Promise.all(urls.map((url) => site.build({ url })));
  assert.deepEqual(summaries.map(({ work }) => work.length > 0), [true, false, false]);
  const hosts = ["a0", "Ä1"].map((name) =>
    /\w\.example/.exec(site.read(`_site/${name}/index.html`))![0]
  );
  assert.equal(hosts[0], hosts[1]);
  assert.ok(site.read("_site/sitemap.xml").includes(hosts[0]));
});

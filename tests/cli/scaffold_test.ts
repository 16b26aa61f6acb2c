import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { keepMap } from "../../src/cli/keeping.ts";
import { starterEntry } from "../../src/cli/scaffold/entries.ts";
import { starterSite } from "../../src/cli/scaffold/site.ts";
import { draw, generate, readEntry, toSvg } from "../../src/mod.ts";
import { KIND_NAMES } from "../../src/kinds/mod.ts";
import { generateEntry, parseEntry } from "../../src/site/entry/parse.ts";
import { findProgram } from "../support/absent.ts";
import { openerOf } from "../support/entries.ts";
import { TestSite } from "../support/sites.ts";

Deno.test("a new entry of each kind works, with its comments on or off", () => {
  for (const kind of KIND_NAMES) {
    const markdown = starterEntry(kind, "One: #1", "one");
    for (const text of [markdown, markdown.replace(/^ {2}# (?=[a-z]+: )/gm, "  ")]) {
      const entry = parseEntry(text, `${kind}.md`, openerOf({}));
      assert.deepEqual([entry.title, generateEntry(entry).kind], ["One: #1", kind]);
    }
  }
});

Deno.test("init and new never replace a file", async () => {
  using site = new TestSite({ "deno.json": "{}", "content/salt-coast.md": "mine" });
  assert.match((await site.run(["init"])).stdout, /kept +deno.json/);
  assert.equal((await site.run(["new", "maze", "Salt Coast"])).code, 1);
  assert.deepEqual([site.read("deno.json"), site.read("content/salt-coast.md")], ["{}", "mine"]);
  assert.equal((await site.run(["new", "mase", "a"])).code, 2);
  assert.equal((await site.run(["new", "Maze", "Île Verte"])).code, 0);
  assert.equal((await readEntry(site.path("content/île-verte.md"))).title, "Île Verte");
  assert.match((await site.run(["new", "maze", "content-free"])).stdout, /content.content-free/);
});

Deno.test("init has Git ignore the cache, and keeps what it ignored before", async () => {
  using site = new TestSite({ ".gitignore": "/node_modules\n*.log" });
  await site.run(["init"]);
  await site.run(["init"]);
  assert.equal(site.read(".gitignore"), "/node_modules\n*.log\n_site/\n_cache/\n");
});

Deno.test("a command that cannot write names the file, and leaves nothing behind", async () => {
  using site = new TestSite({ "a.md": "seed: 1\nmap: { kind: maze, size: 4 }" });
  const calls = {
    "init atlas": /^cannot write atlas\/\S+: file too large/im,
    "new maze deep/one": /^cannot write deep\/one\.md: /m,
    "keep a.md": /cannot write a\.map\.json: /,
    "render a.md -o out/a.svg": /^cannot write out\/a\.svg: /m,
  };
  for (const [call, message] of Object.entries(calls)) {
    // A limit on the size of files stands in for a full disk. The first file of `init` fits.
    const shell = `trap '' XFSZ; ulimit -f ${call.startsWith("init") ? 2 : 0}`;
    const { code, stderr } = await site.run(call.split(" "), { shell });
    assert.equal(code, 1, call);
    assert.match(stderr, message);
    assert.deepEqual(readdirSync(site.root), ["a.md"]);
  }
});

Deno.test("a new site has the Lume configuration that the project's own site runs under", () => {
  const own = readFileSync(new URL("../../_config.ts", import.meta.url), "utf8");
  const written = starterSite("./lume.js")["_config.ts"];
  assert.equal(written, own.replace("./plugins/wayloom.ts", "wayloom/lume"));
});

const actionlint = findProgram("actionlint");

Deno.test("a new site's workflow passes actionlint", { ignore: !actionlint }, () => {
  const input = starterSite("./lume.js")[".github/workflows/pages.yml"];
  const { status, stdout } = spawnSync(actionlint, ["-"], { input, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

Deno.test("a kept entry shows the same map, and loses nothing that was written", async () => {
  const entries = [
    "seed: 7\n",
    "---\r\nmap:\r\n  size: 20x16 # small\r\n  theme: ink\r\n" +
    "  places: [2, { name: Lair, secret: true }]\r\nseed: 1\r\n---\r\nText.\r\n",
    "---\nseed: 1\nmap:\n  size: 6\n  sample: |\n    ###\n    #..\n    #..\n---\n",
    "---\nseed: 1\nmap: { kind: maze, size: 6, grid: hex }\n---\n",
    "---\nseed: 1\nmap: { kind: spaghetti, size: 12, theme: speckle }\n---\n",
    "---\nseed: 1\nmap: { kind: tiles, size: 6 }\n---\n",
    "\uFEFF---\n{ title: A, seed: 1,\n  map: { kind: maze, size: 4 } }\n---\nText.\n",
    "---\n  seed: 1\n  map:\n    size: 6\n  title: A\n---\n",
    "---\nmap:\n  size: &side 6\nseed: *side\n---\n",
    "---\nbase: &base { map: { size: 6 } }\nseed: 1\n<<: *base\n---\n",
    "---\nmap: { size: 6 }\nseed: 1\n...\n---\n",
    "---\rseed: 1\rmap:\r  size: 6\r---\r",
    "\uFEFFseed: 1\nmap: { size: 6 }",
  ];
  for (const markdown of entries) {
    using site = new TestSite({ "a b.md": markdown });
    const pictures = async () => {
      const { recipe, view } = await readEntry(site.path("a b.md"));
      return [false, true].map((secrets) => toSvg(draw(generate(recipe, { secrets }), view)));
    };
    const before = await pictures();
    assert.equal(await keepMap(site.path("a b.md")), site.path("a b.map.json"));
    assert.equal((await readEntry(site.path("a b.md"))).recipe.kind, "file");
    assert.deepEqual(await pictures(), before);
    for (const line of markdown.split(/[\r\n]/)) {
      assert.ok(site.read("a b.md").includes(line), line);
    }
    await assert.rejects(keepMap(site.path("a b.md")), { message: /already shows a saved map/ });
  }
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { starterEntry, starterSite } from "../../src/cli/starters.ts";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { KIND_NAMES } from "../../src/kinds/mod.ts";
import { readEntry } from "../../src/mod.ts";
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

const WORKFLOWS = [
  starterSite("./lume.js")[".github/workflows/pages.yml"],
  readFileSync(new URL("../../.github/workflows/test.yml", import.meta.url), "utf8"),
];

Deno.test(
  "a new site's workflow and the project's pass actionlint",
  { ignore: !actionlint },
  () => {
    for (const input of WORKFLOWS) {
      const { status, stdout } = spawnSync(actionlint, ["-"], { input, encoding: "utf8" });
      assert.equal(status, 0, stdout);
    }
  },
);

Deno.test("no workflow uses an action from before GitHub's move to Node 24", () => {
  const firstOnNode24 = {
    "checkout": 5,
    "setup-node": 5,
    "cache": 5,
    "configure-pages": 6,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
  };
  const uses = [...WORKFLOWS.join("").matchAll(/actions\/([\w-]+)@v(\d+)/g)];
  assert.equal(uses.length, 8);
  for (const [use, action, major] of uses) assert.ok(major >= firstOnNode24[action], use);
});

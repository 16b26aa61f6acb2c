import assert from "node:assert/strict";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { keepMaps } from "../../src/cli/keep-maps.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { draw, generate } from "../../src/kinds/mod.ts";
import { readEntry } from "../../src/site/read-entry.ts";
import { entry, snapshot, TestSite } from "../support/sites.ts";

Deno.test("a kept entry shows the same map, and loses nothing that was written", async () => {
  const entries = [
    "seed: 7\n",
    '+++\nseed = 1 # lucky\n[map]\nsize = 6\ntheme = "ink"\n[[map.places]]\nname = "Lair"\n' +
    "at = [1, 1]\nsecret = true\n[author]\nmap = 1\n+++\nText.\n",
    '---toml\nmap.kind = "maze"\nseed = 1\n"map".size = 4\n---\n',
    "+++\nseed = 1\n+++\n",
    '---json\n{\n  "seed": 1,\n  "map": { "size": 6, "theme": "ink" }\n}\n---\nText.\n',
    '---json\n{"seed": 1}\n---\n',
    "---\r\nmap:\r\n  size: 20x16 # small\r\n  theme: ink\r\n" +
    "  places: [2, { name: Lair, seed: heron, secret: true }]\r\nseed: 1\r\n---\r\nText.\r\n",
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
    await keepMaps([site.path("a b.md")]);
    assert.equal((await readEntry(site.path("a b.md"))).recipe.kind, "file");
    assert.deepEqual(await pictures(), before);
    for (const line of markdown.split(/[\r\n]/)) {
      const text = site.read("a b.md").replace(/"map": \{.*?\}, /, "").replaceAll(
        "madeWith",
        "map",
      );
      assert.ok(text.includes(line), line);
    }
    await assert.rejects(keepMaps([site.path("a b.md")]), { message: /already shows a saved map/ });
  }
});

Deno.test("keep rewrites only `map`, and both files have the entry's mode", async () => {
  const above = "---\ndescription: A *very* fine map # mine\ntags: [ a,b ]\n";
  const below = "\n# Lucky.\nseed: '7'\n---\nText *here*.\n";
  using site = new TestSite({ "a.md": `${above}map:\n  kind: maze\n  size: 4\n${below}` });
  chmodSync(site.path("a.md"), 0o600);
  await keepMaps([site.path("a.md")]);
  const map = "map:\n  kind: file\n  source: a.map.json\n" +
    "# The map was made with:\n# map:\n#   kind: maze\n#   size: 4\n";
  assert.equal(site.read("a.md"), above + map + below);
  for (const name of ["a.md", "a.map.json"]) {
    assert.equal(statSync(site.path(name)).mode & 0o777, 0o600);
  }
});

Deno.test("keep takes many entries, all or none, and passes over those already kept", async () => {
  using site = new TestSite({
    "a.md": entry(1),
    "b.md": entry(2),
    "b.map.json": "mine",
    "c.md": entry(3).replace("8x6", "wide"),
  });
  const paths = ["a.md", "b.md", "c.md", "a.md"].map((name) => site.path(name));
  const before = snapshot(site.root);
  await assert.rejects(keepMaps(paths), /b\.map\.json: there is already[^]*c\.md:4[^]*Nothing was/);
  assert.deepEqual(snapshot(site.root), before);
  site.remove("b.map.json");
  site.write("c.md", entry(3));
  await keepMaps([paths[1]]);
  assert.deepEqual([...(await keepMaps(paths)).keys()], [paths[0], paths[2]]);
});

Deno.test("a keep that cannot write leaves nothing behind, and names the file", async () => {
  const large = "---\nseed: 1\nmap: { kind: maze, size: 300 }\n---\n";
  using site = new TestSite({ "a.md": entry(1), "b.md": large });
  const shell = "trap '' XFSZ; ulimit -f 2048";
  const { code, stderr } = await site.run(["keep", "a.md", "b.md"], { shell });
  assert.match(stderr, /cannot write b\.map\.json/);
  assert.equal(code, 1);
  assert.deepEqual(readdirSync(site.root).sort(), ["a.md", "b.md"]);
  assert.equal(site.read("a.md"), entry(1));
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seedOptions } from "../../src/cli/options.ts";
import { decodePng, pageTexts, pipe, popplerIsAbsent } from "../support/print.ts";
import { entry, TestSite } from "../support/sites.ts";
import { gradientPng, layerOf, SHEET, tmxOf } from "../support/tiles.ts";

const ROOT = join(import.meta.dirname!, "../..");
const FILES = {
  "maze.md": "---\nseed: 1\nmap:\n  kind: maze\n  size: 6\n---\n",
  "cave.md": "---\nmap:\n  kind: file\n  source: cave.txt\n---\n",
  "cave.txt": "##.\n#..\n",
};

function temporarySite() {
  const folder = fs.mkdtempSync(join(tmpdir(), "wayloom-"));
  for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(join(folder, name), text);
  const deno = ["run", "-A", "--config", join(ROOT, "deno.json"), join(ROOT, "src/cli/main.ts")];
  return {
    folder,
    read: (name: string) => fs.readFileSync(join(folder, name)),
    run(call: string, env = {}) {
      const options = {
        cwd: folder,
        env: { ...Deno.env.toObject(), ...env },
        encoding: "utf8",
      } as const;
      const { status, stderr } = spawnSync(Deno.execPath(), [...deno, ...call.split(" ")], options);
      return `${status} ${stderr}`.trim();
    },
    [Symbol.dispose]: () => fs.rmSync(folder, { recursive: true }),
  };
}

Deno.test("render picks the format by extension, in any case, and --seed overrides", () => {
  using site = temporarySite();
  assert.equal(site.run("render maze.md -o new/a.JSON --seed 042"), "0");
  assert.equal(JSON.parse(site.read("new/a.JSON").toString()).seed, "042");
  assert.equal(site.run("render cave.md -o new/level.tmx"), "0");
  const names = fs.readdirSync(join(site.folder, "new")).sort();
  assert.deepEqual(names, ["a.JSON", "level-tiles.png", "level.tmx"]);
});

Deno.test("render never replaces what the map is made from, even through a link", () => {
  using site = temporarySite();
  fs.symlinkSync("cave.txt", join(site.folder, "link.csv"));
  assert.match(
    site.run("render cave.md -o cave.txt"),
    /^1 cave\.txt: the map is made from this file/,
  );
  assert.match(
    site.run("render cave.md -o link.csv"),
    /^1 link\.csv: the map is made from this file/,
  );
  assert.equal(site.read("cave.txt").toString(), FILES["cave.txt"]);
});

Deno.test("a wrong call exits 2, a bad file exits 1, and neither touches the output", () => {
  using site = temporarySite();
  assert.match(site.run("render maze.md -o a.gif"), /^2 .*must end in \.svg, \.png/);
  assert.match(site.run("render maze.md -o a.png --line-width 1"), /^2 .*--line-width is for pdf/);
  assert.match(site.run("render lost.md -o cave.txt"), /^1 cannot read lost\.md/);
  assert.match(
    site.run("render maze.md -o cave.txt"),
    /^1 maze\.md:\d+:\d+: a maze has no rows of cells/,
  );
  assert.deepEqual(fs.readdirSync(site.folder).sort(), Object.keys(FILES).sort());
  assert.equal(site.read("cave.txt").toString(), FILES["cave.txt"]);
});

Deno.test("render letters a map in its site's fonts", { ignore: popplerIsAbsent }, () => {
  using site = temporarySite();
  const font = "@fontsource/zen-antique/files/zen-antique-latin-400-normal.woff";
  fs.mkdirSync(join(site.folder, "deep"));
  fs.renameSync(join(site.folder, "maze.md"), join(site.folder, "deep/maze.md"));
  fs.writeFileSync(join(site.folder, "_data.yml"), "site:\n  fonts: [own.woff]\n  logo: a.svg\n");
  assert.match(site.run("render deep/maze.md -o a.pdf"), /^1 .*_data\.yml:2:\d+: cannot read/);
  fs.copyFileSync(createRequire(import.meta.url).resolve(font), join(site.folder, "own.woff"));
  assert.equal(site.run("render deep/maze.md -o a.pdf"), "0");
  assert.match(pipe(site.read("a.pdf"), "pdffonts", "-").toString(), /ZenAntique/);
});

Deno.test("a book is the same in any time zone and locale", { ignore: popplerIsAbsent }, () => {
  using site = temporarySite();
  const call = "book maze.md maze.md --count 2 --answers 2 -o";
  const short = "pdf: warning: print on demand needs 24 to 828 pages, and this book has 8.";
  assert.equal(
    site.run(`${call} a.pdf cave.txt`, { TZ: "UTC", LC_ALL: "C" }),
    `0 cave.txt: warning: it has no map, so it is left out.\na.${short}`,
  );
  assert.equal(
    site.run(`${call} b.pdf`, { TZ: "Asia/Kathmandu", LC_ALL: "tr_TR.UTF-8" }),
    `0 b.${short}`,
  );
  assert.deepEqual(site.read("a.pdf"), site.read("b.pdf"));
  assert.equal(pageTexts(site.read("a.pdf")).length, 8);
});

Deno.test("seeds draws a different, labelled map for each seed", () => {
  using site = temporarySite();
  assert.equal(site.run("seeds maze.md -o a.svg --seeds salt,7-8"), "0");
  const svg = site.read("a.svg").toString();
  assert.deepEqual(svg.match(/(?<=>)seed \w+/g), ["seed salt", "seed 7", "seed 8"]);
  assert.equal(new Set(svg.match(/base64,[^"]+/g)).size, 3);
  assert.equal(site.run("seeds maze.md -o a.png --count 3 --columns 3"), "0");
  const { width, height } = decodePng(site.read("a.png"));
  assert.ok(width > 2 * height);
});

Deno.test("a saved map is not passed off as many seeds", () => {
  using site = temporarySite();
  assert.equal(site.run("render maze.md -o saved.json"), "0");
  fs.writeFileSync(
    join(site.folder, "kept.md"),
    FILES["cave.md"].replace("cave.txt", "saved.json"),
  );
  assert.match(site.run("book kept.md -o a.pdf --count 3"), /^1 kept\.md: .*no other seed can/);
});

Deno.test("a range of seeds keeps its zeros and all its digits", () => {
  const parse = (text: string) => seedOptions("")[1].parseArg!(text, []);
  assert.deepEqual(parse("009-010, salt-marsh"), ["009", "010", "salt-marsh"]);
  assert.deepEqual(parse("90071992547409930-90071992547409931"), [
    "90071992547409930",
    "90071992547409931",
  ]);
  assert.throws(() => parse("9-1"), /low to high/);
  assert.throws(() => parse("1-99999999999"), /at most 500/);
});

Deno.test("render replaces its output, and no different file beside it", async () => {
  using site = new TestSite({ "a.md": entry(1), "level-tiles.png": "mine" });
  const render = (seed) => site.run(["render", "a.md", "-o", "level.tmx", "--seed", seed]);
  assert.match((await render("1")).stderr, /^level-tiles\.png: .* not replaced/);
  assert.deepEqual([site.read("level-tiles.png"), site.has("level.tmx")], ["mine", false]);
  site.remove("level-tiles.png");
  assert.deepEqual([(await render("1")).code, (await render("2")).code], [0, 0]);
});

Deno.test("Tiled's file properties lead to the same files from the output's folder", async () => {
  const sound = (tag) => `<${tag} type="file" value="sfx/a.wav"/>`;
  const properties = `${sound('property name="a"')}<property name="b" type="file" value=""/>
    <property name="c" type="class"><properties>${sound('property name="d"')}
    <property name="e" type="list">${sound("item")}</property></properties></property>`;
  const tile = `<tile id="0"><properties>${properties}</properties></tile></tileset>`;
  using site = new TestSite({
    "a.md": "---\nmap: { kind: file, source: art/a.tmx }\n---\n",
    "art/a.tmx": tmxOf(layerOf("1,1,1,1,1,1"), undefined, SHEET.replace("</tileset>", tile)),
    "art/sheet.png": gradientPng(12, 8),
  });
  for (const output of ["out/a.tmx", "out/a.tmj"]) {
    await site.run(["render", "a.md", "-o", output]);
    assert.deepEqual(site.read(output).match(/[^"]*\.wav/g), Array(3).fill("../art/sfx/a.wav"));
  }
});

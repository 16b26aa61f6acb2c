// The package as users get it: installed with npm, in a folder far from this one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, stop } from "esbuild";
import { V8_FLAG } from "../src/cli/v8-flag.ts";
import { findProgram } from "./support/absent.ts";
import { snapshot, TestSite } from "./support/sites.ts";

const ROOT = join(import.meta.dirname, "..");
const PACKAGE = "node_modules/wayloom";
const SOURCES = "src plugins scripts package.json deno.json deno.lock lume.json .gitignore";

const USE = `import { generate, readEntry, type WayloomMap } from "wayloom";
import { Router } from "wayloom/engines";
import wayloom, { type Options } from "wayloom/lume";

const map: WayloomMap = generate((await readEntry("content/first-island.md")).recipe);
if (map.kind !== "terrain") throw new Error(map.kind);
const [from, to] = map.places.map((place) => place.at);
const options: Options = { gallery: false };
// @ts-expect-error: the types are real, and not \`any\`
map.noSuchField;
console.log(new Router(map).find(from, to)!.cost > 0, typeof wayloom(options));
`;

const PLUGIN = `import wayloom from "wayloom/lume";

export const data: Lume.GlobalData = { seed: 1, map: false };
// @ts-expect-error: Lume's data has Wayloom's keys
data.wayloom?.noSuchField;
// @ts-expect-error: the types are real, and not \`any\`
console.log(typeof wayloom({ galery: false }));
`;

const ISLAND = "content/first-island.md";
const DRAW = `import { writeFileSync } from "node:fs";
import { exportMap, generate, publishMap, readEntry } from "wayloom";

const entry = await readEntry("${ISLAND}");
const subject = { ...entry, map: generate(entry.recipe), fonts: [] };
const { pictures, card } = await publishMap(subject);
for (const { files } of [pictures, card, await exportMap(subject, { format: "pdf" })]) {
  for (const [name, bytes] of Object.entries(files)) writeFileSync(name, bytes);
}
`;

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout.trim();
}

/** It must warn of nothing, such as a dependency that wants a newer Node. */
function npm(site, ...args) {
  const flags = ["--prefer-offline", "--no-audit", "--no-fund"];
  const { status, stderr } = spawnSync("npm", [...args, ...flags], {
    cwd: site.root,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /EBADENGINE|install-scripts|deprecated/);
}

function wayloom(site, ...args) {
  run(site.root, site.path("node_modules/.bin/wayloom"), ...args);
}

function installAndBuild(site, source) {
  // As in docs/first-gallery.md.
  run(site.root, "npm", "pkg", "set", "--json", "allowScripts.deno=true");
  site.write(".npmrc", "allow-git=root\n");
  npm(site, "install", source);
  wayloom(site, "init");
  wayloom(site, "build");
  assert.match(site.read("_site/index.html"), /First island[^]*First maze/);
}

const ignore = !findProgram("npm") || !findProgram("git");

function commitSources(repository) {
  for (const name of SOURCES.split(" ")) {
    cpSync(join(ROOT, name), repository.path(name), { recursive: true });
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
  run(repository.root, "git", "init", "--quiet");
  run(repository.root, "git", "add", ".");
  run(repository.root, "git", ...author, "commit", "--quiet", "--no-gpg-sign", "-m", "Wayloom");
}

Deno.test("the installed package", { ignore }, async ({ step }) => {
  using repository = new TestSite({ "README.md": "" });
  using site = new TestSite({ "package.json": '{ "type": "module" }', "use.ts": USE });

  await step("from a git URL, builds the site that the sources build", async () => {
    commitSources(repository);
    installAndBuild(site, `git+${pathToFileURL(repository.root)}`);
    await site.build({ out: site.path("from-sources"), cacheFolder: site.path("other-cache") });
    assert.deepEqual(site.published(), snapshot(site.path("from-sources")));
  });

  await step("imports with its types, under Deno and under Node", () => {
    const flags = ["--no-config", "--node-modules-dir=manual"];
    assert.equal(
      run(site.root, Deno.execPath(), "run", "-A", "--check", ...flags, "use.ts"),
      "true function",
    );
    const script = 'import { generate, readEntry } from "wayloom";' +
      'console.log(JSON.stringify(generate((await readEntry("content/first-maze.md")).recipe)))';
    const json = run(site.root, "node", "--input-type=module", "--eval", script);
    assert.equal(json, site.read("_site/first-maze/map.json"));
  });

  await step(
    "bundles for a browser: only the router if that is all, or else every kind",
    async () => {
      const bundle = async (name) => {
        const stdin = {
          contents: `export { ${name} } from "wayloom/engines";`,
          resolveDir: site.root,
        };
        const settings = { stdin, bundle: true, minify: true, format: "esm", write: false };
        return (await build(settings).finally(stop)).outputFiles[0].text;
      };
      const router = await bundle("Router");
      assert.ok(router.length < 25_000, `${router.length} bytes`);
      assert.doesNotMatch(router, /_zod|weightBias|speckle|<svg/);
      site.write("game.mjs", await bundle("generate"));
      wayloom(site, "render", ISLAND, "-o", "island.recipe.json");
      const { generate } = await import(pathToFileURL(site.path("game.mjs")));
      const map = generate(JSON.parse(site.read("island.recipe.json")));
      assert.equal(JSON.stringify(map), site.read("_site/first-island/map.json"));
    },
  );

  await step("gives a Lume site the plugin and its types, with no node_modules resolution", () => {
    site.write("plugin.ts", PLUGIN);
    const flags = ["--import-map", "lume.json", "--no-lock"];
    assert.equal(
      run(site.root, Deno.execPath(), "run", "-A", "--check", ...flags, "plugin.ts"),
      "function",
    );
  });

  await step("draws the same pictures and PDF under Node", () => {
    site.write("draw.js", DRAW);
    run(site.root, "node", "draw.js");
    wayloom(site, "render", ISLAND, "-o", "by-deno.pdf");
    const bytesOf = (name) => readFileSync(site.path(name));
    assert.ok(bytesOf("map.pdf").equals(bytesOf("by-deno.pdf")));
    for (const name of ["map.svg", "map.png", "thumbnail.png"]) {
      assert.ok(bytesOf(name).equals(bytesOf(`_site/first-island/${name}`)), name);
    }
    assert.equal(bytesOf("card.png").readUInt32BE(16), 1200);
  });

  await step("from a tarball, is the same package and builds the same site", () => {
    using other = new TestSite({ "package.json": "{}" });
    // Both are checked against the sources before use, and save bundling and drawing again.
    cpSync(site.path(`${PACKAGE}/dist`), repository.path("dist"), { recursive: true });
    cpSync(site.path("_cache"), other.path("_cache"), { recursive: true });
    const tarball = run(repository.root, "npm", "pack", "--silent").split("\n").at(-1);
    installAndBuild(other, repository.path(tarball));
    assert.deepEqual(snapshot(other.path(PACKAGE)), snapshot(site.path(PACKAGE)));
    assert.deepEqual(other.published(), site.published());
    npm(other, "ci", "--dry-run");
  });

  await step("names the plugin without its version, where the package is linked as by pnpm", () => {
    renameSync(site.path(PACKAGE), site.path("node_modules/.wayloom@1"));
    symlinkSync(".wayloom@1", site.path(PACKAGE), "junction");
    wayloom(site, "init", "inner");
    const { imports } = JSON.parse(site.read("inner/lume.json"));
    assert.equal(imports["wayloom/lume"], "./../node_modules/wayloom/dist/deno/lume.js");
  });

  await step("without the deno package, takes Deno from the PATH or says what to install", () => {
    site.remove("node_modules/deno");
    const launch = (PATH) =>
      spawnSync(findProgram("node"), [`${PACKAGE}/dist/launcher.js`, "--version"], {
        cwd: site.root,
        env: { PATH },
        encoding: "utf8",
      });
    assert.equal(launch(dirname(Deno.execPath())).status, 0);
    const { status, stderr } = launch(site.root);
    assert.equal(status, 1);
    assert.match(stderr, /^Wayloom runs on Deno \^2.* found none[^]*npm install "deno@/);

    // This stand-in prints what it is started with.
    for (const [v8, needsFlag] of [["14.9.2", true], ["15.0.2", true], ["15.10.2", false]]) {
      site.write("deno", `#!/bin/sh\necho "deno 2.9.6\nv8 ${v8}\n$*"`);
      chmodSync(site.path("deno"), 0o755);
      assert.equal(launch(site.root).stdout.includes(V8_FLAG), needsFlag, v8);
    }
  });
});

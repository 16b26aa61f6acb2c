// Builds dist/, which is what npm installs: Deno will not run TypeScript from node_modules.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, type Plugin, stop } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { digestOfOwnCode } from "../src/site/build/own-code.ts";
import { digestOf, digestOfData, digestOfFile, replaceFile } from "../src/site/disk.ts";
import { bundleAssets } from "../src/site/pages/assets.ts";

const LIBRARIES = { mod: "src/mod.ts", engines: "src/engines.ts", lume: "plugins/wayloom.ts" };
const PROGRAMS = {
  launcher: "src/cli/launcher.ts",
  main: "src/cli/main.ts",
  worker: "src/site/build/worker.ts",
  "progress-clock": "src/site/progress-clock.ts",
};

/** As entry points they get chunks of their own, so that a game's bundler can take one alone. */
const ENGINES = Object.fromEntries(
  ["route", "wfc", "maze", "spaghetti"].map((name) => [name, `src/engines/${name}/mod.ts`]),
);

const OWN_MODULE = /("\.[^"]+)\.ts"/g;
const DEPENDENCY = /(?<=^(?:import|export) .* from "|\bimport\(")[@a-z][^":]*(?=")/gm;

const STAMP_FILE = "dist/built-from";

/** Puts the pages' finished assets in the place of the module that bundles them. */
function readyAssets(assets: Record<string, Uint8Array>): Plugin {
  const files = Object.entries(assets).map(([name, bytes]) =>
    `${JSON.stringify(name)}: Uint8Array.fromBase64("${bytes.toBase64()}")`
  );
  const contents = `export const bundleAssets = async () => ({ ${files.join(", ")} });`;
  return {
    name: "ready-assets",
    setup: (bundler) => bundler.onLoad({ filter: /pages[/\\]assets\.ts$/ }, () => ({ contents })),
  };
}

/** Names a dependency as Deno does where there is no node_modules, as in a Lume site. */
function npmSpecifier(path: string): string {
  const [, name, rest] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path)!;
  return `npm:${name}@${(manifest.dependencies as Record<string, string>)[name]}${rest}`;
}

const npmSpecifiers: Plugin = {
  name: "npm-specifiers",
  setup(bundler): void {
    bundler.onResolve(
      { filter: /^[@a-z][^:]*$/ },
      ({ path, kind }) =>
        kind === "entry-point" ? null : { path: npmSpecifier(path), external: true },
    );
  },
};

async function writeBundles(): Promise<void> {
  const assets = readyAssets(await bundleAssets());
  const common = { bundle: true, splitting: true, format: "esm", platform: "node" } as const;
  await build({
    ...common,
    entryPoints: { ...LIBRARIES, ...PROGRAMS, ...ENGINES },
    outdir: "dist",
    packages: "external",
    plugins: [assets],
  });
  await build({
    ...common,
    entryPoints: { lume: LIBRARIES.lume, worker: PROGRAMS.worker },
    outdir: "dist/deno",
    plugins: [assets, npmSpecifiers],
  });
  // An import map names this file by its path, which passes over the types in package.json.
  const plugin = "dist/deno/lume.js";
  const types = '// @ts-self-types="./types/plugins/wayloom.d.ts"';
  writeFileSync(plugin, `${types}\n${readFileSync(plugin, "utf8")}`);
  await stop();
}

async function writeTypes(): Promise<void> {
  const { default: ts } = await import("typescript");
  const program = ts.createProgram(Object.values(LIBRARIES), {
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ESNext,
    // The options' types are inferred through zod, which is in Deno's cache and not in node_modules.
    paths: { zod: [fileURLToPath(import.meta.resolve("zod")).replace(/js$/, "d.ts")] },
    rootDir: ".",
    outDir: "dist/types",
  });
  program.emit(undefined, (path, text) => {
    const types = text.replace(/"\.[^"]+\/zod\/[^"]+\/v4\/core\/[^"]+"/g, '"zod/v4/core"');
    replaceFile(path, types.replace(OWN_MODULE, '$1.js"'));
    // Outside node_modules, Deno finds a file of types only by its real name.
    const forDeno = types.replace(OWN_MODULE, '$1.d.ts"').replace(DEPENDENCY, npmSpecifier);
    replaceFile(path.replace("dist/types", "dist/deno/types"), forDeno);
  });
}

// For a git URL, npm runs `npm install` in a clone, and so `postprepare`. A script named `prepare`
// would do too, but npm then warns everyone who installs the package of an unapproved script.
const otherSources = [LIBRARIES.lume, import.meta.filename!, "deno.lock"];
const stamp = digestOfData(digestOfOwnCode(), otherSources.map(digestOfFile));
if (digestOfFile(STAMP_FILE) !== digestOf(stamp)) {
  rmSync("dist", { recursive: true, force: true });
  await writeBundles();
  await writeTypes();
  writeFileSync(STAMP_FILE, stamp);
}

// The installed package replaces this module with its result, so users' builds bundle nothing.
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, type OutputFile, type Plugin, stop } from "esbuild";
import { digestOf } from "../disk.ts";
import { loadOnDemand, SOURCE_FOLDER } from "./worker-bundle.ts";

const ENTRY_POINTS = {
  "style": "styles/style.css",
  "icon": "icon.svg",
  "gallery": "gallery.ts",
  "map": "map.ts",
  "endless": "endless.ts",
};

const CHUNK = /\bchunk-[A-Z\d]{8}\.js/g;
const FROM_WITHIN = "resolving from within the package";

/** These packages use Node's modules, and offer a build that does not. */
const BROWSER_BUILDS: Record<string, string> = {
  "pngjs": "pngjs/browser.js",
  "csv-parse/sync": "csv-parse/browser/esm/sync",
};

/** Deno keeps packages in a cache of its own, where esbuild would not find them. */
const packagesFromDeno: Plugin = {
  name: "packages-from-deno",
  setup(bundler): void {
    bundler.onResolve(
      { filter: /^[@a-z]/ },
      async ({ path, importer, namespace, kind, pluginData }) => {
        if (pluginData === FROM_WITHIN) return undefined;
        const name = BROWSER_BUILDS[path] ?? path;
        const forDeno = namespace !== "file" || importer.startsWith(SOURCE_FOLDER)
          ? fileURLToPath(import.meta.resolve(name))
          : createRequire(importer).resolve(name);
        // From within a package that lists its exports, esbuild can pick the browser's own.
        const resolveDir = dirname(forDeno);
        const forBrowser = await bundler.resolve(name, {
          kind,
          resolveDir,
          pluginData: FROM_WITHIN,
        });
        return forBrowser.errors.length === 0 ? forBrowser : { path: forDeno };
      },
    );
  },
};

/** The stylesheet, fonts and scripts, by their names in the assets folder. */
export async function bundleAssets(): Promise<Record<string, Uint8Array>> {
  const entryPoints = Object.entries(ENTRY_POINTS).map(([out, path]) => ({ out, in: `./${path}` }));
  const files = await bundleForBrowser(entryPoints);
  return {
    ...Object.fromEntries(files.map(({ path, contents }) => [basename(path), contents])),
    ...await bundleInParts({ playground: "./playground/main.ts", engines: "./worker/main.ts" }),
  };
}

/**
 * Scripts, and the parts that they load later. esbuild's names for those depend on where the packages
 * are installed, so they are numbered afresh, with a hash that keeps a browser from mixing versions.
 */
async function bundleInParts(scripts: Record<string, string>): Promise<Record<string, Uint8Array>> {
  const files = await bundleForBrowser(scripts, {
    splitting: true,
    charset: "utf8",
    chunkNames: "chunk-[hash]",
    plugins: [loadOnDemand, packagesFromDeno],
  });
  const names = files.map(({ path }) => basename(path));
  const version = digestOf(files.map(({ text }) => text.replace(CHUNK, "")).join()).slice(0, 8);
  const renamed = (text: string): string =>
    text.replace(CHUNK, (name) => `part-${version}-${names.indexOf(name)}.js`);
  const bytes = files.map(({ text }) => new TextEncoder().encode(renamed(text)));
  return Object.fromEntries(names.map((name, index) => [renamed(name), bytes[index]]));
}

/** Bundles for a browser, from entry points that are relative to `src/browser`. */
export async function bundleForBrowser(
  entryPoints: BuildOptions["entryPoints"],
  options: Omit<BuildOptions, "write"> = {},
): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    entryPoints,
    absWorkingDir: join(SOURCE_FOLDER, "browser"),
    outdir: "assets",
    // A hash in the name would depend on where the packages are installed.
    assetNames: "[name]",
    loader: { ".woff2": "file", ".svg": "copy" },
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox126", "safari17.5"],
    write: false,
    logLevel: "silent",
    plugins: [packagesFromDeno],
    ...options,
  }).finally(stop);
  return outputFiles;
}

// The installed package replaces this module with its result, so users' builds bundle nothing.
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, type OutputFile, type Plugin, stop } from "esbuild";

const ENTRY_POINTS = {
  "style": "styles/style.css",
  "icon": "icon.svg",
  "gallery": "gallery.ts",
  "map": "map.ts",
  "endless": "endless.ts",
  "playground": "playground/main.ts",
  "engines": "worker/main.ts",
};

const SOURCE_FOLDER = fileURLToPath(new URL("../..", import.meta.url));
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
    bundler.onResolve({ filter: /^[@a-z]/ }, async ({ path, importer, kind, pluginData }) => {
      if (pluginData === FROM_WITHIN) return undefined;
      const name = BROWSER_BUILDS[path] ?? path;
      const forDeno = importer.startsWith(SOURCE_FOLDER)
        ? fileURLToPath(import.meta.resolve(name))
        : createRequire(importer).resolve(name);
      // From within a package that lists its exports, esbuild can pick the browser's own.
      const resolveDir = dirname(forDeno);
      const forBrowser = await bundler.resolve(name, { kind, resolveDir, pluginData: FROM_WITHIN });
      return forBrowser.errors.length === 0 ? forBrowser : { path: forDeno };
    });
  },
};

/** The stylesheet, fonts and scripts, by their names in the assets folder. */
export async function bundleAssets(): Promise<Record<string, Uint8Array>> {
  const entryPoints = Object.entries(ENTRY_POINTS).map(([out, path]) => ({ out, in: `./${path}` }));
  const files = await bundleForBrowser(entryPoints);
  return Object.fromEntries(files.map(({ path, contents }) => [basename(path), contents]));
}

/** Bundles for a browser, from entry points that are relative to `src/browser`. */
export async function bundleForBrowser(
  entryPoints: BuildOptions["entryPoints"],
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
  }).finally(stop);
  return outputFiles;
}

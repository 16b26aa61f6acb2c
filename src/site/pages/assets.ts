// The installed package replaces this module with its result, so users' builds bundle nothing.
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createRequire } from "node:module";
import { build, type Plugin, stop } from "esbuild";

const ENTRY_POINTS = {
  "style": "styles/style.css",
  "icon": "icon.svg",
  "gallery": "gallery.ts",
  "map": "map.ts",
  "playground": "playground/main.ts",
  "engines": "worker/main.ts",
};

/** These packages use Node's modules, and offer a build that does not. */
const BROWSER_BUILDS: Record<string, string> = {
  "pngjs": "pngjs/browser.js",
  "csv-parse/sync": "csv-parse/browser/esm/sync",
  "fflate": "fflate/browser",
  "yaml": "yaml/package.json",
};

/** Deno keeps packages in a cache of its own, where esbuild would not find them. */
const packagesFromDeno: Plugin = {
  name: "packages-from-deno",
  setup(bundler): void {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) => {
      if (path.startsWith("data:")) return undefined;
      const isOurs = importer.startsWith(fileURLToPath(new URL("../..", import.meta.url)));
      if (isOurs) return { path: fileURLToPath(import.meta.resolve(path)) };
      return { path: createRequire(pathToFileURL(importer)).resolve(path) };
    });
  },
};

/** The stylesheet, fonts and scripts, by their names in the assets folder. */
export async function bundleAssets(): Promise<Record<string, Uint8Array>> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL("../../browser", import.meta.url)),
    entryPoints: Object.entries(ENTRY_POINTS).map(([out, path]) => ({ out, in: `./${path}` })),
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
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

// The installed package replaces this module with its result, so users' builds bundle nothing.
import { basename } from "node:path";
import { bundleForBrowser } from "./bundle.ts";

const ENTRY_POINTS = {
  "style": "styles/style.css",
  "icon": "icon.svg",
  "gallery": "gallery.ts",
  "map": "map.ts",
  "playground": "playground/main.ts",
  "engines": "worker/main.ts",
};

/** The stylesheet, fonts and scripts, by their names in the assets folder. */
export async function bundleAssets(): Promise<Record<string, Uint8Array>> {
  const entryPoints = Object.entries(ENTRY_POINTS).map(([out, path]) => ({ out, in: `./${path}` }));
  const files = await bundleForBrowser(entryPoints);
  return Object.fromEntries(files.map(({ path, contents }) => [basename(path), contents]));
}

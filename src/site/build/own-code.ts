// Wayloom runs either from its TypeScript sources or, once installed, from a flat folder of bundles.
import { readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { type Digest, digestOfData, digestOfFile } from "./digest.ts";

const extension = extname(import.meta.filename!);
const folder = join(import.meta.dirname!, extension === ".ts" ? "../.." : ".");

export const WORKER_URL: URL = new URL(`./worker${extension}`, import.meta.url);

/** The Lume plugin, as Deno can import it. */
export const PLUGIN_URL: URL = new URL(
  extension === ".ts" ? "../../../plugins/wayloom.ts" : "./deno/lume.js",
  import.meta.url,
);

/** Changes with any of Wayloom's files, and with the versions of its libraries. */
export function digestOfOwnCode(): Digest {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name));
  return digestOfData([...paths.sort(), join(folder, "../package.json")].map(digestOfFile));
}

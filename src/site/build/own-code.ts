// Wayloom runs either from its TypeScript sources or, once installed, from bundles in dist/.
import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { type Digest, digestOfData, digestOfFile } from "../disk.ts";

const extension = extname(import.meta.filename!);

export const WORKER_URL: URL = new URL(`./worker${extension}`, import.meta.url);

/** The Lume plugin, as Deno can import it. */
export const PLUGIN_URL: URL = new URL(
  extension === ".ts" ? "../../../plugins/wayloom.ts" : "./deno/lume.js",
  import.meta.url,
);

/** Changes with any of Wayloom's files, and with the versions of its libraries. */
export function digestOfOwnCode(): Digest {
  const folder = codeFolder(import.meta.dirname!);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name));
  return digestOfData([...paths.sort(), join(folder, "../package.json")].map(digestOfFile));
}

/** `src/` or `dist/`: the same for both hosts, so that they share a cache. */
function codeFolder(inner: string): string {
  const outer = dirname(inner);
  return outer === inner || existsSync(join(outer, "package.json")) ? inner : codeFolder(outer);
}

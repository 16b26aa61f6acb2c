// What the manual's code needs in order to run. Lume is not on npm, so this is its `lume/mod.ts` too.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import wayloom from "../../plugins/wayloom.ts";
import { LumeSite } from "./lume-site.ts";

export default function lume() {
  const site = new LumeSite(Deno.cwd());
  return Object.assign(site, { use: (plugin) => void plugin(site) });
}

/** What an example exports is Lume's configuration or a listing's layout. Either builds a site. */
export async function runExample(path) {
  globalThis.assertClaim = assert.deepEqual;
  const { default: exported } = await import(pathToFileURL(path).href);
  if (typeof exported !== "function") return exported?.build();
  const site = lume();
  site.use(wayloom());
  site.layouts["wayloom/listing.ts"] = (data) => `Ours: ${exported(data, site.filters)}`;
  await site.build();
}

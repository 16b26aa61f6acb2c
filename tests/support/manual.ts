// What the manual's code needs in order to run. Lume is not on npm, so this is its `lume/mod.ts` too.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import wayloom from "../../plugins/wayloom.ts";
import { StandIn } from "./lume/stand-in.ts";

export default function lume() {
  return new StandIn({ src: "content" });
}

/** What an example exports is Lume's configuration, a generator or a layout. Each builds a site. */
export async function runExample(path) {
  globalThis.assertClaim = assert.deepEqual;
  const url = pathToFileURL(path).href, { default: exported } = await import(url);
  if (typeof exported !== "function") return exported?.build();
  if (exported.constructor.name === "GeneratorFunction") {
    copyFileSync(path, "content/example.page.ts");
    await lume().use(wayloom()).build();
    const { url } = exported().next().value;
    return assert.ok(existsSync(`_site${url}map.svg`));
  }
  mkdirSync("content/_includes/wayloom", { recursive: true });
  writeFileSync(
    "content/_includes/wayloom/listing.ts",
    `import layout from "${url}"; export default (...args) => "Ours: " + layout(...args);`,
  );
  await lume().use(wayloom()).build();
}

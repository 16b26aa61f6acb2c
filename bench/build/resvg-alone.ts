// `resvg-alone.ts SVG…` rasterizes and encodes each file once, and does nothing else.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Resvg } from "@resvg/resvg-js";

for (const file of Deno.args) {
  const options = { font: { loadSystemFonts: false }, logLevel: "off" } as const;
  new Resvg(readFileSync(file, "utf8"), options).render().asPng();
  await setImmediate();
}

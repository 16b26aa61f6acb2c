import assert from "node:assert/strict";
import { pipe } from "../support/print.ts";

// A process of its own, since other tests share this one's memory.
const SCRIPT = `
import { bitmapOf, rasterise } from "${
  import.meta.resolve("../../src/output/raster/rasterise.ts")
}";
const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="700" height="700"><circle r="900"/></svg>';
for (let count = 0; count < 500; count++) bitmapOf(await rasterise(svg));
console.log(String(process.memoryUsage.rss()));
`;

Deno.test("500 pictures, a gigabyte in all, do not pile up in memory", () => {
  const resident = Number(pipe(SCRIPT, Deno.execPath(), "run", "--quiet", "-A", "-"));
  assert.ok(resident > 0 && resident < 500e6, `${resident} bytes`);
});

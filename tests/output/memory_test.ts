import assert from "node:assert/strict";
import { pipe } from "../support/print.ts";

// A process of its own, since other tests share this one's memory.
const SCRIPT = `
import { Rendering } from "${import.meta.resolve("../../src/output/render.ts")}";
const bounds = { x: 0, y: 0, width: 700, height: 700 };
const scene = { bounds, frame: bounds, background: "#ffffff", layers: [] };
for (let count = 0; count < 500; count++) await Rendering.atScale(scene, 1).png();
console.log(String(process.memoryUsage.rss()));
`;

Deno.test("500 pictures, a gigabyte in all, do not pile up in memory", () => {
  const resident = Number(pipe(SCRIPT, Deno.execPath(), "run", "--quiet", "-A", "-"));
  assert.ok(resident > 0 && resident < 500e6, `${resident} bytes`);
});

import assert from "node:assert/strict";
import plugin from "../scripts/lint.ts";

const complaints = (code, file = "src/engines/a.ts") =>
  Deno.lint.runPlugin(plugin, file, code).length;

Deno.test("the lint rule catches whatever differs from machine to machine", () => {
  const lines = [
    "Math.sin(1)",
    'Math["pow"](2, 3)',
    "const { log } = Math",
    "a ** b",
    "a **= 2",
    "Math.random()",
    "Date.now()",
    "new Date()",
    "new Date(2027, 0, 1)",
    "date.getHours()",
    "a.localeCompare(b)",
    "a.toLocaleString()",
    "new Intl.Collator()",
    'new CompressionStream("gzip")',
    'import { deflateSync } from "node:zlib"',
  ];
  for (const line of lines) assert.equal(complaints(line), 1, line);
});

Deno.test("the lint rule leaves exact arithmetic, and code that shapes no output, alone", () => {
  assert.equal(complaints("Math.sqrt(Math.floor(a * b)); new Date(text); console.log(1)"), 0);
  assert.equal(complaints("performance.now()", "bench/race.ts"), 0);
  assert.equal(complaints("Math.hypot(1, 2)", "src/browser/map.ts"), 0);
});

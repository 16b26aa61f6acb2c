import assert from "node:assert/strict";
import { standInsFor, withModules } from "../../src/browser/worker/on-demand.ts";

Deno.test("a stand-in loads its module, and then gives way to the real export", async () => {
  const real = (value) => 2 * value;
  const standIn = standInsFor(() => Promise.resolve({ double: real }));
  let double = standIn("double", Object.bind(), (it) => double = it);
  const first = double;
  assert.equal(await withModules(() => double(21)), 42);
  assert.equal(double, real);
  assert.equal(first(4), 8);
});

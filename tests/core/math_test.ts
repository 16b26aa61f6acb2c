import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cosOfTurns, ln, roundTo, sinOfTurns, turnsOf } from "../../src/core/math.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-13, `${a} is not ${b}`);
const always = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 2000 });

Deno.test("sine and cosine agree with the native ones", async () => {
  await always(between(-8, 8), (turns) => {
    near(sinOfTurns(turns), Math.sin(2 * Math.PI * turns));
    near(cosOfTurns(turns), Math.cos(2 * Math.PI * turns));
  });
});

Deno.test("a vector's direction agrees with atan2", async () => {
  const coordinate = fc.integer({ min: -1000, max: 1000 });
  await always(
    coordinate,
    coordinate,
    (x, y) => near(turnsOf(x, y), Math.atan2(y, x) / 2 / Math.PI),
  );
});

Deno.test("the logarithm agrees with the native one, and refuses zero", async () => {
  await always(between(1e-30, 1e30), (value) => near(ln(value), Math.log(value)));
  assert.throws(() => ln(0), RangeError);
});

Deno.test("rounding never gives a negative zero", () => {
  assert.equal(roundTo(-0.001, 100), 0);
  assert.equal(roundTo(1.256, 100), 1.26);
});

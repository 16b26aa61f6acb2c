import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Random } from "../../../src/core/random.ts";
import { learnModel, SYMMETRIES } from "../../../src/engines/wfc/mod.ts";
import { countWindows } from "../../checkers/wfc.ts";
import { coast } from "./samples.ts";

function noise(width: number, height: number, colors: number, seed: number) {
  const random = new Random(String(seed), "sample");
  return {
    width,
    height,
    cells: Array.from({ length: width * height }, () => random.below(colors)),
  };
}

Deno.test("the patterns are the sample's windows, in order and weighted by count", async () => {
  const side = fc.integer({ min: 4, max: 9 }), small = fc.integer({ min: 1, max: 4 });
  const samples = fc.tuple(side, side, small, fc.nat()).map((given) => noise(...given));
  const rules = fc.record({
    n: small,
    symmetry: fc.constantFrom(...SYMMETRIES),
    sampleWrap: fc.boolean(),
  });
  await fc.assert(
    fc.property(samples, rules, (sample, { n, symmetry, sampleWrap }) => {
      const { weights, windows } = learnModel(sample, { n, symmetry, sampleWrap, ground: false });
      const learned = [...weights].map((weight, at) => [
        windows.subarray(at * n * n, (at + 1) * n * n).join(),
        weight,
      ]);
      assert.deepEqual(learned, [...countWindows(sample, n, sampleWrap, symmetry)]);
    }),
    { seed: 1 },
  );
});

Deno.test("a sample smaller than a window is refused", () => {
  assert.throws(() => learnModel(coast.sample, { ...coast.learning, n: 10 }), /10x9, too small/);
});

Deno.test("a sample with too many patterns is refused", () => {
  assert.throws(() => learnModel(noise(200, 200, 50, 1), coast.learning), /more than 8,192/);
});

Deno.test("options that a program leaves out have defaults, and wrong ones are named", () => {
  const sample = { width: 3, height: 2, cells: [0, 0, 1, 0, 1, 1] };
  const usual = { n: 2, symmetry: "rotate", sampleWrap: false, ground: false };
  assert.deepEqual(learnModel(sample, { n: 2 }), learnModel(sample, usual));
  assert.deepEqual(learnModel(sample), learnModel(sample, usual));
  assert.throws(() => learnModel(sample, { n: 0 }), { name: "InputError", message: /^n must be/ });
  assert.throws(() => learnModel(sample, { symmetry: 8 }), { message: /^symmetry must be/ });
});

import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { Speckle, sumWaves } from "../../src/grid/speckle.ts";

function sampled(featureSize: number, side = 256) {
  const speckle = new Speckle({ width: side, height: side }, featureSize, new Random("1", "test"));
  return Array.from({ length: side * side }, (_, i) => speckle.at(i % side, Math.floor(i / side)));
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

Deno.test("the FFT agrees with summing the waves one by one", () => {
  const [columns, rows] = [16, 8], random = new Random("1", "test");
  const noise = () => Float64Array.from({ length: columns * rows }, () => random.between(-1, 1));
  const [real, imaginary] = [noise(), noise()];
  const grid = { columns, rows, real: real.slice(), imaginary: imaginary.slice() };
  sumWaves(grid);
  for (let at = 0; at < real.length; at++) {
    let [sumReal, sumImaginary] = [0, 0];
    for (let wave = 0; wave < real.length; wave++) {
      const angle = 2 * Math.PI * ((at % columns) * (wave % columns) / columns +
        Math.floor(at / columns) * Math.floor(wave / columns) / rows);
      sumReal += real[wave] * Math.cos(angle) - imaginary[wave] * Math.sin(angle);
      sumImaginary += real[wave] * Math.sin(angle) + imaginary[wave] * Math.cos(angle);
    }
    assert.ok(Math.hypot(grid.real[at] - sumReal, grid.imaginary[at] - sumImaginary) < 1e-9);
  }
});

Deno.test("speckle has the exponential intensity of laser light, with mean 1", () => {
  const values = sampled(4);
  assert.ok(Math.abs(mean(values) - 1) < 0.01);
  assert.ok(Math.abs(mean(values.map((value) => +(value > 2))) - Math.exp(-2)) < 0.015);
});

Deno.test("points are alike within a feature, and unrelated a feature apart", () => {
  for (const featureSize of [8, 16]) {
    const values = sampled(featureSize);
    const likeness = (gap: number) =>
      mean(values.slice(gap).map((value, i) => (value - 1) * (values[i] - 1)));
    assert.ok(likeness(featureSize / 4) > 0.7 * likeness(0));
    assert.ok(Math.abs(likeness(featureSize * 1.25)) < 0.15 * likeness(0));
  }
});

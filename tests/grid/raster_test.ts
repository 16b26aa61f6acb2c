import assert from "node:assert/strict";
import { blur, valueAt } from "../../src/grid/raster.ts";

const SIDE = 61;

function spikeAt(x, y, wrap) {
  const cells = new Float32Array(SIDE * SIDE);
  cells[y * SIDE + x] = 1;
  return { width: SIDE, height: SIDE, wrap, cells };
}

Deno.test("a blur keeps the total, and spreads it by its deviation each way", () => {
  for (const sigma of [0.4, 1, 1.7, 3, 6.5]) {
    const { cells } = blur(spikeAt(30, 30), sigma);
    const meanOf = (of) => cells.reduce((sum, value, cell) => sum + value * of(cell), 0);
    assert.ok(Math.abs(meanOf(() => 1) - 1) < 1e-5);
    for (const offset of [(cell) => cell % SIDE - 30, (cell) => Math.floor(cell / SIDE) - 30]) {
      assert.ok(Math.abs(meanOf(offset)) < 1e-5);
      assert.ok(Math.abs(Math.sqrt(meanOf((cell) => offset(cell) * offset(cell))) - sigma) < 1e-4);
    }
  }
});

Deno.test("a blur crosses the edge only of a grid that wraps", () => {
  assert.ok(blur(spikeAt(0, 0, false), 2).cells.at(-1) < 1e-9);
  const { cells } = blur(spikeAt(0, 0, true), 2);
  assert.ok(cells.at(-1) > 0.01 && Math.abs(cells.at(-1) - cells[SIDE + 1]) < 1e-7);
});

Deno.test("a value lies at the middle of its cell, and is blended between them", () => {
  const grid = { width: 2, height: 2, cells: [0, 4, 8, 12] };
  assert.deepEqual([valueAt(grid, 1.5, 0.5), valueAt(grid, 1, 1), valueAt(grid, -3, 9)], [4, 6, 8]);
  assert.equal(valueAt({ ...grid, wrap: true }, 0, 0.5), 2);
});

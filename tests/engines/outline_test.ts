import assert from "node:assert/strict";
import { coverTest, fitOutline, shapeRing, SHAPES } from "../../src/engines/outline.ts";

Deno.test("a shape's ring runs clockwise along the very edge of what it covers", () => {
  const size = { width: 50, height: 30 };
  for (const shape of SHAPES) {
    const ring = shapeRing(shape, size), covers = coverTest(shape, size);
    ring.forEach(([x0, y0], index) => {
      const [x1, y1] = ring[(index + 1) % ring.length], length = Math.hypot(x1 - x0, y1 - y0);
      const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
      const [dx, dy] = [0.02 * (y0 - y1) / length, 0.02 * (x1 - x0) / length];
      assert.ok(covers(x + dx, y + dy) && !covers(x - dx, y - dy), `${shape} at ${x}, ${y}`);
    });
  }
});

Deno.test("an outline keeps its proportions in the middle of the page", () => {
  const page = { width: 50, height: 30 }, mask = { width: 2, height: 6, cells: [] };
  assert.deepEqual(fitOutline("circle", page), { x: 10, y: 0, width: 30, height: 30 });
  assert.deepEqual(fitOutline(mask, page), { x: 20, y: 0, width: 10, height: 30 });
});

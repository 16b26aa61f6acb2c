import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { boxAround, boxOfCells, cellsIn, clipBox, crop } from "../../src/grid/box.ts";
import {
  cellsBySide,
  directionOf,
  eachNeighbour,
  innerSides,
  opposite,
  OUTWARD,
  STEPS,
} from "../../src/grid/directions.ts";
import { cheapestStepsTo, distancesToBorder, nearestSites } from "../../src/grid/distance.ts";
import { cellAt, contains, pointOf } from "../../src/grid/grid.ts";
import { hashAt, noiseAt, noiseField, sampleField } from "../../src/grid/noise.ts";
import { areaWithin } from "../../src/grid/polyline.ts";
import { findRegions, floodFill, UNREACHED } from "../../src/grid/regions.ts";
import { cornersOf, traceRings } from "../../src/grid/rings.ts";
import { UnionFind } from "../../src/grid/union-find.ts";

const random = new Random("1", "test");
const grids = Array.from({ length: 60 }, () => {
  const width = 1 + random.below(12), height = 1 + random.below(12);
  const cells = Array.from({ length: width * height }, () => Number(random.fraction() < 0.6));
  return { width, height, cells };
});

function neighboursOf(grid, cell) {
  const [x, y] = pointOf(grid, cell);
  return OUTWARD.map(([dx, dy]) => [x + dx, y + dy])
    .map((point) => contains(grid, point) ? cellAt(grid, point) : -1);
}

function apart(grid, a, b) {
  const [ax, ay] = pointOf(grid, a), [bx, by] = pointOf(grid, b);
  return Math.hypot(ax - bx, ay - by);
}

/** The least cost from `start` to each cell, by relaxing every step until nothing changes. */
function leastCosts(grid, start, costOf) {
  const totals = grid.cells.map((_, cell) => cell === start ? 0 : Infinity);
  for (let isChanged = true; isChanged;) {
    isChanged = false;
    totals.forEach((total, cell) => {
      for (const next of neighboursOf(grid, cell)) {
        if (next < 0 || total + costOf(next) >= totals[next]) continue;
        totals[next] = total + costOf(next);
        isChanged = true;
      }
    });
  }
  return totals;
}

Deno.test("sides and neighbours agree with the table of steps", () => {
  assert.deepEqual(OUTWARD, [[0, -1], [1, 0], [0, 1], [-1, 0]]);
  assert.deepEqual(STEPS.slice(4), [[1, -1], [1, 1], [-1, 1], [-1, -1]]);
  assert.deepEqual(cellsBySide({ width: 3, height: 2 }), [[0, 1, 2], [2, 5], [3, 4, 5], [0, 3]]);
  STEPS.forEach(([x, y], direction) => {
    assert.equal(directionOf(x, y), direction);
    assert.equal(directionOf(-x, -y), opposite(direction));
  });
  for (const grid of grids) {
    innerSides(grid).forEach((sides, cell) => {
      const around = neighboursOf(grid, cell), visited = [];
      around.forEach((next, side) => assert.equal(sides >> side & 1, Number(next >= 0)));
      eachNeighbour(grid, cell, (next) => visited.push(next));
      assert.deepEqual(visited.sort(), around.filter((next) => next >= 0).sort());
    });
  }
});

Deno.test("boxes are clipped, wrapped, cropped and fitted to cells", () => {
  const grid = { width: 4, height: 3, cells: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] };
  const corner = boxAround([0, 0], 1);
  assert.deepEqual(clipBox(corner, grid), { x: 0, y: 0, width: 2, height: 2 });
  assert.deepEqual(cellsIn(corner, grid), [11, 8, 9, 3, 0, 1, 7, 4, 5]);
  assert.equal(cellsIn(boxAround([1, 1], 9), grid).length, 12);
  assert.deepEqual(cellsIn(clipBox(boxAround([9, 1], 1), grid), grid), []);
  assert.deepEqual([...crop(grid, boxOfCells(grid, [6, 9])).cells], [5, 6, 9, 10]);
});

Deno.test("region labelling and union-find both find what can be reached", () => {
  for (const grid of grids) {
    const regions = findRegions(grid, [false, true]), sets = new UnionFind(grid.cells.length);
    grid.cells.forEach((isOpen, cell) => {
      for (const next of neighboursOf(grid, cell)) {
        if (isOpen && grid.cells[next]) sets.join(cell, next);
      }
    });
    const roots = sets.roots((root) => grid.cells[root] === 1);
    assert.deepEqual(
      regions.bySize().map((region) => regions.sizeOf(region)),
      roots.map((root) => sets.sizeOf(root)),
    );
    assert.equal(regions.largest, regions.bySize()[0] ?? -1);
    grid.cells.forEach((open, cell) => assert.equal(regions.regionByCell[cell] === -1, !open));
    for (const root of roots) {
      const steps = leastCosts(grid, root, (cell) => grid.cells[cell] ? 1 : Infinity);
      const reached = steps.flatMap((count, cell) => count < Infinity ? cell : []);
      assert.deepEqual([...regions.cellsOf(regions.regionByCell[root]).toSorted()], reached);
      assert.ok(reached.every((cell) => sets.rootOf(cell) === root && !sets.join(cell, root)));
      const marks = Int32Array.from(grid.cells, (isOpen) => isOpen ? UNREACHED : -1);
      marks[root] = 0;
      floodFill({ ...grid, sidesByCell: innerSides(grid) }, root, marks, 1, marks.slice());
      assert.ok(reached.every((cell) => marks[cell] === steps[cell]));
    }
  }
});

Deno.test("rings enclose exactly their cells, and run anticlockwise round holes", () => {
  for (const grid of grids) {
    let total = 0;
    for (const ring of traceRings(grid, 1, 1)) {
      const area = areaWithin(cornersOf(ring));
      assert.equal(area < 0, ring.isHole);
      total += area;
    }
    assert.equal(total, grid.cells.filter(Boolean).length);
  }
});

Deno.test("distances to a border are near the straight line's", () => {
  for (const grid of grids) {
    distancesToBorder(grid, 2).forEach((distance, cell) => {
      const lengths = grid.cells.map((value, other) =>
        value === grid.cells[cell] ? Infinity : apart(grid, cell, other)
      );
      const least = Math.min(...lengths);
      assert.ok(2 * distance >= least - 0.71 && 2 * distance <= 1.09 * least - 0.49);
    });
  }
});

Deno.test("each cell finds a site that is nearly the nearest", () => {
  const size = { width: 30, height: 20 };
  const sites = Array.from(
    { length: 12 },
    () => cellAt(size, [4 + random.below(22), 4 + random.below(12)]),
  );
  const nearest = nearestSites(size, sites.map((site) => pointOf(size, site)));
  for (const cell of cellsIn({ x: 4, y: 4, width: 22, height: 12 }, size)) {
    const least = Math.min(...sites.map((site) => apart(size, cell, site)));
    assert.ok(apart(size, cell, sites[nearest[cell]]) <= least + 1, `cell ${cell}`);
  }
  assert.ok(nearestSites(size, []).every((site) => site === -1));
});

Deno.test("the cheapest steps lead to the goal at the least cost", () => {
  for (const grid of grids) {
    const cells = grid.cells.map(() => random.below(6) - 1);
    const totals = leastCosts(grid, 0, (cell) => cells[cell] < 0 ? Infinity : cells[cell]);
    cheapestStepsTo(0, { ...grid, cells }).forEach((next, cell) => {
      if (cell === 0) assert.equal(next, 0);
      else assert.equal(next < 0 ? Infinity : totals[next] + cells[cell], totals[cell]);
    });
  }
});

Deno.test("noise keeps to its range, is smooth, and meets itself where it wraps", () => {
  for (let index = 0; index < 500; index++) {
    const x = random.between(-50, 50), y = random.between(-50, 50);
    assert.ok(hashAt(index, -index, 1) >= 0 && hashAt(index, -index, 1) < 1);
    assert.ok(Math.abs(noiseAt(x, y, 1)) <= 1);
    assert.ok(Math.abs(noiseAt(x, y, 1) - noiseAt(x + 0.01, y, 1)) < 0.05);
  }
  const size = { width: 40, height: 30 }, field = noiseField({ ...size, wrap: true }, 8, random);
  assert.ok(Math.abs(field(40, 7) - field(0, 7)) + Math.abs(field(9, 30) - field(9, 0)) < 1e-9);
  assert.equal(sampleField(size, field)[cellAt(size, [6, 4])], Math.fround(field(6, 4)));
});

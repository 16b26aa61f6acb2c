import assert from "node:assert/strict";
import { CostMap } from "../../src/cells/travel/cost-map.ts";

const ground = {
  width: 3,
  height: 2,
  legend: [{ name: "grass", color: "#00ff00", cost: 1 }, {
    name: "sea",
    color: "#0000ff",
    cost: null,
  }],
  cells: [0, 0, 0, 0, 0, 1],
};

Deno.test("cost factors multiply the cost of their cells, for every traveller", () => {
  const costFactors = [{ factor: 5, cells: [1, 4] }, { factor: 0.5, cells: [4, 5] }];
  const costMap = new CostMap({ ...ground, costFactors }, false);
  assert.equal(costMap.router.find([0, 0], [2, 0]).cost, 6);
  assert.deepEqual(costMap.router.find([0, 0], [1, 1]).steps, [[0, 0], [0, 1], [1, 1]]);
  assert.equal(costMap.for({ costs: [["grass", 2]] }, []).router.find([0, 0], [2, 0]).cost, 12);
  assert.equal(costMap.router.find([0, 0], [2, 1]), undefined, "what is blocked stays blocked");
  assert.deepEqual(ground.cells, [0, 0, 0, 0, 0, 1]);
});

Deno.test("a cell that is painted over keeps its factor", () => {
  const costFactors = [{ factor: 3, cells: [5] }];
  const { router } = new CostMap({ ...ground, costFactors, costScale: 2 }, false);
  router.paint([2, 1], 0);
  assert.equal(router.find([1, 1], [2, 1]).cost, 6);
  assert.equal(router.costsFrom([1, 1])[5], 6);
  assert.throws(() => router.paint([0, 0], 2), RangeError);
});

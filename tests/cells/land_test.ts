import assert from "node:assert/strict";
import { Land } from "../../src/cells/travel/land.ts";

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
  const land = new Land(ground, false, new Map([[1, 5], [4, 0.5], [5, 0.5]]));
  assert.equal(land.router.find([0, 0], [2, 0]).cost, 6);
  assert.deepEqual(land.router.find([0, 0], [1, 1]).steps, [[0, 0], [0, 1], [1, 1]]);
  assert.equal(land.for({ costs: [["grass", 2]] }, []).router.find([0, 0], [2, 0]).cost, 12);
  assert.equal(land.router.find([0, 0], [2, 1]), undefined, "what is blocked stays blocked");
  assert.deepEqual(ground.cells, [0, 0, 0, 0, 0, 1]);
});

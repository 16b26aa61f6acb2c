import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { wasteOfTree } from "../../src/engines/waste.ts";
import { wasteByDefinition } from "../checkers/waste.ts";

Deno.test("a wrong turn costs its cells beyond a glance, by how much it tempts", () => {
  // The solution is cells 0, 1 and 2. Ten more cells lead off from cell 1, and six of them count.
  const parents = [0, 0, 1, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11];
  const turn = Array.from({ length: 10 }, (_, step) => [1, step + 1]);
  assert.equal(wasteOfTree([[0, 0], [1, 0], [2, 0], ...turn], parents, 2), 0.0462);
});

Deno.test("the waste of any tree agrees with the definition", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(`${seed}`, "tree"), points = [[0, 0]], parents = [0], ways = [[]];
    for (let cell = 1; cell < 200; cell++) {
      const parent = parents[cell] = Math.max(0, cell - 1 - random.below(6));
      points.push(points[parent].map((value) => value + random.below(3) - 1));
      ways.push([parent]);
      ways[parent].push(cell);
    }
    const exit = 100 + seed, expected = wasteByDefinition(points, ways, [0, exit]);
    assert.ok(Math.abs(wasteOfTree(points, parents, exit) - expected) < 6e-5, `seed ${seed}`);
  }
});

import assert from "node:assert/strict";
import { MazeWalk } from "../../src/browser/puzzle/walk.ts";
import { gridWaypoints, spaghettiWaypoints } from "../../src/browser/puzzle/waypoints.ts";
import { mapOf } from "../support/entries.ts";

const DIRECTIONS = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => eighth * Math.PI / 4)
  .map((angle) => [Math.cos(angle), Math.sin(angle)]);

function* everyField() {
  for (let seed = 0; seed < 8; seed++) {
    for (const grid of ["square", "hex", "triangle", "circle"]) {
      const map = mapOf(
        `seed: ${seed}\nmap: { kind: maze, size: 14, algorithm: prim, grid: ${grid} }`,
      );
      yield { map, field: gridWaypoints(map), name: `${grid} ${seed}` };
    }
    const map = mapOf(`seed: ${seed}\nmap: { kind: spaghetti, size: 30x20 }`);
    yield { map, field: spaghettiWaypoints(map), name: `spaghetti ${seed}` };
  }
}

const FIELDS = [...everyField()];

/** Three by three: the way is 0, 3, 4, 1, 2, 5, 8, and 6, 7 is a wrong turn. */
function smallWalk() {
  const passages = [[0, 3], [3, 4], [4, 1], [1, 2], [2, 5], [3, 6], [6, 7], [5, 8]];
  const map = { ...mapOf("seed: 1\nmap: { kind: maze, size: 3 }"), passages };
  return new MazeWalk(gridWaypoints(map));
}

Deno.test("a pointer that follows the printed solution solves every maze with no wrong step", () => {
  for (const { map, field, name } of FIELDS) {
    const walk = new MazeWalk(field);
    for (const step of map.solution) walk.approach(map.centres?.[step] ?? step);
    assert.deepEqual(walk.trail, field.solution, name);
  }
});

Deno.test("keys alone solve every maze", () => {
  for (const { field, name } of FIELDS) {
    const trailByHead = new Map([[field.entrance, [field.entrance]]]);
    for (const trail of trailByHead.values()) {
      for (const direction of DIRECTIONS) {
        const walk = new MazeWalk(field);
        walk.trail.splice(0, 1, ...trail);
        walk.run(direction);
        if (!trailByHead.has(walk.head)) trailByHead.set(walk.head, walk.trail);
      }
    }
    assert.deepEqual(trailByHead.get(field.exit), field.solution, name);
  }
});

Deno.test("no step in a spaghetti maze comes near a wall", () => {
  for (
    const { map, field, name } of FIELDS.filter(({ map }) => map.kind === "spaghetti").slice(0, 3)
  ) {
    const wallPoints = map.walls.flatMap(({ curve: [a, b, c, d, e, f, g, h] }) =>
      Array.from({ length: 31 }, (_, index) => index / 30).map((t) => {
        const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
        return [[a, c, e, g], [b, d, f, h]].map((it) =>
          it.reduce((sum, v, i) => sum + v * weights[i], 0)
        );
      })
    );
    const reached = new Set([field.entrance]);
    for (const from of reached) {
      for (const to of field.waysFrom(from).filter((it) => !reached.has(it))) {
        reached.add(to);
        const [[x0, y0], [x1, y1]] = [from, to].map(field.pointOf);
        const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
        assert.ok(wallPoints.every((it) => (it[0] - x) ** 2 + (it[1] - y) ** 2 > 0.3 ** 2), name);
      }
    }
    assert.ok(reached.size > 200, name);
  }
});

Deno.test("walls stop the pointer and the keys", () => {
  const walk = smallWalk();
  walk.approach([1.5, 0.5]);
  walk.run([1, 0]);
  walk.run([0, -1]);
  assert.deepEqual(walk.trail, [0]);
});

Deno.test("a key runs to a fork or a wall, and retracing takes the trail back", () => {
  const walk = smallWalk();
  const trails = [[0, 1], [0, 1], [1, 0], [-1, 0], [0, -1], [1, 0]].map((direction) => {
    walk.run(direction);
    return walk.trail.join("");
  });
  assert.deepEqual(trails, ["03", "036", "0367", "036", "03", "034"]);
  assert.equal(walk.steps, 4);
});

Deno.test("the player can go back to the last fork, or to a point on the trail", () => {
  const walk = smallWalk();
  for (const point of [[0.5, 1.5], [1.5, 1.5], [2.5, 0.5]]) walk.approach(point);
  assert.equal(walk.backTo([2.5, 2.5]), false);
  assert.equal(walk.backTo([1.4, 0.6]), true);
  assert.deepEqual(walk.trail, [0, 3, 4, 1]);
  walk.backToFork();
  assert.deepEqual(walk.trail, [0, 3]);
  walk.backToFork();
  walk.backToFork();
  assert.deepEqual(walk.trail, [0]);
});

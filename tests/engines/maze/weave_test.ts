import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MazeWalk } from "../../../src/browser/puzzle/walk.ts";
import { gridWaypoints } from "../../../src/browser/puzzle/waypoints.ts";
import { ALGORITHMS } from "../../../src/engines/maze/carve.ts";
import { makeMaze } from "../../../src/engines/maze/mod.ts";
import { decodeMap, draw, encodeMap } from "../../../src/kinds/mod.ts";
import { tileMapOf } from "../../../src/puzzles/tile-map.ts";
import { checkMaze } from "../../checkers/maze.ts";
import { assertRefused, mapOf } from "../../support/entries.ts";
import { floodFill, rasterize } from "../../support/pixels.ts";

const wovenOf = (options) => mapOf(`seed: 5\nmap: { kind: maze, ${options} }`);
const isTunnel = ({ centres }, [a, b]) =>
  Math.hypot(centres[a][0] - centres[b][0], centres[a][1] - centres[b][1]) === 2;
const stepsOf = ({ solution }) => solution.slice(1).map((cell, step) => [solution[step], cell]);

Deno.test("a woven maze is sound with any algorithm, outline, difficulty and braid", () => {
  const options = fc.record({
    seed: fc.string(),
    width: fc.integer({ min: 8, max: 18 }),
    height: fc.integer({ min: 8, max: 18 }),
    algorithm: fc.constantFrom(...ALGORITHMS),
    outline: fc.constantFrom("rectangle", "heart"),
    difficulty: fc.constantFrom(undefined, undefined, "easy", "hard"),
    braid: fc.constantFrom(0, 0, 1),
    weave: fc.constantFrom(0.05, 0.3, 1),
  });
  const isSound = (options) => {
    const maze = makeMaze(options);
    checkMaze(maze);
    assert.ok(maze.stats.crossings > 0);
  };
  fc.assert(fc.property(options, isSound), { seed: 1, numRuns: 60 });
});

Deno.test("crossings grow with the weave, and none cuts a narrow outline in two", () => {
  const [few, all] = [0.3, 1].map((weave) => wovenOf(`weave: ${weave}`).stats.crossings);
  assert.equal(few, Math.ceil(0.3 * all));
  assert.ok(all > 0.2 * 600);
  const plus = wovenOf("weave: 1, outline: [.X., XXX, .X.], gates: [north, east]");
  checkMaze(plus);
  assert.equal(plus.stats.crossings, 0);
});

Deno.test("a woven maze meets its difficulty", () => {
  const [easy, medium, hard] = ["easy", "medium", "hard"].map((difficulty) =>
    wovenOf(`weave: 0.3, difficulty: ${difficulty}`).stats.waste
  );
  assert.ok(easy <= 0.06 && medium >= 0.12 && medium <= 0.16 && hard >= 0.18);
});

Deno.test("in the picture, only the passages that are not tunnels are open", () => {
  const map = wovenOf("size: 12, weave: 0.6");
  const walls = rasterize(draw({ ...map, gateSides: [null, null] }), "walls");
  const reached = new Set([map.gates[0]]);
  for (const cell of reached) {
    for (const pair of map.passages) {
      if (pair.includes(cell) && !isTunnel(map, pair)) reached.add(pair[0]).add(pair[1]);
    }
  }
  const flooded = floodFill(walls, walls.pixelAt(map.centres[map.gates[0]]));
  const cells = [...map.centres.keys()].filter((cell) => flooded[walls.pixelAt(map.centres[cell])]);
  assert.deepEqual(new Set(cells), reached);
  assert.equal(flooded[0], 0);
});

Deno.test("the answer breaks off under each bridge, and a player goes through", () => {
  const map = wovenOf("size: 12, weave: 1, difficulty: hard");
  const tunnels = stepsOf(map).filter((step) => isTunnel(map, step));
  const [{ d }] =
    draw(map, { solution: true }).layers.find(({ name }) => name === "solution").shapes;
  assert.ok(tunnels.length > 0);
  assert.equal(d.match(/m/g).length, tunnels.length + 1);

  const dragged = new MazeWalk(gridWaypoints(map));
  for (const cell of map.solution) dragged.approach(map.centres[cell]);
  assert.deepEqual(dragged.trail, map.solution);
  const [from, to] = tunnels[0], keyed = new MazeWalk({ ...gridWaypoints(map), entrance: from });
  keyed.run([0, 1].map((axis) => (map.centres[to][axis] - map.centres[from][axis]) / 2));
  assert.equal(keyed.trail[1], to);
});

Deno.test("a weave is saved whole, and a passage from a bridge into its tunnel is refused", () => {
  const map = wovenOf("size: 8, weave: 1");
  assert.deepEqual(decodeMap(encodeMap(map)), map);
  const [a, b] = map.passages.find((pair) => isTunnel(map, pair));
  const damaged = { ...map, passages: [...map.passages, [a, (a + b) / 2]] };
  assert.throws(() => decodeMap(encodeMap(damaged)), /damaged at "passages"/);
  assert.throws(() => checkMaze({ ...damaged, stats: { ...map.stats, loops: 1 } }));
  assertRefused(
    "seed: 1\nmap: { kind: maze, grid: hex, weave: 0.3 }",
    /^a\.md:3:.*only on the square/,
  );
});

Deno.test("a tile map says that it cannot hold a weave", () => {
  assert.throws(() => tileMapOf(wovenOf("weave: 0.3")), /cannot hold a passage beneath another/);
});

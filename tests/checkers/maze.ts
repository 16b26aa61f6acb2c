// Checks a grid maze from its map.json alone, by the definitions. It shares no code with the engine.
import assert from "node:assert/strict";
import { wasteByDefinition } from "./waste.ts";

/** How far apart the centres of adjoining cells are. On the circle grid that varies. */
const PITCH = { square: 1, hex: 1, triangle: 2 / 3 };

export function checkMaze(map) {
  const { centres, passages, gates, solution, stats } = map;
  assert.equal(new Set(centres.map(String)).size, centres.length, "two cells share a centre");
  const ways = waysOf(map);
  const tunnels = passages.filter(([a, b]) => !adjoin(map, a, b));
  assert.equal(tunnels.length, stats.crossings ?? 0, `${tunnels[0]} do not adjoin`);
  for (const tunnel of tunnels) checkTunnel(map, ways, tunnel);
  assert.ok(ways.every((list) => new Set(list).size === list.length), "a passage is listed twice");

  const steps = stepsFrom(ways, gates[0]);
  assert.equal(steps.size, centres.length, "some cells cannot be reached");
  assert.equal(passages.length, centres.length - 1 + stats.loops);

  assert.notEqual(gates[0], gates[1]);
  assert.deepEqual([solution[0], solution.at(-1)], gates);
  solution.slice(1).forEach((cell, step) => assert.ok(ways[solution[step]].includes(cell)));
  assert.equal(solution.length - 1, steps.get(gates[1]), "the solution is not the shortest");

  assert.equal(stats.cells, centres.length);
  assert.equal(stats.deadEnds, ways.filter((list) => list.length === 1).length);
  assert.equal(stats.solutionLength, solution.length - 1);
  if (stats.loops === 0) checkRating(map, ways);
}

export function waysOf({ centres, passages }) {
  const ways = centres.map(() => []);
  for (const [a, b] of passages) {
    ways[a].push(b);
    ways[b].push(a);
  }
  return ways;
}

function adjoin({ grid, centres }, a, b) {
  const apart = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
  const distance = apart(centres[a], centres[b]);
  return grid === "circle" ? distance < 1.8 : Math.abs(distance - PITCH[grid]) < 0.01;
}

/** It passes under one square, whose own passage runs straight across it and nowhere else. */
function checkTunnel({ grid, centres }, ways, [a, b]) {
  const [[x0, y0], [x1, y1]] = [centres[a], centres[b]];
  assert.equal(grid, "square");
  assert.deepEqual([Math.abs(x1 - x0), Math.abs(y1 - y0)].sort(), [0, 2]);
  const x = (x0 + x1) / 2, y = (y0 + y1) / 2, dx = x1 - x, dy = y1 - y;
  const bridge = centres.findIndex((centre) => centre[0] === x && centre[1] === y);
  assert.deepEqual(
    ways[bridge].map((cell) => `${centres[cell]}`).sort(),
    [`${x + dy},${y + dx}`, `${x - dy},${y - dx}`].sort(),
  );
}

function stepsFrom(ways, start, barred = new Set()) {
  const steps = new Map([[start, 0]]);
  for (const [cell, count] of steps) {
    for (const next of ways[cell]) {
      if (!steps.has(next) && !barred.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

function checkRating({ centres, gates, solution, stats }, ways) {
  const waste = wasteByDefinition(centres, ways, gates);
  assert.ok(Math.abs(stats.waste - waste) < 6e-5, `the waste is ${stats.waste}, not ${waste}`);
  const onSolution = new Set(solution);
  const depths = solution.slice(0, -1)
    .flatMap((cell) => ways[cell].filter((turn) => !onSolution.has(turn)))
    .map((turn) => [...stepsFrom(ways, turn, onSolution).values()].at(-1) + 1)
    .filter((depth) => depth >= 2);
  assert.equal(stats.choices, depths.length);
  const totalDepth = depths.reduce((sum, depth) => sum + depth, 0);
  const score = ((solution.length - 1) ** 2 * depths.length * totalDepth) ** 0.25;
  assert.ok(Math.abs(stats.score - score) <= 0.051, `the score is ${stats.score}, not ${score}`);
}

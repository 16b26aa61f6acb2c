// Routes, checked from their definition. Nothing here is shared with the router.
import assert from "node:assert/strict";

const WALL_FACING = { "0,-1": 1, "1,0": 2, "0,1": 4, "-1,0": 8 };

function terrainAt({ width, height, cells, legend }, x, y) {
  return x >= 0 && y >= 0 && x < width && y < height
    ? legend[cells[y * width + x]]
    : { cost: null };
}

const factorsByList = new WeakMap();

/** What entering a cell is multiplied by: the last factor that lists it, and the map's pace. */
function multiplierAt({ width, costFactors, costScale = 1 }, x, y) {
  if (costFactors === undefined) return costScale;
  if (!factorsByList.has(costFactors)) {
    const pairs = costFactors.flatMap(({ factor, cells }) => cells.map((cell) => [cell, factor]));
    factorsByList.set(costFactors, new Map(pairs));
  }
  return costScale * (factorsByList.get(costFactors).get(y * width + x) ?? 1);
}

/** What one step costs; Infinity if it is not allowed. */
export function stepCost(map, [x, y], [toX, toY], diagonal) {
  const dx = toX - x, dy = toY - y;
  const here = terrainAt(map, x, y), there = terrainAt(map, toX, toY);
  if (here.cost === null || there.cost === null) return Infinity;
  const cost = there.cost * multiplierAt(map, toX, toY);
  if (Math.abs(dx) + Math.abs(dy) === 1) {
    const walled = here.walls & WALL_FACING[`${dx},${dy}`] ||
      there.walls & WALL_FACING[`${-dx},${-dy}`];
    return walled ? Infinity : cost;
  }
  if (!diagonal || Math.abs(dx) !== 1 || Math.abs(dy) !== 1) return Infinity;
  const isClear = [[toX, y], [x, toY]].every((corner) =>
    stepCost(map, [x, y], corner, false) + stepCost(map, corner, [toX, toY], false) < Infinity
  );
  return isClear ? cost * Math.SQRT2 : Infinity;
}

/** Plain Dijkstra: the cheapest cost from one point to each cell. */
export function dijkstra(map, from, diagonal) {
  const cellOf = ([x, y]) => y * map.width + x;
  const costs = new Array(map.width * map.height).fill(Infinity);
  if (terrainAt(map, ...from).cost === null) return costs;
  costs[cellOf(from)] = 0;
  const open = new Map([[cellOf(from), from]]);
  while (open.size > 0) {
    const cell = open.keys().reduce((a, b) => costs[b] < costs[a] ? b : a);
    const point = open.get(cell);
    open.delete(cell);
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1]) {
        const next = [point[0] + dx, point[1] + dy];
        const cost = costs[cell] + stepCost(map, point, next, diagonal);
        if (!(cost < costs[cellOf(next)])) continue;
        costs[cellOf(next)] = cost;
        open.set(cellOf(next), next);
      }
    }
  }
  return costs;
}

export function costOfSteps(map, steps, diagonal) {
  return steps.slice(1).reduce(
    (sum, to, index) => sum + stepCost(map, steps[index], to, diagonal),
    0,
  );
}

export function assertClose(actual, expected) {
  const isClose = actual === expected ||
    Math.abs(actual - expected) <= 1e-9 * Math.min(actual, expected);
  assert.ok(isClose, `${actual} is not ${expected}`);
}

/** Every step is legal, the steps add up to the stated cost, and no route is cheaper. */
export function checkRoute(map, { cost, steps }, diagonal = false) {
  assert.ok(Number.isFinite(cost));
  assertClose(costOfSteps(map, steps, diagonal), cost);
  const [x, y] = steps.at(-1);
  assertClose(cost, dijkstra(map, steps[0], diagonal)[y * map.width + x]);
}

/** The factors are those that the manual gives for the map's own roads and rivers. */
export function checkFactors(map) {
  const { width, height, rivers = [], roads, costScale = 1 } = map, expected = new Map();
  for (const [x, y] of rivers.flatMap(({ points }) => points).map((it) => it.map(Math.floor))) {
    const isLand = x < width && y < height && terrainAt(map, x, y).look !== "water";
    if (isLand) expected.set(y * width + x, 4);
  }
  for (const [x, y] of roads.flatMap(({ steps }) => steps)) expected.set(y * width + x, 0.75);
  for (let cell = 0; cell < width * height; cell++) {
    const found = multiplierAt(map, cell % width, Math.floor(cell / width));
    assertClose(found, costScale * (expected.get(cell) ?? 1));
  }
}

/** The table holds the cheapest cost between each two places, to seven digits. */
export function checkTravelTimes(map) {
  map.places.forEach(({ at }, from) => {
    const costs = dijkstra(map, at, map.diagonal);
    map.places.forEach(({ at: [x, y] }, to) => {
      const time = map.travelTimes[from][to] ?? Infinity, cost = costs[y * map.width + x];
      assert.ok(time === cost || Math.abs(time - cost) <= 1e-6 * time, `${time} is not ${cost}`);
    });
  });
}

// Places, roads and sea lanes, checked from the manual. Nothing here is shared with the features.
import assert from "node:assert/strict";
import { assertClose, costOfSteps, dijkstra } from "./route.ts";

const SETTLEMENTS = ["capital", "town", "village", "port"];

const terrainAt = (map, [x, y]) => map.legend[map.cells[y * map.width + x]];
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function settlementsOf({ places }) {
  return places.filter(({ kind }) => SETTLEMENTS.includes(kind));
}

/** Scattered places have their own names, stand on open ground, and keep four cells apart. */
export function checkPlaces(map) {
  assert.equal(new Set(map.places.map(({ name }) => name.toLowerCase())).size, map.places.length);
  for (const { name, at } of map.places) assert.notEqual(terrainAt(map, at).cost, null, name);
  const towns = settlementsOf(map);
  for (const { name, at } of towns) {
    assert.equal(towns.filter((other) => apart(at, other.at) < 4).length, 1, name);
  }
}

/** Roads cost what they say, hold no step twice, and join all the settlements that can be joined. */
export function checkRoads(map) {
  const links = map.roads.flatMap(({ steps }) => steps.slice(1).map((to, at) => [steps[at], to]));
  assert.equal(new Set(links.map((link) => link.toSorted().join())).size, links.length);
  for (const road of map.roads) assertClose(costOfSteps(map, road.steps, road.diagonal), road.cost);
  const towns = settlementsOf(map), ends = map.roads.map(({ steps }) => [steps[0], steps.at(-1)]);
  for (const { at } of towns) {
    const reached = new Set([String(at)]), costs = dijkstra(map, at, false);
    for (const cell of reached) {
      for (const pair of ends.map((pair) => pair.map(String))) {
        if (pair.includes(cell)) pair.forEach((end) => reached.add(end));
      }
    }
    for (const { name, at: [x, y] } of towns) {
      assert.equal(reached.has(`${x},${y}`), costs[y * map.width + x] < Infinity, name);
    }
  }
}

/** Each lane keeps to the water, step by step, from beside one place to beside another. */
export function checkLanes(map) {
  for (const { from, to, steps } of map.lanes ?? []) {
    steps.forEach((step, at) => {
      assert.equal(terrainAt(map, step).look, "water");
      assert.ok(at === 0 || apart(step, steps[at - 1]) < 1.5);
    });
    for (const [end, step] of [[from, steps[0]], [to, steps.at(-1)]]) {
      assert.ok(apart(map.places.find(({ name }) => name === end).at, step) < 6, end);
    }
  }
}

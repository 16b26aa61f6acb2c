// What a map that shows an area of another must have in common with it, from their `map.json`.
import assert from "node:assert/strict";

const terrainAt = (map, [x, y]) =>
  map.legend[
    map.cells[
      Math.min(Math.floor(y), map.height - 1) * map.width + Math.min(Math.floor(x), map.width - 1)
    ]
  ];
const isWet = (map, at) => terrainAt(map, at).look === "water";
const gapTo = (points, [x, y]) =>
  points.reduce((least, at) => Math.min(least, Math.hypot(at[0] - x, at[1] - y)), Infinity);

/** The shares of the child's cells that have the parent's land or sea, and its very terrain. */
export function agreementOf(parent, child, [left, top], zoom) {
  let shore = 0, terrain = 0;
  for (let y = 0; y < child.height; y++) {
    for (let x = 0; x < child.width; x++) {
      const old = [left + x / zoom, top + y / zoom];
      shore += +(isWet(parent, old) === isWet(child, [x, y]));
      terrain += +(terrainAt(parent, old).name === terrainAt(child, [x, y]).name);
    }
  }
  return { shore: shore / child.cells.length, terrain: terrain / child.cells.length };
}

export function checkWithin(parent, child, [left, top, width, height], zoom) {
  assert.deepEqual([child.width, child.height], [width * zoom, height * zoom]);
  const back = ([x, y]) => [left + x / zoom, top + y / zoom];
  const isInside = ([x, y], margin = 0) =>
    x >= left + margin && y >= top + margin && x < left + width - margin &&
    y < top + height - margin;

  assert.deepEqual(
    child.places.map(({ name, kind, at }) => [name, kind, back(at).map(Math.floor)]),
    parent.places.filter(({ at }) => isInside(at)).map(({ name, kind, at }) => [name, kind, at]),
  );
  for (const { name, at } of child.places) assert.ok(!isWet(child, at), `${name} is drowned`);

  const lineOf = {
    rivers: ({ points }) => points,
    roads: ({ steps }) => steps.map(([x, y]) => [x + 0.5, y + 0.5]),
  };
  for (const [list, pointsOf] of Object.entries(lineOf)) {
    const old = (parent[list] ?? []).flatMap(pointsOf);
    const now = (child[list] ?? []).flatMap(pointsOf).map(back);
    for (const at of now) assert.ok(gapTo(old, at) < 1.6, `${list}: ${at} is new`);
    for (const at of old.filter((at) => isInside(at, 1))) {
      assert.ok(gapTo(now, at) < 1.6, `${list}: ${at} is lost`);
    }
  }
  for (const { steps } of child.roads) {
    for (const at of steps) assert.notEqual(terrainAt(child, at).cost, null, `a road at ${at}`);
  }
  for (const { points, into } of child.rivers ?? []) {
    // A parent's river stops a hundredth of a cell short of its frame.
    const [x, y] = points.at(-1);
    const isAtEdge = Math.min(x, y, child.width - x, child.height - y) <= 0.015 * zoom;
    const hasEnd = into === null
      ? isAtEdge || isWet(child, [x, y])
      : gapTo(child.rivers[into].points, [x, y]) < 1;
    assert.ok(hasEnd, `a river stops at ${[x, y]}`);
    points.slice(1).forEach(([x, y], last) => {
      const steps = [x, y].map((it, axis) =>
        Math.abs(Math.floor(it) - Math.floor(points[last][axis]))
      );
      const isAtEdge = [[x, y], points[last]].some(([x, y]) =>
        x === child.width || y === child.height
      );
      assert.ok(isAtEdge || steps[0] + steps[1] <= 1, `a river leaps to ${[x, y]}`);
    });
  }

  for (const [list, key] of [["rivers", "name"], ["realms", "name"], ["labels", "text"]]) {
    const names = (parent[list] ?? []).map((item) => item[key]);
    for (const item of child[list] ?? []) {
      assert.ok(item[key] === undefined || names.includes(item[key]), `${item[key]} is new`);
    }
  }
  for (const { name } of (parent.realms ?? []).filter(({ at }) => isInside(at))) {
    assert.ok(child.realms.some((realm) => realm.name === name), `${name} is lost`);
  }
}

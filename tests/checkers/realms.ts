// What makes a map's realms right, judged from its map.json alone.
import assert from "node:assert/strict";
import { lookAt } from "./rivers.ts";

/** How many times an outline winds clockwise round a point. */
function windings(outline, [x, y]) {
  let count = 0;
  for (const ring of outline) {
    ring.forEach(([bx, by], at) => {
      const [ax, ay] = ring.at(at - 1);
      if (ay <= y === by <= y) return;
      if (ax + (y - ay) / (by - ay) * (bx - ax) > x) count += by > ay ? 1 : -1;
    });
  }
  return count;
}

/** Returns each cell's realm, or -1 on water. */
export function checkRealms(map) {
  const { realms, width, seed } = map;
  const realmByCell = map.cells.map((_, cell) => {
    const middle = [cell % width + 0.503, Math.floor(cell / width) + 0.503];
    if (lookAt(map, middle) === "water") return -1;
    const counts = realms.map(({ outline }) => windings(outline, middle));
    const held = counts.filter((count) => count !== 0);
    assert.deepEqual(held, [1], `seed ${seed}: ${middle} is not in exactly one realm`);
    return counts.indexOf(1);
  });
  realms.forEach(({ name, at: [x, y], capital }, realm) => {
    assert.equal(realmByCell[y * width + x], realm, `seed ${seed}: ${name} does not hold its seat`);
    if (capital) assert.deepEqual(map.places.find((place) => place.name === capital).at, [x, y]);
  });
  assert.equal(new Set(realms.map(({ name }) => name)).size, realms.length);
  return realmByCell;
}

/** How many times a river passes from one realm into another, away from any border along it. */
export function riversCut(map, realmByCell) {
  const onBorder = new Set(map.realms.flatMap(({ outline }) => outline.flat().map(String)));
  return map.rivers.filter(({ points }) => {
    if (points.some((point) => onBorder.has(String(point)))) return false;
    const realms = points.map(([x, y]) => realmByCell[Math.floor(y) * map.width + Math.floor(x)])
      .filter((realm) => realm >= 0);
    return realms.filter((realm) => realm !== realms[0]).length > realms.length / 4 &&
      realms.filter((realm) => realm === realms[0]).length > realms.length / 4;
  }).length;
}

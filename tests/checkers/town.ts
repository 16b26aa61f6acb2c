// What makes a map a town, from the definition. It reads only the finished cells, by their names.
import assert from "node:assert/strict";

const PAVED = ["street", "market", "gate", "bridge", "quay", "pier"];
const SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

function nameAt({ width, height, cells, legend }, x, y) {
  return x >= 0 && y >= 0 && x < width && y < height ? legend[cells[y * width + x]].name : "beyond";
}

export function cellsCalled(map, ...names) {
  return map.cells.flatMap((item, cell) =>
    names.includes(map.legend[item].name) ? [[cell % map.width, Math.floor(cell / map.width)]] : []
  );
}

/** Every cell that can be walked to from `start`, as "x,y". */
function walk(map, start, isOpen, steps = SIDES) {
  const seen = new Set([String(start)]), queue = [start];
  for (const [x, y] of queue) {
    for (const [dx, dy] of steps) {
      const next = [x + dx, y + dy], name = nameAt(map, ...next);
      if (name === "beyond" || !isOpen(name) || seen.has(String(next))) continue;
      seen.add(String(next));
      queue.push(next);
    }
  }
  return seen;
}

/**
 * There is one market, every street leads to it, and every house stands on a street. A house is one
 * or two cells deep, so each of its cells is beside the street or right behind one that is.
 */
export function checkTown(map) {
  const market = cellsCalled(map, "market");
  assert.ok(market.length > 0, "there is no market");
  assert.equal(
    walk(map, market[0], (name) => name === "market").size,
    market.length,
    "two markets",
  );
  const streets = walk(map, market[0], (name) => PAVED.includes(name));
  for (const at of cellsCalled(map, ...PAVED)) {
    assert.ok(streets.has(String(at)), `the street at ${at} does not lead to the market`);
  }
  for (const [x, y] of cellsCalled(map, "house")) {
    const hasStreet = SIDES.some(([dx, dy]) =>
      streets.has(String([x + dx, y + dy])) ||
      nameAt(map, x + dx, y + dy) === "house" && streets.has(String([x + 2 * dx, y + 2 * dy]))
    );
    assert.ok(hasStreet, `the house at ${[x, y]} has no street`);
  }
}

/** With the gates shut, nobody walks from the market to the map's edge, even on the diagonal. */
export function checkWall(map) {
  assert.ok(cellsCalled(map, "gate").length > 0, "there is no gate");
  const barriers = ["wall", "gate", "river", "harbour", "bridge", "pier"];
  const [market] = cellsCalled(map, "market");
  for (const at of walk(map, market, (name) => !barriers.includes(name), [...SIDES, ...CORNERS])) {
    const [x, y] = at.split(",").map(Number);
    assert.ok(SIDES.every(([dx, dy]) => nameAt(map, x + dx, y + dy) !== "beyond"), `out at ${at}`);
  }
}

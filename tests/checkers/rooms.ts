// What a keyed dungeon must be, written from the definitions and sharing no code with the feature.
import assert from "node:assert/strict";

const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

export function terrainAt({ width, height, legend, cells }, [x, y]) {
  return x < 0 || y < 0 || x >= width || y >= height ? undefined : legend[cells[y * width + x]];
}

export const isOpen = (map, at) => Boolean(terrainAt(map, at)?.cost);

export function exitsOf(map, [x, y]) {
  return SIDES.map(([dx, dy]) => [x + dx, y + dy]).filter((at) => isOpen(map, at));
}

export function pointsOf({ width, cells }) {
  return cells.map((_, cell) => [cell % width, Math.floor(cell / width)]);
}

/** The steps to each cell that can be reached from `start` over cells that pass `test`, by "x,y". */
export function walk(start, test) {
  const steps = new Map([[String(start), 0]]), queue = [start];
  for (const [x, y] of queue) {
    for (const next of SIDES.map(([dx, dy]) => [x + dx, y + dy])) {
      if (steps.has(String(next)) || !test(next)) continue;
      steps.set(String(next), steps.get(String([x, y])) + 1);
      queue.push(next);
    }
  }
  return steps;
}

/** Rooms of the built-in dungeon: what is joined without a door, less the recesses of its doors. */
export function masonryRooms(map) {
  const isFloor = (at) => ["room", "pool", "pillar"].includes(terrainAt(map, at)?.name);
  const isWide = ([x, y]) =>
    AROUND.some(([ax, ay]) => AROUND.every(([dx, dy]) => isFloor([x + ax + dx, y + ay + dy])));
  const rooms = [];
  for (const at of pointsOf(map).filter(isWide)) {
    if (!rooms.some((room) => room.has(String(at)))) rooms.push(new Set(walk(at, isWide).keys()));
  }
  return rooms;
}

/** Numbers run from 1 with no gap, each on open ground that can be reached from the entrance. */
export function checkNumbers(map, entrance) {
  const steps = walk(entrance, (at) => isOpen(map, at));
  assert.deepEqual(map.rooms.map(({ number }) => number), map.rooms.map((_, index) => index + 1));
  assert.equal(new Set(map.rooms.map(({ at }) => String(at))).size, map.rooms.length);
  for (const { number, at, leadsTo } of map.rooms) {
    assert.ok(steps.has(String(at)), `room ${number} cannot be reached`);
    for (const other of leadsTo) assert.ok(map.rooms[other - 1].leadsTo.includes(number));
  }
}

/** Each of `rooms` holds one number, and no room is nearer the entrance than one before it. */
export function checkKey(map, rooms, entrance) {
  checkNumbers(map, entrance);
  const steps = walk(entrance, (at) => isOpen(map, at));
  const numbered = map.rooms.map(({ at }) => rooms.find((room) => room.has(String(at))));
  assert.ok(!numbered.includes(undefined), "a number lies in no room");
  assert.equal(new Set(numbered).size, numbered.length, "a room has two numbers");
  assert.equal(numbered.length, rooms.length, "a room has no number");
  const distances = numbered.map((room) =>
    Math.min(...[...room].map((at) => steps.get(at) ?? 1e9))
  );
  assert.deepEqual(distances, distances.toSorted((a, b) => a - b), "the numbers are out of order");
}

/** The cells of room that are too narrow to be part of one, other than a door's recess. */
export function stripsOf(map) {
  const rooms = masonryRooms(map);
  return pointsOf(map).filter(([x, y]) =>
    terrainAt(map, [x, y]).name === "room" && !rooms.some((room) => room.has(String([x, y]))) &&
    !SIDES.some(([dx, dy]) => terrainAt(map, [x + dx, y + dy])?.name === "door")
  );
}

/** The length of the shortest circuit through any door. A short one has two ways where one would do. */
export function shortestLoop(map) {
  const doors = pointsOf(map).filter((at) => terrainAt(map, at).name === "door");
  return Math.min(...doors.map(([x, y]) => {
    const [from, to] = exitsOf(map, [x, y]);
    const steps = walk(from, (at) => isOpen(map, at) && String(at) !== String([x, y]));
    return 2 + (steps.get(String(to)) ?? Infinity);
  }));
}

/** The side of the largest square that holds nothing open. */
export function largestSolidSquare(map) {
  const sides = new Map(), sideAt = (x, y) => sides.get(`${x},${y}`) ?? 0;
  for (const [x, y] of pointsOf(map).filter((at) => !isOpen(map, at))) {
    sides.set(`${x},${y}`, 1 + Math.min(sideAt(x - 1, y), sideAt(x, y - 1), sideAt(x - 1, y - 1)));
  }
  return Math.max(...sides.values());
}

// Measures a spaghetti maze from its map alone, by sampling the curves. It shares no code with the
// engine: no beads, no triangulation, and distances along the walls by a search of their own.
import assert from "node:assert/strict";

/** Sampling can overstate a distance by 0.004, so the limits below are tighter than promised. */
const SAMPLE_STEP = 0.12;

/** Points in square bins, for finding the ones near a place. */
class Bins {
  bins = new Map();

  constructor(points, readonly side) {
    for (const point of points) {
      const key = this.key(point.x, point.y);
      this.bins.get(key)?.push(point) ?? this.bins.set(key, [point]);
    }
  }

  key(x, y) {
    return Math.floor(y / this.side + 2) * 32768 + Math.floor(x / this.side + 2);
  }

  /** Visits at least the points within `side` of a place, with their distances. */
  around(x, y, visit) {
    const middle = this.key(x, y);
    for (const row of [-32768, 0, 32768]) {
      for (let key = middle + row - 1; key <= middle + row + 1; key++) {
        for (const point of this.bins.get(key) ?? []) {
          visit(point, Math.sqrt((point.x - x) ** 2 + (point.y - y) ** 2));
        }
      }
    }
  }

  /** The distance to the nearest point, or `side` if that is less. */
  room(x, y) {
    let least = this.side;
    this.around(x, y, (_, distance) => least = Math.min(least, distance));
    return least;
  }
}

function pointOn(curve, t) {
  const [a, b, c, d] = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  const blend = (i) => a * curve[i] + b * curve[i + 2] + c * curve[i + 4] + d * curve[i + 6];
  return { x: blend(0), y: blend(1) };
}

function widthAt(widths, t) {
  const place = t * (widths.length - 1), below = Math.floor(place);
  return widths[below] + (widths[Math.ceil(place)] - widths[below]) * (place - below);
}

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function degreesBetween([ax, ay], [bx, by]) {
  return Math.abs(Math.atan2(ax * by - ay * bx, ax * bx + ay * by)) * 180 / Math.PI;
}

/** Each wall with its samples, its children, and `start`, its distance from its group's first. */
function sampleWalls(walls) {
  const sampled = [];
  let arcs = 0;
  for (const { root, group, curve, isJoined, widths = [0, 0], lightWidths = [0, 0] } of walls) {
    const parent = root === null ? undefined : sampled[root];
    const wall = {
      parent,
      group,
      curve,
      isJoined,
      arc: parent?.arc ?? arcs++,
      children: [],
      start: parent?.end ?? 0,
      end: 0,
      points: [],
    };
    const steps = Math.ceil(1.2 * gap(pointOn(curve, 0), pointOn(curve, 1)) / SAMPLE_STEP);
    wall.end = wall.start;
    for (let step = 0; step <= steps; step++) {
      const point = pointOn(curve, step / steps);
      if (step > 0) wall.end += gap(point, wall.points.at(-1));
      const ink = Math.max(widthAt(widths, step / steps), widthAt(lightWidths, step / steps)) / 2;
      wall.points.push({ x: point.x, y: point.y, wall, along: wall.end, ink });
    }
    parent?.children.push(wall);
    sampled.push(wall);
  }
  return sampled;
}

/** Samples of the walls, for finding those within `reach` of a place. */
export function wallBinsOf({ walls }, reach) {
  return new Bins(sampleWalls(walls).flatMap((wall) => wall.points), reach);
}

/** The distance between two samples along the walls, or Infinity if it is over 3. */
function alongWalls(a, b) {
  let [one, other] = [a.wall, b.wall];
  while (one !== other) {
    if (one.start < other.start) [one, other] = [other, one];
    if (Math.max(a.along, b.along) - one.start > 3 || !one.parent) return Infinity;
    one = one.parent;
  }
  const fork = Math.min(one.end, a.along, b.along);
  return a.along + b.along - 2 * fork;
}

/** For each wall that ends on a wall, the two samples that meet. */
function joinsOf(walls) {
  return walls.filter(({ isJoined }) => isJoined).map((wall) => {
    const end = wall.points.at(-1);
    const other = walls.filter((it) => it !== wall).flatMap((
      { points },
    ) => [points[0], points.at(-1)])
      .find((point) => gap(point, end) === 0);
    assert.ok(other, "a joined wall ends where another starts or ends");
    return [end, other];
  });
}

function measureGaps(points, joins) {
  const byJoins = (a, b) =>
    Math.min(
      ...joins.filter(([end]) => gap(a, end) < 3).flatMap(([end, other]) => [
        alongWalls(a, end) + alongWalls(other, b),
        alongWalls(b, end) + alongWalls(other, a),
      ]),
    );
  const reach = points[0].ink > 0 ? 1.8 : 1.2, bins = new Bins(points, reach);
  let narrowest = 1.2, leastClear = 0.5, sharpestFork = 1;
  for (const a of points) {
    bins.around(a.x, a.y, (b, distance) => {
      const clear = distance - a.ink - b.ink;
      if (distance >= 1.2 && clear >= 0.5 || b.x < a.x) return;
      let along = alongWalls(a, b);
      if (along > 3) along = byJoins(a, b);
      if (along > 3) leastClear = Math.min(leastClear, clear);
      if (along > 3) narrowest = Math.min(narrowest, distance);
      // Kin that crossed, or touched again, would be much nearer than they are along the walls.
      else if (along > 0.4) sharpestFork = Math.min(sharpestFork, distance / along);
    });
  }
  return { narrowest, leastClear, sharpestFork };
}

/** Where each horizontal line crosses the outer wall, closed across the gates. */
function crossingsAt(rings, y) {
  const crossings = [];
  for (const ring of rings) {
    for (let index = 0, a = ring.at(-1); index < ring.length; a = ring[index++]) {
      const b = ring[index];
      if (a.y > y !== b.y > y) crossings.push(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
    }
  }
  return crossings;
}

/** Looks on a coarse lattice, then on ever finer ones wherever a wider circle could still hide. */
function widestCircle(map, points, rings) {
  const bins = new Bins(points, 2.2);
  let widest = 0;
  const probe = (x, y, half) => {
    const room = bins.room(x, y);
    if (room + half * Math.SQRT2 <= Math.max(widest, 1.6)) return;
    if (crossingsAt(rings, y).filter((at) => at < x).length % 2 === 0) return;
    widest = Math.max(widest, room);
    if (half < 0.01 || widest > 2) return;
    for (const dx of [-half, half]) {
      for (const dy of [-half, half]) probe(x + dx / 2, y + dy / 2, half / 2);
    }
  };
  for (let y = 0.3; y < map.height; y += 0.6) {
    const crossings = crossingsAt(rings, y).sort((a, b) => a - b);
    for (let index = 0; index < crossings.length; index += 2) {
      for (let x = crossings[index] + 0.3; x < crossings[index + 1]; x += 0.6) probe(x, y, 0.3);
    }
  }
  return widest;
}

function thornShare(walls) {
  const ends = walls.filter(({ children, isJoined }) => children.length === 0 && !isJoined);
  const thorns = ends.filter((end) => {
    let first = end;
    while (first.parent?.children.length === 1) first = first.parent;
    return gap(first.points[0], end.points.at(-1)) < 2;
  });
  return thorns.length / ends.length;
}

/** The worst angle at which a wall is carried on by its first child. */
function sharpestJoin(walls) {
  return walls.reduce((worst, { curve: c, children }) => {
    const angles = children.map(({ curve: d }) =>
      degreesBetween([c[6] - c[4], c[7] - c[5]], [d[2] - d[0], d[3] - d[1]])
    );
    return angles.length === 0 ? worst : Math.max(worst, angles[0]);
  }, 0);
}

function measureSolution({ solution }, points, ring) {
  const walls = new Bins(points, 1.8), border = new Bins(ring, 2);
  let length = 0, nearBorder = 0, clearance = Infinity, roomSum = 0, sharpestTurn = 0, before;
  let offInk = Infinity;
  for (let index = 1; index < solution.length; index++) {
    const [x, y] = solution[index - 1], step = [solution[index][0] - x, solution[index][1] - y];
    const span = Math.hypot(...step), room = walls.room(x, y);
    assert.ok(span < 0.3, "the solution has no long steps that could pass through a wall");
    clearance = Math.min(clearance, room, walls.room(x + step[0] / 2, y + step[1] / 2));
    walls.around(x, y, ({ ink }, distance) => offInk = Math.min(offInk, distance - ink));
    if (before) sharpestTurn = Math.max(sharpestTurn, degreesBetween(before, step));
    if (border.room(x, y) < 2) nearBorder += span;
    roomSum += room * span;
    length += span;
    before = step;
  }
  return {
    length,
    clearance,
    offInk,
    sharpestTurn,
    borderShare: nearBorder / length,
    solutionRoom: roomSum / length,
  };
}

function checkRoots({ walls, width, height }) {
  walls.forEach(({ root, group, curve }, index) => {
    const isWithin = (value, axis) => value > -0.01 && value < (axis % 2 ? height : width) + 0.01;
    assert.ok(curve.length === 8 && [0, 1, 6, 7].every((axis) => isWithin(curve[axis], axis)));
    if (root === null) return;
    assert.ok(root < index, "a wall grows after its root");
    assert.equal(group, walls[root].group);
    assert.deepEqual(curve.slice(0, 2), walls[root].curve.slice(6));
  });
}

/**
 * Two trees that never touch, cut apart at the gates, leave exactly one way through. So does one
 * tree with a room in it. Gives the closed rings that bound the floor.
 */
function checkTrees({ gates, solution, stats }, walls, joins) {
  const outer = walls.slice(0, stats.outerWalls);
  assert.ok(walls.slice(stats.outerWalls).every(({ parent }) => parent));
  const arcs = [
    ...Map.groupBy(outer.flatMap(({ points }) => points), ({ wall }) => wall.arc).values(),
  ];
  assert.deepEqual([arcs[0][0].wall.group, arcs[1][0].wall.group], [0, 1]);
  for (const hole of arcs.slice(2)) assert.equal(gap(hole[0], hole.at(-1)), 0);
  assert.deepEqual([solution[0], solution.at(-1)], gates);

  const places = gates.map(([x, y]) => ({ x, y }));
  const room = [0, 1].find((index) =>
    arcs[index].every((point) => Math.abs(gap(point, places[index]) - 2.5) < 0.2)
  );
  for (const index of [0, 1].filter((index) => index !== room)) {
    const after = arcs[index][0], before = arcs[room === undefined ? 1 - index : index].at(-1);
    assert.ok(
      gap({ x: (after.x + before.x) / 2, y: (after.y + before.y) / 2 }, places[index]) < 0.005,
    );
  }

  let treeOfArc = [...arcs.keys()];
  for (const [end, other] of joins.filter(([end]) => !outer.includes(end.wall))) {
    const [from, into] = [treeOfArc[end.wall.arc], treeOfArc[other.wall.arc]];
    assert.notEqual(from, into, "no wall shuts off a part of the floor");
    treeOfArc = treeOfArc.map((tree) => tree === from ? into : tree);
  }
  assert.equal(new Set(treeOfArc).size, room === undefined ? 2 : 1, "no passage makes a loop");
  if (room !== undefined) return arcs;
  arcs.forEach(([{ wall }], arc) => assert.equal(treeOfArc[arc], treeOfArc[wall.group]));
  return [[...arcs[0], ...arcs[1]], ...arcs.slice(2)];
}

export function measureSpaghetti(map) {
  checkRoots(map);
  const walls = sampleWalls(map.walls), points = walls.flatMap((wall) => wall.points);
  const joins = joinsOf(walls), rings = checkTrees(map, walls, joins);
  return {
    holes: walls.filter(({ parent }) => !parent).length - 2,
    ...measureGaps(points, joins),
    ...measureSolution(map, points, rings.flat()),
    widestCircle: widestCircle(map, points, rings),
    thornShare: thornShare(walls),
    sharpestJoin: sharpestJoin(walls),
    wallLength: walls.reduce((sum, { start, end }) => sum + end - start, 0),
  };
}

/** Asserts every promise that holds at any size, and returns the measurements. */
export function checkSpaghetti(map) {
  const measured = measureSpaghetti(map), figures = JSON.stringify(measured);
  assert.ok(measured.narrowest >= 1.01, `walls are a passage apart: ${figures}`);
  assert.ok(measured.leastClear >= 0.455, `wide walls leave a passage clear: ${figures}`);
  assert.ok(measured.offInk >= 0.13, `the solution keeps off the ink: ${figures}`);
  assert.ok(measured.sharpestFork > 0.15, `no walls cross: ${figures}`);
  assert.ok(measured.widestCircle <= 1.74, `the area is filled: ${figures}`);
  assert.ok(measured.thornShare < 0.15, `few ends are thorns: ${figures}`);
  assert.ok(measured.sharpestJoin < 1, `joins are smooth: ${figures}`);
  assert.ok(measured.clearance >= 0.41, `the solution keeps off the walls: ${figures}`);
  assert.ok(measured.sharpestTurn < 30, `the solution is smooth: ${figures}`);
  assert.ok(Math.abs(measured.length - map.stats.solutionLength) < 0.06);
  return measured;
}

/** How high the solution climbs on the speckle, where 1 is the tallest of its inner summits. */
export function whorlDepthOf({ width, height, solution }, speckle) {
  let top = -Infinity;
  for (let y = 7; y <= height - 7; y += 0.5) {
    for (let x = 7; x <= width - 7; x += 0.5) {
      const level = speckle.at(x, y);
      const isSummit = [-0.5, 0.5].every((by) =>
        Math.max(speckle.at(x + by, y), speckle.at(x, y + by)) <= level
      );
      if (isSummit && level > top) top = level;
    }
  }
  return Math.max(...solution.map(([x, y]) => speckle.at(x, y))) / top;
}

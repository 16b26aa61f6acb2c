import assert from "node:assert/strict";
import { LIMITS } from "../../../src/core/limits.ts";
import { Random } from "../../../src/core/random.ts";
import { Router } from "../../../src/engines/route/mod.ts";
import { assertClose, checkRoute, costOfSteps, dijkstra } from "../../checkers/route.ts";

const COST_SETS = [
  [1],
  [1, 2, 3],
  [0.1, 0.2, 0.3, 1, 7.5],
  [0.1, 25],
  [1, 1000],
  [1, 1.0001, 1.0003],
  [1e-9, 1, 1e9],
  [1e-300, 3e-300],
];

function randomCase(seed, mostSide = 16, onlyCosts = undefined) {
  const random = new Random(String(seed), "route test");
  const width = 1 + random.below(mostSide), height = 1 + random.below(mostSide);
  const anyCosts = seed % 5 === 0
    ? Array.from({ length: 30 }, () => random.between(0.1, 10))
    : random.pick(COST_SETS);
  const costs = onlyCosts ?? anyCosts;
  const legend = [{ cost: null }, ...costs.map((cost) => ({ cost }))];
  if (seed % 3 === 0) legend.push({ cost: costs[0], walls: random.below(16) });
  const blocked = random.pick([0, 0.05, 0.15, 0.3]);
  const terrain = () => random.fraction() < blocked ? 0 : 1 + random.below(legend.length - 1);
  // Half of the maps come in patches, since the search takes short cuts over even ground.
  const cells = Array.from({ length: width * height }, terrain), patch = random.pick([1, 1, 4, 7]);
  const inPatches = cells.map((item, cell) => {
    const x = cell % width, y = Math.floor(cell / width);
    return random.fraction() < 0.03 ? item : cells[(y - y % patch) * width + x - x % patch];
  });
  const map = { width, height, legend, cells: inPatches };
  return { map, terrain, point: () => [random.below(width), random.below(height)] };
}

/** Large overlapping boxes of a few terrains, with even ground for long slides. */
function boxesCase(seed, onlyCosts = undefined) {
  const random = new Random(String(seed), "route boxes"), width = 70, height = 50;
  const legend = [...onlyCosts ?? random.pick([[1], [1, 2, 3, 5], [0.75, 1, 4]]), null].map((
    cost,
  ) => ({
    cost,
  }));
  const cells = new Array(width * height).fill(0);
  const point = () => [random.below(width), random.below(height)];
  for (let box = 0; box < 14; box++) {
    const [x, y] = point(), terrain = random.below(legend.length), across = 1 + random.below(30);
    for (let row = y, end = Math.min(height, y + 1 + random.below(20)); row < end; row++) {
      cells.fill(terrain, row * width + x, row * width + Math.min(width, x + across));
    }
  }
  return { map: { width, height, legend, cells }, point };
}

/** A prepared router's routes are the cheapest, and are those of a plain one. */
function checkPrepared({ map, point }, diagonal) {
  const plain = new Router(map, { diagonal }), prepared = new Router(map, { diagonal }).prepare();
  const from = point(), costs = dijkstra(map, from, diagonal);
  let found = 0;
  for (let query = 0; query < 12; query++) {
    const to = point(), way = prepared.find(from, to);
    assert.deepEqual(way, plain.find(from, to));
    assertClose(way?.cost ?? Infinity, costs[to[1] * map.width + to[0]]);
    if (way === undefined) continue;
    assertClose(costOfSteps(map, way.steps, diagonal), way.cost);
    found++;
  }
  return found;
}

function mapOf(rows, unused = []) {
  const cells = [...rows.join("")].map((symbol) => symbol === "#" ? 1 : 0);
  return {
    width: rows[0].length,
    height: rows.length,
    cells,
    legend: [{ cost: 1 }, { cost: null }, ...unused],
  };
}

function distanceFromLine([x, y], [ax, ay], [bx, by]) {
  return Math.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / Math.hypot(bx - ax, by - ay);
}

for (const diagonal of [false, true]) {
  const moves = diagonal ? "diagonal" : "four-way";

  Deno.test(`${moves} routes cost what Dijkstra says on 1,000 random weighted grids`, () => {
    let found = 0;
    for (let seed = 0; seed < 1000; seed++) {
      const { map, point } = randomCase(seed);
      const from = point(), router = new Router(map, { diagonal });
      const costs = dijkstra(map, from, diagonal);
      router.costsFrom(from).forEach((cost, cell) => {
        assert.ok(cost === costs[cell] || Math.abs(cost / costs[cell] - 1) < 1e-6);
      });
      for (const to of [point(), point(), point()]) {
        const way = router.find(from, to);
        assertClose(way?.cost ?? Infinity, costs[to[1] * map.width + to[0]]);
        if (way === undefined) continue;
        assert.deepEqual([way.steps[0], way.steps.at(-1)], [from, to]);
        assertClose(costOfSteps(map, way.steps, diagonal), way.cost);
        found++;
      }
    }
    assert.ok(found > 1500);
  });

  Deno.test(`a ${moves} answer depends on neither earlier queries nor landmarks`, () => {
    for (let seed = 0; seed < 300; seed++) {
      const { map, point } = randomCase(seed, 40);
      const used = new Router(map, { diagonal });
      const prepared = new Router(map, { diagonal }).prepare(seed % 12);
      for (let query = 0; query < 8; query++) {
        const from = point(), to = point();
        const fresh = new Router(map, { diagonal }).find(from, to);
        assert.deepEqual(used.find(from, to), fresh);
        assert.deepEqual(prepared.find(from, to), fresh);
      }
    }
  });

  Deno.test(`${moves} routes over wide patches are the cheapest, prepared or not`, () => {
    let found = 0;
    for (let seed = 0; seed < 40; seed++) found += checkPrepared(boxesCase(seed), diagonal);
    assert.ok(found > 250);
  });

  Deno.test(`${moves} routes at one cost are the cheapest, among walls and dead ends`, () => {
    let found = 0;
    for (let seed = 0; seed < 300; seed++) {
      found += checkPrepared(randomCase(seed, 24, [seed % 2 ? 1 : 0.3]), diagonal);
    }
    assert.ok(found > 1500);
  });

  Deno.test(`${moves} costs between points are Dijkstra's`, () => {
    for (let seed = 0; seed < 150; seed++) {
      const { map, point } = randomCase(seed), points = Array.from({ length: 5 }, point);
      new Router(map, { diagonal }).costsBetween(points).forEach((row, from) => {
        const costs = dijkstra(map, points[from], diagonal);
        points.forEach(([x, y], to) => {
          const cost = costs[y * map.width + x];
          assert.ok(row[to] === cost || Math.abs(row[to] / cost - 1) < 1e-6, `seed ${seed}`);
        });
      });
    }
  });

  Deno.test(`a painted ${moves} router answers as a new one would`, () => {
    for (let seed = 0; seed < 200; seed++) {
      const { map, point, terrain } = randomCase(seed, 16, seed % 4 ? undefined : [1]);
      const router = new Router(map, { diagonal }).prepare();
      for (let edit = 0; edit < 6; edit++) {
        const at = point(), from = point(), to = point();
        router.paint(at, map.cells[at[1] * map.width + at[0]] = terrain());
        assert.deepEqual(router.find(from, to), new Router(map, { diagonal }).find(from, to));
      }
    }
  });

  // An unused terrain of another cost changes the method by which four-way routes are found.
  for (const [costs, unused] of [["one cost", []], ["two costs", [{ cost: 2 }]]]) {
    Deno.test(`a ${moves} route at ${costs} over open ground keeps to the straight line`, () => {
      const router = new Router(mapOf(new Array(41).fill(".".repeat(41)), unused), { diagonal });
      for (let cell = 0; cell < 41 * 41; cell += 11) {
        const from = [20, 17], to = [cell % 41, Math.floor(cell / 41)];
        for (const step of router.find(from, to).steps) {
          assert.ok(distanceFromLine(step, from, to) < 0.75, `${step} on the way to ${to}`);
        }
      }
    });

    Deno.test(`a ${moves} route at ${costs} makes straight for a gap, and on from it`, () => {
      const wall = (y) => `${".".repeat(30)}${y === 18 ? "." : "#"}${".".repeat(30)}`;
      const map = mapOf(Array.from({ length: 24 }, (_, y) => wall(y)), unused);
      const way = new Router(map, { diagonal }).find([0, 2], [60, 4]);
      checkRoute(map, way, diagonal);
      for (const step of way.steps) {
        const end = step[0] < 30 ? [0, 2] : [60, 4];
        assert.ok(distanceFromLine(step, end, [30, 18]) < 1.6, String(step));
      }
    });
  }
}

Deno.test("no diagonal step passes a blocked corner", () => {
  const find = (rows) => new Router(mapOf(rows), { diagonal: true }).find([0, 0], [1, 1]);
  assert.equal(find(["..", ".."]).cost, Math.SQRT2);
  assert.deepEqual(find([".#", ".."]), { cost: 2, steps: [[0, 0], [0, 1], [1, 1]] });
  assert.equal(find([".#", "#."]), undefined);
});

Deno.test("a wide frontier of unequal costs is searched in order", () => {
  const random = new Random("wide", "route test");
  const legend = [1e6, 1, 1.1, 1.37, 2.9].map((cost) => ({ cost }));
  const cells = Array.from({ length: 400 * 400 }, () => random.below(legend.length));
  const map = { width: 400, height: 400, legend, cells };
  const costs = new Router(map, { diagonal: true }).costsFrom([200, 200]);
  for (let cell = 401; cell < 399 * 400 - 1; cell++) {
    if (cell % 400 === 0 || cell % 400 === 399 || costs[cell] === 0) continue;
    const arrivals = [-401, -400, -399, -1, 1, 399, 400, 401].map((offset) =>
      costs[cell + offset] +
      legend[cells[cell]].cost * (offset % 400 && offset ** 2 > 1 ? Math.SQRT2 : 1)
    );
    assertClose(costs[cell], Math.min(...arrivals));
  }
});

Deno.test("routes through the many aisles of a warehouse are the cheapest", () => {
  const shelf = (y) => y === 30 ? "..".padEnd(91, "#") : ".".padEnd(91, y % 4 === 0 ? "." : "#.");
  const map = mapOf(Array.from({ length: 61 }, (_, y) => shelf(y)));
  for (const [from, to] of [[[90, 0], [88, 60]], [[4, 60], [80, 1]], [[0, 0], [90, 28]]]) {
    const way = new Router(map).find(from, to);
    checkRoute(map, way);
    assert.deepEqual(new Router(map).prepare().find(from, to), way);
  }
});

Deno.test("every cell is reached, even where the cheapest steps vanish in a sum", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { map, point } = boxesCase(seed, [1e-20, 1, 1e9]), from = point();
    const costs = dijkstra(map, from, true);
    new Router(map, { diagonal: true }).costsFrom(from).forEach((cost, cell) => {
      assertClose(cost, costs[cell]);
    });
  }
});

Deno.test("a terrain may cost as much as a number can hold", () => {
  const map = { width: 3, height: 2, cells: [0, 1, 0, 0, 0, 0] };
  const router = new Router({ ...map, legend: [{ cost: 1 }, { cost: Number.MAX_VALUE }] });
  assert.equal(router.find([0, 0], [2, 0]).cost, 4);
});

Deno.test("`costScale` multiplies the tiniest costs too", () => {
  const map = { ...mapOf([".#."]), legend: [{ cost: 1e-300 }, { cost: 2e-300 }], costScale: 0.25 };
  assertClose(new Router(map).costsFrom([0, 0])[2] * 1e300, 0.75);
});

Deno.test("a wrong call is refused", () => {
  const map = mapOf(["..", ".#"]);
  for (const point of [[2, 0], [-1, 0], [0.5, 0], [0, NaN]]) {
    assert.throws(() => new Router(map).find([0, 0], point), /is not a cell of the map/);
  }
  for (const cost of [0, -1, NaN, undefined]) {
    assert.throws(() => new Router({ ...map, legend: [{ cost }, { cost: 1 }] }), /above 0/);
  }
  assert.throws(() => new Router({ ...map, cells: [0, 0, 0, 2] }), /no item 2/);
  assert.throws(() => new Router({ ...map, cells: [0] }), /width × height/);
  const legend = new Array(LIMITS.routerTerrains + 1).fill({ cost: 1 });
  assert.throws(() => new Router({ ...map, legend }), /items at most/);
  const last = { width: 2, height: 1, cells: [0, legend.length - 2], legend: legend.slice(1) };
  assert.equal(new Router(last).find([0, 0], [1, 0]).cost, 1);
});

Deno.test("routes stay right where they are very long, or terrains are many or very dear", () => {
  // A corridor that winds over the whole map.
  const row = (y) =>
    y % 2 === 0
      ? ".".repeat(300)
      : "#".repeat(299).padEnd(y % 4 === 1 ? 300 : 0, ".").padStart(300, ".");
  const snake = mapOf(Array.from({ length: 239 }, (_, y) => row(y)));
  for (const cost of [1, 3, 1001, 0.1]) {
    const router = new Router({ ...snake, legend: [{ cost }, { cost: null }] }).prepare(2);
    assertClose(router.find([0, 0], [0, 238]).cost, cost * (120 * 299 + 238));
    assert.ok(Math.abs(router.costsFrom([0, 0])[238 * 300] / cost - (120 * 299 + 238)) < 1e-3);
  }
  const random = new Random("narrow", "route test");
  for (const [terrains, dearest] of [[128, 9], [129, 9], [300, 1e4], [5, 1e9]]) {
    const legend = Array.from(
      { length: terrains },
      (_, at) => ({ cost: at % 2 ? 1 + random.below(dearest) : 1 }),
    );
    const cells = Array.from({ length: 900 }, () => random.below(terrains));
    const map = { width: 30, height: 30, legend, cells },
      way = new Router(map).find([1, 2], [28, 26]);
    checkRoute(map, way);
    assert.deepEqual(new Router(map).prepare().find([1, 2], [28, 26]), way);
  }
});

// Roads between places, and how long they take.
import type { Place, Road } from "../cell-map.ts";
import { cellAt, type Point } from "../../grid/grid.ts";
import { groupBy } from "../../core/group.ts";
import { hypot } from "../../core/math.ts";
import { Router } from "../../engines/route/mod.ts";
import { type Land, tidy } from "./land.ts";

/** To a road-builder, following a road costs this share of cutting a new one. */
const REUSE_SHARE = 0.5;

type Stretch = Pick<Road, "name" | "steps">;

/** Adds to the `built` roads until each place is joined to its neighbours. */
export function buildRoads(land: Land, places: readonly Place[], built: readonly Road[]): Road[] {
  const { ground, diagonal } = land, { legend, cells } = ground;
  const paved = legend.map((item) => ({ ...item, cost: item.cost && item.cost * REUSE_SHARE }));
  const builder = new Router({ ...ground, legend: [...legend, ...paved] }, { diagonal });
  const ways: Stretch[] = [];
  const pave = (way: Stretch): void => {
    ways.push(way);
    for (const step of way.steps) builder.paint(step, legend.length + cells[cellAt(ground, step)]);
  };
  built.forEach(pave);
  for (const [a, b] of neighbours(land, places)) {
    pave({ name: `${a.name} to ${b.name}`, steps: builder.find(a.at, b.at)!.steps });
  }
  return cutAtJunctions(land, ways, places).map(({ name, steps }) => ({
    name,
    cost: costOf(land, steps),
    steps,
    ...((diagonal || built.some((road) => road.diagonal)) && { diagonal: true }),
  }));
}

/** From each place to each other: along `roads`, or without any, by the cheapest route. */
export function travelTimes(
  land: Land,
  places: readonly Place[],
  roads: readonly Road[],
): (number | null)[][] {
  const cells = places.map(({ at }) => cellAt(land.ground, at));
  const times = roads.length > 0 ? timesByRoad(land, cells, roads) : places.map(({ at }) => {
    const costs = land.router.costsFrom(at);
    // These costs come from rounded prices, and are good to seven digits.
    return cells.map((cell) => Number(costs[cell].toPrecision(7)));
  });
  return times.map((row) => row.map((time) => time < Infinity ? tidy(time) : null));
}

function costOf(land: Land, steps: readonly Point[]): number {
  return tidy(land.router.costOf(steps.map((step) => cellAt(land.ground, step))));
}

/**
 * Pairs with no third place closer to both, nearest first. This relative neighbourhood graph joins
 * every place, as a spanning tree would, but leaves a few loops for travellers to choose among.
 */
function neighbours(land: Land, places: readonly Place[]): [Place, Place][] {
  const { regionByCell } = land.router.regions();
  const apart = ({ at: a }: Place, { at: b }: Place): number => hypot(a[0] - b[0], a[1] - b[1]);
  const byRegion = groupBy(places, ({ at }) => regionByCell[cellAt(land.ground, at)]);
  byRegion.delete(-1);
  return [...byRegion.values()].flatMap((group) =>
    group.flatMap((a, index) => group.slice(index + 1).map((b): [Place, Place] => [a, b]))
      .filter(([a, b]) => !group.some((c) => Math.max(apart(a, c), apart(b, c)) < apart(a, b)))
  ).sort((first, second) => apart(...first) - apart(...second));
}

/** Stretches that hold each step once and meet only at their ends, so none is drawn twice. */
function cutAtJunctions(land: Land, ways: readonly Stretch[], places: readonly Place[]): Stretch[] {
  const linksByCell = new Map<number, Set<number>>();
  const linksOf = (cell: number): Set<number> =>
    linksByCell.get(cell) ?? linksByCell.set(cell, new Set()).get(cell)!;
  const fresh = ways.map(({ steps }) =>
    steps.slice(1).map((step, index) => {
      const from = cellAt(land.ground, steps[index]), to = cellAt(land.ground, step);
      const isFresh = !linksOf(from).has(to);
      linksOf(from).add(to);
      linksOf(to).add(from);
      return isFresh;
    })
  );
  const placeCells = new Set(places.map(({ at }) => cellAt(land.ground, at)));
  return ways.flatMap(({ name, steps }, way) => {
    const stretches: Stretch[] = [];
    for (let start = 0, end = 1; end < steps.length; end++) {
      const cell = cellAt(land.ground, steps[end]);
      if (end < steps.length - 1 && linksOf(cell).size === 2 && !placeCells.has(cell)) continue;
      if (fresh[way][start]) stretches.push({ name, steps: steps.slice(start, end + 1) });
      start = end;
    }
    return stretches;
  });
}

/** Floyd and Warshall's method, over the few places and junctions. */
function timesByRoad(land: Land, placeCells: number[], roads: readonly Road[]): number[][] {
  const ends = roads.map(({ steps }) =>
    [steps[0], steps.at(-1)!].map((it) => cellAt(land.ground, it))
  );
  const nodes = [...new Set([...placeCells, ...ends.flat()])];
  const times = nodes.map((a) => nodes.map((b): number => a === b ? 0 : Infinity));
  roads.forEach(({ steps }, road) => {
    const [a, b] = ends[road].map((cell) => nodes.indexOf(cell));
    times[a][b] = Math.min(times[a][b], costOf(land, steps));
    times[b][a] = Math.min(times[b][a], costOf(land, steps.toReversed()));
  });
  for (const [via, onward] of times.entries()) {
    for (const row of times) {
      for (let to = 0; to < row.length; to++) row[to] = Math.min(row[to], row[via] + onward[to]);
    }
  }
  const placeNodes = placeCells.map((cell) => nodes.indexOf(cell));
  return placeNodes.map((from) => placeNodes.map((to) => times[from][to]));
}

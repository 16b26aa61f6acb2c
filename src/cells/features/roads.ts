// Roads between places, and how long they take.
import * as z from "zod";
import { groupBy } from "../../core/group.ts";
import { Router } from "../../engines/route/mod.ts";
import { flag } from "../../formats/values.ts";
import { cellAt, formatPoint, type Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { formatCost } from "../cost.ts";
import { cased, lineWidth, walkPath } from "../draw/walks.ts";
import { isSettlement } from "../places/kinds.ts";
import { isIndoors } from "../places/survey.ts";
import { isWalk, type Land, tidy, type Walk } from "../travel/land.ts";
import type {
  Context,
  Drawing,
  DrawingTools,
  Feature,
  MapWith,
  OptionsOf,
  Table,
} from "./feature.ts";
import type { Place, PlaceFields, PlaceOptions } from "./places.ts";
import { savedTotal, savedWalk } from "./schemas.ts";

/** A stretch between two places or junctions. Roads meet only at their ends. */
export type Road = Walk;

export interface RoadFields {
  roads: Road[];
  /** From each place that is not secret to each other, by road if there are roads. */
  travelTimes?: (number | null)[][];
}

type RoadOptions = OptionsOf<typeof shape> & PlaceOptions;
type RoadMap = MapWith<PlaceFields & RoadFields>;

const shape = {
  roads: flag().optional()
    .describe("Join the places with roads. It is on when `places` scatters a number of them."),
};

export const roads: Feature<RoadOptions, RoadFields, PlaceFields> = {
  shape,
  saved: {
    roads: z.array(savedWalk).default([]),
    travelTimes: z.array(z.array(savedTotal.nullable())).optional(),
  },
  fits(map): Record<string, boolean> {
    const { roads, places, travelTimes: times } = map;
    const count = places.filter(({ secret }) => !secret).length;
    return {
      roads: roads.every((road) => isWalk(map, road)),
      travelTimes: times === undefined || [times, ...times].every(({ length }) => length === count),
    };
  },
  canonical: ({ roads, travelTimes }) => ({
    roads: roads.map(({ steps }) => steps.join(" ")).sort(),
    travelTimes,
  }),
  generate,
  covers: ({ roads }) => ({ lines: roads.flatMap(({ steps }) => steps) }),
  draw,
  report: (map) => ({ shows: "the roads between them", tables: timesTable(map) }),
};

function generate(
  { places, roads: built }: RoadMap,
  plan: RoadOptions,
  { land, source }: Context<PlaceFields>,
): RoadFields {
  const hasNewPlaces = places.length > source.places.length;
  if (places.length < 2 || !(hasNewPlaces || plan.roads)) return { roads: built };
  const isScattered = plan.places?.some((it) => it.count && !it.secret && isSettlement(it));
  const wantsRoads = plan.roads ?? (isScattered && !isIndoors(land.ground) || built.length > 0);
  const roads = wantsRoads ? buildRoads(land, places.filter(isSettlement), built) : built;
  return { roads, travelTimes: travelTimes(land, places) };
}

/** To a road-builder, following a road costs this share of cutting a new one. */
const REUSE_SHARE = 0.5;

type Stretch = Pick<Road, "name" | "steps">;

/** Adds to the `built` roads until each place is joined to its neighbours. */
function buildRoads(land: Land, places: readonly Place[], built: readonly Road[]): Road[] {
  const { diagonal } = land, ground = land.priced(), { legend, cells } = ground;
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

/** From each place to each other, by the cheapest route. */
function travelTimes(
  land: Land,
  places: readonly Place[],
): (number | null)[][] {
  const cells = places.map(({ at }) => cellAt(land.ground, at));
  const times = places.map(({ at }) => {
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
  const apart = (a: Place, b: Place): number => distanceBetween(a.at, b.at);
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

/** In cells: how far a road sways, so that none looks drawn with a ruler. */
const MEANDER = 0.3;

function draw({ roads }: RoadMap, { canvas }: DrawingTools): Drawing {
  if (roads.length === 0) return { layers: {} };
  const width = lineWidth(canvas), dash = [1.7 * width, 1.4 * width];
  const paint = { stroke: canvas.theme.road, strokeWidth: 0.62 * width, dash };
  const lines = walkPath(canvas, roads, canvas.isOverland ? MEANDER : 0).painted(paint);
  return {
    layers: { lines: [{ name: "roads", shapes: cased(canvas, lines) }] },
    legend: [{ name: "road", paint }],
  };
}

/** With more places than this a full table is too wide to read, and each lists its nearest. */
const MOST_COLUMNS = 10, NEAREST_LISTED = 3;

function timesTable({ places, roads, travelTimes, unit }: RoadMap): Table[] {
  if (travelTimes === undefined) return [];
  const shown = places.filter(({ secret }) => !secret), names = shown.map(({ name }) => name);
  const title = `Travel times${roads.length > 0 ? " by road" : ""}${unit ? `, in ${unit}` : ""}`;
  if (names.length <= MOST_COLUMNS) {
    const rows = travelTimes.map((times, from) => [
      names[from],
      ...times.map((time, to) => to === from ? "–" : time === null ? "no way" : formatCost(time)),
    ]);
    return [{ title, columns: ["From", ...names], rows }];
  }
  const rows = travelTimes.map((times, from) => {
    const nearest = [...times.keys()].filter((to) => to !== from && times[to] !== null)
      .sort((a, b) => times[a]! - times[b]!).slice(0, NEAREST_LISTED)
      .map((to) => `${names[to]} ${formatCost(times[to]!)}`);
    return [names[from], formatPoint(shown[from].at), nearest.join(", ") || "no way"];
  });
  return [{ title, columns: ["From", "Cell", "Nearest"], rows }];
}

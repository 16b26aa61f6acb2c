// The one cost of travel, which every later feature and the map's page go by, and the table of the
// quickest ways between places.
import * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import { flag, text } from "../../formats/values.ts";
import { cellAt, formatPoint } from "../../grid/grid.ts";
import { lengthOf } from "../../grid/polyline.ts";
import { UnionFind } from "../../grid/union-find.ts";
import { formatCost, formatDistance } from "../cost.ts";
import { CostMap, tidy, type TravelRule } from "../travel/cost-map.ts";
import { paceOption, timeOf } from "../travel/pace.ts";
import type { Context, Feature, MapWith, OptionsOf, Table } from "./feature.ts";
import type { LaneFields } from "./lanes.ts";
import { hasSameSites, type Place, type PlaceFields } from "./places.ts";
import { riverCells, type RiverFields } from "./rivers.ts";
import type { RoadFields } from "./roads.ts";
import { savedIndexes, savedTotal } from "./schemas.ts";

export interface TravelFields {
  /** From each place that is not secret to each other; `null` where there is no way by land. */
  travelTimes: (number | null)[][];
}

/** `scale` is written among the options of the view, and joins these in the recipe. */
export type TravelOptions = OptionsOf<typeof shape> & Pick<TravelRule, "scale">;

type BeforeTravel = RiverFields & PlaceFields & RoadFields & LaneFields;
type TravelMap = MapWith<BeforeTravel & TravelFields>;

const ROAD_FACTOR = 0.75, RIVER_FACTOR = 4;

const shape = {
  diagonal: flag().default(false).describe("Allow diagonal steps on routes, roads and reach."),
  unit: text().optional().describe("What a cost of 1 is called, in the plural, such as `hours`."),
  pace: paceOption.optional().describe(
    'The speed over ground that costs 1, such as "24 miles a day". It needs a `scale`.',
  ),
};

const savedDistance = z.object({ length: z.number().positive().max(1e9), unit: z.string() });

export const travelTimes: Feature<TravelOptions, TravelFields, BeforeTravel> = {
  shape,
  saved: {
    travelTimes: z.array(z.array(savedTotal.nullable())).max(LIMITS.places).optional(),
    costFactors: z.array(z.object({
      name: z.string(),
      factor: z.number().min(0.001).max(1000),
      cells: savedIndexes,
    })).max(LIMITS.costFactors).optional(),
    costScale: z.number().positive().optional(),
    diagonal: z.boolean().optional(),
    unit: z.string().optional(),
    scale: savedDistance.optional(),
    pace: savedDistance.extend({ per: z.string() }).optional(),
  },
  fits({ places, travelTimes: times, costFactors = [], width, height }): Record<string, boolean> {
    const count = places.filter(({ secret }) => !secret).length;
    const isCell = (cell: number): boolean =>
      Number.isInteger(cell) && cell >= 0 && cell < width * height;
    return {
      travelTimes: times === undefined || [times, ...times].every(({ length }) => length === count),
      costFactors: costFactors.every(({ cells }) => cells.every(isCell)),
    };
  },
  canonical: ({ travelTimes }) => ({ travelTimes }),
  generate,
  report: (map) => ({ tables: tablesOf(map) }),
};

function generate(
  map: TravelMap,
  plan: TravelOptions,
  { isSaved, source, costMap }: Context<BeforeTravel & TravelFields>,
): TravelFields & TravelRule & RoadFields {
  const { places, roads } = map;
  const isAsSaved = isSaved && hasSameSites(places, source.places) &&
    roads.length === source.roads.length &&
    (source.costFactors === undefined || costMap.diagonal === (source.diagonal ?? false));
  const rule = ruleOf(map, plan, isAsSaved, source);
  // A map within another has a `costScale` even with no pace.
  const ruledMap = { ...map, ...rule }, ratio = rescaling(ruledMap, source);
  const ruled = new CostMap(ruledMap, costMap.diagonal);
  const isPricedAsSaved = isAsSaved && ratio === 1;
  return {
    ...rule,
    roads: isPricedAsSaved ? roads : roads.map((road) => ({
      ...road,
      cost: tidy(ruled.router.costOf(road.steps.map((step) => cellAt(map, step)))),
    })),
    travelTimes: isAsSaved
      ? map.travelTimes.map((row) => row.map((time) => time && rescaled(time, ratio)))
      : timesBetween(ruled, places),
  };
}

/** What `map.json` says of the cost of travel. A saved map's own fields stand unless replaced. */
function ruleOf(
  map: TravelMap,
  plan: TravelOptions,
  isAsSaved: boolean,
  source: object,
): TravelRule {
  const { diagonal, unit, scale = map.scale, pace = map.pace } = plan;
  // The routes and reach of a saved map would no longer be right under other factors.
  const { routes, reach } = source as Record<string, unknown[]>;
  const costFactors = routes.length + reach.length > 0 ? map.costFactors ?? [] : factorsOf(map);
  const isWorthSaving = costFactors.length > 0 || map.roads.length > 0;
  return {
    ...!isAsSaved && isWorthSaving && { costFactors },
    ...diagonal && { diagonal },
    ...unit !== undefined && { unit },
    ...scale && { scale },
    ...pace && { pace, ...timeOf(pace, scale) },
  };
}

/** A road over a river is a bridge, and counts as road. */
function factorsOf(map: TravelMap): NonNullable<TravelRule["costFactors"]> {
  const paved = new Set(map.roads.flatMap(({ steps }) => steps.map((step) => cellAt(map, step))));
  const fords = [...riverCells(map).keys()].filter((cell) => !paved.has(cell));
  return [
    { name: "river", factor: RIVER_FACTOR, cells: fords.sort((a, b) => a - b) },
    { name: "road", factor: ROAD_FACTOR, cells: [...paved].sort((a, b) => a - b) },
  ].filter(({ cells }) => cells.length > 0);
}

/** What a saved map's figures are multiplied by, now that its entry gives another pace or scale. */
export function rescaling(now: TravelRule, saved: TravelRule): number {
  return (now.costScale ?? 1) / (saved.costScale ?? 1);
}

export function rescaled(cost: number, ratio: number): number {
  return ratio === 1 ? cost : tidy(cost * ratio);
}

function timesBetween(costMap: CostMap, places: readonly Place[]): (number | null)[][] {
  if (places.length < 2) return [];
  // These costs come from rounded prices, and are good to seven digits.
  return costMap.router.costsBetween(places.map(({ at }) => at))
    .map((row) => row.map((cost) => cost < Infinity ? Number(cost.toPrecision(7)) : null));
}

/** With more places than this a full table is too wide to read. */
const MOST_COLUMNS = 10, NEAREST_LISTED = 3;
const CHIEF_KINDS = ["capital", "town", "port"];

/** Between every two places; or if there are many, between the chief ones and to the nearest. */
function tablesOf(map: TravelMap): Table[] {
  const { travelTimes: times, unit, scale } = map;
  if (times.length === 0) return [];
  const places = map.places.filter(({ secret }) => !secret), all = [...places.keys()];
  const names = places.map(({ name }) => name), costMap = new CostMap(map, map.diagonal ?? false);
  const linked = linkedBySea(map, names);
  const timeBetween = (from: number, to: number): string => {
    if (times[from][to] !== null) return formatCost(times[from][to]);
    return linked.rootOf(from) === linked.rootOf(to) ? "by sea" : "no way";
  };
  const distanceBetween = (from: number, to: number): string => {
    const way = times[from][to] !== null && costMap.router.find(places[from].at, places[to].at);
    return way ? formatDistance(lengthOf(way.steps), scale!) : "–";
  };
  const isFew = places.length <= MOST_COLUMNS;
  const byKind = CHIEF_KINDS.flatMap((kind) => all.filter((index) => places[index].kind === kind));
  const chief = isFew ? all : byKind.slice(0, MOST_COLUMNS);
  const square = (title: string, entryOf: typeof timeBetween): Table => ({
    title,
    columns: ["From", ...chief.map((to) => names[to])],
    rows: chief.map((from) => [
      names[from],
      ...chief.map((to) => to === from ? "–" : entryOf(from, to)),
    ]),
  });
  // Maps that were saved before roads sped travel timed it along them.
  const isByRoad = map.roads.length > 0 && map.costFactors === undefined;
  const inUnit = `${isByRoad ? " by road" : ""}${unit ? `, in ${unit}` : ""}`;
  const tables = chief.length < 2 ? [] : [square(`Travel times${inUnit}`, timeBetween)];
  if (scale && tables.length > 0) {
    tables.push(square("Distances by the quickest way", distanceBetween));
  }
  if (isFew) return tables;
  const rows = all.map((from) => {
    const nearest = all.filter((to) => to !== from && times[from][to] !== null)
      .sort((a, b) => times[from][a]! - times[from][b]!).slice(0, NEAREST_LISTED)
      .map((to) => `${names[to]} ${timeBetween(from, to)}`);
    const { kind = "", at } = places[from];
    return [names[from], kind, formatPoint(at), nearest.join(", ") || "none by land"];
  });
  const title = `Times to the nearest places${inUnit}`;
  return [...tables, { title, columns: ["From", "Kind", "Cell", "Nearest"], rows }];
}

/** The places that can be reached from one another, by land and ship together. */
function linkedBySea({ lanes, travelTimes }: TravelMap, names: string[]): UnionFind {
  const linked = new UnionFind(names.length);
  travelTimes.forEach((row, from) => row.forEach((time, to) => time && linked.join(from, to)));
  for (const { from, to } of lanes) linked.join(names.indexOf(from), names.indexOf(to));
  return linked;
}

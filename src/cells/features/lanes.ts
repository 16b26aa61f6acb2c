// Sea lanes between the ports. They show where ships sail, and are no part of the cost of travel.
import * as z from "zod";
import { mix } from "../../art/color.ts";
import type { Ground } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { countOf } from "../../core/words.ts";
import { Router } from "../../engines/route/mod.ts";
import { flag } from "../../formats/values.ts";
import { cellsNear } from "../../grid/box.ts";
import { eachNeighbour } from "../../grid/directions.ts";
import { distancesToBorder } from "../../grid/distance.ts";
import { cellsToFrame } from "../../grid/fields.ts";
import { cellAt, cellUnder, type Grid, middleOf, type Point } from "../../grid/grid.ts";
import { distanceBetween, lengthOf } from "../../grid/polyline.ts";
import { UnionFind } from "../../grid/union-find.ts";
import { lineWidth } from "../draw/walks.ts";
import { isWater, nearestOf } from "../lookup.ts";
import { isSettlement } from "../places/kinds.ts";
import { harbourReach, spanOf } from "../places/survey.ts";
import { type CostMap, isWalk } from "../travel/cost-map.ts";
import { SEA, watersOf } from "../world/waters.ts";
import type {
  Context,
  Covered,
  DrawingTools,
  Feature,
  FeatureDrawing,
  MapWith,
  OptionsOf,
} from "./feature.ts";
import {
  hasSameSites,
  newNameOf,
  type Place,
  type PlaceFields,
  type PlaceOptions,
} from "./places.ts";
import { wantsRoads } from "./roads.ts";
import { savedPoint } from "./schemas.ts";
import { addStroke } from "./strokes.ts";

export interface Lane {
  /** The names of the two places. */
  from: string;
  to: string;
  /** Cells of the sea, from one harbour to the other. */
  steps: Point[];
}

export interface LaneFields {
  lanes: Lane[];
}

type LaneOptions = OptionsOf<typeof shape> & PlaceOptions & { roads?: boolean };
type LaneMap = MapWith<PlaceFields & LaneFields>;

const shape = {
  lanes: flag().optional()
    .describe("Join the ports with sea lanes. Without it, there are lanes if there are roads."),
};

export const lanes: Feature<LaneOptions, LaneFields, PlaceFields> = {
  shape,
  saved: {
    lanes: z.array(
      z.object({ from: z.string(), to: z.string(), steps: z.array(savedPoint).min(1) }),
    )
      .optional(),
  },
  fits: (map) => ({
    lanes: (map.lanes ?? []).every((lane) =>
      isWalk(map, lane) &&
      [lane.from, lane.to].every((end) => map.places.some((it) => it.name === end && !it.secret))
    ),
  }),
  canonical: ({ lanes }) => ({ lanes: lanes.map(({ steps }) => steps.join(" ")).sort() }),
  generate,
  covers(map): Covered {
    const lines = map.lanes.map(({ steps }) => laneLine(map, steps));
    return { lines: lines.flat().map(cellUnder), drawn: lines.map((points) => ({ points })) };
  },
  draw,
  report: ({ lanes }) => ({ shows: countOf(lanes.length, "sea lane") }),
};

function generate(
  map: LaneMap,
  plan: LaneOptions,
  { costMap, source }: Context<PlaceFields>,
): LaneFields {
  const hasLanes = map.lanes.length > 0;
  if (hasSameSites(map.places, source.places) && (hasLanes || !plan.lanes)) {
    const rename = (name: string): string => newNameOf(name, map.places, source.places);
    return { lanes: map.lanes.map((it) => ({ ...it, from: rename(it.from), to: rename(it.to) })) };
  }
  if (!(plan.lanes ?? (hasLanes || wantsRoads(plan, map)))) return { lanes: [] };
  const waters = { width: map.width, height: map.height, cells: watersOf(map) };
  const harbours = findHarbours(costMap, waters, map.places);
  if (harbours.length < 2) return { lanes: [] };
  const router = shipRouter(waters), served = new Set<Harbour>(), found: Lane[] = [];
  for (const [a, b] of shortestLinks(waters, harbours)) {
    const { steps } = router.find(a.berth, b.berth)!;
    const isOnlyLane = [a, b].some((end) => end.kind === "port" && !served.has(end));
    const longest = (isOnlyLane ? 1.5 : 1) * LONGEST_COASTING * distanceBetween(a.at, b.at);
    if (a.island === b.island && lengthOf(steps) > longest) continue;
    served.add(a).add(b);
    found.push({ from: a.name, to: b.name, steps });
  }
  return { lanes: found };
}

/** Against the straight line. Nobody sails further round a coast to a place that has a road. */
const LONGEST_COASTING = 1.8;

interface Harbour extends Place {
  berth: Point;
  island: number;
}

/** Ports and capitals by the sea; and where there are several islands, some place on each. */
function findHarbours(costMap: CostMap, waters: Grid, places: readonly Place[]): Harbour[] {
  const { regionByCell } = costMap.router.regions();
  const coastal = places.filter(isSettlement).flatMap((place): Harbour[] => {
    const reach = harbourReach(waters) + (place.kind === "port" ? 2 : 1);
    const offshore = cellsNear(waters, place.at, reach).filter((cell) =>
      waters.cells[cell] === SEA
    );
    const berth = nearestOf(waters, offshore, place.at);
    const island = regionByCell[cellAt(waters, place.at)];
    return berth && island >= 0 ? [{ ...place, berth, island }] : [];
  });
  const islands = groupBy(coastal, ({ island }) => island);
  return [...islands.values()].flatMap((island) => {
    const chief = island.filter(({ kind }) => kind === "port" || kind === "capital");
    return chief.length > 0 || islands.size === 1 ? chief : island.slice(0, 1);
  });
}

/**
 * The least sailing that joins the harbours: a minimum spanning tree. One flood spreads from all of
 * them at once, and two are linked when their waters meet, unless they are already joined.
 */
function shortestLinks(waters: Grid, harbours: readonly Harbour[]): [Harbour, Harbour][] {
  const harbourByCell = new Int16Array(waters.cells.length).fill(-1);
  const joined = new UnionFind(harbours.length), links: [Harbour, Harbour][] = [];
  const queue: number[] = [];
  let from = 0;
  const enter = (cell: number): void => {
    const other = harbourByCell[cell];
    if (other === from || waters.cells[cell] !== SEA) return;
    if (other < 0) {
      harbourByCell[cell] = from;
      queue.push(cell);
    } else if (joined.join(from, other)) {
      links.push([harbours[Math.min(from, other)], harbours[Math.max(from, other)]]);
    }
  };
  for (; from < harbours.length; from++) enter(cellAt(waters, harbours[from].berth));
  for (let at = 0; at < queue.length && links.length < harbours.length - 1; at++) {
    from = harbourByCell[queue[at]];
    eachNeighbour(waters, queue[at], enter);
  }
  return links;
}

/** What a cell of sea costs a ship, by its distance from the shore in spans. */
const SAILING_COSTS = [8, 2.5, 1];

/** Ships keep clear of the shore, and of the map's edge. */
function shipRouter(waters: Grid): Router {
  const { width, height } = waters, span = spanOf(waters), toShore = distancesToBorder(waters);
  const cells = new Uint8Array(width * height);
  for (let cell = 0; cell < cells.length; cell++) {
    if (waters.cells[cell] !== SEA) continue;
    const room = Math.min(toShore[cell], 1.5 * cellsToFrame(waters, cell));
    cells[cell] = 1 + Math.min(SAILING_COSTS.length - 1, room / span);
  }
  const legend = [null, ...SAILING_COSTS].map((cost) => ({ cost }));
  return new Router({ width, height, cells, legend }, { diagonal: true });
}

function draw({ lanes }: LaneMap, { canvas }: DrawingTools): FeatureDrawing {
  if (lanes.length === 0) return { layers: {} };
  const { theme, isInked, fills } = canvas, width = lineWidth(canvas), path = canvas.path();
  for (const { steps } of lanes) addStroke(path, laneLine(canvas.map, steps), canvas);
  const sea = fills[canvas.itemsThatLook("water")[0]] ?? theme.paper;
  const stroke = isInked ? theme.road : mix(sea, theme.ink, 0.66);
  const paint = { stroke, strokeWidth: 0.62 * width, dash: [0.05 * width, 1.6 * width] };
  return {
    layers: { ground: [{ name: "lanes", shapes: path.painted(paint) }] },
    legend: [{ name: "sea lane", paint }],
  };
}

/** In cells: how near the shore smoothing may draw a lane. */
const SEA_ROOM = 0.9;

/** A lane as long, easy curves. */
function laneLine(map: Ground, steps: readonly Point[]): Point[] {
  const line = steps.map(middleOf), passes = Math.min(40, 14 * spanOf(map));
  for (let pass = 0; pass < passes; pass++) {
    for (let at = 1; at < line.length - 1; at++) {
      const before = line[at - 1], point = line[at], after = line[at + 1];
      const x = (before[0] + point[0] + after[0]) / 3, y = (before[1] + point[1] + after[1]) / 3;
      const aheadX = x + SEA_ROOM * Math.sign(x - point[0]);
      const aheadY = y + SEA_ROOM * Math.sign(y - point[1]);
      if (isWater(map, [x, y]) && (pass === 0 || isWater(map, [aheadX, aheadY]))) line[at] = [x, y];
    }
  }
  return line;
}

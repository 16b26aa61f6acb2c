// Routes: the cheapest ways through the stops that an author asks for.
import * as z from "zod";
import { type Paint, type Path, PathBuilder } from "../../art/path.ts";
import { blame, type OptionPath } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { list, options, text } from "../../formats/values.ts";
import { cellAt, middleOf, type Point } from "../../grid/grid.ts";
import { lengthOf } from "../../grid/polyline.ts";
import { formatCost, formatDistance } from "../cost.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { pointsOf } from "../draw/curves.ts";
import { cased, courseOf, lineWidth, walkPath } from "../draw/walks.ts";
import { type CostMap, isWalk, noWay, tidy, type Walk } from "../travel/cost-map.ts";
import { AN_END, endName, locateStops, type WrittenStop } from "../travel/ends.ts";
import type {
  DrawingTools,
  Feature,
  FeatureDrawing,
  FeatureReport,
  MapWith,
  OptionsOf,
  Table,
} from "./feature.ts";
import { findEach, type Place, type PlaceFields, type PlaceOptions, secretIfAt } from "./places.ts";
import { end, savedCost, savedWalk, travellerShape } from "./schemas.ts";
import { rescaled, rescaling } from "./travel-times.ts";

export interface Route extends Walk {
  /** On a route with waypoints: every stop, ends included, and its index in `steps`. */
  stops?: { name: string; step: number }[];
  secret?: boolean;
  /** The cost of each legend item on this route, where it differs from the legend's. */
  costs?: (number | null)[];
}

export interface RouteFields {
  routes: Route[];
}

type RouteOptions = OptionsOf<typeof shape> & PlaceOptions;
type RoutePlan = RouteOptions["routes"][number];
type RouteMap = MapWith<RouteFields>;

/** `via: [3, 4]` is one cell, and `via: [mill, ford]` two stops. */
function toStops(via: unknown): unknown {
  const isWhole = (part: unknown): boolean => /^\s*-?\d+\s*$/.test(String(part));
  return Array.isArray(via) && via.length === 2 && via.every(isWhole) ? [via] : via;
}

const routeOption = options({
  name: text().optional().describe("Without it, the route is named after its ends."),
  from: end().describe(`Where it starts: ${AN_END}.`),
  to: end().describe("Where it ends."),
  via: z.preprocess(toStops, list(end())).default([]).describe("Stops on the way, in order."),
  ...travellerShape,
});

const shape = {
  routes: list(routeOption).default([]).describe("Cheapest routes to find and draw."),
};

export const routes: Feature<RouteOptions, RouteFields, PlaceFields> = {
  shape,
  saved: {
    routes: z.array(savedWalk.extend({
      stops: z.array(z.object({ name: z.string(), step: z.int().nonnegative() })).optional(),
      costs: z.array(savedCost).optional(),
      secret: z.boolean().optional(),
    })).default([]),
  },
  fits: (map) => ({
    routes: map.routes.every((route) => {
      const { steps, stops = [], costs = map.legend } = route;
      return stops.every(({ step }) => step < steps.length) &&
        costs.length === map.legend.length && isWalk(map, route);
    }),
  }),
  canonical: ({ routes }) => ({
    routes: routes.map(({ name, cost, steps }) => [name, cost, steps]),
  }),
  prepare: (plan) => ({
    routes: plan.routes.map((route) =>
      secretIfAt(plan, route, [route.from, route.to, ...route.via])
    ),
  }),
  generate(map, plan, context): RouteFields {
    const ratio = rescaling(map, context.source);
    const saved = context.withSecrets.routes.map((it) => ({
      ...it,
      cost: rescaled(it.cost, ratio),
    }));
    return { routes: [...saved, ...findEach("routes", plan.routes, context, findRoute)] };
  },
  byTerrain: {
    lists: ({ routes }) => routes.flatMap(({ costs }) => costs ? [costs] : []),
    keeping: ({ routes }, items) => ({
      routes: routes.map((route) =>
        route.costs ? { ...route, costs: items.map((item) => route.costs![item]) } : route
      ),
    }),
  },
  covers: ({ routes }, canvas) => ({
    lines: routes.flatMap(({ steps }) => steps),
    drawn: routes.map((route) => ({ points: pointsOf(courseOf(canvas, route, 0)) })),
  }),
  draw,
  report,
};

/**
 * The cheapest route through each of the plan's stops in turn. `option` is where it was written.
 */
export function findRoute(
  costMap: CostMap,
  places: readonly Place[],
  plan: RoutePlan,
  option: OptionPath,
): Route {
  const { from, to, via, name = `${endName(from)} to ${endName(to)}` } = plan;
  const subject = plan.name === undefined ? "the route" : `route "${name}"`;
  const written: WrittenStop[] = [
    { end: from, role: `${subject} starts at`, option: [...option, "from"] },
    ...via.map((end, index) => (
      { end, role: `${subject} passes`, option: [...option, "via", index] }
    )),
    { end: to, role: `${subject} ends at`, option: [...option, "to"] },
  ];
  const points = locateStops(costMap, places, written);

  const steps: Point[] = [[...points[0]]];
  const stops = [{ name: endName(from), step: 0 }];
  let cost = 0;
  for (let leg = 1; leg < points.length; leg++) {
    const way = costMap.router.find(points[leg - 1], points[leg]) ?? blame({ option }, () => {
      const ends = [written[leg - 1].end, written[leg].end];
      const between = ends.every(Array.isArray)
        ? ""
        : ` between ${ends.map(endName).join(" and ")},`;
      throw noWay(costMap, `${subject} has no way${between}`, points[leg - 1], points[leg]);
    });
    for (const step of way.steps.slice(1)) steps.push(step);
    stops.push({ name: endName(written[leg].end), step: steps.length - 1 });
    cost += way.cost;
  }
  return {
    name,
    cost: tidy(cost),
    steps,
    ...(costMap.diagonal && { diagonal: true }),
    ...(via.length > 0 && { stops }),
    ...(plan.costs && { costs: costMap.ground.legend.map((terrain) => terrain.cost) }),
  };
}

/** In widths of the line. They tell apart routes that share a colour, or a stretch of the way. */
const DASHES = [undefined, [2.4, 2.2], [0.05, 1.9], [3.5, 2, 0.05, 2], [0.8, 2]];
/** The fraction of its steps that a route may hide of earlier ones before it is dashed. */
const MOST_HIDDEN = 0.1;

type LinePaint = Paint & { stroke: string };

function draw({ routes }: RouteMap, { canvas, view }: DrawingTools): FeatureDrawing {
  const isDotted = view.routeStyle === "dots", paints = paintsOf(canvas, routes, isDotted);
  const lines = routes.flatMap((route, index) =>
    (isDotted ? dotsPath(route) : walkPath(canvas, [route])).painted(paints[index])
  );
  const stops = routes.flatMap((route, index) => stopMarks(canvas, route, paints[index].stroke));
  return {
    layers: {
      lines: [{ name: "routes", shapes: cased(canvas, lines) }, { name: "stops", shapes: stops }],
    },
    legend: routes.map(({ name }, index) => ({ name, paint: paints[index] })),
  };
}

function paintsOf(canvas: MapCanvas, routes: readonly Route[], isDotted: boolean): LinePaint[] {
  const { map, theme } = canvas, width = lineWidth(canvas), drawnCells = new Set<number>();
  return routes.map((route, index) => {
    const cells = route.steps.map((step) => cellAt(map, step));
    const hides = cells.filter((cell) => drawnCells.has(cell)).length > MOST_HIDDEN * cells.length;
    for (const cell of cells) drawnCells.add(cell);
    const round = Math.floor(index / theme.routes.length);
    const stroke = theme.routes[index % theme.routes.length];
    // Among walls, a full line in their own ink would pass for one more.
    const style = (round || Number(hides)) + (stroke === theme.ink && !canvas.isOverland ? 2 : 0);
    const dash = DASHES[style % DASHES.length]?.map((length) => length * width);
    if (!isDotted) return { stroke, strokeWidth: width, dash };
    // These dashes are for the legend's sample: on the map, each dot is a line of its own.
    const diameter = Math.max(0.5, width) * (hides ? 0.55 : 1);
    return { stroke, strokeWidth: diameter, dash: [0.02, 2 * diameter] };
  });
}

function dotsPath({ steps }: Route): PathBuilder {
  const path = new PathBuilder();
  for (const [x, y] of steps.map(middleOf)) path.moveTo(x, y).lineTo(x + 0.01, y);
  return path;
}

/** A ring at the start and at each waypoint, and a full disc at the end. */
function stopMarks({ theme, pen, unit }: MapCanvas, route: Route, stroke: string): Path[] {
  const radius = Math.max(0.34 * pen, unit / 5), last = route.steps.length - 1;
  const discs = (points: Point[], fill: string): Path[] =>
    points.reduce((path, at) => path.circle(...middleOf(at), radius), new PathBuilder())
      .painted({ fill, stroke, strokeWidth: radius / 2 });
  const passed = (route.stops ?? [{ step: 0 }]).filter(({ step }) => step < last);
  return [
    ...discs(passed.map(({ step }) => route.steps[step]), theme.paper),
    ...discs(route.steps.slice(last), stroke),
  ];
}

function report(map: RouteMap): FeatureReport {
  const { routes, scale, costFactors = [] } = map;
  const factors = new Map(costFactors.flatMap((it) => it.cells.map((cell) => [cell, it])));
  return {
    shows: countOf(routes.length, "route"),
    figures: routes.map(({ name, cost, steps }) => ({
      label: name,
      value: `${map.unit ? "" : "cost "}${formatCost(cost, map.unit)}, ` +
        (scale ? `${formatDistance(lengthOf(steps), scale)}, ` : "") +
        countOf(steps.length - 1, "step"),
    })),
    tables: routes.flatMap((route) => {
      const stepCosts = stepCostsOf(map, route, factors);
      return [terrainTable(map, route, stepCosts), ...legTable(map, route, stepCosts)];
    }),
  };
}

function costHeading({ unit }: RouteMap): string {
  return unit === undefined ? "Cost" : unit.charAt(0).toUpperCase() + unit.slice(1);
}

/** The terrain that a step enters, and what the step costs. */
interface StepCost {
  name: string;
  cost: number;
}

function stepCostsOf(
  map: RouteMap,
  { steps, costs }: Route,
  factors: ReadonlyMap<number, { name: string; factor: number }>,
): StepCost[] {
  return steps.slice(1).map((step, index) => {
    const cell = cellAt(map, step), item = map.cells[cell];
    const { name, family, cost } = map.legend[item];
    const isDiagonal = step[0] !== steps[index][0] && step[1] !== steps[index][1];
    const length = isDiagonal ? Math.SQRT2 : 1, over = factors.get(cell);
    return {
      name: `${family ?? name}${over ? `, ${over.name}` : ""}`,
      cost: length * (over?.factor ?? 1) * (costs?.[item] ?? cost ?? 0) * (map.costScale ?? 1),
    };
  });
}

function totalRow(label: string, steps: readonly StepCost[]): string[] {
  const total = steps.reduce((sum, { cost }) => sum + cost, 0);
  return [label, formatNumber(steps.length), formatCost(total)];
}

function terrainTable(map: RouteMap, route: Route, stepCosts: StepCost[]): Table {
  return {
    title: `${route.name}, by terrain`,
    columns: ["Terrain", "Steps", costHeading(map)],
    rows: [...groupBy(stepCosts, ({ name }) => name)].map((it) => totalRow(...it)),
  };
}

function legTable(map: RouteMap, route: Route, stepCosts: StepCost[]): Table[] {
  const { stops } = route;
  if (stops === undefined) return [];
  return [{
    title: `${route.name}, by leg`,
    columns: ["Leg", "Steps", costHeading(map)],
    rows: stops.slice(1).map(({ name, step }, leg) =>
      totalRow(`${stops[leg].name} to ${name}`, stepCosts.slice(stops[leg].step, step))
    ),
  }];
}

import { type Paint, type Path, PathBuilder } from "../../../art/path.ts";
import type { Route } from "../../cell-map.ts";
import { cellAt, type Point } from "../../../grid/grid.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { View } from "../../../draw/view.ts";
import type { MapCanvas } from "../canvas.ts";
import { addLine } from "../curves.ts";
import { courseOf } from "./course.ts";

/** In widths of the line. They tell apart routes that share a colour, or a stretch of the way. */
const DASHES = [undefined, [2.4, 2.2], [0.05, 1.9], [3.5, 2, 0.05, 2], [0.8, 2]];
/** The share of its steps that a route may hide of earlier ones before it is dashed. */
const MOST_HIDDEN = 0.1;

/** A line on the map, as the legend also shows it. */
export interface Way {
  name: string;
  routes: Route[];
  paint: Paint & { stroke: string; strokeWidth: number };
}

/** The roads as one way, then each of the author's routes. */
export function waysOf(canvas: MapCanvas, { routeStyle }: View): Way[] {
  const { map, theme, pen, unit } = canvas;
  // On a huge map, a line that fitted its cells could not be seen.
  const width = Math.max((canvas.isTiled ? 0.16 : 0.24) * pen, unit / 8);
  const trodden = new Set<number>();
  const ways = map.routes.map((route, index): Way => {
    const cells = route.steps.map((step) => cellAt(map, step));
    const hides = cells.filter((cell) => trodden.has(cell)).length > MOST_HIDDEN * cells.length;
    for (const cell of cells) trodden.add(cell);
    const round = Math.floor(index / theme.routes.length);
    const stroke = theme.routes[index % theme.routes.length];
    // Among walls, a full line in their own ink would pass for one more.
    const style = (round || Number(hides)) + (stroke === theme.ink && !canvas.isOverland ? 2 : 0);
    const dash = DASHES[style % DASHES.length]?.map((length) => length * width);
    const paint = routeStyle === "dots"
      ? { stroke, ...dotsOf(Math.max(0.5, width) * (hides ? 0.55 : 1)) }
      : { stroke, strokeWidth: width, dash };
    return { name: route.name, routes: [route], paint };
  });
  const { roads } = map;
  const paint = { stroke: theme.road, strokeWidth: 0.62 * width, dash: [1.7 * width, 1.4 * width] };
  return roads.length === 0 ? ways : [{ name: "road", routes: roads, paint }, ...ways];
}

/** The dashes are for the legend's sample: on the map, each dot is a line of its own. */
function dotsOf(diameter: number): { strokeWidth: number; dash: number[] } {
  return { strokeWidth: diameter, dash: [0.02, 2 * diameter] };
}

export function routeLayers(canvas: MapCanvas, ways: readonly Way[], view: View): Layer[] {
  const isRoad = ({ routes }: Way): boolean => routes === canvas.map.roads;
  const routes = ways.filter((way) => !isRoad(way));
  const lines = cased(canvas, routes, view.routeStyle === "dots" ? addDots : addCourse);
  return [
    { name: "roads", shapes: cased(canvas, ways.filter(isRoad), addCourse) },
    { name: "routes", shapes: lines },
    { name: "stops", shapes: routes.flatMap((way) => stops(canvas, way)) },
  ];
}

function addCourse(path: PathBuilder, route: Route, canvas: MapCanvas): void {
  addLine(path, courseOf(canvas, route));
}

function addDots(path: PathBuilder, { steps }: Route): void {
  for (const [x, y] of steps) path.moveTo(x + 0.5, y + 0.5).lineTo(x + 0.51, y + 0.5);
}

/** Every way's pale casing, which lifts it off any ground, and then the ways themselves. */
function cased(canvas: MapCanvas, ways: readonly Way[], add: typeof addCourse): Path[] {
  const lines = ways.flatMap(({ routes, paint }) => {
    const path = new PathBuilder();
    for (const route of routes) add(path, route, canvas);
    return path.painted(paint);
  });
  const casings = lines.map((line): Path => ({
    ...line,
    stroke: canvas.theme.paper,
    strokeWidth: line.strokeWidth! + Math.min(line.strokeWidth!, 0.2 * canvas.pen),
    opacity: canvas.isInked ? undefined : 0.7,
    dash: undefined,
  }));
  return [...casings, ...lines];
}

/** A ring at the start and at each waypoint, and a full disc at the end. */
function stops(
  { theme, pen, unit }: MapCanvas,
  { routes: [route], paint: { stroke } }: Way,
): Path[] {
  const radius = Math.max(0.34 * pen, unit / 5), last = route.steps.length - 1;
  const discs = (points: Point[], fill: string): Path[] =>
    points.reduce((path, [x, y]) => path.circle(x + 0.5, y + 0.5, radius), new PathBuilder())
      .painted({ fill, stroke, strokeWidth: radius / 2 });
  const passed = (route.stops ?? [{ step: 0 }]).filter(({ step }) => step < last);
  return [
    ...discs(passed.map(({ step }) => route.steps[step]), theme.paper),
    ...discs(route.steps.slice(last), stroke),
  ];
}

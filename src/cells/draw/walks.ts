// The line of a road or a route: how it bends through its cells, and how it is painted.
import type { Ground } from "../../art/ground.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import { clamp } from "../../core/math.ts";
import { EAST, NORTH, opposite, OUTWARD, SOUTH, STEPS, WEST } from "../../grid/directions.ts";
import { cellAt, contains, type Point } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import type { MapCanvas } from "./canvas.ts";
import { addLine, type Line } from "./curves.ts";

/** How far a point may leave the middle of its cell: in the open, and beside blocked ground. */
const [FREE_SLACK, TIGHT_SLACK] = [0.5, 0.26];
/** How far a point backs away from blocked ground, where there is room behind it. */
const CLEARANCE = 0.14;
const RELAXATIONS = 6;

interface DrawnWalk {
  steps: Point[];
  /** The line goes through the very middle of these steps. */
  stops?: { step: number }[];
  /** The cost of each legend item, where it differs from the legend's. */
  costs?: (number | null)[];
}

export function lineWidth({ isTiled, pen, unit }: MapCanvas): number {
  // On a huge map, a line that fitted its cells could not be seen.
  return Math.max((isTiled ? 0.16 : 0.24) * pen, unit / 8);
}

/** A smooth line along each walk. */
export function walkPath(
  canvas: MapCanvas,
  walks: readonly DrawnWalk[],
): PathBuilder {
  const path = new PathBuilder();
  for (const walk of walks) addLine(path, courseOf(canvas, walk, 0));
  return path;
}

/** Every line's pale casing, which lifts it off any ground, and then the lines themselves. */
export function cased(canvas: MapCanvas, lines: readonly Path[]): Path[] {
  const casings = lines.map((line): Path => ({
    ...line,
    stroke: canvas.theme.paper,
    strokeWidth: line.strokeWidth! + Math.min(line.strokeWidth!, 0.2 * canvas.pen),
    opacity: canvas.isInked ? undefined : 0.7,
    dash: undefined,
  }));
  return [...casings, ...lines];
}

/**
 * The points that a walk's line bends towards, with its staircases eased out. A point never moves
 * towards a blocked neighbour, and so the line keeps off blocked ground, however that is outlined.
 * It sways by up to `meander` cells where there is room.
 */
export function courseOf({ map, isTiled }: MapCanvas, walk: DrawnWalk, meander: number): Line {
  const { steps } = walk;
  const [xs, ys] = [0, 1].map((axis) => steps.map((step) => step[axis] + 0.5));
  // Tiles have roads and bridges of their own, which run through the middles of their cells.
  if (isTiled) return { xs, ys };
  const slacks = slackOf(map, walk);
  for (let pass = 1; pass <= RELAXATIONS; pass++) {
    [xs, ys].forEach((values, axis) => {
      const back = axis === 0 ? WEST : NORTH, on = axis === 0 ? EAST : SOUTH;
      for (let at = 1; at < steps.length - 1; at++) {
        const sway = pass < RELAXATIONS ? 0 : meander * noiseAt(xs[at] / 3, ys[at] / 3, axis);
        const mean = (values[at - 1] + values[at] + values[at + 1]) / 3;
        const middle = steps[at][axis] + 0.5, slack = slacks[at];
        values[at] = clamp(mean + sway, middle - slack[back], middle + slack[on]);
      }
    });
  }
  return { xs, ys };
}

/** For each step, how far its point may move through each side of its cell. */
function slackOf(map: Ground, { steps, stops, costs }: DrawnWalk): number[][] {
  const waypoints = new Set(stops?.map(({ step }) => step)), { legend, cells } = map;
  const isOpenByItem = legend.map(({ walls, cost }, item) =>
    !walls && (costs ? costs[item] : cost) !== null
  );
  const isPavingByItem = legend.map(({ look }, item) =>
    isOpenByItem[item] && (look === "road" || look === "bridge")
  );
  return steps.map((at, step) => {
    const own = cells[cellAt(map, at)];
    if (waypoints.has(step) || !isOpenByItem[own]) return [0, 0, 0, 0];
    // A line on paving keeps to it.
    const mayEnter = isPavingByItem[own] ? isPavingByItem : isOpenByItem;
    const isOpen = STEPS.map((by) => {
      const next: Point = [at[0] + by[0], at[1] + by[1]];
      return contains(map, next) && mayEnter[cells[cellAt(map, next)]];
    });
    const slack = isOpen.includes(false) ? TIGHT_SLACK : FREE_SLACK;
    return OUTWARD.map((_, side) => isOpen[side] ? slack : isOpen[opposite(side)] ? -CLEARANCE : 0);
  });
}

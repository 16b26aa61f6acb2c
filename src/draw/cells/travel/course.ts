import type { CellMap, Route } from "../../../core/cell-map.ts";
import { cellAt, contains, type Point } from "../../../core/grid.ts";
import { clamp } from "../../../core/math.ts";
import { noiseAt } from "../noise.ts";
import type { Line } from "../trace/curve.ts";

/** How far a point may leave the middle of its cell: in the open, and beside blocked ground. */
const [FREE_PLAY, TIGHT_PLAY] = [0.5, 0.26];
/** How far a point backs away from blocked ground, where there is room behind it. */
const SHYNESS = 0.14;
const RELAXATIONS = 6;

/**
 * The points that a route's line bends towards, with its staircases eased out. A point never moves
 * towards a blocked neighbour, and so the line keeps off blocked ground, however that is outlined.
 */
export function courseOf(map: CellMap, route: Route, meander: number): Line {
  const plays = playOf(map, route);
  const [xs, ys] = [0, 1].map((axis) => {
    const middles = route.steps.map((step) => step[axis] + 0.5), values = [...middles];
    for (let pass = 0; pass < RELAXATIONS; pass++) {
      for (let at = 1; at < values.length - 1; at++) {
        const [x, y] = route.steps[at];
        const sway = pass === RELAXATIONS - 1 ? meander * noiseAt(x / 3, y / 3, axis) : 0;
        const mean = (values[at - 1] + values[at] + values[at + 1]) / 3 + sway;
        const back = plays[at][2 * axis], forth = plays[at][2 * axis + 1];
        values[at] = clamp(mean, middles[at] - back, middles[at] + forth);
      }
    }
    return values;
  });
  return { xs, ys };
}

/** For each step, how far its point may move west, east, north and south. */
function playOf(map: CellMap, { steps, stops, costs }: Route): number[][] {
  const isOpen = (at: Point): boolean => {
    if (!contains(map, at)) return false;
    const item = map.cells[cellAt(map, at)], { cost, walls } = map.legend[item];
    return (costs ? costs[item] : cost) !== null && !walls;
  };
  const waypoints = new Set(stops?.map(({ step }) => step));
  return steps.map(([x, y], step) => {
    if (waypoints.has(step) || !isOpen([x, y])) return [0, 0, 0, 0];
    const isFree = [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => isOpen([x + dx, y + dy])));
    const sides: Point[] = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
    return sides.map((side, way) => {
      if (isOpen(side)) return isFree ? FREE_PLAY : TIGHT_PLAY;
      return isOpen(sides[way ^ 1]) ? -SHYNESS : 0;
    });
  });
}

// Turns the ends that an author names into cells.
import { blame, InputError, type OptionPath } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { COMPASS } from "../../grid/directions.ts";
import { cellAt, formatPoint, type Point } from "../../grid/grid.ts";
import { sameName, terrainNames, terrainsCalled } from "../terrains.ts";
import { checkOpen, type CostMap, noWay } from "./cost-map.ts";

const POSITIONS: Record<string, Point> = { ...COMPASS, centre: [0.5, 0.5] };

export const AN_END = "a cell such as [3, 4], a place, a compass point or a terrain";

/** A cell, or the name of a place, a compass point or a terrain. */
export type End = Point | string;

export interface NamedCell {
  name: string;
  at: Point;
}

/** Text such as `3,4` as a cell; other text is a name. */
export function endOfText(text: string): End {
  const [, x, y] = /^[[(]?\s*(-?\d+)\s*[, ]\s*(-?\d+)\s*[\])]?$/.exec(text) ?? [];
  return x === undefined ? text : [Number(x), Number(y)];
}

/** An end as written. `role` begins a sentence about it: `route "Salt road" starts at`. */
export interface WrittenStop {
  end: End;
  role: string;
  option: OptionPath;
}

/** The cell of each stop in a journey. Every one is open. */
export function locateStops(
  costMap: CostMap,
  places: readonly NamedCell[],
  stops: WrittenStop[],
): Point[] {
  const points = stops.map((stop) =>
    blame({ option: stop.option }, () => locateFixed(costMap, places, stop))
  );
  // The cell of a terrain depends on the stop beside it, so start from a fixed stop.
  const first = Math.max(0, points.findIndex(Boolean));
  const locate = (index: number, beside?: Point): void => {
    const { option } = stops[index];
    points[index] ??= blame({ option }, () => locateTerrain(costMap, stops[index], beside));
  };
  for (let index = first; index < stops.length; index++) locate(index, points[index - 1]);
  for (let index = first - 1; index >= 0; index--) locate(index, points[index + 1]);
  return points as Point[];
}

export function endName(end: End): string {
  return typeof end === "string" ? end : formatPoint(end);
}

/** The cell of the largest open region that lies farthest that way; undefined for other words. */
export function compassPoint(costMap: CostMap, word: string): Point | undefined {
  const name = word.toLowerCase().replace(/[-_ ]/g, "").replace("center", "centre");
  if (!Object.hasOwn(POSITIONS, name)) return undefined;
  const { width, height } = costMap.ground, [across, down] = POSITIONS[name];
  const aimX = across * (width - 1), aimY = down * (height - 1);
  const east = 2 * across - 1, south = 2 * down - 1;
  // Of cells equally far that way, the one nearest the middle of the side, or the corner, wins.
  const weight = 2 * (width + height) * (width + height);
  const point = costMap.bestCell((cell, x, y) => {
    if (!costMap.isInLargestRegion(cell)) return Infinity;
    return (x - aimX) * (x - aimX) + (y - aimY) * (y - aimY) - weight * (east * x + south * y);
  });
  if (point !== undefined) return point;
  throw new InputError(`there is no open cell to the ${word}: the whole map is blocked.`);
}

/** The legend items that an end names. */
export function terrainsOfEnd(
  costMap: CostMap,
  places: readonly NamedCell[],
  word: string,
): Set<number> {
  const { legend } = costMap.ground, items = terrainsCalled(legend, word);
  if (items.length > 0) return new Set(items);
  const names = [
    ...places.map(({ name }) => name),
    ...Object.keys(POSITIONS),
    ...terrainNames(legend),
  ];
  throw new InputError(
    `there is no place, compass point or terrain called "${word}". ${suggest(word, names)}`,
  );
}

/** Undefined for a terrain, which has many cells to choose from. */
function locateFixed(
  costMap: CostMap,
  places: readonly NamedCell[],
  stop: WrittenStop,
): Point | undefined {
  const { end, role } = stop;
  if (typeof end !== "string") return checkOpen(costMap, end, `${role} ${formatPoint(end)}`);
  const place = places.find(({ name }) => sameName(name, end));
  if (place) return checkOpen(costMap, place.at, `${role} ${place.name}, ${formatPoint(place.at)}`);
  const point = compassPoint(costMap, end);
  if (point === undefined) terrainsOfEnd(costMap, places, end);
  return point;
}

function locateTerrain(
  costMap: CostMap,
  { end, role }: WrittenStop,
  beside: Point | undefined,
): Point {
  const { width, height, cells } = costMap.ground,
    items = terrainsOfEnd(costMap, [], end as string);
  const suits = (cell: number): boolean => items.has(cells[cell]) && costMap.isOpen(cell);
  if (beside !== undefined) {
    const costs = costMap.router.costsFrom(beside);
    // From a town "to town" can only mean another one, so the farthest is taken.
    const sign = suits(cellAt(costMap.ground, beside)) ? -1 : 1;
    const point = costMap.bestCell((cell) =>
      suits(cell) && costs[cell] < Infinity ? sign * costs[cell] : Infinity
    );
    if (point !== undefined) return point;
  }
  const aim = beside ?? [(width - 1) / 2, (height - 1) / 2];
  const point = costMap.nearest(aim, (cell) => suits(cell) && costMap.isInLargestRegion(cell)) ??
    costMap.nearest(aim, suits);
  if (point !== undefined && beside === undefined) return point;
  if (point !== undefined) {
    throw noWay(costMap, `${role} ${end}, but there is no way`, beside!, point);
  }
  const blocked = costMap.nearest(aim, (cell) => items.has(cells[cell]));
  if (blocked !== undefined) return checkOpen(costMap, blocked, `${role} ${formatPoint(blocked)}`);
  throw new InputError(`${role} ${end}, but this map has none. Try another seed or another end.`);
}

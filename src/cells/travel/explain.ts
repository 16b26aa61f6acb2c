// Errors that tell an author what is in the way, and where to go instead.
import { InputError } from "../../core/errors.ts";
import { cellAt, contains, formatPoint, type Point } from "../../grid/grid.ts";
import { countOf, listOf } from "../../core/words.ts";
import { Router } from "../../engines/route/mod.ts";
import type { Land } from "./land.ts";

/** Against 1 for open ground, so that a route goes a long way round to cross one cell fewer. */
const BARRIER_COST = 10_000;

/** `claim` says who is there: `route "Salt road" starts at [3, 4]`. */
export function checkOpen(land: Land, point: Point, claim: string): Point {
  checkOnMap(land, point, claim);
  if (land.isOpen(cellAt(land.ground, point))) return point;
  const { name } = land.terrainAt(point);
  throw new InputError(`${claim}, which is ${name} (blocked).\n${nearestOpen(land, point)}`);
}

export function checkOnMap(land: Land, point: Point, claim: string): Point {
  if (contains(land.ground, point)) return point;
  const last = formatPoint([land.ground.width - 1, land.ground.height - 1]);
  throw new InputError(
    `${claim}, which is off the map: cells run from [0, 0] to ${last}.\n${
      nearestOpen(land, point)
    }`,
  );
}

/** `claim` ends in "no way", and the two cells follow it. */
export function noWay(land: Land, claim: string, from: Point, to: Point): InputError {
  const ends = `from ${formatPoint(from)} to ${formatPoint(to)}`;
  return new InputError(`${claim} ${ends}.\n${barrierBetween(land, from, to)}`);
}

function nearestOpen(land: Land, point: Point): string {
  const nearest = land.nearest(point, (cell) => land.isOpen(cell));
  return nearest ? `The nearest open cell is ${formatPoint(nearest)}.` : "No cell is open.";
}

function barrierBetween(land: Land, from: Point, to: Point): string {
  const legend = land.ground.legend.map(({ cost }) => ({ cost: cost === null ? BARRIER_COST : 1 }));
  const { steps } = new Router({ ...land.ground, legend }).find(from, to)!;
  const blocked = steps.filter((step) => land.terrainAt(step).cost === null);
  if (blocked.length === 0) return "Walls between the tiles cut them apart. Move one of the ends.";
  const names = [...new Set(blocked.map((step) => land.terrainAt(step).name))];
  return `They are cut apart by ${listOf(names.slice(0, 4), "and")} (blocked): the narrowest ` +
    `crossing takes ${countOf(blocked.length, "cell")}, from ${formatPoint(blocked[0])}. ` +
    "Move an end, or give what is in the way a cost.";
}

// Lays out the roads between places.
import type { Ground } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import { clamp } from "../../core/math.ts";
import { Router, type TerrainCost } from "../../engines/route/mod.ts";
import { eachNeighbour } from "../../grid/directions.ts";
import { cellsToFrame } from "../../grid/fields.ts";
import { cellAt, type Point, type Size } from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import { distanceBetween, lengthOf } from "../../grid/polyline.ts";
import { spanOf } from "../places/survey.ts";
import type { CostMap } from "./cost-map.ts";
import type { NamedCell } from "./ends.ts";

export interface NamedPath {
  name: string;
  steps: Point[];
}

/** What a cell costs a road-builder is a whole number, from `PAVED` up to `DEAREST`. */
const PAVED = 3, OPEN_GROUND = 10, DEAREST = 255;
/** Building is so many times dearer: in a river, and on a bank or a shore. */
const BRIDGING = 7, WATERSIDE = 1.8;
/** A road is built only if the way by the roads so far is this many times as long. */
const DETOUR = 1.7;

/**
 * Adds to the `built` roads until each place is joined to its neighbours. The stretches hold each
 * step once, and meet only at their ends.
 */
export function layRoads(
  costMap: CostMap,
  rivers: Iterable<number>,
  places: readonly NamedCell[],
  built: readonly NamedPath[],
  salt: number,
): NamedPath[] {
  const { ground } = costMap, builder = new RoadBuilder(ground, rivers, salt);
  const served = new Set(built.flatMap(({ steps }) => steps.map((step) => cellAt(ground, step))));
  for (const { steps } of built) builder.adopt(steps);
  const ways = [...built];
  const byRoad = places.map((a) => places.map((b): number => a === b ? 0 : Infinity));
  for (const [a, b] of neighbours(costMap, places)) {
    const [from, to] = [places[a].at, places[b].at];
    if (served.has(cellAt(ground, from)) && served.has(cellAt(ground, to))) continue;
    if (byRoad[a][b] < DETOUR * distanceBetween(from, to)) continue;
    const { steps } = builder.router.find(from, to)!, length = lengthOf(steps);
    if (byRoad[a][b] < DETOUR * length) continue;
    link(byRoad, a, b, length);
    builder.pave(steps);
    const name = `${places[a].name} to ${places[b].name}`;
    ways.push({ name, steps: costMap.diagonal ? steps : builder.withCorners(steps) });
  }
  return ways.length === built.length ? ways : cutAtJunctions(ground, ways, places);
}

/**
 * Finds where a road would be cheapest to build. It steps diagonally, so that roads run any way.
 */
class RoadBuilder {
  readonly router: Router;
  readonly #efforts: Uint8Array;
  readonly #legend: TerrainCost[] = [];
  readonly #itemByKey = new Map<number, number>();

  constructor(readonly ground: Ground, rivers: Iterable<number>, salt: number) {
    const { width, height, legend } = ground;
    this.#efforts = effortsOn(ground, rivers, salt);
    const cells = new Int32Array(width * height);
    for (let cell = 0; cell < cells.length; cell++) {
      cells[cell] = this.#itemOf(this.#efforts[cell], legend[ground.cells[cell]].walls);
    }
    for (const { walls } of legend) this.#itemOf(PAVED, walls);
    this.router = new Router({ width, height, cells, legend: this.#legend }, { diagonal: true });
  }

  /** Later roads follow a paved one where they can, and so roads merge and fork. */
  pave(steps: readonly Point[]): void {
    const { ground } = this;
    for (const step of steps) {
      const { walls } = ground.legend[ground.cells[cellAt(ground, step)]];
      this.router.paint(step, this.#itemOf(PAVED, walls));
    }
  }

  /** Takes on a road that was laid elsewhere. New roads that follow it keep to its corners. */
  adopt(steps: readonly Point[]): void {
    this.pave(steps);
    for (const step of steps) this.#efforts[cellAt(this.ground, step)] = PAVED;
  }

  /** Each diagonal step as two straight ones, by the same corner whichever way it is taken. */
  withCorners(steps: readonly Point[]): Point[] {
    const rank = (corner: Point): number =>
      this.#efforts[cellAt(this.ground, corner)] + corner[1] / this.ground.height;
    const straight = [steps[0]];
    for (const [x, y] of steps.slice(1)) {
      const [lastX, lastY] = straight.at(-1)!;
      if (x !== lastX && y !== lastY) {
        const corner: Point = rank([x, lastY]) < rank([lastX, y]) ? [x, lastY] : [lastX, y];
        // Two diagonals that share a corner would go out to the cell between them and back.
        if (String(corner) === String(straight.at(-2))) straight.pop();
        else straight.push(corner);
      }
      straight.push([x, y]);
    }
    return straight;
  }

  #itemOf(effort: number, walls: number = 0): number {
    const key = effort << 4 | walls, known = this.#itemByKey.get(key);
    if (known !== undefined) return known;
    this.#itemByKey.set(key, this.#legend.length);
    return this.#legend.push({ cost: effort || null, walls }) - 1;
  }
}

/**
 * What each cell costs to build on, or 0 if it is blocked. Noise stands for the lie of the land.
 */
function effortsOn(ground: Ground, rivers: Iterable<number>, salt: number): Uint8Array {
  const { width, legend, cells, art } = ground, efforts = new Uint8Array(cells.length);
  const least = legend.reduce((least, { cost }) => Math.min(least, cost ?? Infinity), Infinity);
  const isWater = legend.map(({ look }) => look === "water"), wave = 2.8 * spanOf(ground);
  const isWet = new Uint8Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) if (isWater[cells[cell]]) isWet[cell] = 1;
  for (const cell of rivers) isWet[cell] = 1;
  let wetSides = 0;
  const count = (other: number): void => void (wetSides += isWet[other]);
  for (let cell = 0; cell < cells.length; cell++) {
    const { cost, look } = legend[cells[cell]], x = cell % width, y = (cell - x) / width;
    if (cost === null) continue;
    wetSides = 0;
    eachNeighbour(ground, cell, count);
    // Tiles and drawn roads show where a road should go, and it would be odd to stray from them.
    const isFree = !art && look !== "road" && look !== "bridge";
    const rise = isFree ? 1 + 0.65 * noiseAt(x / wave, y / wave, salt) : 1;
    const water = isWet[cell] ? BRIDGING : isFree && wetSides > 0 ? WATERSIDE : 1;
    // A road along the frame would look ruled, and as if the country ended there.
    const edge = isFree ? 1 + 3 * Math.max(0, 1 - cellsToFrame(ground, cell) / wave) : 1;
    const effort = OPEN_GROUND * cost / least * rise * rise * water * edge;
    efforts[cell] = clamp(Math.round(effort), PAVED + 1, DEAREST);
  }
  return efforts;
}

/** Pairs on one island with no third place in the circle between them (a Gabriel graph). */
function neighbours(costMap: CostMap, places: readonly NamedCell[]): [number, number][] {
  const { regionByCell } = costMap.router.regions();
  const square = (a: number, b: number): number => {
    const dx = places[a].at[0] - places[b].at[0], dy = places[a].at[1] - places[b].at[1];
    return dx * dx + dy * dy;
  };
  const byRegion = groupBy(
    places.keys(),
    (it) => regionByCell[cellAt(costMap.ground, places[it].at)],
  );
  byRegion.delete(-1);
  return [...byRegion.values()].flatMap((group) =>
    group.flatMap((a, index) => group.slice(index + 1).map((b): [number, number] => [a, b]))
      .filter(([a, b]) => !group.some((c) => square(a, c) + square(b, c) < square(a, b)))
  ).sort((first, second) => square(...first) - square(...second));
}

/** Brings the distances between all places up to date with a new road from `a` to `b`. */
function link(distances: number[][], a: number, b: number, length: number): void {
  const [fromA, fromB] = [[...distances[a]], [...distances[b]]];
  distances.forEach((row, from) => {
    for (let to = 0; to < row.length; to++) {
      const across = length + Math.min(fromA[from] + fromB[to], fromB[from] + fromA[to]);
      row[to] = Math.min(row[to], across);
    }
  });
}

/** Stretches that hold each step once and meet only at their ends, so none is drawn twice. */
function cutAtJunctions(
  size: Size,
  ways: readonly NamedPath[],
  places: readonly NamedCell[],
): NamedPath[] {
  const linksByCell = new Map<number, Set<number>>();
  const linksOf = (cell: number): Set<number> =>
    linksByCell.get(cell) ?? linksByCell.set(cell, new Set()).get(cell)!;
  const fresh = ways.map(({ steps }) =>
    steps.slice(1).map((step, index) => {
      const from = cellAt(size, steps[index]), to = cellAt(size, step);
      const isFresh = !linksOf(from).has(to);
      linksOf(from).add(to);
      linksOf(to).add(from);
      return isFresh;
    })
  );
  const placeCells = new Set(places.map(({ at }) => cellAt(size, at)));
  return ways.flatMap(({ name, steps }, way) => {
    const stretches: NamedPath[] = [];
    for (let start = 0, end = 1; end < steps.length; end++) {
      const cell = cellAt(size, steps[end]);
      if (end < steps.length - 1 && linksOf(cell).size === 2 && !placeCells.has(cell)) continue;
      if (fresh[way][start]) stretches.push({ name, steps: steps.slice(start, end + 1) });
      start = end;
    }
    return stretches;
  });
}

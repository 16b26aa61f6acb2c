// The ground as a traveller finds it, and errors that tell an author what is in the way.
import type { Ground } from "../../art/ground.ts";
import { InputError, type OptionPath } from "../../core/errors.ts";
import { countOf, listOf } from "../../core/words.ts";
import type { Distance } from "../../draw/view.ts";
import { Router } from "../../engines/route/mod.ts";
import { cellAt, contains, formatPoint, type Point, type Size } from "../../grid/grid.ts";
import { terrainAt } from "../lookup.ts";
import { cellRange, costsWith } from "../terrains.ts";
import type { Pace } from "./pace.ts";

/** Against 1 for open ground, so that a route goes a long way round to cross one cell fewer. */
const BARRIER_COST = 10_000;

/** How one traveller differs from the rest. */
export interface Traveller {
  diagonal?: boolean;
  /** Costs that replace the legend's, by terrain. */
  costs?: [string, number | null][];
}

/** What a map says of the cost of travel, besides its legend. A `Router` reads it. */
export interface TravelRule {
  /** Cells, as `y * width + x`, that cost `factor` times their terrain to enter. */
  costFactors?: { name: string; factor: number; cells: number[] }[];
  /** With a pace: how many of `unit` a cost of 1 takes. Every cost in the map is so multiplied. */
  costScale?: number;
  diagonal?: boolean;
  /** What costs are counted in, in the plural: "hours". */
  unit?: string;
  scale?: Distance;
  pace?: Pace;
}

/** A way across the map, from each cell to one that it touches. */
export interface Walk {
  name: string;
  cost: number;
  steps: Point[];
  /** Set where diagonal steps were allowed. */
  diagonal?: boolean;
}

export function isWalk(size: Size, { steps }: Pick<Walk, "steps">): boolean {
  return steps.every(([x, y], index) => {
    const [lastX, lastY] = steps[Math.max(0, index - 1)];
    return contains(size, [x, y]) && Math.abs(x - lastX) <= 1 && Math.abs(y - lastY) <= 1;
  });
}

/** A ground as one kind of traveller finds it. */
export class CostMap {
  #router: Router | undefined;

  constructor(readonly ground: Ground & TravelRule, readonly diagonal: boolean) {}

  /** The same ground for another traveller, whose options are written at `option`. */
  for({ diagonal = this.diagonal, costs }: Traveller, option: OptionPath): CostMap {
    const { ground } = this;
    if (costs === undefined) {
      return diagonal === this.diagonal ? this : new CostMap(ground, diagonal);
    }
    const costByItem = costsWith(ground.legend, costs, [...option, "costs"]);
    const legend = ground.legend.map((terrain, item) => ({ ...terrain, cost: costByItem[item] }));
    return new CostMap({ ...ground, legend }, diagonal);
  }

  get router(): Router {
    return this.#router ??= new Router(this.ground, { diagonal: this.diagonal });
  }

  isOpen(cell: number): boolean {
    return this.ground.legend[this.ground.cells[cell]].cost !== null;
  }

  isInLargestRegion(cell: number): boolean {
    const { regionByCell, largest } = this.router.regions();
    return largest !== -1 && regionByCell[cell] === largest;
  }

  /** The first cell with the lowest score; undefined if all score Infinity. */
  bestCell(score: (cell: number, x: number, y: number) => number): Point | undefined {
    const { width, height } = this.ground;
    let best: Point | undefined, bestScore = Infinity;
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        const value = score(cell, x, y);
        if (value < bestScore) best = [x, y], bestScore = value;
      }
    }
    return best;
  }

  nearest([toX, toY]: Point, suits: (cell: number) => boolean): Point | undefined {
    return this.bestCell((cell, x, y) =>
      suits(cell) ? (x - toX) * (x - toX) + (y - toY) * (y - toY) : Infinity
    );
  }
}

/** A cost without the rounding error of a sum: 0.3, and not 0.30000000000000004. */
export function tidy(cost: number): number {
  return Number(cost.toPrecision(14));
}

/** `claim` says who is there: `route "Salt road" starts at [3, 4]`. */
export function checkOpen(costMap: CostMap, point: Point, claim: string): Point {
  checkOnMap(costMap, point, claim);
  if (costMap.isOpen(cellAt(costMap.ground, point))) return point;
  const { name } = terrainAt(costMap.ground, point);
  throw new InputError(`${claim}, which is ${name} (blocked).\n${nearestOpen(costMap, point)}`);
}

export function checkOnMap(costMap: CostMap, point: Point, claim: string): Point {
  if (contains(costMap.ground, point)) return point;
  const problem = `${claim}, which is off the map: cells run ${cellRange(costMap.ground)}.`;
  throw new InputError(`${problem}\n${nearestOpen(costMap, point)}`);
}

/** `claim` ends in "no way", and the two cells follow it. */
export function noWay(costMap: CostMap, claim: string, from: Point, to: Point): InputError {
  const ends = `from ${formatPoint(from)} to ${formatPoint(to)}`;
  return new InputError(`${claim} ${ends}.\n${barrierBetween(costMap, from, to)}`);
}

export function nearestOpen(costMap: CostMap, point: Point): string {
  const nearest = costMap.nearest(point, (cell) => costMap.isOpen(cell));
  return nearest ? `The nearest open cell is ${formatPoint(nearest)}.` : "No cell is open.";
}

function barrierBetween(costMap: CostMap, from: Point, to: Point): string {
  const legend = costMap.ground.legend.map(({ cost }) => ({
    cost: cost === null ? BARRIER_COST : 1,
  }));
  const { width, height, cells } = costMap.ground;
  const { steps } = new Router({ width, height, cells, legend }).find(from, to)!;
  const blocked = steps.filter((step) => terrainAt(costMap.ground, step).cost === null);
  if (blocked.length === 0) return "Walls between the tiles cut them apart. Move one of the ends.";
  const names = [...new Set(blocked.map((step) => terrainAt(costMap.ground, step).name))];
  return `They are cut apart by ${listOf(names.slice(0, 4), "and")} (blocked): the narrowest ` +
    `crossing takes ${countOf(blocked.length, "cell")}, from ${formatPoint(blocked[0])}. ` +
    "Move an end, or give what is in the way a cost.";
}

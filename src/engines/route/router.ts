import { cellAt, contains, formatPoint, type Point, pointOf } from "../../grid/grid.ts";
import { Board, type Country } from "./board.ts";
import { Estimate } from "./estimate.ts";
import { NO_LANDMARKS, placeLandmarks } from "./landmarks.ts";
import { findRegions, type Regions } from "./regions.ts";
import { Search } from "./search.ts";
import { straighten } from "./straighten.ts";
import { Trail } from "./trail.ts";

export interface RouterOptions {
  /** Allow diagonal steps, which cost √2 times as much and never cut a blocked corner. */
  diagonal?: boolean;
}

export interface Way {
  cost: number;
  /** Both ends included. */
  steps: Point[];
}

const USUAL_LANDMARKS = 16;

/**
 * Finds cheapest routes on one map. An answer depends only on the map and the two ends: never on
 * earlier queries, nor on whether `prepare` was called.
 */
export class Router {
  readonly #board: Board;
  readonly #search: Search;
  readonly #trail: Trail;
  #landmarks = NO_LANDMARKS;
  #regions: Regions | undefined;
  #isSurveyed = false;

  constructor(country: Country, { diagonal = false }: RouterOptions = {}) {
    const board = this.#board = new Board(country, diagonal);
    this.#search = new Search(board);
    this.#trail = new Trail(board, this.#search, new Estimate(board, -1), new Estimate(board, 1));
  }

  /** The cheapest route, and the straightest of several; undefined if there is no way. */
  find(from: Point, to: Point): Way | undefined {
    const cells = this.findCells(from, to);
    if (cells === undefined) return undefined;
    const steps = Array.from(cells, (cell) => pointOf(this.#board, cell));
    return { cost: this.costOf(cells), steps };
  }

  /** The same route as `y * width + x` for each step, in memory that the next query reuses. */
  findCells(from: Point, to: Point): Int32Array | undefined {
    const start = this.#cellAt(from), goal = this.#cellAt(to), trail = this.#trail;
    if (!this.#board.isOpen(start) || !this.#board.isOpen(goal)) return undefined;
    if (this.#regions?.regionByCell[start] !== this.#regions?.regionByCell[goal]) return undefined;
    if (!this.#isSurveyed) {
      trail.toGoal.survey();
      trail.fromStart.survey();
      this.#isSurveyed = true;
    }
    trail.toGoal.aim(goal, start, this.#landmarks);
    if (!this.#search.reach(start, goal, trail.toGoal)) return undefined;
    trail.fromStart.aim(start, goal, this.#landmarks);
    trail.trace(start, goal);
    straighten(trail);
    return trail.cells.subarray(0, trail.length).reverse();
  }

  /** The cost of walking through `cells`, each a neighbour of the last. */
  costOf(cells: ArrayLike<number>): number {
    const board = this.#board, { width } = board;
    let straight = 0, diagonal = 0;
    for (let index = 1; index < cells.length; index++) {
      const from = cells[index - 1], to = cells[index], cost = board.cost(to);
      const isDiagonal = Math.abs(to - from) !== width &&
        ((to / width) | 0) !== ((from / width) | 0);
      if (isDiagonal) diagonal += cost;
      else straight += cost;
    }
    return straight + diagonal * Math.SQRT2;
  }

  /** The cheapest cost from one cell to every cell; Infinity where there is no way. */
  costsFrom(from: Point): Float64Array {
    const start = this.#cellAt(from), { unitsPerCost } = this.#board;
    // With no goal and no estimate, the search is Dijkstra's, and prices every cell.
    this.#search.reach(start, -1, new Estimate(this.#board, 1));
    const costs = new Float64Array(this.#search.priceByCell);
    for (let cell = 0; cell < costs.length; cell++) {
      costs[cell] = Math.abs(costs[cell]) / unitsPerCost;
    }
    return this.#board.isOpen(start) ? costs : costs.fill(Infinity);
  }

  regions(): Regions {
    return this.#regions ??= findRegions(this.#board);
  }

  /** Makes later queries several times faster, by measuring the map from a few far-flung cells. */
  prepare(landmarks: number = USUAL_LANDMARKS): this {
    const { regionByCell, largest } = this.regions();
    if (largest === -1 || !this.#board.isExact) return this;
    this.#landmarks = placeLandmarks(this.#search, regionByCell.indexOf(largest), landmarks);
    return this;
  }

  /** Gives a cell another of the legend's terrains, as when a door opens. It undoes `prepare`. */
  paint(at: Point, terrain: number): void {
    this.#cellAt(at);
    this.#board.paint(at[0], at[1], terrain);
    this.#landmarks = NO_LANDMARKS;
    this.#regions = undefined;
    this.#isSurveyed = false;
  }

  #cellAt(point: Point): number {
    const isWhole = Number.isInteger(point[0]) && Number.isInteger(point[1]);
    if (isWhole && contains(this.#board, point)) return cellAt(this.#board, point);
    throw new RangeError(`${formatPoint(point)} is not a cell of the map`);
  }
}

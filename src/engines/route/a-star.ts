// Routes on any map, found by A* over its cells.
import { Backtrace, type FinishedSearch, straighten } from "./backtrace.ts";
import { larger, type StepGraph } from "./graph.ts";
import { Landmarks } from "./landmarks.ts";
import type { Estimate, Search } from "./search.ts";

/** The price of a cell that the backtrace has tried: it is on the route, or it led nowhere. */
const TRIED = -Infinity;

export class AStar implements Estimate, FinishedSearch {
  readonly #search: Search;
  readonly #backtrace: Backtrace;
  readonly #toGoal: Beeline;
  readonly #toStart: Beeline;
  #landmarks: Landmarks | undefined;
  /** The landmarks, if they lie in the region of the route being found. */
  #activeLandmarks: Landmarks | undefined;
  #total = 0;

  constructor(search: Search) {
    this.#search = search;
    this.#backtrace = new Backtrace(search.graph);
    this.#toGoal = new Beeline(search.graph);
    this.#toStart = new Beeline(search.graph);
  }

  prepare(region: Int32Array, landmarks: number): void {
    if (this.#search.graph.isExact) {
      this.#landmarks = new Landmarks(this.#search, region, landmarks);
    }
  }

  forgetMap(): void {
    this.#landmarks = this.#activeLandmarks = undefined;
  }

  find(start: number, goal: number): Int32Array | undefined {
    const search = this.#search, backtrace = this.#backtrace;
    this.#toGoal.aim(goal);
    this.#toStart.aim(start);
    this.#activeLandmarks = this.#landmarks?.aim(start, goal) ? this.#landmarks : undefined;
    search.begin(start, this);
    this.#total = search.priceOf(goal);
    if (this.#total === Infinity) return undefined;
    search.setPrice(goal, TRIED);
    backtrace.trace(this, start, goal, this.#total);
    straighten(backtrace);
    return backtrace.cells.subarray(0, backtrace.length).reverse();
  }

  at(cell: number): number {
    const beeline = this.#toGoal.at(cell), landmarks = this.#activeLandmarks;
    return landmarks === undefined ? beeline : larger(beeline, landmarks.at(cell));
  }

  isExactAt(cell: number): boolean {
    return this.#activeLandmarks?.isExactAt(cell) ?? false;
  }

  priceBefore(cell: number, step: number, total: number): number {
    const known = this.#search.priceByCell[cell], isProved = known + step <= total;
    if (known === TRIED || !(isProved || this.#isUndecided(cell, total - step))) return -1;
    this.#search.setPrice(cell, TRIED);
    if (isProved) return known;
    return this.#isOutOfReach(cell, total - step) ? -1 : total - step;
  }

  /**
   * Whether a cell might be reached for `price`, though the search did not find that way. It finds
   * every way whose key is below the route's price, so this one's key would have to equal that.
   */
  #isUndecided(cell: number, price: number): boolean {
    return this.#search.graph.isExact && price + this.at(cell) === this.#total;
  }

  #isOutOfReach(cell: number, price: number): boolean {
    return this.#toStart.at(cell) > price ||
      (this.#activeLandmarks?.rulesOut(cell, price) ?? false);
  }
}

/** The price of a straight line over the map's cheapest terrain, which no route can beat. */
class Beeline {
  // The price is `perStep * (across + down) + perSkew * |across - down|`.
  #perStep = 0;
  #perSkew = 0;
  #endX = 0;
  #endY = 0;

  constructor(readonly graph: StepGraph) {}

  aim(end: number): void {
    const { width, diagonal, isExact } = this.graph;
    // Prices that are not exact would let rounding push a bound too high, so they get none.
    const straight = isExact ? this.graph.leastPriceOnMap : 0;
    this.#perStep = diagonal ? Math.round(straight * Math.SQRT2) / 2 : straight;
    this.#perSkew = straight - this.#perStep;
    this.#endX = end % width;
    this.#endY = (end / width) | 0;
  }

  at(cell: number): number {
    const { width } = this.graph, y = (cell / width) | 0, x = cell - y * width;
    const across = Math.abs(x - this.#endX), down = Math.abs(y - this.#endY);
    return this.#perStep * (across + down) + this.#perSkew * Math.abs(across - down);
  }
}

// A* between two cells: what guides it, and what the backtrace may conclude from it.
import type { RouteSearch } from "./backtrace.ts";
import { larger, type StepGraph } from "./graph.ts";
import type { Landmarks } from "./landmarks.ts";
import type { Estimate, Search } from "./search.ts";

/** The price of a cell that the backtrace has tried: it is on the route, or it led nowhere. */
const TRIED = -Infinity;

export class AStar implements RouteSearch, Estimate {
  readonly #search: Search;
  readonly #toGoal: Beeline;
  readonly #toStart: Beeline;
  readonly #landmarks: Landmarks | undefined;
  /** The same, if they are of use to the route in hand. */
  #activeLandmarks: Landmarks | undefined;
  #total = 0;

  constructor(search: Search, landmarks?: Landmarks) {
    this.#search = search;
    this.#toGoal = new Beeline(search.graph);
    this.#toStart = new Beeline(search.graph);
    this.#landmarks = landmarks;
  }

  run(start: number, goal: number): number {
    this.#toGoal.aim(goal);
    this.#toStart.aim(start);
    this.#activeLandmarks = this.#landmarks?.aim(start, goal) ? this.#landmarks : undefined;
    this.#search.begin(start, this);
    this.#total = this.#search.priceOf(goal);
    this.#search.setPrice(goal, TRIED);
    return this.#total;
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
    if (known === TRIED || !(isProved || this.#mayCost(cell, total - step))) return -1;
    this.#search.setPrice(cell, TRIED);
    return isProved ? known : total - step;
  }

  /**
   * Whether a cell might be reached for `price`, though the search did not find that way. It finds
   * every way whose key is below the route's price, so this one's key would have to equal that.
   */
  #mayCost(cell: number, price: number): boolean {
    if (!this.#search.graph.isExact || price + this.at(cell) !== this.#total) return false;
    return this.#toStart.at(cell) <= price && !this.#activeLandmarks?.rulesOut(cell, price);
  }
}

/** The price of a straight line over the map's cheapest terrain, which no route can beat. */
class Beeline {
  readonly #width: number;
  // The price is `perStep * (across + down) + perSkew * |across - down|`.
  readonly #perStep: number;
  readonly #perSkew: number;
  #endX = 0;
  #endY = 0;

  constructor(graph: StepGraph) {
    // Prices that are not exact would let rounding push a bound too high, so they get none.
    const straight = graph.isExact ? graph.priceRange()[0] : 0;
    this.#width = graph.width;
    this.#perStep = graph.diagonal ? Math.round(straight * Math.SQRT2) / 2 : straight;
    this.#perSkew = straight - this.#perStep;
  }

  aim(end: number): void {
    this.#endX = end % this.#width;
    this.#endY = (end / this.#width) | 0;
  }

  at(cell: number): number {
    const y = (cell / this.#width) | 0, x = cell - y * this.#width;
    const across = Math.abs(x - this.#endX), down = Math.abs(y - this.#endY);
    return this.#perStep * (across + down) + this.#perSkew * Math.abs(across - down);
  }
}

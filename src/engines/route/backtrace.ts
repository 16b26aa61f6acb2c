// From a finished search to one route: tracing it back from the goal, and then straightening it.
import { lowestBit } from "../../core/math.ts";
import { directionOf, opposite, STEP_X, STEP_Y } from "../../grid/directions.ts";
import type { StepGraph } from "./graph.ts";
import { LowerBound } from "./heuristic.ts";
import type { Search } from "./search.ts";

/** More than any step can drift from the beeline. */
const RETREAT_PENALTY = 1 << 29;

/**
 * Picks one of the cheapest routes after a search. Following the search's own pointers would make
 * the choice depend on how good its heuristic was, so a rule that only the map can sway decides:
 * from the goal, always step back to the cell nearest the beeline that is on a cheapest route.
 */
export class Backtrace {
  /** From the goal back to the start. */
  readonly cells: Int32Array;
  /** The price from the start to each of `cells`. */
  readonly prices: Float64Array;
  length = 0;
  readonly fromStart: LowerBound;
  readonly toGoal: LowerBound;

  /** The steps from each of `cells` that are left to try. */
  readonly #untried: Uint8Array;

  // The beeline, and by direction how a step moves across it and whether it goes back along it.
  readonly #swerves = new Int32Array(8);
  readonly #penalties = new Int32Array(8);
  #goalX = 0;
  #goalY = 0;
  #spanX = 0;
  #spanY = 0;

  constructor(readonly graph: StepGraph, readonly search: Search) {
    this.fromStart = new LowerBound(graph, -1);
    this.toGoal = new LowerBound(graph, 1);
    this.cells = new Int32Array(graph.width * graph.height);
    this.#untried = new Uint8Array(this.cells.length);
    this.prices = new Float64Array(graph.width * graph.height);
  }

  trace(start: number, goal: number): void {
    const { cells, graph: { width }, search: { priceByCell } } = this;
    this.#goalX = goal % width;
    this.#goalY = (goal / width) | 0;
    this.#spanX = start % width - this.#goalX;
    this.#spanY = ((start / width) | 0) - this.#goalY;
    for (let direction = 0; direction < 8; direction++) {
      const x = STEP_X[direction], y = STEP_Y[direction];
      this.#swerves[direction] = x * this.#spanY - y * this.#spanX;
      this.#penalties[direction] = x * this.#spanX + y * this.#spanY < 0 ? RETREAT_PENALTY : 0;
    }
    this.#add(0, goal, -priceByCell[goal], this.graph.steps(goal));
    let last = 0;
    while (cells[last] !== start) last += this.#stepBack(last) ? 1 : -1;
    this.length = last + 1;
  }

  /** Adds the best cell to follow `cells[index]`; false at a dead end. */
  #stepBack(index: number): boolean {
    const { graph, search: { priceByCell } } = this;
    const cell = this.cells[index], here = this.prices[index];
    const y = (cell / graph.width) | 0, x = cell - y * graph.width;
    for (let untried = this.#untried[index]; untried !== 0;) {
      const direction = this.#straightest(untried, x, y);
      untried ^= 1 << direction;
      const next = cell + graph.offsetByDirection[direction], step = graph.price(cell, direction);
      const known = priceByCell[next];
      let price = Math.abs(known);
      if (price + step !== here) {
        price = here - step;
        if (known <= 0 || !this.#mayCost(next, price)) continue;
      }
      this.#untried[index] = untried;
      this.#add(index + 1, next, price, graph.steps(next) ^ (1 << opposite(direction)));
      return true;
    }
    return false;
  }

  /**
   * Of `steps`, the one that ends nearest the beeline; those that lead away from the start last.
   */
  #straightest(steps: number, x: number, y: number): number {
    if ((steps & (steps - 1)) === 0) return lowestBit(steps);
    const side = (x - this.#goalX) * this.#spanY - (y - this.#goalY) * this.#spanX;
    let best = 0, leastDrift = 0x7fffffff;
    for (; steps !== 0; steps &= steps - 1) {
      const direction = lowestBit(steps);
      const drift = Math.abs(side + this.#swerves[direction]) + this.#penalties[direction];
      if (drift < leastDrift) {
        best = direction;
        leastDrift = drift;
      }
    }
    return best;
  }

  /**
   * Whether a cell that the search left unsettled could be reached for `price`. The search settles
   * every cell whose key is below the goal's, so this one's key would have to equal the goal's.
   */
  #mayCost(cell: number, price: number): boolean {
    return this.graph.isExact && price + this.toGoal.at(cell) === this.prices[0] &&
      this.fromStart.at(cell) <= price;
  }

  #add(index: number, cell: number, price: number, steps: number): void {
    this.cells[index] = cell;
    this.prices[index] = price;
    this.#untried[index] = steps;
    // No cell is tried twice: either it is on the route already, or it led nowhere.
    if (this.search.priceByCell[cell] > 0) this.search.settle(cell, Infinity);
    else this.search.priceByCell[cell] = -Infinity;
  }
}

// A traced route keeps to the beeline for as long as it can, and then swerves round what is in the
// way. Pulling it taut, like a string, spreads each swerve over the open ground before and after
// it.

/** A kink in fewer steps than this is too small to see. */
const SHORTEST_LINE = 4;

/** Replaces stretches of the route with straight lines that cost no more. */
export function straighten(backtrace: Backtrace): void {
  const steps = backtrace.length - 1;
  if (followLine(backtrace, 0, steps, false)) return void followLine(backtrace, 0, steps, true);
  // One pull can overshoot a corner and leave a kink in the open, which a pull back takes out.
  pull(backtrace, 0, 1);
  pull(backtrace, steps, -1);
}

function pull(backtrace: Backtrace, first: number, sense: number): void {
  for (let anchor = first, left = backtrace.length - 1; left >= SHORTEST_LINE;) {
    // The longest line is bracketed by doubling, and then found by halving to within a sixteenth.
    let fits = SHORTEST_LINE / 2, fails = left + 1;
    while (fails - fits > Math.max(2, fits >> 4)) {
      const span = fails > left ? Math.min(2 * fits, left) : (fits + fails) >> 1;
      if (followLine(backtrace, sense > 0 ? anchor : anchor - span, span, false)) fits = span;
      else fails = span;
    }
    if (fits >= SHORTEST_LINE) {
      followLine(backtrace, sense > 0 ? anchor : anchor - fits, fits, true);
    }
    anchor += sense * fits;
    left -= fits;
  }
}

/** Whether a line can replace the `span` steps after `cells[first]`. With `lay`, it does so. */
function followLine(backtrace: Backtrace, first: number, span: number, lay: boolean): boolean {
  const { cells, prices, graph } = backtrace, { width, diagonal } = graph;
  let cell = cells[first], price = prices[first];
  const end = cells[first + span], endPrice = prices[first + span];
  const spanY = ((end / width) | 0) - ((cell / width) | 0), spanX = end - cell - spanY * width;
  const across = Math.abs(spanX), down = Math.abs(spanY), turns = Math.min(across, down);
  if (span !== across + down - (diagonal ? turns : 0)) return false;

  // Bresenham's line: `turns` of the steps, evenly spread, go the less usual way.
  const alongX = spanX < 0 ? -1 : 1, alongY = spanY < 0 ? -1 : 1;
  const sideways = directionOf(alongX, 0), upOrDown = directionOf(0, alongY);
  const usual = across > down ? sideways : upOrDown;
  const turn = diagonal ? directionOf(alongX, alongY) : sideways + upOrDown - usual;
  for (let step = 1, error = span >> 1; step <= span; step++) {
    let direction = usual;
    error += turns;
    if (error >= span) {
      direction = turn;
      error -= span;
    }
    if (((graph.steps(cell) >> direction) & 1) === 0) return false;
    price -= graph.price(cell, direction);
    cell += graph.offsetByDirection[direction];
    if (lay) {
      cells[first + step] = cell;
      prices[first + step] = price;
    }
  }
  return price >= endPrice;
}

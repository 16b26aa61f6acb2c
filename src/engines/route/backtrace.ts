// From a finished search to one route: tracing it back from the goal, and then straightening it.
import { lowestBit } from "../../core/math.ts";
import { directionOf, STEP_X, STEP_Y } from "../../grid/directions.ts";
import type { StepGraph } from "./graph.ts";

export interface FinishedSearch {
  /**
   * The price of reaching `cell`, if a cheapest route may go on from it by a step that costs `step`
   * and have spent `total` by then. Otherwise -1.
   */
  priceBefore(cell: number, step: number, total: number): number;
}

/** More than any step can drift from the beeline. */
const RETREAT_PENALTY = 1 << 29;

/**
 * Picks one of the cheapest routes after a search. Following the search's own pointers would make
 * the choice depend on how it searched, so a rule that only the map can sway decides: from the
 * goal, always step back to the cell nearest the beeline that is on a cheapest route.
 */
export class Backtrace {
  /** From the goal back to the start. */
  readonly cells: Int32Array;
  /** The price from the start to each of `cells`. */
  readonly prices: Float64Array;
  length = 0;

  /** The steps from each of `cells` that are left to try, and how far it lies off the beeline. */
  readonly #untried: Uint8Array;
  readonly #drifts: Int32Array;
  /** By direction, how a step moves across the beeline, and whether it goes back along it. */
  readonly #swerves = new Int32Array(8);
  readonly #penalties = new Int32Array(8);

  constructor(readonly graph: StepGraph) {
    this.cells = new Int32Array(graph.width * graph.height);
    this.prices = new Float64Array(this.cells.length);
    this.#untried = new Uint8Array(this.cells.length);
    this.#drifts = new Int32Array(this.cells.length);
  }

  /** `search` has found that the route from `start` to `goal` costs `total`. */
  trace(search: FinishedSearch, start: number, goal: number, total: number): void {
    const { cells, prices, graph } = this, untried = this.#untried, drifts = this.#drifts;
    this.#aim(start, goal);
    cells[0] = goal;
    prices[0] = total;
    untried[0] = graph.steps(goal);
    let last = 0;
    while (cells[last] !== start) {
      if (untried[last] === 0) {
        last--;
        continue;
      }
      const cell = cells[last], direction = this.#straightest(untried[last], drifts[last]);
      const next = cell + graph.offsetByDirection[direction];
      untried[last] ^= 1 << direction;
      const price = search.priceBefore(next, graph.price(cell, direction), prices[last]);
      if (price < 0) continue;
      cells[++last] = next;
      prices[last] = price;
      untried[last] = graph.stepsAfter(next, direction);
      drifts[last] = drifts[last - 1] + this.#swerves[direction];
    }
    this.length = last + 1;
  }

  #aim(start: number, goal: number): void {
    const { width } = this.graph;
    const spanX = start % width - goal % width;
    const spanY = ((start / width) | 0) - ((goal / width) | 0);
    for (let direction = 0; direction < 8; direction++) {
      const x = STEP_X[direction], y = STEP_Y[direction];
      this.#swerves[direction] = x * spanY - y * spanX;
      this.#penalties[direction] = x * spanX + y * spanY < 0 ? RETREAT_PENALTY : 0;
    }
  }

  /** Of `steps`, the one that ends nearest the beeline. Those that retreat come last. */
  #straightest(steps: number, drift: number): number {
    if ((steps & (steps - 1)) === 0) return lowestBit(steps);
    let best = 0, bestScore = 0x7fffffff;
    for (; steps !== 0; steps &= steps - 1) {
      const direction = lowestBit(steps);
      const score = Math.abs(drift + this.#swerves[direction]) + this.#penalties[direction];
      if (score < bestScore) {
        best = direction;
        bestScore = score;
      }
    }
    return best;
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
    if (!graph.canStep(cell, direction)) return false;
    price -= graph.price(cell, direction);
    cell += graph.offsetByDirection[direction];
    if (lay) {
      cells[first + step] = cell;
      prices[first + step] = price;
    }
  }
  return price >= endPrice;
}

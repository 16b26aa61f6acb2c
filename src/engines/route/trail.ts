import { lowestBit } from "../../core/math.ts";
import { type Board, STEP_X, STEP_Y } from "./board.ts";
import type { Estimate } from "./estimate.ts";
import type { Search } from "./search.ts";

/** More than any step can drift from the beeline. */
const RETREAT_PENALTY = 1 << 29;

/**
 * Picks one of the cheapest routes after a search. Following the search's own pointers would make
 * the choice depend on how good its estimate was, so a rule that only the map can sway decides:
 * from the goal, always step back to the cell nearest the beeline that is on a cheapest route.
 */
export class Trail {
  /** From the goal back to the start. */
  readonly cells: Int32Array;
  /** The price from the start to each of `cells`. */
  readonly prices: Float64Array;
  length = 0;

  /** The steps from each of `cells` that are left to try. */
  readonly #untried: Uint8Array;

  // The beeline, and by direction how a step moves across it and whether it goes back along it.
  readonly #swerves = new Int32Array(8);
  readonly #penalties = new Int32Array(8);
  #goalX = 0;
  #goalY = 0;
  #spanX = 0;
  #spanY = 0;

  constructor(
    readonly board: Board,
    readonly search: Search,
    readonly fromStart: Estimate,
    readonly toGoal: Estimate,
  ) {
    this.cells = new Int32Array(board.width * board.height);
    this.#untried = new Uint8Array(this.cells.length);
    this.prices = new Float64Array(board.width * board.height);
  }

  trace(start: number, goal: number): void {
    const { cells, board: { width }, search: { priceByCell } } = this;
    this.#goalX = goal % width;
    this.#goalY = (goal / width) | 0;
    this.#spanX = start % width - this.#goalX;
    this.#spanY = ((start / width) | 0) - this.#goalY;
    for (let direction = 0; direction < 8; direction++) {
      const x = STEP_X[direction], y = STEP_Y[direction];
      this.#swerves[direction] = x * this.#spanY - y * this.#spanX;
      this.#penalties[direction] = x * this.#spanX + y * this.#spanY < 0 ? RETREAT_PENALTY : 0;
    }
    this.#add(0, goal, -priceByCell[goal], this.board.steps(goal));
    let last = 0;
    while (cells[last] !== start) last += this.#stepBack(last) ? 1 : -1;
    this.length = last + 1;
  }

  /** Adds the best cell to follow `cells[index]`; false at a dead end. */
  #stepBack(index: number): boolean {
    const { board, search: { priceByCell } } = this;
    const cell = this.cells[index], here = this.prices[index];
    const y = (cell / board.width) | 0, x = cell - y * board.width;
    for (let untried = this.#untried[index]; untried !== 0;) {
      const direction = this.#straightest(untried, x, y);
      untried ^= 1 << direction;
      const next = cell + board.offsetByDirection[direction], step = board.price(cell, direction);
      const known = priceByCell[next];
      let price = Math.abs(known);
      if (price + step !== here) {
        price = here - step;
        if (known <= 0) continue;
        if (!this.#mayCost(next, price)) continue;
      }
      this.#untried[index] = untried;
      // Flipping bit 1 of a direction reverses it.
      this.#add(index + 1, next, price, board.steps(next) ^ (1 << (direction ^ 2)));
      return true;
    }
    return false;
  }

  /** Of `steps`, the one that ends nearest the beeline; those that lead away from the start last. */
  #straightest(steps: number, x: number, y: number): number {
    if ((steps & (steps - 1)) === 0) return lowestBit(steps);
    const side = (x - this.#goalX) * this.#spanY - (y - this.#goalY) * this.#spanX;
    let best = 0, leastDrift = 0x7fffffff;
    for (; steps !== 0; steps &= steps - 1) {
      const direction = lowestBit(steps);
      const drift = Math.abs(side + this.#swerves[direction]) + this.#penalties[direction];
      if (drift < leastDrift) best = direction, leastDrift = drift;
    }
    return best;
  }

  /**
   * Whether a cell that the search left unsettled could be reached for `price`. The search settles
   * every cell whose key is below the goal's, so this one's key would have to equal the goal's.
   */
  #mayCost(cell: number, price: number): boolean {
    return this.board.isExact && price + this.toGoal.at(cell) === this.prices[0] &&
      this.fromStart.at(cell) <= price;
  }

  #add(index: number, cell: number, price: number, steps: number): void {
    this.cells[index] = cell;
    this.prices[index] = price;
    this.#untried[index] = steps;
    // No cell is tried twice: either it is on the trail already, or it led nowhere.
    if (this.search.priceByCell[cell] > 0) this.search.settle(cell, Infinity);
    else this.search.priceByCell[cell] = -Infinity;
  }
}

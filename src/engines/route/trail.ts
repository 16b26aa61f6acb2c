import { type Board, lowestBit, STEP_X, STEP_Y } from "./board.ts";
import type { Estimate } from "./estimate.ts";
import type { Search } from "./search.ts";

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
    this.prices = new Float64Array(board.width * board.height);
  }

  trace(start: number, goal: number): void {
    const { cells, board: { width }, search: { priceByCell } } = this;
    this.#goalX = goal % width;
    this.#goalY = (goal / width) | 0;
    this.#spanX = start % width - this.#goalX;
    this.#spanY = ((start / width) | 0) - this.#goalY;
    cells[0] = goal;
    this.prices[0] = priceByCell[goal];
    this.#shut(goal);
    let last = 0;
    while (cells[last] !== start) last += this.#stepBack(last) ? 1 : -1;
    this.length = last + 1;
  }

  /** Adds the best cell to follow `cells[index]`; false at a dead end. */
  #stepBack(index: number): boolean {
    const { board, search: { priceByCell, isSettled } } = this;
    const cell = this.cells[index], here = this.prices[index];
    const y = (cell / board.width) | 0, x = cell - y * board.width;
    const side = (x - this.#goalX) * this.#spanY - (y - this.#goalY) * this.#spanX;
    let best = -1, bestPrice = 0, leastDrift = 0x7fffffff;
    for (let steps = board.stepsByCell[cell]; steps !== 0; steps &= steps - 1) {
      const direction = lowestBit(steps), next = cell + board.offsetByDirection[direction];
      const stepX = STEP_X[direction], stepY = STEP_Y[direction];
      const drift = Math.abs(side + stepX * this.#spanY - stepY * this.#spanX);
      if (drift >= leastDrift) continue;
      const step = board.price(cell, direction);
      let price = priceByCell[next];
      if (price + step !== here) {
        price = here - step;
        if (isSettled[next] === 1 || !this.#mayCost(next, x + stepX, y + stepY, price)) continue;
      }
      best = next, bestPrice = price, leastDrift = drift;
    }
    if (best === -1) return false;
    this.cells[index + 1] = best;
    this.prices[index + 1] = bestPrice;
    this.#shut(best);
    return true;
  }

  /**
   * Whether a cell that the search left unsettled could be reached for `price`. The search settles
   * every cell whose key is below the goal's, so this one's key would have to equal the goal's.
   */
  #mayCost(cell: number, x: number, y: number, price: number): boolean {
    return this.board.isExact && price + this.toGoal.at(cell, x, y) === this.prices[0] &&
      this.fromStart.at(cell, x, y) <= price;
  }

  /** No cell is tried twice: either it is on the trail already, or it led nowhere. */
  #shut(cell: number): void {
    if (this.search.isSettled[cell] === 0) this.search.settle(cell);
    this.search.priceByCell[cell] = Infinity;
  }
}

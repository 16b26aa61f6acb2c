import { type Board, lowestBit, STEP_X, STEP_Y } from "./board.ts";
import type { Estimate } from "./estimate.ts";
import { Queue } from "./queue.ts";

// The queue holds visits: `cell << 4 | arrival`, where the arrival is a direction or this.
const SETTING_OUT = 8;

/**
 * Over even ground the same steps cost the same in any order, so one order is enough. By arrival,
 * these are the steps that may follow, as bits: the same again, or a turn to a lower direction.
 */
function onwardSteps(diagonal: boolean): Uint8Array {
  const onward = new Uint8Array(SETTING_OUT + 1);
  for (let arrival = 0; arrival < (diagonal ? 8 : 4); arrival++) {
    for (let turn = 0; turn <= arrival; turn++) {
      // Where there are diagonals, a right angle is never the cheapest way.
      const along = STEP_X[arrival] * STEP_X[turn] + STEP_Y[arrival] * STEP_Y[turn];
      if (along >= (diagonal ? 1 : 0)) onward[arrival] |= 1 << turn;
    }
    onward[SETTING_OUT] |= 1 << arrival;
  }
  return onward;
}

/** A*, over arrays that every query reuses. */
export class Search {
  /** The cheapest price found from the start to each cell; Infinity where there is none yet. */
  readonly priceByCell: Float64Array;
  /** 1 where nothing more can be learned of a cell. */
  readonly isSettled: Uint8Array;
  /** The cells that the next query must wipe, which for a short route is far from all. */
  readonly #settled: Int32Array;
  #settledCount = 0;
  readonly #queue: Queue;
  readonly #onward: Uint8Array;

  constructor(readonly board: Board) {
    const cells = board.width * board.height;
    this.priceByCell = new Float64Array(cells).fill(Infinity);
    this.isSettled = new Uint8Array(cells);
    this.#settled = new Int32Array(cells);
    this.#onward = onwardSteps(board.diagonal);
    // A step adds its own price to a key, and at most as much again to the estimate.
    this.#queue = new Queue(2 * board.dearestPrice);
  }

  /** Whether there is a way. `toGoal` must be aimed at the goal. */
  reach(start: number, goal: number, toGoal: Estimate): boolean {
    const { width, offsetByDirection, terrainByCell, prices } = this.board;
    const { priceByCell, isSettled } = this, queue = this.#queue;
    this.#begin(start, toGoal.at(start, start % width, (start / width) | 0));
    for (let visit = queue.take(); visit !== -1; visit = queue.take()) {
      const cell = visit >> 4;
      if (isSettled[cell] === 1) continue;
      this.settle(cell);
      if (cell === goal) return true;
      const spent = priceByCell[cell], y = (cell / width) | 0, x = cell - y * width;
      for (let steps = this.#stepsOn(visit); steps !== 0; steps &= steps - 1) {
        const direction = lowestBit(steps), next = cell + offsetByDirection[direction];
        const price = spent + prices[2 * terrainByCell[next] + (direction >> 2)];
        if (price >= priceByCell[next]) continue;
        priceByCell[next] = price;
        const left = toGoal.at(next, x + STEP_X[direction], y + STEP_Y[direction]);
        queue.add(next << 4 | direction, price + left);
      }
    }
    return false;
  }

  /**
   * The distance from `origin` to every cell, by a measure that is the same both ways, so that one
   * table bounds the routes towards a landmark and those away from it. A straight step is charged
   * half to each of its cells; a diagonal, as much as can be without ever exceeding its price.
   */
  measure(origin: number): Float64Array {
    const { board: { offsetByDirection, terrainByCell, prices } } = this;
    const { priceByCell, isSettled } = this, queue = this.#queue;
    this.#begin(origin, 0);
    for (let visit = queue.take(); visit !== -1; visit = queue.take()) {
      const cell = visit >> 4;
      if (isSettled[cell] === 1) continue;
      this.settle(cell);
      const spent = priceByCell[cell], here = 2 * terrainByCell[cell];
      for (let steps = this.#stepsOn(visit); steps !== 0; steps &= steps - 1) {
        const direction = lowestBit(steps), next = cell + offsetByDirection[direction];
        const there = 2 * terrainByCell[next], rise = prices[there] - prices[here];
        const price = spent + prices[(rise < 0 ? there : here) + (direction >> 2)] +
          Math.abs(rise) / 2;
        if (price < priceByCell[next]) queue.add(next << 4 | direction, priceByCell[next] = price);
      }
    }
    return priceByCell;
  }

  settle(cell: number): void {
    this.isSettled[cell] = 1;
    this.#settled[this.#settledCount++] = cell;
  }

  #stepsOn(visit: number): number {
    const { stepsByCell, isEven } = this.board, cell = visit >> 4;
    return isEven[cell] === 1 ? this.#onward[visit & 15] : stepsByCell[cell];
  }

  #begin(start: number, key: number): void {
    const { priceByCell, isSettled } = this, queue = this.#queue;
    if (this.#settledCount > priceByCell.length / 16) {
      priceByCell.fill(Infinity);
      isSettled.fill(0);
    } else {
      for (let index = 0; index < this.#settledCount; index++) {
        priceByCell[this.#settled[index]] = Infinity;
        isSettled[this.#settled[index]] = 0;
      }
      for (let index = 0; index < queue.used; index++) {
        priceByCell[queue.itemAt(index) >> 4] = Infinity;
      }
    }
    this.#settledCount = 0;
    priceByCell[start] = 0;
    queue.restart(start << 4 | SETTING_OUT, key);
  }
}

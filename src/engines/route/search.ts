import { lowestBit } from "../../core/math.ts";
import { STEP_X, STEP_Y } from "../../grid/directions.ts";
import { BucketQueue } from "./bucket-queue.ts";
import { evennessOf, type StepGraph, terrainOf } from "./graph.ts";

export interface Heuristic {
  /** A price that no route between this cell and the goal can beat. */
  at(cell: number): number;
}

// The queue holds visits: `cell << 4 | arrival`, where the arrival is a direction or this.
const AT_START = 8;

/**
 * The steps worth trying after each arrival, as bits, at `2 * arrival + evenness`. A step that
 * turns back never is. Over even ground the same steps cost the same in any order, so one order is
 * enough: the same step again, or a turn to a lower direction.
 */
function onwardSteps(diagonal: boolean): Uint8Array {
  const onward = new Uint8Array(2 * (AT_START + 1)).fill(0xff, 2 * AT_START);
  for (let arrival = 0; arrival < AT_START; arrival++) {
    for (let turn = 0; turn < AT_START; turn++) {
      const along = STEP_X[arrival] * STEP_X[turn] + STEP_Y[arrival] * STEP_Y[turn];
      if (along >= 0) onward[2 * arrival] |= 1 << turn;
      // Where there are diagonals, a right angle is never the cheapest way over even ground.
      if (turn <= arrival && along >= (diagonal ? 1 : 0)) onward[2 * arrival + 1] |= 1 << turn;
    }
  }
  return onward;
}

/** A*, over arrays that every query reuses. */
export class Search {
  /**
   * The cheapest price found from the start to each cell; Infinity where there is none yet. It is
   * negated once the cell is settled, which saves looking that up elsewhere.
   */
  readonly priceByCell: Float32Array | Float64Array;
  /** The cells that the next query must wipe, which for a short route is far from all. */
  readonly #settled: Int32Array;
  #settledCount = 0;
  readonly #queue: BucketQueue;
  readonly #onward: Uint8Array;

  constructor(readonly graph: StepGraph) {
    const cells = graph.width * graph.height;
    this.priceByCell = new (graph.fitsFloat32 ? Float32Array : Float64Array)(cells).fill(Infinity);
    this.#settled = new Int32Array(cells);
    this.#onward = onwardSteps(graph.diagonal);
    // A step adds its own price to a key, and at most as much again to the heuristic.
    this.#queue = new BucketQueue(2 * graph.dearestPrice);
  }

  /** Whether there is a route. With a goal of -1, it prices every cell that it can reach. */
  reach(start: number, goal: number, toGoal: Heuristic): boolean {
    const { offsetByDirection, bitsByCell, prices } = this.graph;
    const { priceByCell } = this, queue = this.#queue;
    this.#begin(start, toGoal.at(start));
    for (let visit = queue.take(); visit !== -1; visit = queue.take()) {
      const cell = visit >> 4, spent = priceByCell[cell];
      if (spent < 0) continue;
      this.settle(cell, spent);
      if (cell === goal) return true;
      for (let steps = this.#stepsOn(visit, bitsByCell[cell]); steps !== 0; steps &= steps - 1) {
        const direction = lowestBit(steps), next = cell + offsetByDirection[direction];
        const price = spent + prices[2 * terrainOf(bitsByCell[next]) + (direction >> 2)];
        if (price >= priceByCell[next]) continue;
        priceByCell[next] = price;
        queue.add(next << 4 | direction, price + toGoal.at(next));
      }
    }
    return false;
  }

  /** Prices the cells round `start`, until `count` cells that are marked 1 in `isGoal` are settled. */
  spread(start: number, isGoal: Uint8Array, count: number): void {
    const { offsetByDirection, bitsByCell, prices } = this.graph;
    const { priceByCell } = this, queue = this.#queue;
    this.#begin(start, 0);
    for (let visit = queue.take(); visit !== -1; visit = queue.take()) {
      const cell = visit >> 4, spent = priceByCell[cell];
      if (spent < 0) continue;
      this.settle(cell, spent);
      if ((count -= isGoal[cell]) === 0) return;
      for (let steps = this.#stepsOn(visit, bitsByCell[cell]); steps !== 0; steps &= steps - 1) {
        const direction = lowestBit(steps), next = cell + offsetByDirection[direction];
        const price = spent + prices[2 * terrainOf(bitsByCell[next]) + (direction >> 2)];
        if (price < priceByCell[next]) queue.add(next << 4 | direction, priceByCell[next] = price);
      }
    }
  }

  /**
   * Settles every cell at its distance from `origin`, by a measure that is the same both ways, so
   * that one table bounds the routes towards a landmark and those away from it. A straight step is
   * charged half to each of its cells; a diagonal, as much as can be without ever exceeding its
   * price.
   */
  measure(origin: number): void {
    const { offsetByDirection, bitsByCell, prices } = this.graph;
    const { priceByCell } = this, queue = this.#queue;
    this.#begin(origin, 0);
    for (let visit = queue.take(); visit !== -1; visit = queue.take()) {
      const cell = visit >> 4, spent = priceByCell[cell];
      if (spent < 0) continue;
      this.settle(cell, spent);
      const here = 2 * terrainOf(bitsByCell[cell]);
      for (let steps = this.#stepsOn(visit, bitsByCell[cell]); steps !== 0; steps &= steps - 1) {
        const direction = lowestBit(steps), next = cell + offsetByDirection[direction];
        const there = 2 * terrainOf(bitsByCell[next]), rise = prices[there] - prices[here];
        const price = spent + prices[(rise < 0 ? there : here) + (direction >> 2)] +
          Math.abs(rise) / 2;
        if (price < priceByCell[next]) queue.add(next << 4 | direction, priceByCell[next] = price);
      }
    }
  }

  settle(cell: number, price: number): void {
    this.priceByCell[cell] = -price;
    this.#settled[this.#settledCount++] = cell;
  }

  #stepsOn(visit: number, bits: number): number {
    return bits & this.#onward[2 * (visit & 15) + evennessOf(bits)];
  }

  #begin(start: number, key: number): void {
    const { priceByCell } = this, queue = this.#queue;
    if (this.#settledCount > priceByCell.length / 16) {
      priceByCell.fill(Infinity);
    } else {
      for (let index = 0; index < this.#settledCount; index++) {
        priceByCell[this.#settled[index]] = Infinity;
      }
      for (let index = 0; index < queue.used; index++) {
        priceByCell[queue.itemAt(index) >> 4] = Infinity;
      }
    }
    this.#settledCount = 0;
    priceByCell[start] = 0;
    queue.restart(start << 4 | AT_START, key);
  }
}

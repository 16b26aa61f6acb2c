// The search over cells. With an estimate of what is left to pay it is A*; with none, Dijkstra's.
import { lowestBit } from "../../core/math.ts";
import { directionOf, EAST_BIT, STEPS, WEST_BIT } from "../../grid/directions.ts";
import { BucketQueue } from "./bucket-queue.ts";
import { evennessOf, type StepGraph, STEPS_AHEAD, terrainOf } from "./graph.ts";

export interface Estimate {
  /** A price that no route from this cell to the goal can beat. */
  at(cell: number): number;
  /** True only if some route costs just that. */
  isExactAt(cell: number): boolean;
}

// The queue holds visits: `cell << 4 | arrival`, where the arrival is a direction or this.
const AT_START = 8;
/** A longer slide saves few visits, and prices more cells that the route never needs. */
const LONGEST_SLIDE = 24;
/** Wider buckets leave the queue less well sorted, so that more cells are visited twice. */
const BUCKETS_PER_STEP = 4;
/** Prices are wiped in blocks of 64 cells. */
const BLOCK_SHIFT = 6;

/** Prices cells outwards from a start, over arrays that every query reuses. */
export class Search {
  /** The cheapest price found so far from the start to each cell; Infinity where there is none. */
  readonly priceByCell: Float64Array;
  /** 1 for each block that the next query must wipe, which for a short route is far from all. */
  readonly #isDirtyByBlock: Uint8Array;
  readonly #queue: BucketQueue;
  readonly #onward: Uint8Array;
  #estimate: Estimate | undefined;

  constructor(readonly graph: StepGraph) {
    const cells = graph.width * graph.height;
    this.priceByCell = new Float64Array(cells).fill(Infinity);
    // A spare block, which is never dirty, ends the last stretch of those that are.
    this.#isDirtyByBlock = new Uint8Array((cells >> BLOCK_SHIFT) + 2);
    this.#onward = onwardSteps(graph.diagonal);
    this.#queue = new BucketQueue(graph.leastPrice / BUCKETS_PER_STEP);
  }

  begin(start: number, estimate?: Estimate): void {
    this.#wipe();
    this.#estimate = estimate;
    this.setPrice(start, 0);
    this.#queue.restart(start << 4 | AT_START, estimate?.at(start) ?? 0);
  }

  /**
   * Searches until the price of `goal` is certain; Infinity if there is no way. A search with no
   * estimate can then go on to another goal.
   */
  priceOf(goal: number): number {
    const { priceByCell } = this, queue = this.#queue, estimate = this.#estimate;
    for (let visit; (visit = queue.take(priceByCell[goal])) !== -1;) {
      if (estimate === undefined) this.#expand(visit);
      else if (queue.key >= priceByCell[goal]) continue;
      else if (estimate.isExactAt(visit >> 4)) this.setPrice(goal, queue.key);
      else this.#expand(visit);
    }
    return priceByCell[goal];
  }

  /** The price from `start` to every cell. */
  pricesFrom(start: number): Float64Array {
    this.begin(start);
    for (let visit; (visit = this.#queue.take(Infinity)) !== -1;) this.#expand(visit);
    return this.priceByCell.slice();
  }

  setPrice(cell: number, price: number): void {
    this.priceByCell[cell] = price;
    this.#isDirtyByBlock[cell >> BLOCK_SHIFT] = 1;
  }

  #wipe(): void {
    const isDirty = this.#isDirtyByBlock;
    for (let first = 0, end = 0; (first = isDirty.indexOf(1, end)) !== -1;) {
      end = isDirty.indexOf(0, first);
      isDirty.fill(0, first, end);
      this.priceByCell.fill(Infinity, first << BLOCK_SHIFT, end << BLOCK_SHIFT);
    }
  }

  /**
   * Tries the steps on from a cell. Where only the same step again is worth trying, it slides: it
   * prices a line of cells over even ground, and queues only the last. That is so after a step
   * that allows no turn. It is also so if every turn here is beaten by a cheaper way, since that
   * way can run alongside the slide, and beat every later turn too.
   */
  #expand(visit: number): void {
    const { priceByCell, graph: { offsetByDirection, bitsByCell, prices } } = this;
    const queue = this.#queue, onward = this.#onward, estimate = this.#estimate;
    const cell = visit >> 4, arrival = visit & 15, spent = queue.price;
    // A cheaper way here may have been found while the visit waited.
    if (priceByCell[cell] !== spent) return;
    const bits = bitsByCell[cell];
    let turnsAreBeaten = evennessOf(bits) === 1;
    for (let steps = bits & onward[2 * arrival + evennessOf(bits)]; steps !== 0;) {
      const direction = lowestBit(steps & ~(1 << arrival) || steps),
        offset = offsetByDirection[direction];
      steps ^= 1 << direction;
      let next = cell + offset;
      const step = prices[2 * terrainOf(bitsByCell[next]) + (direction >> 2)];
      let price = spent + step;
      if (price > priceByCell[next]) continue;
      const slides = onward[2 * direction + 1] === 1 << direction ||
        turnsAreBeaten && direction === arrival;
      turnsAreBeaten = false;
      for (let left = slides ? LONGEST_SLIDE : 0; price < priceByCell[next]; left--) {
        this.setPrice(next, price);
        if (left === 0 || evennessOf(bitsByCell[next]) === 0) {
          const key = estimate === undefined ? price : price + estimate.at(next);
          // Going on at once while the key holds level crosses open ground without filling it.
          queue.add(next << 4 | direction, price, key, key === queue.key);
          break;
        }
        next += offset;
        price += step;
      }
    }
  }
}

/**
 * The steps worth trying after each arrival, as bits, at `2 * arrival + evenness`. Over even ground
 * the same steps cost the same in any order, so one order is enough: diagonal steps before straight
 * ones or, with no diagonals, north and south before east and west.
 */
function onwardSteps(diagonal: boolean): Uint8Array {
  const onward = new Uint8Array(2 * (AT_START + 1)).fill(0xff);
  STEPS.forEach(([x, y], arrival) => {
    let turns = 0;
    if (!diagonal && x === 0) turns = EAST_BIT | WEST_BIT;
    if (x !== 0 && y !== 0) turns = 1 << directionOf(x, 0) | 1 << directionOf(0, y);
    onward[2 * arrival] = STEPS_AHEAD[arrival];
    onward[2 * arrival + 1] = 1 << arrival | turns;
  });
  return onward;
}

// The search over cells. With an estimate of what is left to pay it is A*; with none, Dijkstra's.
import { clamp, lowestBit } from "../../core/math.ts";
import { directionOf, EAST_BIT, STEPS, WEST_BIT } from "../../grid/directions.ts";
import { BucketQueue } from "./bucket-queue.ts";
import { ALL_STEPS, EVEN_BITS, type StepGraph, STEPS_AHEAD, terrainOf } from "./graph.ts";

export type Prices = Float32Array | Float64Array;

export interface Estimate {
  /** A price that no route from this cell to the goal can beat. */
  at(cell: number): number;
  /** True only if some route costs just that. */
  isExactAt(cell: number): boolean;
}

// The queue holds visits: `cell << 4 | arrival`, where the arrival is a direction or this.
const AT_START = 8;
/** A longer slide saves few visits, and prices more cells that the route never needs. */
const LONGEST_SLIDE = 16;
/** The width of the queue's buckets, as a fraction of the cheapest step. */
const WIDEST_BUCKET = 1 / 2, NARROWEST_BUCKET = 1 / 32;
/** Prices are wiped in blocks of 512 cells. */
const BLOCK_SHIFT = 9;

/** Prices cells outwards from a start, over arrays that every query reuses. */
export class Search {
  /** The cheapest price found so far from the start to each cell; Infinity where there is none. */
  readonly priceByCell: Prices;
  /** 1 for each block that the next query must wipe, which for a short route is far from all. */
  readonly #isDirtyByBlock: Uint8Array;
  readonly #queue: BucketQueue;
  readonly #evenSteps: Uint8Array;
  #estimate: Estimate | undefined;

  constructor(readonly graph: StepGraph) {
    const cells = graph.width * graph.height;
    this.priceByCell = new (graph.fitsFloat32 ? Float32Array : Float64Array)(cells).fill(Infinity);
    // A spare block, which is never dirty, ends the last stretch of those that are.
    this.#isDirtyByBlock = new Uint8Array((cells >> BLOCK_SHIFT) + 2);
    this.#evenSteps = stepsOnEvenGround(graph.diagonal);
    // Costs that differ only slightly need narrow buckets to sort them, or cells are visited often.
    const width = graph.isUniform
      ? WIDEST_BUCKET
      : clamp(graph.costRatio - 1, NARROWEST_BUCKET, WIDEST_BUCKET);
    this.#queue = new BucketQueue(width * graph.leastPrice);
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
  pricesFrom(start: number): Prices {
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
   * Tries the steps on from a cell. Where no turn can be worth taking, it slides, as jump point
   * search jumps: it prices a line of cells over even ground, and queues only the last. There are
   * two such cases. One is a step after which `stepsOnEvenGround` allows no turn. The other is that
   * a cheaper way has beaten every turn here, since it can run alongside and beat the later ones.
   */
  #expand(visit: number): void {
    const { priceByCell, graph: { offsetByDirection, bitsByCell, prices } } = this;
    const queue = this.#queue, estimate = this.#estimate;
    const evenSteps = this.#evenSteps, isDirtyByBlock = this.#isDirtyByBlock;
    const cell = visit >> 4, arrival = visit & 15, spent = queue.price;
    // A cheaper way here may have been found while the visit waited.
    if (priceByCell[cell] !== spent) return;
    let steps = bitsByCell[cell] & ALL_STEPS, turnsAreBeaten = false;
    if (arrival !== AT_START) {
      turnsAreBeaten = (bitsByCell[cell] & EVEN_BITS[arrival]) !== 0;
      steps &= turnsAreBeaten ? evenSteps[arrival] : STEPS_AHEAD[arrival];
    }
    while (steps !== 0) {
      // The turns come first, to learn whether they are beaten.
      const direction = lowestBit(steps & ~(1 << arrival) || steps);
      steps ^= 1 << direction;
      const offset = offsetByDirection[direction], isDiagonal = direction >> 2;
      let next = cell + offset, bits = bitsByCell[next];
      let price = spent + prices[2 * terrainOf(bits) + isDiagonal];
      if (price > priceByCell[next]) continue;
      const slides = evenSteps[direction] === 1 << direction ||
        turnsAreBeaten && direction === arrival;
      const evenBit = slides ? EVEN_BITS[direction] : 0;
      turnsAreBeaten = false;
      for (let left = LONGEST_SLIDE; left > 0 && (bits & evenBit) !== 0; left--) {
        if (price >= priceByCell[next]) break;
        // This is `setPrice`, written out because any call in this loop slows the search.
        priceByCell[next] = price;
        isDirtyByBlock[next >> BLOCK_SHIFT] = 1;
        bits = bitsByCell[next += offset];
        price += prices[2 * terrainOf(bits) + isDiagonal];
      }
      if (price >= priceByCell[next]) continue;
      this.setPrice(next, price);
      queue.add(
        next << 4 | direction,
        price,
        estimate === undefined ? price : price + estimate.at(next),
      );
    }
  }
}

/**
 * By the direction of a step onto even ground, those worth trying next, as bits. There the same
 * steps cost the same in any order, so one order is enough: diagonal steps before straight ones or,
 * with no diagonals, north and south before east and west.
 */
function stepsOnEvenGround(diagonal: boolean): Uint8Array {
  return Uint8Array.from(STEPS, ([x, y], arrival) => {
    let turns = 0;
    if (!diagonal && x === 0) turns = EAST_BIT | WEST_BIT;
    if (x !== 0 && y !== 0) turns = 1 << directionOf(x, 0) | 1 << directionOf(0, y);
    return 1 << arrival | turns;
  });
}

import { type Box, cellsIn, clipBox } from "../../grid/box.ts";
import {
  ALL_SIDES,
  EAST_BIT,
  innerSides,
  SOUTH_BIT,
  STEP_X,
  STEP_Y,
} from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import { zeros } from "./pool.ts";

/**
 * The slots of a map: the places where a pattern can lie, named by their top left cell. Unless
 * the map wraps there are `n - 1` fewer slots than cells each way, and the last slots of each
 * row and column show the cells that are left over.
 */
export class SlotGrid implements Size {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  /** For each slot, the set of sides on which it is not the last. */
  readonly #innerSides: Uint8Array;
  /** For each such set and each side, what to add to a slot to reach its neighbour. */
  readonly steps = zeros(Int32Array, 4 * (ALL_SIDES + 1));

  constructor(readonly map: Size, readonly n: number, readonly wraps: boolean) {
    const overhang = wraps ? 0 : n - 1;
    const width = this.width = map.width - overhang;
    const height = this.height = map.height - overhang;
    const count = this.count = width * height;
    this.#innerSides = innerSides(this);
    for (let side = 0; side < 4; side++) {
      const inside = STEP_X[side] + STEP_Y[side] * width;
      const overEdge = wraps ? inside - STEP_X[side] * width - STEP_Y[side] * count : -count;
      for (let inner = 0; inner <= ALL_SIDES; inner++) {
        this.steps[4 * inner + side] = inner & 1 << side ? inside : overEdge;
      }
    }
  }

  /** Where a slot's four `steps` start. A loop that visits them all is quicker than `beside`. */
  firstStep(slot: number): number {
    return this.#innerSides[slot] << 2;
  }

  /** The slot on one side of another; negative if there is none. */
  beside(slot: number, side: number): number {
    return slot + this.steps[this.firstStep(slot) | side];
  }

  all(): number[] {
    return cellsIn({ x: 0, y: 0, width: this.width, height: this.height }, this);
  }

  /** The slots in a box, each once. */
  slotsIn(box: Box): number[] {
    return cellsIn(this.wraps ? box : clipBox(box, this), this);
  }

  /** The slot that shows a cell, and the cell's place in that slot's pattern. */
  locate(cell: number): [slot: number, place: number] {
    const x = cell % this.map.width, y = (cell - x) / this.map.width;
    const left = Math.min(x, this.width - 1), top = Math.min(y, this.height - 1);
    return [top * this.width + left, (y - top) * this.n + x - left];
  }

  /** Calls `visit` on each cell that a slot shows: the reverse of `locate`. */
  eachCell(slot: number, visit: (cell: number, place: number) => void): void {
    const { n, map } = this;
    const inner = this.wraps ? ALL_SIDES : this.#innerSides[slot];
    const corner = this.cellOf(slot);
    for (let y = 0; y < (inner & SOUTH_BIT ? 1 : n); y++) {
      for (let x = 0; x < (inner & EAST_BIT ? 1 : n); x++) {
        visit(corner + y * map.width + x, y * n + x);
      }
    }
  }

  /** The cell at a slot's top left. */
  cellOf(slot: number): number {
    return slot + (slot / this.width | 0) * (this.map.width - this.width);
  }
}

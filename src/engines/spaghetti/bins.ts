import type { Size } from "../../grid/grid.ts";
import { clamp } from "../../core/math.ts";

const BIN_SIDE = 2;
/** Walls that keep their clearance put 5 beads in a bin, and half of this where forks crowd. */
const BIN_CAPACITY = 24;
const BIN_FLOATS = 3 * BIN_CAPACITY;

/** A spatial grid of beads. Most of growing a maze is asking it what is near. */
export class Bins {
  /** The beads that the last `gather` found. */
  readonly found: Int32Array = new Int32Array(1024);
  /** x, y and number for each bead, bin by bin and oldest first, so a search reads in order. */
  readonly #slots: Float32Array;
  /** How many of each bin's floats are in use. */
  readonly #used: Uint8Array;
  readonly #columns: number;
  readonly #rows: number;

  constructor({ width, height }: Size) {
    this.#columns = Math.ceil(width / BIN_SIDE);
    this.#rows = Math.ceil(height / BIN_SIDE);
    this.#used = new Uint8Array(this.#columns * this.#rows);
    this.#slots = new Float32Array(BIN_FLOATS * this.#used.length);
  }

  add(x: number, y: number, bead: number): void {
    const bin = this.#binAt(x, y), slot = bin * BIN_FLOATS + this.#used[bin];
    this.#slots[slot] = x;
    this.#slots[slot + 1] = y;
    this.#slots[slot + 2] = bead;
    this.#used[bin] += 3;
  }

  /** Removes the newest bead of the bin that holds a point. */
  removeNewest(x: number, y: number): void {
    this.#used[this.#binAt(x, y)] -= 3;
  }

  clear(): void {
    this.#used.fill(0);
  }

  /** Puts the beads within `radius` of a point, from `oldest` on, into `found`, and counts them. */
  gather(x: number, y: number, radius: number, oldest: number = 0): number {
    const slots = this.#slots, used = this.#used, found = this.found;
    const left = this.#column(x - radius), right = this.#column(x + radius);
    let count = 0;
    for (let row = this.#row(y - radius), last = this.#row(y + radius); row <= last; row++) {
      for (let bin = row * this.#columns + left; bin <= row * this.#columns + right; bin++) {
        for (let slot = bin * BIN_FLOATS, end = slot + used[bin]; slot < end; slot += 3) {
          const dx = slots[slot] - x, dy = slots[slot + 1] - y, bead = slots[slot + 2] | 0;
          // Writing every bead and counting only some beats a branch that cannot be predicted.
          found[count] = bead;
          count += +(dx * dx + dy * dy < radius * radius) & +(bead >= oldest);
        }
      }
    }
    return count;
  }

  /** Whether no bead lies within `radius` of a point. */
  isClear(x: number, y: number, radius: number): boolean {
    // Most places are not, and the point's own bin is the likeliest to show it.
    const slots = this.#slots, bin = this.#binAt(x, y);
    for (let slot = bin * BIN_FLOATS, end = slot + this.#used[bin]; slot < end; slot += 3) {
      const dx = slots[slot] - x, dy = slots[slot + 1] - y;
      if (dx * dx + dy * dy < radius * radius) return false;
    }
    return this.gather(x, y, radius) === 0;
  }

  #binAt(x: number, y: number): number {
    return this.#row(y) * this.#columns + this.#column(x);
  }

  #column(x: number): number {
    return clamp((x / BIN_SIDE) | 0, 0, this.#columns - 1);
  }

  #row(y: number): number {
    return clamp((y / BIN_SIDE) | 0, 0, this.#rows - 1);
  }
}

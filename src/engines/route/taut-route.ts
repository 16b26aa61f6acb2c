// The straightest of the shortest routes through a series of portals: that of a string pulled taut
// (the funnel algorithm). Portal `index` lies `index + 0.5` rows along the route, whether it leads
// north or south, so only the columns at which the string crosses are left to find.
import type { Size } from "../../grid/grid.ts";

export class TautRoute {
  readonly #width: number;
  readonly #cells: Int32Array;
  #length = 0;
  // By portal: the row that it leads into, and its first and last columns.
  readonly #rows: Int32Array;
  readonly #lefts: Int32Array;
  readonly #rights: Int32Array;
  #portals = 0;

  constructor({ width, height }: Size) {
    this.#width = width;
    this.#cells = new Int32Array(width * height);
    this.#rows = new Int32Array(width * height);
    this.#lefts = new Int32Array(width * height);
    this.#rights = new Int32Array(width * height);
  }

  clear(): void {
    this.#length = this.#portals = 0;
  }

  addPortal(row: number, left: number, right: number): void {
    this.#rows[this.#portals] = row;
    this.#lefts[this.#portals] = left;
    this.#rights[this.#portals++] = right;
  }

  /** In memory that the next route reuses. */
  cellsBetween(start: number, goal: number): Int32Array {
    const width = this.#width, count = this.#portals;
    // The goal is one more portal, of one cell, for the string to end at.
    this.#lefts[count] = this.#rights[count] = goal % width;
    for (let portal = this.#pull(start % width, 0, 0); portal < count;) {
      portal = this.#pull(this.#lefts[portal - 1], portal - 0.5, portal);
    }
    let cell = start, rowStart = start - start % width;
    for (let portal = 0; portal < count; portal++) {
      this.#walk(cell, rowStart + this.#lefts[portal]);
      rowStart = this.#rows[portal] * width;
      cell = rowStart + this.#lefts[portal];
    }
    this.#walk(cell, goal);
    return this.#cells.subarray(0, this.#length);
  }

  /**
   * Pulls the string straight from a bend, through portal `first` and as many more as it can, and
   * moves each one's left end to where the string crosses it. It returns the portal after those.
   */
  #pull(bendX: number, bendRow: number, first: number): number {
    const lefts = this.#lefts, rights = this.#rights, count = this.#portals;
    // The slopes that pass through every portal so far, and the portals that limit them.
    let least = -Infinity, most = Infinity, leastAt = first, mostAt = first;
    let slope = 0, last = count - 1;
    for (let portal = first; portal <= count; portal++) {
      const rows = Math.min(portal + 0.5, count) - bendRow;
      const toLeft = (lefts[portal] - bendX) / rows, toRight = (rights[portal] - bendX) / rows;
      if (toLeft > most || toRight < least) {
        slope = toLeft > most ? most : least;
        last = toLeft > most ? mostAt : leastAt;
        break;
      }
      slope = toLeft;
      if (toLeft >= least) {
        least = toLeft;
        leastAt = portal;
      }
      if (toRight <= most) {
        most = toRight;
        mostAt = portal;
      }
    }
    for (let portal = first; portal <= last; portal++) {
      lefts[portal] = Math.round(bendX + slope * (portal + 0.5 - bendRow));
    }
    return last + 1;
  }

  /** Adds the cells along a row, both ends included. */
  #walk(from: number, to: number): void {
    const step = to < from ? -1 : 1;
    for (let cell = from; cell !== to + step; cell += step) this.#cells[this.#length++] = cell;
  }
}

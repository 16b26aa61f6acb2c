import type { Point, Size } from "../../grid/grid.ts";

/** The cells or slots from `left` and `top` up to, but not including, `right` and `bottom`. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxAround([x, y]: Point, radius: number): Box {
  return grown({ left: x, top: y, right: x + 1, bottom: y + 1 }, radius);
}

export function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** The part of a box that lies within a grid. */
export function clipped({ left, top, right, bottom }: Box, { width, height }: Size): Box {
  return {
    left: Math.max(left, 0),
    top: Math.max(top, 0),
    right: Math.min(right, width),
    bottom: Math.min(bottom, height),
  };
}

/** The cells in a box, each once. Past an edge of the grid, the box comes in at the other side. */
export function cellsIn({ left, top, right, bottom }: Box, { width, height }: Size): number[] {
  const cells: number[] = [];
  for (let y = top; y < Math.min(bottom, top + height); y++) {
    const row = (y % height + height) % height * width;
    for (let x = left; x < Math.min(right, left + width); x++) {
      cells.push(row + (x % width + width) % width);
    }
  }
  return cells;
}

/** The sides, as bits of a rim. */
const RIGHT = 1, BOTTOM = 2, LEFT = 4, TOP = 8;

/**
 * The slots of a picture: the places where a pattern can lie, named by their top left cell. Unless
 * the picture wraps there are `n - 1` fewer slots than cells each way, and the last slots of each
 * row and column show the cells that are left over. Sides are numbered right, down, left, up.
 */
export class Lattice implements Size {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  /** For each slot, a bit for each side on which it is the last. */
  readonly #rims: Uint8Array;
  /** What to add to a slot to reach its neighbour: four steps inside, then four over the rim. */
  readonly #steps: Int32Array;

  constructor(readonly picture: Size, readonly n: number, readonly wraps: boolean) {
    const overhang = wraps ? 0 : n - 1;
    const width = this.width = picture.width - overhang;
    const height = this.height = picture.height - overhang;
    const count = this.count = width * height;
    const over = wraps ? [1 - width, width - count, width - 1, count - width] : [];
    this.#steps = new Int32Array(8).fill(-count);
    this.#steps.set([1, width, -1, -width, ...over]);
    const rims = this.#rims = new Uint8Array(count).fill(TOP, 0, width);
    for (let slot = count - width; slot < count; slot++) rims[slot] |= BOTTOM;
    for (let slot = 0; slot < count; slot += width) {
      rims[slot] |= LEFT;
      rims[slot + width - 1] |= RIGHT;
    }
  }

  /** The slot on one side of another; negative if there is none. */
  beside(slot: number, side: number): number {
    return slot + this.#steps[(this.#rims[slot] >> side & 1) << 2 | side];
  }

  /** The slots in a box, each once. */
  slotsIn(box: Box): number[] {
    return cellsIn(this.wraps ? box : clipped(box, this), this);
  }

  /** The slot that shows a cell, and the cell's place in that slot's pattern. */
  locate(cell: number): [slot: number, place: number] {
    const x = cell % this.picture.width, y = (cell - x) / this.picture.width;
    const left = Math.min(x, this.width - 1), top = Math.min(y, this.height - 1);
    return [top * this.width + left, (y - top) * this.n + x - left];
  }

  /** Calls `visit` on each cell that a slot shows: the reverse of `locate`. */
  eachCell(slot: number, visit: (cell: number, place: number) => void): void {
    const { n, picture } = this;
    const rim = this.wraps ? 0 : this.#rims[slot];
    const corner = this.cellOf(slot);
    for (let y = 0; y < (rim & BOTTOM ? n : 1); y++) {
      for (let x = 0; x < (rim & RIGHT ? n : 1); x++) {
        visit(corner + y * picture.width + x, y * n + x);
      }
    }
  }

  /** The cell at a slot's top left. */
  cellOf(slot: number): number {
    return slot + (slot / this.width | 0) * (this.picture.width - this.width);
  }
}

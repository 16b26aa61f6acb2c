import { clamp } from "../../../core/math.ts";
import { Speckle } from "../../../grid/speckle.ts";
import type { Canvas } from "../constraint.ts";

const FORBIDDEN = -1;
/** Keeps a price within its byte. */
const HIGHEST_PRICE = 100;
/** Veins lie about this many cells apart, and repeat in tiles of this size. */
const VEIN_SPACING = 4, VEIN_TILE = { width: 64, height: 64 };
/** Ground off the veins costs about this many times as much to dig. */
const HARDNESS = 20;

/** The price of digging through each cell, which rises where digging fails. */
export class Prices {
  readonly #canvas: Canvas;
  readonly #even: Int8Array;
  #veined?: Int8Array;
  #priceByCell: Int8Array;

  constructor(canvas: Canvas, canOpen: (cell: number) => boolean) {
    this.#canvas = canvas;
    this.#even = new Int8Array(canvas.cells.length).map((_, cell) => canOpen(cell) ? 1 : FORBIDDEN);
    this.#priceByCell = this.#even.slice();
  }

  reset(hasVeins: boolean): void {
    this.#priceByCell.set(hasVeins ? this.#veined ??= this.#drawVeins() : this.#even);
  }

  raise(cells: readonly number[]): void {
    const prices = this.#priceByCell;
    for (const cell of cells) {
      prices[cell] = Math.min(prices[cell] + this.#canvas.random.below(3), HIGHEST_PRICE);
    }
  }

  /** What it costs to pass each cell of the picture as it stands: nothing, where it is open. */
  tolls(isOpen: readonly boolean[]): Int8Array {
    const { cells } = this.#canvas;
    return this.#priceByCell.map((price, cell) => isOpen[cells[cell]] ? 0 : price);
  }

  /** Prices that are low along the winding valleys of a speckle field, and high between them. */
  #drawVeins(): Int8Array {
    const { width, random } = this.#canvas;
    const hardness = new Speckle(VEIN_TILE, VEIN_SPACING, random);
    return this.#even.map((price, cell) => {
      const extra = HARDNESS * hardness.at(cell % width, Math.floor(cell / width));
      return price === FORBIDDEN ? price : clamp(price + extra, price, HIGHEST_PRICE);
    });
  }
}

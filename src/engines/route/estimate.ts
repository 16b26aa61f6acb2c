import type { Board } from "./board.ts";

/** Cells from which the price to every other is known. */
export interface Landmarks {
  count: number;
  /** From landmark `index` to `cell` is at `index * cells + cell`; 0 where there is no way. */
  prices: Float64Array;
  /** Whether every route costs the same both ways, which lets each landmark serve twice. */
  isSymmetric: boolean;
}

export const NO_LANDMARKS: Landmarks = { count: 0, prices: new Float64Array(), isSymmetric: false };

/** More landmarks than this to a query cost more in look-ups than they save in cells. */
const MOST_CONSULTED = 4;

/**
 * A price that no route between a fixed cell, the anchor, and another cell can beat: that of a
 * beeline over the cheapest terrain, or what the triangle inequality makes of a landmark.
 */
export class Estimate {
  #anchorX = 0;
  #anchorY = 0;
  #straight = 0.5;
  /** What a diagonal costs beyond a straight step; without diagonals, a second straight step. */
  #extra = 0.5;
  #prices = NO_LANDMARKS.prices;
  #consulted = 0;
  // Consulted landmark `slot` estimates `signs[slot] * prices[starts[slot] + cell] + bases[slot]`.
  readonly #starts = new Int32Array(MOST_CONSULTED + 1);
  readonly #signs = new Float64Array(MOST_CONSULTED + 1);
  readonly #bases = new Float64Array(MOST_CONSULTED + 1);
  readonly #merits = new Float64Array(MOST_CONSULTED + 1);

  /** `sense` is 1 for routes that leave the anchor, and -1 for those that end there. */
  constructor(readonly board: Board, readonly sense: 1 | -1) {
    this.#straight = this.#extra = 0;
  }

  /** Takes note of the board's cheapest terrain. */
  survey(): void {
    const { board } = this, [cheapest] = board.openTerrains();
    // Prices that are not exact would let rounding push an estimate too high, so they get none.
    if (cheapest === undefined || !board.isExact) return;
    this.#straight = board.prices[2 * cheapest];
    this.#extra = board.diagonal ? board.prices[2 * cheapest + 1] - this.#straight : this.#straight;
  }

  /** Sets the anchor, and picks the landmarks that say most about the way to or from `far`. */
  aim(anchor: number, far: number, { count, prices, isSymmetric }: Landmarks): void {
    const { width, height } = this.board;
    this.#anchorX = anchor % width;
    this.#anchorY = (anchor / width) | 0;
    this.#prices = prices;
    this.#consulted = 0;
    for (let index = 0; index < count; index++) {
      const start = index * width * height, rise = prices[start + far] - prices[start + anchor];
      const sign = !isSymmetric ? this.sense : rise < 0 ? -1 : 1;
      this.#consider(start, sign, -sign * prices[start + anchor], sign * rise);
    }
  }

  at(cell: number, x: number, y: number): number {
    const across = Math.abs(x - this.#anchorX), down = Math.abs(y - this.#anchorY);
    let best = across > down
      ? this.#straight * across + this.#extra * down
      : this.#straight * down + this.#extra * across;
    for (let slot = 0; slot < this.#consulted; slot++) {
      const price = this.#signs[slot] * this.#prices[this.#starts[slot] + cell] + this.#bases[slot];
      if (price > best) best = price;
    }
    return best;
  }

  /** Inserts a landmark in order of merit. The slot past the last takes whichever drops out. */
  #consider(start: number, sign: number, base: number, merit: number): void {
    let slot = this.#consulted;
    for (; slot > 0 && this.#merits[slot - 1] < merit; slot--) {
      this.#starts[slot] = this.#starts[slot - 1];
      this.#signs[slot] = this.#signs[slot - 1];
      this.#bases[slot] = this.#bases[slot - 1];
      this.#merits[slot] = this.#merits[slot - 1];
    }
    this.#starts[slot] = start;
    this.#signs[slot] = sign;
    this.#bases[slot] = base;
    this.#merits[slot] = merit;
    this.#consulted = Math.min(this.#consulted + 1, MOST_CONSULTED);
  }
}

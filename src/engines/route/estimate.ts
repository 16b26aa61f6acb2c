import type { Board } from "./board.ts";
import type { Landmarks, Table } from "./landmarks.ts";

/**
 * A price that no route between a fixed cell, the anchor, and another cell can beat: that of a
 * beeline over the cheapest terrain, or what the landmarks prove.
 */
export class Estimate {
  #anchorX = 0;
  #anchorY = 0;
  #anchorPrice = 0;
  // A beeline's price is `perStep * (across + down) + perSkew * |across - down|`.
  #perStep = 0;
  #perSkew = 0;
  #isUniform = false;
  #hasLandmarks = false;
  // One landmark from beyond each end of the route. More cost more to consult than they save.
  #beyondAnchor: Table = new Int16Array();
  #beyondFar: Table = new Int16Array();
  #anchorFromBeyond = 0;
  #anchorFromBeyondFar = 0;
  #unit = 0;

  /** `sense` is 1 for routes that end at the anchor, and -1 for those that leave it. */
  constructor(readonly board: Board, readonly sense: 1 | -1) {}

  /** Takes note of the board's cheapest terrain. Until then, every estimate is 0. */
  survey(): void {
    const { board } = this, terrains = board.openTerrains();
    // Prices that are not exact would let rounding push an estimate too high, so they get none.
    if (terrains.length === 0 || !board.isExact) return;
    const straight = board.prices[2 * terrains[0]];
    this.#perStep = board.diagonal ? board.prices[2 * terrains[0] + 1] / 2 : straight;
    this.#perSkew = straight - this.#perStep;
    this.#isUniform = straight === board.prices[2 * terrains.at(-1)!];
  }

  /** Sets the anchor, and picks the landmarks that say most about the way to or from `far`. */
  aim(anchor: number, far: number, { tables, unit }: Landmarks): void {
    this.#anchorX = anchor % this.board.width;
    this.#anchorY = (anchor / this.board.width) | 0;
    this.#anchorPrice = this.board.price(anchor, 0);
    this.#hasLandmarks = tables.length > 0;
    if (!this.#hasLandmarks) return;
    let most = -Infinity, least = Infinity;
    for (const table of tables) {
      const rise = table[far] - table[anchor];
      if (rise > most) most = rise, this.#beyondAnchor = table;
      if (rise < least) least = rise, this.#beyondFar = table;
    }
    this.#anchorFromBeyond = this.#beyondAnchor[anchor];
    this.#anchorFromBeyondFar = this.#beyondFar[anchor];
    this.#unit = unit;
  }

  at(cell: number): number {
    const { width } = this.board, y = (cell / width) | 0, x = cell - y * width;
    const across = Math.abs(x - this.#anchorX), down = Math.abs(y - this.#anchorY);
    const beeline = this.#perStep * (across + down) + this.#perSkew * Math.abs(across - down);
    return this.#hasLandmarks ? larger(beeline, this.#byLandmarks(cell)) : beeline;
  }

  /** The triangle inequality, once for each landmark. */
  #byLandmarks(cell: number): number {
    const distance = this.#unit * larger(
      this.#beyondAnchor[cell] - this.#anchorFromBeyond,
      this.#anchorFromBeyondFar - this.#beyondFar[cell],
    );
    if (this.#isUniform) return distance;
    // A distance charges half for each end, where a route pays all for its last cell and no more.
    return distance + this.sense * (this.#anchorPrice - this.board.price(cell, 0)) / 2;
  }
}

/** With no branch for the processor to mispredict. Prices are small enough for it to be exact. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

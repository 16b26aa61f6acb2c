import type { Point } from "../../grid/grid.ts";

/** More squares than lie along any map. */
const ROW = 1 << 15;

/** Finds the nearest of many items that lies within `reach` of a point. */
export class PointIndex<Item extends { at: Point }> {
  readonly #itemsBySquare = new Map<number, Item[]>();

  constructor(readonly reach: number) {}

  add(item: Item): void {
    const square = this.#indexOf(item.at[1]) * ROW + this.#indexOf(item.at[0]);
    const items = this.#itemsBySquare.get(square);
    if (items) items.push(item);
    else this.#itemsBySquare.set(square, [item]);
  }

  /** `within` may be less than the index's reach, which is quicker. */
  nearest(point: Point, within: number, suits?: (item: Item) => boolean): Item | undefined {
    const x = point[0], y = point[1];
    const left = this.#indexOf(x - within), right = this.#indexOf(x + within);
    const top = this.#indexOf(y - within), bottom = this.#indexOf(y + within);
    let best: Item | undefined, least = within * within;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const items = this.#itemsBySquare.get(row * ROW + column);
        if (!items) continue;
        for (let index = 0; index < items.length; index++) {
          const item = items[index],
            dx = item.at[0] - x,
            dy = item.at[1] - y,
            square = dx * dx + dy * dy;
          if (square >= least || (suits && !suits(item))) continue;
          best = item;
          least = square;
        }
      }
    }
    return best;
  }

  /** The column or row of squares that a coordinate lies in. */
  #indexOf(coordinate: number): number {
    return Math.floor(coordinate / this.reach) | 0;
  }
}

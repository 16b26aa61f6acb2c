import type { Point } from "../../grid/grid.ts";

/** More squares than lie along any map. */
const ROW = 1 << 15;

/** Finds the nearest of many items that lies within `reach` of a point. */
export class PointIndex<Item extends { at: Point }> {
  readonly #itemsBySquare = new Map<number, Item[]>();

  constructor(readonly reach: number) {}

  add(item: Item): void {
    const square = Math.floor(item.at[1] / this.reach) * ROW + Math.floor(item.at[0] / this.reach);
    const items = this.#itemsBySquare.get(square);
    if (items) items.push(item);
    else this.#itemsBySquare.set(square, [item]);
  }

  /** `within` may be less than the index's reach, which is quicker. */
  nearest(point: Point, within: number, suits?: (item: Item) => boolean): Item | undefined {
    const { reach } = this, x = point[0], y = point[1];
    let best: Item | undefined, least = within * within;
    for (let row = Math.floor((y - within) / reach); row * reach <= y + within; row++) {
      for (let column = Math.floor((x - within) / reach); column * reach <= x + within; column++) {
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
}

import { cellAt, formatPoint, type Point, type Size } from "../../../grid/grid.ts";
import { type Constraint, nameOf, type Wish } from "../constraint.ts";

export interface Pin extends Wish {
  at: Point;
}

/** Each pinned cell holds its terrain. */
export function pins(list: readonly Pin[]): Constraint {
  return (picture) => ({
    demands: list.map((pin) => ({
      cells: [cellAt(picture, pin.at)],
      items: pin.items,
      label: `the pin of ${nameOf(pin)} at ${formatPoint(pin.at)}`,
      option: pin.option,
    })),
  });
}

/** The outermost ring of cells holds one terrain. */
export function border(wish: Wish): Constraint {
  const { items, option } = wish;
  return (picture) => ({
    demands: [{ cells: ringOf(picture), items, label: `the border of ${nameOf(wish)}`, option }],
  });
}

function ringOf({ width, height }: Size): number[] {
  const cells: number[] = [];
  for (let x = 0; x < width; x++) cells.push(x, (height - 1) * width + x);
  for (let y = 1; y < height - 1; y++) cells.push(y * width, y * width + width - 1);
  return cells;
}

import { cellAt, formatPoint, type Point, type Size } from "../../../core/grid.ts";
import type { Constraint, Wish } from "../constraint.ts";

export interface Pin extends Wish {
  at: Point;
}

/** Each pinned cell holds its terrain. */
export function pins(list: readonly Pin[]): Constraint {
  return (picture) => ({
    demands: list.map(({ at, items, name, option }) => ({
      cells: [cellAt(picture, at)],
      items,
      label: `the pin of ${name} at ${formatPoint(at)}`,
      option,
    })),
  });
}

/** The outermost ring of cells holds one terrain. */
export function border({ items, name, option }: Wish): Constraint {
  return (picture) => ({
    demands: [{ cells: ringOf(picture), items, label: `the border of ${name}`, option }],
  });
}

function ringOf({ width, height }: Size): number[] {
  const cells: number[] = [];
  for (let x = 0; x < width; x++) cells.push(x, (height - 1) * width + x);
  for (let y = 1; y < height - 1; y++) cells.push(y * width, y * width + width - 1);
  return cells;
}

// What lies at a position on a ground, and which cells lie near it.
import type { Ground, Terrain } from "../art/ground.ts";
import { clamp } from "../core/math.ts";
import { type Point, pointOf, type Size } from "../grid/grid.ts";

/** The terrain in a cell, or under any position. The cells at the edge carry on beyond it. */
export function terrainAt({ width, height, legend, cells }: Ground, at: Point): Terrain {
  const x = clamp(Math.floor(at[0]), 0, width - 1), y = clamp(Math.floor(at[1]), 0, height - 1);
  return legend[cells[y * width + x]];
}

export function isWater(ground: Ground, at: Point): boolean {
  return terrainAt(ground, at).look === "water";
}

/** The first of `cells` that lies nearest to `target`. */
export function nearestOf(size: Size, cells: Iterable<number>, target: Point): Point | undefined {
  let nearest: Point | undefined, least = Infinity;
  for (const cell of cells) {
    const at = pointOf(size, cell), dx = at[0] - target[0], dy = at[1] - target[1];
    const square = dx * dx + dy * dy;
    if (square < least) [nearest, least] = [at, square];
  }
  return nearest;
}

/** The cell of `choices` that lies nearest to the middle of `cells`. */
export function middlemostOf(
  size: Size,
  cells: Iterable<number>,
  choices: Iterable<number> = cells,
): Point {
  let count = 0, x = 0, y = 0;
  for (const cell of cells) {
    count++;
    x += cell % size.width;
    y += Math.floor(cell / size.width);
  }
  return nearestOf(size, choices, [x / count, y / count])!;
}

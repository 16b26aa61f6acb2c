// What a dungeon's square cells stand for: a lone cell of wall is a round pillar, a wall that runs
// in steps is a slanting one, and a box of water is a basin.
import { boxAround, cellsIn } from "../../grid/box.ts";
import { type Point, pointOf } from "../../grid/grid.ts";
import type { Ring } from "../../grid/rings.ts";
import type { MapCanvas } from "./canvas.ts";
import { type Curve, polygonOf } from "./curves.ts";

/** Fewer short edges in a row than this are a notch, which stays square. */
const LEAST_STEPS = 3;

/** Whether its walls are those of rooms, and not those of a town or a field. */
function isInterior(canvas: MapCanvas): boolean {
  return canvas.isFine && canvas.itemsThatLook("floor").length > 0 &&
    canvas.itemsThatLook("building").length === 0;
}

/** The cells of wall that have floor all round them. */
export function pillarsOf(canvas: MapCanvas): number[] {
  const { map } = canvas, lookOf = (cell: number): unknown => map.legend[map.cells[cell]].look;
  if (!isInterior(canvas)) return [];
  return [...map.cells.keys()].filter((cell) => {
    const [x, y] = pointOf(map, cell);
    return lookOf(cell) === "wall" && canvas.lookAt(x - 1, y) === "floor" &&
      canvas.lookAt(x + 1, y) === "floor" && y > 0 && y < map.height - 1 &&
      cellsIn(boxAround([x, y], 1), map).every((it) => it === cell || lookOf(it) === "floor");
  });
}

/** Whether a ring of water was built: it has four corners, and there is masonry but no cave. */
export function isBasin(canvas: MapCanvas, { sides }: Ring): boolean {
  return sides.filter((side, at) => side !== sides.at(at - 1)).length === 4 && isInterior(canvas) &&
    canvas.itemsThatLook("wall").length > 0 && canvas.itemsThatLook("rock").length === 0;
}

/** Whether a floor or a wall is nowhere two cells wide, so that its form says what it is. */
export function formOf(canvas: MapCanvas, item: number): "corridor" | "pillar" | undefined {
  const { cells, width, legend } = canvas.map, { look } = legend[item];
  if (!isInterior(canvas) || look !== "floor" && look !== "wall") return undefined;
  const repeats = (offsets: number[]): boolean =>
    cells.some((it, cell) => it === item && offsets.every((by) => cells[cell + by] === item));
  if (repeats([1, width, width + 1])) return undefined;
  const isLine = repeats([1]) || repeats([width]);
  return look === "floor" ? isLine ? "corridor" : undefined : isLine ? undefined : "pillar";
}

/**
 * The outline of some masonry, with each flight of short edges cut by one line through their middles:
 *
 *        ┌────        ╱───
 *      ┌─┘          ╱
 *    ┌─┘          ╱
 *    │            │
 */
export function slanted(canvas: MapCanvas, outline: Curve): Curve {
  if (!isInterior(canvas)) return outline;
  const count = outline.xs.length, wrapped = (at: number): number => (at + count) % count;
  const corner = (at: number): Point => [outline.xs[wrapped(at)], outline.ys[wrapped(at)]];
  const heading = (from: number, to: number): number[] =>
    corner(to).map((value, axis) => Math.sign(value - corner(from)[axis]));
  const isStep = outline.xs.map((x, at) => {
    const [nextX, nextY] = corner(at + 1);
    return Math.abs(nextX - x) + Math.abs(nextY - outline.ys[at]) === 1 &&
      String(heading(at - 1, at)) === String(heading(at + 1, at + 2)) &&
      !isAtDoorway(canvas, corner(at)) && !isAtDoorway(canvas, corner(at + 1));
  });
  const points: Point[] = [], start = isStep.indexOf(false) + 1;
  const halfway = (from: number, to: number): Point =>
    corner(from).map((value, axis) => value + heading(from, to)[axis] / 2) as Point;
  for (let at = start; at < start + count; at++) {
    let last = at;
    while (isStep[wrapped(last)]) last++;
    if (last - at < LEAST_STEPS) points.push(corner(at));
    else points.push(halfway(at, at - 1), halfway(at = last, last + 1));
  }
  return polygonOf(points);
}

/** Whether a corner touches an open cell that has walls on opposite sides. */
function isAtDoorway(canvas: MapCanvas, [left, top]: Point): boolean {
  const isWall = (x: number, y: number): boolean => canvas.lookAt(x, y) === "wall";
  return [left - 1, left].some((x) =>
    [top - 1, top].some((y) =>
      !isWall(x, y) &&
      (isWall(x - 1, y) && isWall(x + 1, y) || isWall(x, y - 1) && isWall(x, y + 1))
    )
  );
}

/** The cells of wall that jut into a floor, part of which a slanting wall may leave bare. */
export function juttingCells(canvas: MapCanvas): Point[] {
  const { map } = canvas,
    isFloor = (x: number, y: number): boolean => canvas.lookAt(x, y) === "floor";
  if (!isInterior(canvas)) return [];
  return Array.from(map.cells, (_, cell) => pointOf(map, cell)).filter(([x, y]) =>
    canvas.lookAt(x, y) === "wall" && (isFloor(x - 1, y) || isFloor(x + 1, y)) &&
    (isFloor(x, y - 1) || isFloor(x, y + 1))
  );
}

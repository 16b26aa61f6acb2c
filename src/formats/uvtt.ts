// Universal VTT, as Dungeondraft writes it. It has no specification: these fields are the ones that
// Foundry's Universal Battlemap Importer and uvtt2fgu read.
import { strFromU8 } from "fflate";
import { roundTo, turnsOf } from "../core/math.ts";
import type { Box } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { between } from "../grid/polyline.ts";

/** From jamb to jamb. */
export type Door = [Point, Point];

/** What stops sight and movement, in cells. A closed wall ends on its first point. */
export interface Barriers {
  walls: Point[][];
  doors: Door[];
}

interface Coordinates {
  x: number;
  y: number;
}

/** `png` covers `box`, which is of whole cells, at `pixelsPerCell`. */
export function writeUvtt(
  png: Uint8Array,
  box: Box,
  pixelsPerCell: number,
  { walls, doors }: Barriers,
): string {
  const written = ([x, y]: Point): Coordinates => (
    { x: roundTo(x - box.x, 1000), y: roundTo(y - box.y, 1000) }
  );
  return JSON.stringify({
    format: 0.3,
    resolution: {
      map_origin: { x: 0, y: 0 },
      map_size: { x: box.width, y: box.height },
      pixels_per_grid: pixelsPerCell,
    },
    line_of_sight: walls.map((wall) => wall.map(written).filter(movesOn))
      .filter((wall) => wall.length > 1),
    objects_line_of_sight: [],
    portals: doors.map(([from, to]) => ({
      position: written(between(from, to, 0.5)),
      bounds: [written(from), written(to)],
      rotation: roundTo(2 * Math.PI * turnsOf(to[0] - from[0], to[1] - from[1]), 1e6),
      // Both readers take a portal that is not closed for a window.
      closed: true,
      freestanding: false,
    })),
    environment: { baked_lighting: false, ambient_light: "ffffffff" },
    lights: [],
    image: btoa(strFromU8(png, true)),
  });
}

/** A point that repeats the last would make a wall of no length. */
function movesOn({ x, y }: Coordinates, index: number, wall: readonly Coordinates[]): boolean {
  return index === 0 || x !== wall[index - 1].x || y !== wall[index - 1].y;
}

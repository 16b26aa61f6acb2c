// A map for a virtual tabletop. Its walls and doors are read from the scene that its picture shows.
import { flatten } from "../art/flatten.ts";
import { type Path, Segment } from "../art/path.ts";
import { undrawnBarriers } from "../cells/draw/barriers.ts";
import { InputError } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import { clamp, roundTo } from "../core/math.ts";
import type { Scene } from "../draw/scene.ts";
import { themeOf, type View } from "../draw/view.ts";
import { LEAST_TABLETOP_CELL } from "../entry/downloads.ts";
import { type Barriers, type Door, writeUvtt } from "../formats/uvtt.ts";
import { type Box, boxOfPoints, grow } from "../grid/box.ts";
import type { Point, Size } from "../grid/grid.ts";
import { between, distanceBetween, simplify, turn } from "../grid/polyline.ts";
import { isCellMap, type WayloomMap } from "../kinds/mod.ts";
import { drawForPlay, Rendering } from "./render.ts";
import type { Lettering } from "./text/lettering.ts";

/** In cells: how far a wall may stray from a curve, once for flattening and once for thinning. */
const TOLERANCE = 0.015;
/** Walls that come this close were drawn touching. Any closer than a hair touch already. */
const WELD = 0.04, HAIR = 1e-9;
/** How far from a door's drawn end the wall that it hangs on may be. */
const DOOR_REACH = 0.45;
const USUAL_CELL = 70;
/** The largest picture that a tabletop is sent unless more is asked for: about 6,000 pixels square. */
const COMFORTABLE_PIXELS = 36_000_000;

/** The text of a Universal VTT file, with `cell` pixels to a cell. */
export async function writeTabletop(
  map: WayloomMap,
  view: View,
  cell: number | undefined,
  lettering: Lettering,
  warn: (warning: string) => void,
): Promise<string> {
  if (map.kind === "maze" && map.stats.crossings) {
    throw new InputError(
      "a tabletop's walls are all on one level, so they would block each passage that runs " +
        'beneath another. Remove "weave", or use png.',
    );
  }
  const scene = drawForPlay(map, view);
  const scale = cell ?? usualCell(scene.bounds, isCellMap(map) ? map.art?.cell.width : undefined);
  const png = await Rendering.atScale({ ...scene, frame: scene.bounds }, scale, lettering).png();
  const barriers = barriersOf(barrierPaths(map, view, scene), scene.bounds);
  if (barriers.walls.length === 0) {
    warn('nothing on this map stops sight. For walls, give a terrain "look: wall" in the legend.');
  }
  return writeUvtt(png, scene.bounds, scale, barriers);
}

/** A multiple of the tiles' own width, which keeps their pixels even, unless the map is too large. */
function usualCell({ width, height }: Size, tileWidth: number = 10): number {
  const most = Math.sqrt(COMFORTABLE_PIXELS / (width * height));
  const multipleOf = (step: number): number =>
    step * Math.min(Math.max(1, Math.round(USUAL_CELL / step)), Math.floor(most / step));
  return Math.max(LEAST_TABLETOP_CELL, multipleOf(tileWidth) || multipleOf(10));
}

function barrierPaths(map: WayloomMap, view: View, { layers }: Scene): Path[] {
  const paths = layers.filter(({ name }) => isCellMap(map) || name === "walls")
    .flatMap(({ shapes }) => shapes).filter((shape) => shape.type === "path");
  if (!isCellMap(map)) {
    return paths.filter(({ stroke }) => stroke).map((path) => ({ ...path, barrier: "wall" }));
  }
  return [...paths, ...undrawnBarriers(map, themeOf(view, map.usualTheme), paths)];
}

function barriersOf(paths: readonly Path[], box: Box): Barriers {
  const linesOf = (wanted: Path["barrier"]): Point[][] =>
    paths.filter(({ barrier }) => barrier === wanted).flatMap(({ d }) => flatten(d, TOLERANCE))
      .map(({ points, closed }) => closed ? [...points, points[0]] : points)
      // Sums of relative steps leave whole numbers a hair out.
      .map((line) => line.map(([x, y]): Point => [roundTo(x, 1000), roundTo(y, 1000)]));
  const walls = linesOf("wall").flatMap((line) => partsWithin(simplify(line, TOLERANCE), box));
  const doors = linesOf("door").map((line) => hung([line[0], line.at(-1)!], walls));
  return { walls: welded(walls, doors), doors };
}

/**
 * Bends each wall through any corner of another, or end of a door, that all but touches it. A curve
 * that is made of straight lines would otherwise miss what joins it, and let light by.
 */
function welded(walls: readonly Point[][], doors: readonly Door[]): Point[][] {
  const corners = [...walls, ...doors].flatMap((line) => line.map((point) => ({ line, point })));
  const cornersByCell = groupBy(corners, ({ point }) => point.map(Math.floor).join());
  const joinsOn = (wall: Point[], from: Point, to: Point): Point[] => {
    const { x, y, width, height } = grow(boxOfPoints([from, to]), WELD), joins: Point[] = [];
    // Rounding moves a point off a slanting line, even if it lies exactly on it now.
    const isSlanting = from[0] !== to[0] && from[1] !== to[1];
    for (let row = Math.floor(y); row <= y + height; row++) {
      for (let column = Math.floor(x); column <= x + width; column++) {
        for (const { line, point } of cornersByCell.get(`${column},${row}`) ?? []) {
          const foot = between(from, to, clamp(fractionAlong(from, to, point), 0, 1));
          const gap = distanceBetween(point, foot);
          if (line !== wall && gap < WELD && (isSlanting || gap > HAIR)) joins.push(point);
        }
      }
    }
    return joins.sort((a, b) => fractionAlong(from, to, a) - fractionAlong(from, to, b));
  };
  return walls.map((wall) =>
    wall.flatMap((to, index) => index === 0 ? [to] : [...joinsOn(wall, wall[index - 1], to), to])
  );
}

/** How far along a line the nearest point to `point` is: 0 at `from`, and 1 at `to`. */
function fractionAlong(from: Point, to: Point, [x, y]: Point): number {
  const dx = to[0] - from[0], dy = to[1] - from[1];
  return ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy);
}

/** Outlines run on beyond the map, and Foundry drops a wall that has both its ends out there. */
function partsWithin(line: readonly Point[], box: Box): Point[][] {
  const parts: Point[][] = [];
  let isJoined = false;
  for (let index = 1; index < line.length; index++) {
    const [from, to] = [line[index - 1], line[index]];
    if (distanceBetween(from, to) === 0) continue;
    const kept = new Segment(...from, to[0] - from[0], to[1] - from[1]).cutTo(box);
    if (!kept.isEmpty) {
      if (!isJoined) parts.push([between(from, to, kept.from)]);
      parts.at(-1)!.push(between(from, to, kept.to));
    }
    isJoined = !kept.isEmpty && kept.to === 1;
  }
  return parts;
}

/** Moves each end of a door along it to the first wall that it meets, since rock wanders. */
function hung([from, to]: Door, walls: readonly Point[][]): Door {
  const reach = DOOR_REACH / distanceBetween(from, to);
  // As fractions of the way along the door.
  const crossings: number[] = [];
  for (const wall of walls) {
    for (let index = 1; index < wall.length; index++) {
      const [a, b] = [wall[index - 1], wall[index]];
      const before = turn(from, to, a), after = turn(from, to, b);
      if (before * after > 0 || before === after) continue;
      crossings.push(fractionAlong(from, to, between(a, b, before / (before - after))));
    }
  }
  const jamb = (end: number): number =>
    crossings.filter((fraction) => Math.abs(fraction - end) <= reach)
      .sort((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5))[0] ?? end;
  return [between(from, to, jamb(0)), between(from, to, jamb(1))];
}

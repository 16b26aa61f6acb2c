// Tile art is cut to its cell here, once, so that no picture needs a clipping path or a mask.
import svgpath from "svgpath";
import { roundTo } from "../core/math.ts";
import type { Point } from "../grid/grid.ts";
import { areaWithin, between, turn } from "../grid/polyline.ts";
import { type Area, areasOf } from "./flatten.ts";
import type { Path } from "./path.ts";

export const CELL: Point[] = [[0, 0], [1, 0], [1, 1], [0, 1]];
/** In cells: under a pixel until a cell is 2,000 pixels wide. */
export const TOLERANCE = 0.0005;
/** A path that fills its whole cell always has this data, so that drawing can tell. */
export const CELL_OUTLINE = "M0 0h1v1h-1z";

/** The part of a path inside every window. A path that lies wholly inside keeps its curves. */
export function fitPath(path: Path, windows: Point[][] = [CELL]): Path[] {
  const areas = areasOf(path, TOLERANCE);
  const points = areas.flatMap(({ rings }) => rings.flat());
  const isKept = points.length > 0 && windows.every((window) => encloses(window, points)) &&
    !areas.some(({ rings }) => fillsCell(rings));
  return isKept
    ? [{ ...path, d: compact(svgpath(path.d)) }]
    : areas.flatMap((area) => fitArea(area, windows));
}

/** The part of an area inside every window, with its corners rounded to `1 / parts` of a cell. */
export function fitArea(
  { rings, paint }: Area,
  windows: Point[][] = [CELL],
  parts: number = 10_000,
): Path[] {
  const kept = rings.map((ring) => windows.reduce(clipRing, ring))
    .filter((ring) => ring.length > 2);
  if (kept.length === 0) return [];
  const written = (point: Point): string =>
    `${roundTo(point[0], parts)} ${roundTo(point[1], parts)}`;
  const d = fillsCell(kept)
    ? CELL_OUTLINE
    : shortened(kept.map((ring) => `M${ring.map(written).join(" ")}z`).join(""));
  const { fill, fillRule, opacity } = paint;
  return [{ type: "path", d, fill, ...fillRule && { fillRule }, ...opacity && { opacity } }];
}

/** Editors that work in millimetres miss the cell's edge by a rounding error. */
function fillsCell(rings: Point[][]): boolean {
  return rings.length === 1 && Math.abs(Math.abs(areaWithin(rings[0])) - 1) < TOLERANCE;
}

/** Short path data. It is absolute, since within a cell a position takes no more digits than a step. */
export function compact(outline: ReturnType<typeof svgpath>, decimals: number = 4): string {
  return shortened(outline.abs().round(decimals).toString());
}

/** "0.5 0.25" as ".5.25". */
function shortened(d: string): string {
  return d.replace(/(?<!\d)0\./g, ".").replace(/(\.\d+) (?=\.)/g, "$1");
}

/** The part of a ring inside a convex one that runs clockwise (Sutherland and Hodgman's method). */
export function clipRing(ring: Point[], window: Point[]): Point[] {
  return window.reduce((kept, corner, at) => keepRightOf(kept, window.at(at - 1)!, corner), ring);
}

export function keepRightOf(ring: Point[], from: Point, to: Point): Point[] {
  if (ring.every((point) => turn(from, to, point) >= 0)) return ring;
  const kept: Point[] = [];
  ring.forEach((point, at) => {
    const before = ring.at(at - 1)!;
    const depthBefore = turn(from, to, before), depth = turn(from, to, point);
    if (depthBefore * depth < 0) {
      kept.push(between(before, point, depthBefore / (depthBefore - depth)));
    }
    if (depth >= 0) kept.push(point);
  });
  return kept;
}

/** Whether every point lies inside a convex ring that runs clockwise, or on it. */
function encloses(window: Point[], points: Point[]): boolean {
  return window.every((corner, at) =>
    points.every((point) => turn(window.at(at - 1)!, corner, point) >= -1e-9)
  );
}

/** The ring running clockwise, if it is convex. */
export function asWindow(ring: Point[]): Point[] | undefined {
  return [ring, ring.toReversed()].find((window) => encloses(window, window));
}

// From a path to the polygons that it covers: curves become straight lines, and strokes outlines.
import svgpath from "svgpath";
import { clamp, hypot } from "../core/math.ts";
import type { Point } from "../grid/grid.ts";
import { between, distanceBetween } from "../grid/polyline.ts";
import type { Path } from "./path.ts";

const MOST_PIECES = 64;

export interface Polyline {
  points: Point[];
  closed: boolean;
}

/** What one colour of a path covers. */
export interface Area {
  rings: Point[][];
  paint: Pick<Path, "fillRule" | "opacity"> & { fill: string };
}

/** A path's fill and then its stroke, which is round and solid, as rings to fill. */
export function areasOf(
  path: Path,
  tolerance: number,
  lines: Polyline[] = flatten(path.d, tolerance),
): Area[] {
  const { fill, fillRule, stroke, strokeWidth: width = 0, opacity } = path;
  const areas: Area[] = [];
  if (fill !== undefined) {
    areas.push({ rings: lines.map(({ points }) => points), paint: { fill, fillRule, opacity } });
  }
  if (stroke !== undefined) {
    const pen = { width, cap: "round", join: "round", miterLimit: 1, tolerance } as const;
    const rings = lines.flatMap((line) => outlineStroke(line, pen));
    areas.push({ rings, paint: { fill: stroke, opacity } });
  }
  return areas;
}

/** SVG path data as straight lines that stray from its curves by no more than `tolerance`. */
export function flatten(d: string, tolerance: number): Polyline[] {
  const lines: Polyline[] = [];
  svgpath(d).abs().unshort().unarc().iterate((segment, _index, x, y) => {
    const command = segment[0], values = segment.slice(1) as number[];
    if (command === "M") {
      lines.push({ points: [values as Point], closed: false });
      return;
    }
    if (lines.at(-1)!.closed) lines.push({ points: [[x, y]], closed: false });
    const line = lines.at(-1)!;
    if (command === "Z" || command === "z") line.closed = true;
    else if (command === "H") line.points.push([values[0], y]);
    else if (command === "V") line.points.push([x, values[0]]);
    else if (command === "L") line.points.push(values as Point);
    else line.points.push(...alongCurve([x, y, ...values], tolerance));
  });
  return lines.filter(({ points, closed }) => closed || points.length > 1);
}

/** Points on a Bézier curve of any degree, given as x0, y0, x1, y1, …, all but its first. */
function alongCurve(controls: number[], tolerance: number): Point[] {
  let bend = 0;
  for (let at = 0; at + 5 < controls.length; at += 2) {
    const secondDifference = (from: number): number =>
      controls[from] - 2 * controls[from + 2] + controls[from + 4];
    bend = Math.max(bend, hypot(secondDifference(at), secondDifference(at + 1)));
  }
  // Wang's formula: how many equal steps keep within the tolerance.
  const degree = controls.length / 2 - 1;
  const needed = Math.sqrt(degree * (degree - 1) * bend / (8 * tolerance));
  const pieces = clamp(Math.ceil(needed) || 1, 1, MOST_PIECES);
  const points: Point[] = [];
  for (let piece = 1; piece <= pieces; piece++) points.push(curveAt(controls, piece / pieces));
  return points;
}

export function curveAt(controls: number[], fraction: number): Point {
  const values = controls.slice();
  for (let count = values.length - 2; count > 0; count -= 2) {
    for (let at = 0; at < count; at++) {
      values[at] = values[at] * (1 - fraction) + values[at + 2] * fraction;
    }
  }
  return [values[0], values[1]];
}

/** Whether `d` is well-formed path data with numbers of a size that can be drawn. */
export function isPathData(d: string): boolean {
  // The library notes a syntax error here, though its types do not say so.
  const { err, segments } = svgpath(d) as unknown as {
    err: string;
    segments: [string, ...number[]][];
  };
  return err === "" &&
    segments.every(([, ...values]) => values.every((value) => Math.abs(value) < 1e9));
}

const MOST_HALVINGS = 5;

export interface Pen {
  width: number;
  cap: "butt" | "round" | "square";
  join: "miter" | "round" | "bevel";
  miterLimit: number;
  /** How far a rounded end or corner may stray from a true circle. */
  tolerance: number;
}

/** The rings that, filled by the nonzero rule, cover what the pen covers along a line. */
export function outlineStroke({ points, closed }: Polyline, pen: Pen): Point[][] {
  const apart = (a: Point, b: Point): boolean => distanceBetween(a, b) > pen.tolerance / 100;
  const line = points.filter((point, at) => at === 0 || apart(point, points[at - 1]));
  if (closed && line.length > 1 && !apart(line[0], line.at(-1)!)) line.pop();
  if (line.length === 1) {
    return pen.cap === "butt"
      ? []
      : [[...cap(line[0], [1, 0], pen), ...cap(line[0], [-1, 0], pen)]];
  }
  const sides = [line, line.toReversed()].map((way) => leftSide(way, closed, pen));
  return closed ? sides : [sides.flat()];
}

/** Along the left of the line, and round its far end if it has one. */
function leftSide(line: Point[], closed: boolean, pen: Pen): Point[] {
  return line.flatMap((point, at) => {
    if (!closed && at === 0) return [];
    const before = line.at(at - 1)!, after = line[(at + 1) % line.length];
    if (!closed && at === line.length - 1) return cap(point, heading(before, point), pen);
    return corner(before, point, after, pen);
  });
}

function heading(from: Point, to: Point): Point {
  const length = distanceBetween(from, to);
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

function cap(end: Point, [x, y]: Point, pen: Pen): Point[] {
  const left: Point = [y, -x], right: Point = [-y, x];
  const tips: Record<Pen["cap"], Point[]> = {
    butt: [],
    square: [[x + y, y - x], [x - y, y + x]],
    round: [...arc(left, [x, y], pen), [x, y], ...arc([x, y], right, pen)],
  };
  return around(end, [left, ...tips[pen.cap], right], pen);
}

function corner(before: Point, point: Point, after: Point, pen: Pen): Point[] {
  const [inX, inY] = heading(before, point), [outX, outY] = heading(point, after);
  const from: Point = [inY, -inX], to: Point = [outY, -outX];
  const cosine = inX * outX + inY * outY;
  if (cosine < -0.9999) {
    return cap(point, [inX, inY], { ...pen, cap: pen.join === "round" ? "round" : "butt" });
  }
  const miter: Point = [(from[0] + to[0]) / (1 + cosine), (from[1] + to[1]) / (1 + cosine)];
  const reach = hypot(...miter);
  // The gentle corners of a flattened curve need one point, whatever the join.
  const isGentle = (reach - 1) * pen.width / 2 < 2 * pen.tolerance;
  if (isGentle) return around(point, [miter], pen);
  // On the inside of a turn, passing through the corner keeps the overlap wound the same way.
  if (inX * outY - inY * outX < 0) return around(point, [from, [0, 0], to], pen);
  if (pen.join === "miter" && reach <= pen.miterLimit) return around(point, [miter], pen);
  return around(point, [from, ...(pen.join === "round" ? arc(from, to, pen) : []), to], pen);
}

/** Unit vectors that lie strictly between two others, which are not opposite. */
function arc(from: Point, to: Point, pen: Pen, halvings: number = MOST_HALVINGS): Point[] {
  const sum: Point = [from[0] + to[0], from[1] + to[1]];
  const sag = (1 - hypot(...sum) / 2) * pen.width / 2;
  if (halvings === 0 || sag <= pen.tolerance) return [];
  const middle = heading([0, 0], sum);
  return [...arc(from, middle, pen, halvings - 1), middle, ...arc(middle, to, pen, halvings - 1)];
}

function around([x, y]: Point, offsets: Point[], { width }: Pen): Point[] {
  return offsets.map(([dx, dy]) => [x + dx * width / 2, y + dy * width / 2]);
}

/** Cuts a line into dashes. `pattern` holds lengths, on and off in turn, with a positive sum. */
export function dashes(
  { points, closed }: Polyline,
  pattern: number[],
  offset: number,
): Polyline[] {
  const period = 2 * pattern.reduce((sum, length) => sum + length);
  let index = 0;
  let left = pattern[0] - (offset % period + period) % period;
  while (left < 0) left += pattern[++index % pattern.length];
  const found: Point[][] = index % 2 === 0 ? [[points[0]]] : [];
  let [at] = points;
  for (const end of closed ? [...points.slice(1), points[0]] : points.slice(1)) {
    let length = distanceBetween(at, end);
    while (length > left) {
      at = between(at, end, left / length);
      if (index % 2 === 0) found.at(-1)!.push(at);
      else found.push([at]);
      length -= left;
      left = pattern[++index % pattern.length];
    }
    left -= length;
    at = end;
    if (index % 2 === 0) found.at(-1)!.push(end);
  }
  return found.map((dash) => ({ points: dash, closed: false }));
}

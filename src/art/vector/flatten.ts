import svgpath from "svgpath";
import type { Point } from "../../grid/grid.ts";
import { clamp, hypot } from "../../core/math.ts";

const MOST_PIECES = 64;

export interface Polyline {
  points: Point[];
  closed: boolean;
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

export function curveAt(controls: number[], share: number): Point {
  const values = controls.slice();
  for (let count = values.length - 2; count > 0; count -= 2) {
    for (let at = 0; at < count; at++) {
      values[at] = values[at] * (1 - share) + values[at + 2] * share;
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

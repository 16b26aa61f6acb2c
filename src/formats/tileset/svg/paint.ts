// One shape's fill and stroke, as plain paths that are cut to their cell.
import { colord, extend } from "colord";
import names from "colord/plugins/names";
import svgpath from "svgpath";
import type { Path } from "../../../art/path.ts";
import { InputError } from "../../../core/errors.ts";
import type { Point, Size } from "../../../grid/grid.ts";
import { LIMITS } from "../../../core/limits.ts";
import { clamp, hypot, roundTo } from "../../../core/math.ts";
import { lengthOf as lineLength } from "../../../grid/polyline.ts";
import { fitArea, fitPath, TOLERANCE } from "../../../art/clip.ts";
import { dashes, flatten, outlineStroke, type Pen, type Polyline } from "../../../art/flatten.ts";
import { rasterize } from "../../../art/rasterize.ts";
import { lengthOf, type Matrix, move } from "./geometry.ts";
import { refusal, type Style } from "./style.ts";

extend([names as unknown as Parameters<typeof extend>[0][number]]);

/** What an element gets from those around it. */
export interface Context {
  style: Style;
  /** From the element's own units to the cell's. */
  matrix: Matrix;
  /** Convex rings in the cell's units, outside which nothing shows. */
  windows: Point[][];
  /** What percentages are of. */
  view: Size;
}

export interface Ink {
  fill: string;
  opacity: number;
}

export function shareOf(text: string): number {
  return clamp(lengthOf(text, 1), 0, 1);
}

export function inkOf(text: string, opacity: number): Ink {
  const color = colord(text.replace(/ icc-color\(.*/, ""));
  if (!color.isValid()) throw new InputError(`"${text}" is not a colour.`);
  return { fill: color.alpha(1).toHex(), opacity: color.alpha() * opacity };
}

function paintOf({ fill, opacity }: Ink): { fill: string; opacity?: number } {
  return opacity < 1 ? { fill, opacity: Math.max(0.001, roundTo(opacity, 1000)) } : { fill };
}

export function fillPaths(d: string, ink: Ink, { style, matrix, windows }: Context): Path[] {
  const moved = svgpath(d).unarc().matrix(matrix).toString();
  const rule = style["fill-rule"] === "evenodd" && { fillRule: "evenodd" as const };
  return fitPath({ type: "path", d: moved, ...paintOf(ink), ...rule }, windows);
}

/** A stroke becomes the outline of what it covers, which keeps its caps, joins, dashes and skew. */
export function strokePaths(
  d: string,
  ink: Ink,
  { style, matrix, windows, view }: Context,
): Path[] {
  const scale = Math.max(hypot(matrix[0], matrix[1]), hypot(matrix[2], matrix[3]));
  const pen: Pen = {
    width: lengthOf(style["stroke-width"], view.width),
    cap: (["round", "square"] as const).find((cap) => cap === style["stroke-linecap"]) ?? "butt",
    join: (["round", "bevel"] as const).find((join) => join === style["stroke-linejoin"]) ??
      "miter",
    miterLimit: lengthOf(style["stroke-miterlimit"], 1),
    tolerance: TOLERANCE / scale,
  };
  if (pen.width <= 0 || scale === 0) return [];
  const rings = dashed(flatten(d, pen.tolerance), style, view)
    .flatMap((line) => outlineStroke(line, pen))
    .map((ring) => ring.map((point) => move(matrix, point)));
  return fitArea({ rings, paint: paintOf(ink) }, windows);
}

function dashed(lines: Polyline[], style: Style, view: Size): Polyline[] {
  if (style["stroke-dasharray"] === "none") return lines;
  const pattern = style["stroke-dasharray"].split(/[\s,]+/).map((part) =>
    lengthOf(part, view.width)
  );
  const period = pattern.reduce((sum, length) => sum + length);
  if (period === 0 || pattern.some((length) => length < 0)) return lines;
  const length = lines.reduce((sum, { points }) => sum + lineLength([...points, points[0]]), 0);
  if ((length / period + lines.length) * pattern.length > 2 * LIMITS.svgDashes) {
    throw refusal("so fine a dash pattern", "Make the dashes longer");
  }
  const offset = lengthOf(style["stroke-dashoffset"], view.width);
  return lines.flatMap((line) => dashes(line, pattern, offset));
}

/** Fading each path is the same as fading their group, unless they overlap enough to show. */
export function faded(paths: Path[], opacity: number): Path[] {
  if (opacity === 1) return paths;
  const each = paths.map((path) => ({
    ...path,
    ...paintOf({ fill: path.fill!, opacity: (path.opacity ?? 1) * opacity }),
  }));
  if (paths.length < 2) return each;
  const [whole, apart] = [paths, each].map((version) => rasterize(version, 16).rgba);
  let excess = 0;
  for (let at = 3; at < whole.length; at += 4) excess += Math.abs(apart[at] - whole[at] * opacity);
  if (excess / (whole.length / 4) < 4) return each;
  throw refusal("one opacity for paints that overlap", "Give each fill and stroke its own");
}

// SVG's lengths, transforms and basic shapes, and their fills and strokes as plain paths.
import { colord, extend } from "colord";
import names from "colord/plugins/names";
import svgpath from "svgpath";
import { fitArea, fitPath, TOLERANCE } from "../../art/clip.ts";
import { mix } from "../../art/color.ts";
import {
  dashes,
  flatten,
  isPathData,
  outlineStroke,
  type Pen,
  type Polyline,
} from "../../art/flatten.ts";
import type { Path } from "../../art/path.ts";
import { rasterize } from "../../art/rasterize.ts";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clamp, hypot, roundTo } from "../../core/math.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { lengthOf } from "../../grid/polyline.ts";
import type { ReadTag } from "../xml.ts";
import { refusal, type SvgStyle } from "./style.ts";

extend([names as unknown as Parameters<typeof extend>[0][number]]);

/** As SVG writes it: x' = a x + c y + e, and y' = b x + d y + f. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

const NUMBER = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/gi;
const LENGTH = new RegExp(`^(${NUMBER.source})(px|pt|pc|mm|cm|in|%)?$`, "i");
const PIXELS_BY_UNIT = { px: 1, pt: 96 / 72, pc: 16, mm: 96 / 25.4, cm: 96 / 2.54, in: 96 };
const TRANSFORM_STEP = /(matrix|translate|scale|rotate|skew[XY])\s*\([-+\d\s.,eE]+\)[\s,]*/g;

function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map(Number);
}

/** A number or a length, in pixels; a percentage is of `whole`. */
export function parseLength(text: string, whole: number): number {
  const [, digits, unit = "px"] = LENGTH.exec(text.trim().toLowerCase()) ?? [];
  const length = +digits * (PIXELS_BY_UNIT[unit as keyof typeof PIXELS_BY_UNIT] ?? whole / 100);
  if (Math.abs(length) < 1e9) return length;
  throw new InputError(`"${text}" is not a number or a length in px, pt, mm, cm, in or %.`);
}

function move([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The matrix for what lies within an element that has `transform`. */
export function transformed(outer: Matrix, transform: string): Matrix {
  if (transform === "none") return outer;
  if (transform.replace(TRANSFORM_STEP, "") !== "") {
    throw new InputError(`"${transform}" is not an SVG transform.`);
  }
  // svgpath does not expose its matrix, so it is worked out from where three points land.
  const d = svgpath("M0 0L1 0L0 1").transform(transform).matrix(outer).toString();
  if (!isPathData(d)) throw new InputError(`"${transform}" moves things too far to draw.`);
  const [[x, y], across, down] = flatten(d, 1)[0].points;
  return [across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y];
}

export function viewBoxOf({ attributes: { viewBox } }: ReadTag): number[] | undefined {
  if (viewBox === undefined) return undefined;
  const box = numbersIn(viewBox);
  if (box.length === 4 && box[2] > 0 && box[3] > 0) return box;
  throw new InputError(`the viewBox "${viewBox}" must be an x, a y, a width and a height.`);
}

/** The transform that fits a view box into a viewport, as `preserveAspectRatio` asks. */
export function viewTransform(
  [x, y, width, height]: number[],
  port: Size,
  fit = "xMidYMid",
): string {
  let scales = [port.width / width, port.height / height];
  if (!fit.includes("none")) {
    scales = scales.map(() => fit.includes("slice") ? Math.max(...scales) : Math.min(...scales));
  }
  const [alignX, alignY] = ["x", "Y"]
    .map((axis) => fit.includes(`${axis}Min`) ? 0 : fit.includes(`${axis}Max`) ? 1 : 0.5);
  const left = alignX * (port.width - width * scales[0]);
  const top = alignY * (port.height - height * scales[1]);
  return `translate(${left} ${top}) scale(${scales}) translate(${-x} ${-y})`;
}

/** A shape's path data; undefined if the element is no shape. */
export function pathDataOf({ name, attributes }: ReadTag, view: Size): string | undefined {
  const length = (key: string, otherwise: number = 0): number =>
    attributes[key] === undefined || attributes[key] === "auto"
      ? otherwise
      : parseLength(attributes[key], /y|height/.test(key) ? view.height : view.width);
  const rx = length("rx", length("ry")), ry = length("ry", rx);
  switch (name) {
    case "path":
      return attributes.d ?? "";
    case "line":
      return `M${["x1", "y1", "x2", "y2"].map((key) => length(key))}`;
    case "polyline":
    case "polygon": {
      const points = numbersIn(attributes.points ?? "");
      return points.length === 0 ? "" : `M${points}${name === "polygon" ? "Z" : ""}`;
    }
    case "rect":
      return roundedBox([length("x"), length("y")], length("width"), length("height"), [rx, ry]);
    case "circle":
    case "ellipse": {
      const [across, down] = name === "circle" ? [length("r"), length("r")] : [rx, ry];
      const corner: Point = [length("cx") - across, length("cy") - down];
      return roundedBox(corner, 2 * across, 2 * down, [across, down]);
    }
  }
}

export function roundedBox([x, y]: Point, width: number, height: number, radii: Point): string {
  if (width <= 0 || height <= 0) return "";
  const rx = Math.min(radii[0], width / 2), ry = Math.min(radii[1], height / 2);
  if (rx <= 0 || ry <= 0) return `M${x} ${y}h${width}v${height}h${-width}z`;
  const arc = `a${rx} ${ry} 0 0 1`, across = width - 2 * rx, down = height - 2 * ry;
  // It starts where SVG says that a rectangle or an ellipse does, so that dashes fall alike.
  const quarters = [
    `h${across}${arc} ${rx} ${ry}`,
    `v${down}${arc} ${-rx} ${ry}`,
    `h${-across}${arc} ${-rx} ${-ry}`,
    `v${-down}${arc} ${rx} ${-ry}`,
  ];
  if (across + down > 0) return `M${x + rx} ${y}${quarters.join("")}z`;
  return `M${x + width} ${y + ry}${quarters.slice(1).join("")}${quarters[0]}z`;
}

/** What an element gets from those around it. */
export interface DrawState {
  style: SvgStyle;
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

/** A number or a percentage, held between 0 and 1. */
export function fractionOf(text: string): number {
  return clamp(parseLength(text, 1), 0, 1);
}

export function inkOf(text: string, opacity: number): Ink {
  const color = colord(text.replace(/ icc-color\(.*/, ""));
  if (!color.isValid()) throw new InputError(`"${text}" is not a colour.`);
  return { fill: color.alpha(1).toHex(), opacity: color.alpha() * opacity };
}

/** The mean colour and opacity of a gradient. Each stop counts for as far as it is the nearest. */
export function meanInk(stops: readonly { ink: Ink; offset: number }[]): Ink {
  let { fill } = stops[0].ink, opacity = 0, start = 0;
  stops.forEach(({ ink, offset }, index) => {
    const next = stops[index + 1], end = next ? Math.max(start, (offset + next.offset) / 2) : 1;
    const weight = ink.opacity * (end - start);
    opacity += weight;
    if (weight > 0) fill = mix(fill, ink.fill, weight / opacity);
    start = end;
  });
  return { fill, opacity: roundTo(opacity, 1000) };
}

function paintOf({ fill, opacity }: Ink): { fill: string; opacity?: number } {
  return opacity < 1 ? { fill, opacity: Math.max(0.001, roundTo(opacity, 1000)) } : { fill };
}

export function fillPaths(d: string, ink: Ink, { style, matrix, windows }: DrawState): Path[] {
  const moved = svgpath(d).unarc().matrix(matrix).toString();
  const rule = style["fill-rule"] === "evenodd" && { fillRule: "evenodd" as const };
  return fitPath({ type: "path", d: moved, ...paintOf(ink), ...rule }, windows);
}

/** A stroke becomes the outline of what it covers, which keeps its caps, joins, dashes and skew. */
export function strokePaths(d: string, ink: Ink, context: DrawState): Path[] {
  const { style, matrix, windows, view } = context;
  const scale = Math.max(hypot(matrix[0], matrix[1]), hypot(matrix[2], matrix[3]));
  const pen: Pen = {
    width: parseLength(style["stroke-width"], view.width),
    cap: (["round", "square"] as const).find((cap) => cap === style["stroke-linecap"]) ?? "butt",
    join: (["round", "bevel"] as const).find((join) => join === style["stroke-linejoin"]) ??
      "miter",
    miterLimit: parseLength(style["stroke-miterlimit"], 1),
    tolerance: TOLERANCE / scale,
  };
  if (pen.width <= 0 || scale === 0) return [];
  const rings = dashed(flatten(d, pen.tolerance), style, view)
    .flatMap((line) => outlineStroke(line, pen))
    .map((ring) => ring.map((point) => move(matrix, point)));
  return fitArea({ rings, paint: paintOf(ink) }, windows);
}

function dashed(lines: Polyline[], style: SvgStyle, view: Size): Polyline[] {
  if (style["stroke-dasharray"] === "none") return lines;
  const pattern = style["stroke-dasharray"].split(/[\s,]+/).map((part) =>
    parseLength(part, view.width)
  );
  const period = pattern.reduce((sum, length) => sum + length);
  if (period === 0 || pattern.some((length) => length < 0)) return lines;
  const length = lines.reduce((sum, { points }) => sum + lengthOf([...points, points[0]]), 0);
  if ((length / period + lines.length) * pattern.length > 2 * LIMITS.svgDashes) {
    throw refusal("so fine a dash pattern", "Make the dashes longer");
  }
  const offset = parseLength(style["stroke-dashoffset"], view.width);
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

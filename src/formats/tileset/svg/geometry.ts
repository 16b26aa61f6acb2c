// SVG's lengths, transforms, viewports and basic shapes.
import svgpath from "svgpath";
import { InputError } from "../../../core/errors.ts";
import type { Point, Size } from "../../../grid/grid.ts";
import { flatten, isPathData } from "../../../art/flatten.ts";
import type { ReadTag } from "../../xml.ts";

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
export function lengthOf(text: string, whole: number): number {
  const [, digits, unit = "px"] = LENGTH.exec(text.trim().toLowerCase()) ?? [];
  const length = +digits * (PIXELS_BY_UNIT[unit as keyof typeof PIXELS_BY_UNIT] ?? whole / 100);
  if (Math.abs(length) < 1e9) return length;
  throw new InputError(`"${text}" is not a number or a length in px, pt, mm, cm, in or %.`);
}

export function move([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The matrix for what lies within an element that has `transform`. */
export function transformed(outer: Matrix, transform: string): Matrix {
  if (transform === "none") return outer;
  if (transform.replace(TRANSFORM_STEP, "") !== "") {
    throw new InputError(`"${transform}" is not an SVG transform.`);
  }
  // The library keeps its matrices to itself, but where it puts three points gives one away.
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
export function outlineOf({ name, attributes }: ReadTag, view: Size): string | undefined {
  const length = (key: string, otherwise: number = 0): number =>
    attributes[key] === undefined || attributes[key] === "auto"
      ? otherwise
      : lengthOf(attributes[key], /y|height/.test(key) ? view.height : view.width);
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

// The text of a PDF content stream. pdf-lib makes an object for each operator, which is too slow
// for a large maze, and its reader of SVG paths bends quadratic curves.
import svgpath from "svgpath";
import { rgbOf } from "../../art/color.ts";
import type { Path } from "../../art/path.ts";
import { roundTo } from "../../core/math.ts";
import type { Box } from "../../grid/box.ts";

const PIECE_LENGTH = 4096;

/** Operands, which may not have exponents. */
export function numbers(values: readonly number[], parts: number = 1e4): string {
  return values.map((value) => roundTo(value, parts)).join(" ");
}

export function rectangle({ x, y, width, height }: Box): string {
  return `${numbers([x, y, width, height])} re`;
}

/** Greys stay greys, so that a press prints black walls with black ink alone. */
export function fillColor(color: string): string {
  const channels = rgbOf(color).map((channel) => channel / 255);
  const isGrey = channels.every((channel) => channel === channels[0]);
  return isGrey ? `${numbers([channels[0]])} g` : `${numbers(channels)} rg`;
}

export function strokeColor(color: string): string {
  return fillColor(color).toUpperCase();
}

/** Sets the colours and the pen, traces the path and paints it. */
export function paintPath(path: Path): string {
  const { fill, fillRule, crisp, opacity = 1, sharp, dash = [] } = path;
  // Readers smooth every edge, which leaves seams between squares unless a hairline covers them.
  const isSealed = crisp && opacity === 1 && path.stroke === undefined;
  const stroke = isSealed ? fill : path.strokeWidth === 0 ? undefined : path.stroke;
  const width = isSealed ? 0 : path.strokeWidth ?? 1;
  if (!fill && !stroke) return "";
  return [
    fill && fillColor(fill),
    stroke && `${strokeColor(stroke)} ${numbers([width])} w [${numbers(dash)}] 0 d`,
    stroke && (sharp ? "2 J 0 j 4 M" : "1 J 1 j"),
    trace(path.d),
    fill ? (stroke ? "B" : "f") + (fillRule === "evenodd" ? "*" : "") : "S",
  ].filter(Boolean).join("\n");
}

/** svgpath makes an array for each command, so a long path goes through it a piece at a time. */
function trace(d: string): string {
  const pieces: string[] = [];
  let pen = "0 0";
  for (let start = 0, end; start < d.length; start = end) {
    end = d.indexOf("m", start + PIECE_LENGTH);
    if (end === -1) end = d.length;
    const lines: string[] = [];
    // The moves at either end carry the pen's position from one piece to the next.
    const piece = svgpath(`M${pen}${d.slice(start, end)}m0 0`).abs().unshort().unarc();
    piece.iterate(([command, ...values], _index, x, y) => {
      lines.push(operatorFor(command, values, x, y));
    });
    pen = lines.at(-1)!.slice(0, -" m".length);
    pieces.push(lines.slice(1, -1).join("\n"));
  }
  return pieces.join("\n");
}

/** One absolute SVG command, which starts at `x`, `y`. */
function operatorFor(command: string, values: number[], x: number, y: number): string {
  switch (command) {
    case "M":
      return `${numbers(values)} m`;
    case "L":
      return `${numbers(values)} l`;
    case "H":
      return `${numbers([values[0], y])} l`;
    case "V":
      return `${numbers([x, values[0]])} l`;
    case "C":
      return `${numbers(values)} c`;
    case "Q": {
      // The same curve as a cubic has its handles two thirds of the way to the control point.
      const [controlX, controlY, endX, endY] = values;
      const first = [(x + 2 * controlX) / 3, (y + 2 * controlY) / 3];
      const second = [(endX + 2 * controlX) / 3, (endY + 2 * controlY) / 3];
      return `${numbers([...first, ...second, endX, endY])} c`;
    }
    default:
      return "h";
  }
}

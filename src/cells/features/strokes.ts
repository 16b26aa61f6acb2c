// The long lines of features, as paths with no more points than their bends need.
import type { Path, PathBuilder } from "../../art/path.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween, simplify } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { addLine, lineThrough } from "../draw/curves.ts";

/** In pens: how far from a straight piece a dropped point may lie, and that piece's length. */
const TOLERANCE = 0.045, LONGEST_PIECE = 1.3;
/** Each stroke is this much wider than the last, which is too little to show as a step. */
const WIDENING = 1.2;

/** Adds a smooth line from the first of the points to the last. */
export function addStroke(path: PathBuilder, line: readonly Point[], { pen }: MapCanvas): void {
  addLine(path, lineThrough(simplify(line, TOLERANCE * pen, LONGEST_PIECE * pen)));
}

/** Lines that vary in width, as one path for each of a few widths. */
export class TaperedStrokes {
  readonly #pathByWidth = new Map<number, PathBuilder>();

  constructor(readonly canvas: MapCanvas) {}

  add(line: readonly Point[], widths: readonly number[]): void {
    const { canvas } = this, last = line.length - 1;
    for (let from = 0, at = 1, width = this.#rounded(widths[0]); at <= last; at++) {
      const next = this.#rounded(widths[at]);
      const isShort = distanceBetween(line[from], line[at]) < 0.5 * canvas.pen;
      if (at < last && (next === width || isShort)) continue;
      if (!this.#pathByWidth.has(width)) this.#pathByWidth.set(width, canvas.path());
      addStroke(this.#pathByWidth.get(width)!, line.slice(from, at + 1), canvas);
      from = at;
      width = next;
    }
  }

  /** `widthOf` turns a line's own width into the stroke's, and 0 leaves it out. */
  painted(stroke: string, widthOf: (width: number) => number): Path[] {
    return [...this.#pathByWidth].flatMap(([width, path]) =>
      widthOf(width) > 0 ? path.painted({ stroke, strokeWidth: widthOf(width) }) : []
    );
  }

  #rounded(width: number): number {
    let rounded = 0.04 * this.canvas.pen;
    while (rounded < width / WIDENING) rounded *= WIDENING;
    return rounded;
  }
}

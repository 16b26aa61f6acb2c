// What a tile shows just inside one of its edges: the stretches of flat colour, and how each leans.
import { blendPixel } from "../../core/bitmap.ts";
import { colorOf, rgbOf } from "../../core/color.ts";
import type { Point } from "../../core/grid.ts";
import type { Area } from "../../engines/vector/fit.ts";
import { forEachSpan } from "../../engines/vector/raster.ts";

/** Distances are in these parts of a cell. */
export const PARTS = 200;
/** How far in from the edge a stretch is followed. */
const DEPTH = 7;
/** How far a stretch's end may move along the edge for each part inward. */
const LEAN = 1.5;

type Span = [start: number, end: number];

interface Run {
  color: string;
  span: Span;
}

/** A four-sided piece of one colour, from `span` on the edge to `innerSpan` at `depth`. */
export interface Stretch extends Run {
  depth: number;
  innerSpan: Span;
}

/** `side` counts clockwise from the north. Spans run from the left, or from the top. */
export function stretchesAlong(areas: readonly Area[], side: number): Stretch[] {
  const fromEdge = ([x, y]: Point): Point => [side % 2 === 0 ? x : y, [y, 1 - x, 1 - y, x][side]];
  const isNear = (point: Point): boolean => fromEdge(point)[1] < DEPTH / PARTS;
  const near = areas.filter(({ rings }) => rings.some((ring) => ring.some(isNear)))
    .map(({ rings, paint }) => ({ paint, rings: rings.map((ring) => ring.map(fromEdge)) }));
  const [onEdge, ...inner] = paintLines(near).map(runsOf);
  return onEdge.map((run) => follow(run, inner));
}

/** A line of pixels at each depth, with no smoothing. */
function paintLines(areas: Area[]): Uint8Array[] {
  const lines = Array.from({ length: DEPTH }, () => new Uint8Array(4 * PARTS));
  for (const area of areas) {
    const [red, green, blue] = rgbOf(area.paint.fill), alpha = 255 * (area.paint.opacity ?? 1);
    forEachSpan(area, PARTS, DEPTH, (depth, left, right) => {
      for (let x = Math.round(left * PARTS); x < Math.round(right * PARTS); x++) {
        blendPixel(lines[depth], 4 * x, red, green, blue, alpha);
      }
    });
  }
  return lines;
}

/** The opaque runs of one colour. */
function runsOf(rgba: Uint8Array): Run[] {
  const pixels = new Uint32Array(rgba.buffer), runs: Run[] = [];
  for (let start = 0, end = 1; start < PARTS; start = end++) {
    while (pixels[end] === pixels[start]) end++;
    if (rgba[4 * start + 3] === 255) {
      runs.push({ color: colorOf(rgba.subarray(4 * start)), span: [start, end] });
    }
  }
  return runs;
}

/** Goes inward for as long as the colour lasts, narrowing the stretch to keep within it. */
function follow({ color, span }: Run, inner: Run[][]): Stretch {
  const stretch = { color, span, depth: 1, innerSpan: span };
  for (const runs of inner) {
    const [start, end] = stretch.innerSpan;
    const [innerSpan] = runs.filter((run) => run.color === color)
      .map((run) => overlapOf(run.span, [start - LEAN, end + LEAN]))
      .sort((a, b) => (b[1] - b[0]) - (a[1] - a[0]));
    if (innerSpan === undefined || innerSpan[1] <= innerSpan[0]) break;
    const depth = stretch.depth + 1;
    const narrowed = overlapOf(stretch.span, [
      innerSpan[0] - LEAN * depth,
      innerSpan[1] + LEAN * depth,
    ]);
    // Better a shallow strip along the whole stretch than a deep one along a part of it.
    if (narrowed[1] - narrowed[0] < 0.8 * (span[1] - span[0])) break;
    Object.assign(stretch, { span: narrowed, depth, innerSpan });
  }
  return stretch;
}

export function overlapOf(a: Span, b: Span): Span {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

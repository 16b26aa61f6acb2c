// What a tile shows just inside one of its edges: the stretches of flat colour, and how each leans.
import type { Path } from "../../core/art.ts";
import { blendPixel } from "../../core/bitmap.ts";
import { colorOf, rgbOf } from "../../core/color.ts";
import type { Point } from "../../core/grid.ts";
import { type Area, areasOf } from "../../core/vector/fit.ts";
import { forEachSpan } from "../../core/vector/raster.ts";

/** Distances are in these parts of a cell. */
export const PARTS = 200;
/** How far in from the edge a stretch is followed. */
const DEPTH = 7;
/** How far a stretch's end may move along the edge for each part inward. */
const LEAN = 1.5;

/** For each side, a point as its distances along that side and in from it. */
const FROM_EDGE: ((point: Point) => Point)[] = [
  ([x, y]) => [x, y],
  ([x, y]) => [y, 1 - x],
  ([x, y]) => [x, 1 - y],
  ([x, y]) => [y, x],
];

type Margin = Area & { id: number };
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

/** Tiles that fit mostly have the same paths along their edges, so nothing is worked out twice. */
export class Margins {
  readonly #marginsByText = new Map<string, Margin[][]>();
  readonly #stretchesByIds = new Map<string, Stretch[]>();
  #count = 0;

  /** `side` counts clockwise from the north. Spans run from the left, or from the top. */
  stretchesAlong(paths: readonly Path[], side: number): Stretch[] {
    const margins = paths.flatMap((path) => this.#marginsOf(path)[side]);
    const ids = margins.map(({ id }) => id).join();
    if (!this.#stretchesByIds.has(ids)) {
      const [onEdge, ...inner] = paintLines(margins).map(runsOf);
      this.#stretchesByIds.set(ids, onEdge.map((run) => follow(run, inner)));
    }
    return this.#stretchesByIds.get(ids)!;
  }

  /** For each side, the path's areas that come near it, turned so that the side is their top. */
  #marginsOf(path: Path): Margin[][] {
    const text = JSON.stringify(path);
    if (!this.#marginsByText.has(text)) {
      const areas = areasOf(path, 0.5 / PARTS);
      this.#marginsByText.set(
        text,
        FROM_EDGE.map((turn) =>
          areas.filter(({ rings }) =>
            rings.some((ring) => ring.some((point) => turn(point)[1] < DEPTH / PARTS))
          )
            .map(({ rings, paint }) => ({
              id: this.#count++,
              paint,
              rings: rings.map((ring) => ring.map(turn)),
            }))
        ),
      );
    }
    return this.#marginsByText.get(text)!;
  }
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

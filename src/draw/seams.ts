// Where two smoothed edges meet inside one pixel, each covers only part of it, and what lies beneath
// shows as a hairline. So wherever one colour runs on across a join, a thin strip of that colour is
// laid over it. The strips change nothing else, as letting tiles overlap would.
import { blendPixel } from "../art/bitmap.ts";
import { colorOf, rgbOf } from "../art/color.ts";
import { type Area, areasOf, flatten } from "../art/flatten.ts";
import type { Ground } from "../art/ground.ts";
import { type Path, PathBuilder } from "../art/path.ts";
import { forEachSpan } from "../art/rasterize.ts";
import { EAST, NORTH, SOUTH, WEST } from "../grid/directions.ts";
import type { Point } from "../grid/grid.ts";
import type { Stamps } from "./scene.ts";

/** No strips are needed in the colour of `base`, which lies beneath every tile. */
export function seamStrips(
  ground: Ground,
  pathsByItem: readonly Path[][],
  base?: string,
): Stamps[] {
  const { width, cells } = ground;
  const margins = new Margins(), stretchesBySide: Stretch[][] = [];
  const stretchesOf = (item: number, side: number): Stretch[] => {
    return stretchesBySide[4 * item + side] ??= margins.stretchesAlong(pathsByItem[item], side)
      .filter(({ color }) => color !== base);
  };
  // Many pairs of tiles need the very same strips, and share a stamp.
  const stampsByPair = new Map<number, Stamps>(), stampsByArt = new Map<string, Stamps>();
  const stampsFor = (first: number, second: number, isAcross: boolean): Stamps => {
    const pair = 2 * (first * pathsByItem.length + second) + Number(isAcross);
    if (!stampsByPair.has(pair)) {
      const sides = isAcross ? [EAST, WEST] : [SOUTH, NORTH];
      const art = stripsBetween(
        stretchesOf(first, sides[0]),
        stretchesOf(second, sides[1]),
        isAcross,
      );
      const key = JSON.stringify(art);
      if (!stampsByArt.has(key)) stampsByArt.set(key, { type: "stamps", art, at: [] });
      stampsByPair.set(pair, stampsByArt.get(key)!);
    }
    return stampsByPair.get(pair)!;
  };
  cells.forEach((item, cell) => {
    const x = cell % width, y = Math.floor(cell / width);
    if (x > 0) stampsFor(cells[cell - 1], item, true).at.push(x, y);
    if (y > 0) stampsFor(cells[cell - width], item, false).at.push(x, y);
  });
  return [...stampsByArt.values()].filter(({ art }) => art.length > 0);
}

/** Strips along the top of a cell, or else down its left side; `before` is the tile beyond it. */
function stripsBetween(before: Stretch[], after: Stretch[], isAcross: boolean): Path[] {
  const inCell = ([along, through]: Point): Point =>
    isAcross ? [through / PARTS, along / PARTS] : [along / PARTS, through / PARTS];
  const builderByColor = new Map<string, PathBuilder>();
  for (const outer of before) {
    for (const inner of after) {
      const shared = overlapOf(outer.span, inner.span);
      if (inner.color !== outer.color || widthOf(shared) <= 0) continue;
      if (!builderByColor.has(inner.color)) builderByColor.set(inner.color, new PathBuilder(1000));
      builderByColor.get(inner.color)!.polyline(stripOver(shared, outer, inner).map(inCell))
        .close();
    }
  }
  return [...builderByColor].flatMap(([fill, builder]) => builder.painted({ fill }));
}

/** Six corners, each as its distances along the join and through it. */
function stripOver([start, end]: Span, outer: Stretch, inner: Stretch): Point[] {
  // The nearest samples lie half a part from the join, so a leaning stretch is found a part apart.
  const farSideOf = ({ span, innerSpan }: Stretch): Span =>
    overlapOf(innerSpan, [start + innerSpan[0] - span[0] - 1, end + innerSpan[1] - span[1] + 1]);
  const top = farSideOf(outer), bottom = farSideOf(inner);
  const up = 0.5 - outer.depth, down = inner.depth - 0.5;
  return [[top[0], up], [top[1], up], [end, 0], [bottom[1], down], [bottom[0], down], [start, 0]];
}

/** Distances are in these parts of a cell. */
const PARTS = 200;
/** How far in from the edge a stretch is followed. */
const DEPTH = 7;
/** How far a stretch's end may move along the edge for each part inward. */
const LEAN = 1.5;
const TOLERANCE = 0.5 / PARTS;

/** For each side, a point as its distances along that side and in from it. */
const FROM_EDGE: ((point: Point) => Point)[] = [
  (point) => point,
  (point) => [point[1], 1 - point[0]],
  (point) => [point[0], 1 - point[1]],
  (point) => [point[1], point[0]],
];

/** What one path paints near one edge. */
interface Margin {
  id: number;
  areas: Area[];
}

type Span = [start: number, end: number];

interface ColorSpan {
  color: string;
  span: Span;
}

/** A four-sided piece of one colour, from `span` on the edge to `innerSpan` at `depth`. */
interface Stretch extends ColorSpan {
  depth: number;
  innerSpan: Span;
}

/**
 * What a tile shows just inside one of its edges: the stretches of flat colour, and how each leans.
 * Tiles that fit mostly have the same paths along their edges, so nothing is worked out twice.
 */
class Margins {
  readonly #marginsByText = new Map<string, Margin[]>();
  readonly #stretchesByIds = new Map<string, Stretch[]>();
  #count = 0;

  /** `side` counts clockwise from the north. Spans run from the left, or from the top. */
  stretchesAlong(paths: readonly Path[], side: number): Stretch[] {
    const margins = paths.map((path) => this.#marginsOf(path)[side])
      .filter(({ areas }) => areas.length > 0);
    const ids = margins.map(({ id }) => id).join();
    if (!this.#stretchesByIds.has(ids)) {
      const [onEdge, ...inner] = paintLines(margins.flatMap(({ areas }) => areas)).map(runsOf);
      this.#stretchesByIds.set(ids, onEdge.map((run) => follow(run, inner)));
    }
    return this.#stretchesByIds.get(ids)!;
  }

  #marginsOf(path: Path): Margin[] {
    const text = JSON.stringify(path);
    if (!this.#marginsByText.has(text)) {
      const margins = areasNearEdges(path).map((areas) => ({ id: this.#count++, areas }));
      this.#marginsByText.set(text, margins);
    }
    return this.#marginsByText.get(text)!;
  }
}

/** For each side, the path's areas if it comes near, turned so that the side is their top. */
function areasNearEdges(path: Path): Area[][] {
  const lines = flatten(path.d, TOLERANCE);
  const reach = DEPTH / PARTS + (path.strokeWidth ?? 0) / 2;
  let areas: Area[] | undefined;
  return FROM_EDGE.map((turn) => {
    if (!lines.some(({ points }) => points.some((point) => turn(point)[1] < reach))) return [];
    areas ??= areasOf(path, TOLERANCE, lines);
    return areas.map(({ rings, paint }) => ({ paint, rings: rings.map((ring) => ring.map(turn)) }));
  });
}

/** A line of pixels at each depth, with no smoothing. */
function paintLines(areas: Area[]): Uint8Array[] {
  const lines = Array.from({ length: DEPTH }, () => new Uint8Array(4 * PARTS));
  for (const area of areas) {
    const [red, green, blue] = rgbOf(area.paint.fill), alpha = 255 * (area.paint.opacity ?? 1);
    forEachSpan(area, PARTS, DEPTH, (depth, left, right) => {
      const end = Math.round(right * PARTS);
      for (let x = Math.round(left * PARTS); x < end; x++) {
        blendPixel(lines[depth], 4 * x, red, green, blue, alpha);
      }
    });
  }
  return lines;
}

/** The opaque runs of one colour. */
function runsOf(rgba: Uint8Array): ColorSpan[] {
  const pixels = new Uint32Array(rgba.buffer), runs: ColorSpan[] = [];
  for (let start = 0, end = 1; start < PARTS; start = end++) {
    while (pixels[end] === pixels[start]) end++;
    if (rgba[4 * start + 3] === 255) {
      runs.push({ color: colorOf(rgba.subarray(4 * start)), span: [start, end] });
    }
  }
  return runs;
}

/** Goes inward for as long as the colour lasts, narrowing the stretch to keep within it. */
function follow({ color, span }: ColorSpan, inner: ColorSpan[][]): Stretch {
  const stretch = { color, span, depth: 1, innerSpan: span };
  for (const runs of inner) {
    const reach = widened(stretch.innerSpan, LEAN), depth = stretch.depth + 1;
    let innerSpan: Span = [0, 0];
    for (const run of runs) {
      const shared = run.color === color ? overlapOf(run.span, reach) : innerSpan;
      if (widthOf(shared) > widthOf(innerSpan)) innerSpan = shared;
    }
    const narrowed = overlapOf(stretch.span, widened(innerSpan, LEAN * depth));
    // Better a shallow strip along the whole stretch than a deep one along a part of it.
    if (widthOf(innerSpan) === 0 || widthOf(narrowed) < 0.8 * widthOf(span)) break;
    Object.assign(stretch, { span: narrowed, depth, innerSpan });
  }
  return stretch;
}

function widened(span: Span, by: number): Span {
  return [span[0] - by, span[1] + by];
}

function widthOf(span: Span): number {
  return span[1] - span[0];
}

function overlapOf(a: Span, b: Span): Span {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

// A town's houses: their lots along each street, and their roofs.
import { keepRightOf } from "../../../art/clip.ts";
import { mix } from "../../../art/color.ts";
import { type Path, PathBuilder, Segment } from "../../../art/path.ts";
import {
  type Box,
  boxOfCells,
  boxOfPoints,
  cellsIn,
  clipBox,
  overlaps,
} from "../../../grid/box.ts";
import { contains, type Point } from "../../../grid/grid.ts";
import { hashAt } from "../../../grid/noise.ts";
import { areaWithin, beside, between, distanceBetween, turn } from "../../../grid/polyline.ts";
import { findRegions } from "../../../grid/regions.ts";
import type { MapCanvas } from "../canvas.ts";
import { middleOfCell } from "./network.ts";

/** A straight piece of street, or of anything else that no house may stand on. */
export interface Frontage {
  from: Point;
  to: Point;
  width: number;
}

interface House {
  /** Convex, and clockwise. */
  outline: Point[];
  ridge: [Point, Point];
  item: number;
  /** From 0 to 1, for its colour and its chimney. */
  luck: number;
}

/** These are in cells. A house's back is measured from the middle of its street. */
const [LOT_WIDTH, SHALLOW_BACK, DEEP_BACK, LEAST_AREA, LEAST_BREADTH] = [1.2, 1.5, 2.3, 0.42, 0.42];
/** In cells from the ridge: the lines that shade a roof in ink. */
const HATCHING = [0.12, 0.24, 0.36, 0.48, 0.6, 0.72];
/** In cells: the height of the strips by which houses are listed. */
const STRIP = 6;
const SLATE = "#6f7480", THATCH = "#d9b26f";

/** A rectangle to the right of a line: from `start` to `end` along it, and `near` to `far` from it. */
export function rectangleBeside(
  { from, to }: { from: Point; to: Point },
  [start, end]: Point,
  [near, far]: Point,
): Point[] {
  const length = distanceBetween(from, to);
  const dx = (to[0] - from[0]) / length, dy = (to[1] - from[1]) / length;
  return [[start, near], [end, near], [end, far], [start, far]].map((
    [along, out],
  ) => [from[0] + along * dx - out * dy, from[1] + along * dy + out * dx]);
}

export function addRing(path: PathBuilder, ring: readonly Point[]): PathBuilder {
  return ring.length > 2 ? path.polyline(ring).close() : path;
}

/** Houses side by side along each frontage, the first of which take the corners. */
export function housesAlong(canvas: MapCanvas, frontages: readonly Frontage[]): House[] {
  const lots = new Lots(canvas);
  lots.addTemples();
  for (const frontage of frontages) {
    const half = frontage.width / 2, length = distanceBetween(frontage.from, frontage.to);
    lots.claim(rectangleBeside(frontage, [-half / 2, length + half / 2], [-half, half]), false);
  }
  for (const { from, to, width } of frontages) {
    lots.lineWithHouses({ from, to, width });
    lots.lineWithHouses({ from: to, to: from, width });
  }
  lots.fillBareCells();
  // Paths are written in steps, so they are shortest when each house is near the last.
  const rankOf = ({ outline: [[x, y]] }: House): number =>
    Math.floor(y / STRIP) * 2 * canvas.map.width + x;
  return lots.houses.sort((a, b) => rankOf(a) - rankOf(b));
}

class Lots {
  readonly houses: House[] = [];
  readonly #temples = new Set<number>();
  /** What stands on or near each cell. */
  readonly #claimsByCell: { ring: Point[]; box: Box; isRoof: boolean }[][] = [];

  constructor(readonly canvas: MapCanvas) {}

  claim(ring: Point[], isRoof: boolean = true): void {
    const claim = { ring, box: boxOfPoints(ring), isRoof };
    for (const cell of this.#cellsUnder(claim.box)) (this.#claimsByCell[cell] ??= []).push(claim);
  }

  /** A large rectangle of any building but the legend's first is a nave, a transept and a tower. */
  addTemples(): void {
    const { map } = this.canvas, first = map.legend.findIndex(({ look }) => look === "building");
    const patches = findRegions(
      map,
      map.legend.map((it, item) => it.look === "building" && item > first),
    );
    for (let patch = 0; patch < patches.count; patch++) {
      const cells = patches.cellsOf(patch), { x, y, width, height } = boxOfCells(map, cells);
      if (cells.length < width * height || height < 3 || width < height) continue;
      const west: Point = [x, y + height / 2], east: Point = [x + width, y + height / 2];
      const part = (start: number, end: number, breadth: number): Point[] =>
        rectangleBeside({ from: west, to: east }, [start * width, end * width], [
          -breadth * height / 2,
          breadth * height / 2,
        ]);
      const roofed = (outline: Point[], isLengthwise: boolean): House => {
        const [a, b, c, d] = isLengthwise ? outline : [...outline.slice(1), outline[0]];
        const ridge: House["ridge"] = [between(a, d, 0.5), between(b, c, 0.5)];
        return { outline, ridge, item: map.cells[cells[0]], luck: 0.02 };
      };
      this.claim(part(0, 1, 1));
      this.#temples.add(map.cells[cells[0]]);
      this.houses.push(
        roofed(part(0.02, 0.55, 0.56), true),
        roofed(part(0.79, 0.98, 0.4), true),
        ...[1, -1].map((side) =>
          roofed(
            rectangleBeside(
              { from: west, to: east },
              [0.55 * width, 0.79 * width],
              side > 0 ? [0.2 * height, 0.49 * height] : [-0.49 * height, -0.2 * height],
            ),
            false,
          )
        ),
      );
      // Each face of the tower's spire is a roof of its own, whose ridge is one of its sides.
      const tower = part(0.55, 0.79, 0.4), apex = between(tower[0], tower[2], 0.5);
      tower.forEach((corner, at) => {
        const ridge: House["ridge"] = [tower.at(at - 1)!, corner];
        this.houses.push({
          outline: [...ridge, apex],
          ridge,
          item: map.cells[cells[0]],
          luck: 0.35,
        });
      });
    }
  }

  lineWithHouses(street: Frontage): void {
    const { canvas } = this, length = distanceBetween(street.from, street.to);
    const count = Math.max(1, Math.round(length / LOT_WIDTH));
    const luckAt = (lot: number, salt: number): number =>
      hashAt(Math.round(8 * street.from[0]) + 31 * lot, Math.round(8 * street.from[1]), salt);
    const sideAt = (lot: number): number =>
      lot === 0
        ? -0.2
        : lot === count
        ? length + 0.2
        : length * (lot + 0.45 * luckAt(lot, 0) - 0.22) / count;
    for (let lot = 0; lot < count; lot++) {
      const start = sideAt(lot), end = sideAt(lot + 1), middle = (start + end) / 2;
      const probe = (out: number): Point => rectangleBeside(street, [middle, 0], [out, 0])[0];
      const isBuilt = (out: number): boolean =>
        contains(canvas.map, probe(out)) && canvas.lookAt(...probe(out)) === "building";
      const front = [1, 1.35].find(isBuilt);
      if (front === undefined || this.#temples.has(canvas.itemAt(...probe(front)))) continue;
      // Houses that stand back to back share the block's depth.
      const across = [2, 2.5, 3, 3.5, 4].find((out) => canvas.lookAt(...probe(out)) === "road");
      const wanted = (isBuilt(2) ? DEEP_BACK : SHALLOW_BACK) + 0.55 * (luckAt(lot, 1) - 0.5);
      const near = street.width / 2 + 0.1 * luckAt(lot, 2);
      const far = Math.max(near + 0.8, Math.min(wanted, ((across ?? Infinity) + 0.3) / 2));
      const gap = isBuilt(2) ? 0.01 : 0.03 + 0.12 * luckAt(lot, 3);
      const plot = rectangleBeside(street, [start + gap, end - gap], [near, far]);
      this.#build(plot, canvas.itemAt(...probe(front)), luckAt(lot, 4));
    }
  }

  /** A house cell that no street's lots have covered, such as a pinned one, gets a roof of its own. */
  fillBareCells(): void {
    const { map } = this.canvas;
    map.cells.forEach((item, cell) => {
      if (map.legend[item].look !== "building") return;
      const [x, y] = middleOfCell(map, cell),
        line = { from: [x, y] as Point, to: [x + 1, y] as Point };
      const plot = rectangleBeside(line, [-0.48, 0.48], [-0.48, 0.48]);
      const isRoofed = this.#claimsByCell[cell]
        ?.some(({ ring, isRoof }) => isRoof && clearOf(plot, ring) !== plot);
      if (!isRoofed) this.#build(plot, item, hashAt(cell, 0, 4));
    });
  }

  /** Builds on as much of a rectangle as is free. */
  #build(plot: Point[], item: number, luck: number): void {
    const box = boxOfPoints(plot);
    const claims = new Set(this.#cellsUnder(box).flatMap((cell) => this.#claimsByCell[cell] ?? []));
    let outline = plot;
    for (const claim of claims) {
      if (overlaps(claim.box, box)) outline = clearOf(outline, claim.ring);
      if (areaWithin(outline) < LEAST_AREA) return;
    }
    const [a, b, c, d] = plot, spans = [spanAcross(outline, a, b), spanAcross(outline, b, c)];
    const [depth, width] = spans.map(([near, far]) => far - near);
    if (areaWithin(outline) < LEAST_BREADTH * Math.max(depth, width)) return;
    // The ridge runs the long way, so a narrow house turns its gable to the street.
    const [near, far] = spans[+(depth > width)];
    const fraction = (near + far) / 2 /
      (depth > width ? distanceBetween(a, b) : distanceBetween(b, c));
    const ridge: House["ridge"] = depth > width
      ? [between(b, a, fraction), between(c, d, fraction)]
      : [between(a, d, fraction), between(b, c, fraction)];
    this.claim(outline);
    this.houses.push({ outline, ridge, item, luck });
  }

  #cellsUnder({ x, y, width, height }: Box): number[] {
    const left = Math.floor(x), top = Math.floor(y), { map } = this.canvas;
    const box = {
      x: left,
      y: top,
      width: Math.ceil(x + width) - left,
      height: Math.ceil(y + height) - top,
    };
    return cellsIn(clipBox(box, map), map);
  }
}

/** How near a ring comes to the line from `a` to `b`, on its right, and how far it reaches. */
function spanAcross(ring: readonly Point[], a: Point, b: Point): Point {
  const distances = ring.map((point) => turn(a, b, point) / distanceBetween(a, b));
  return [Math.min(...distances), Math.max(...distances)];
}

/** The largest part of a convex ring that one straight cut can take clear of another. */
function clearOf(ring: Point[], other: Point[]): Point[] {
  const parts = (a: Point[], b: Point[]): boolean =>
    a.some((to, at) => b.every((point) => turn(a.at(at - 1)!, to, point) <= 1e-9));
  if (parts(other, ring) || parts(ring, other)) return ring;
  return other.map((from, at) => keepRightOf(ring, from, other.at(at - 1)!))
    .reduce((best, part) => areaWithin(part) > areaWithin(best) ? part : best);
}

/** The trodden ground round the houses. */
export function yards(houses: readonly House[], color: string): Path[] {
  return houses.reduce((path, { outline }) => addRing(path, outline), new PathBuilder(10))
    .painted({ fill: color, stroke: color, strokeWidth: 0.8 });
}

/** Gabled roofs of tile, slate and thatch, lit from the north-west. */
export function roofsOf(canvas: MapCanvas, houses: readonly House[], pen: number): Path[] {
  const { theme, isInked, isFine, fills } = canvas;
  const [shadows, slopes, ridges, chimneys] = [0, 1, 2, 3].map(() => canvas.path());
  const pathsByTone = new Map<string, PathBuilder>();
  const tonesByItem = fills.map((fill) =>
    isInked ? [fill] : [
      fill,
      fill,
      mix(fill, theme.paper, 0.16),
      mix(fill, theme.ink, 0.12),
      mix(fill, THATCH, 0.5 * theme.tint),
      mix(fill, SLATE, 0.5 * theme.tint),
    ]
  );
  const fall = isInked ? 0.08 : 0.15;
  for (const { outline, ridge, item, luck } of houses) {
    const tone = tonesByItem[item][Math.floor(luck * tonesByItem[item].length)];
    if (!pathsByTone.has(tone)) pathsByTone.set(tone, canvas.path());
    addRing(pathsByTone.get(tone)!, outline);
    if (!isFine) continue;
    addRing(shadows, outline.map(([x, y]) => [x + fall, y + fall]));
    const isShadedOnRight = ridge[1][0] - ridge[0][0] > ridge[1][1] - ridge[0][1];
    const [from, to] = isShadedOnRight ? ridge : ridge.toReversed();
    addRing(slopes, keepRightOf(outline, from, to));
    const line = lineWithin(outline, from, to, 0);
    for (const offset of isInked ? HATCHING : []) {
      ridges.segment(lineWithin(outline, from, to, offset));
    }
    ridges.segment(line);
    const length = distanceBetween(from, to),
      along = length * (line.from + 0.3 * (line.to - line.from));
    if (length * (line.to - line.from) > 1.3 && (luck * 60 & 1) === 0) {
      addRing(chimneys, rectangleBeside({ from, to }, [along, along + 0.17], [-0.1, 0.1]));
    }
  }
  const stroke = canvas.lineOn(fills[canvas.itemsThatLook("building")[0] ?? 0], 0.85);
  return [
    ...shadows.painted(isInked ? { fill: theme.ink } : { fill: "#000000", opacity: 0.22 }),
    ...[...pathsByTone].flatMap(([fill, path]) =>
      path.painted({ fill, stroke, strokeWidth: 0.055 * pen, barrier: "wall" })
    ),
    ...isInked ? [] : slopes.painted({ fill: "#000000", opacity: 0.17 }),
    ...ridges.painted({ stroke, strokeWidth: 0.03 * pen }),
    ...chimneys.painted({ fill: theme.paper, stroke, strokeWidth: 0.03 * pen }),
  ];
}

/** What lies within a convex outline of the line that runs `offset` to the right of another. */
function lineWithin(outline: readonly Point[], from: Point, to: Point, offset: number): Segment {
  const line = new Segment(...beside([from, to], 0, offset), to[0] - from[0], to[1] - from[1]);
  outline.forEach(([x, y], at) => {
    const [lastX, lastY] = outline.at(at - 1)!;
    if (distanceBetween([x, y], [lastX, lastY]) > 1e-6) line.cut(x, y, y - lastY, lastX - x);
  });
  return line;
}

// Carries positions and lines from a parent map to the map that shows one area of it.
import { clipRing } from "../../art/clip.ts";
import { clamp } from "../../core/math.ts";
import { type Box, grow } from "../../grid/box.ts";
import {
  cellUnder,
  contains,
  middleOf,
  type Point,
  roundPoint,
  type Size,
} from "../../grid/grid.ts";
import { noiseAt } from "../../grid/noise.ts";
import { between, distanceBetween } from "../../grid/polyline.ts";
import { runs } from "../draw/curves.ts";
import { throughSides } from "../world/courses.ts";
import { saltOf } from "../world/mesh.ts";

/** A point of a zoomed line, and the index of the parent's point that it follows. */
export interface Vertex {
  at: Point;
  from: number;
}

/** In the child's cells: the longest piece of a line. */
const STEP = 0.6;
/** In the parent's cells: how far a line winds from its old course, and the length of a bend. */
const WINDING = 0.26, BEND = 0.8;

export class Zoom implements Size {
  readonly width: number;
  readonly height: number;
  readonly #salt: number;

  constructor(readonly area: Box, readonly factor: number, seed: string) {
    this.width = area.width * factor;
    this.height = area.height * factor;
    this.#salt = saltOf(seed, "winding");
  }

  position([x, y]: Point): Point {
    return [(x - this.area.x) * this.factor, (y - this.area.y) * this.factor];
  }

  /** The middle one of the cells that a parent's cell becomes. */
  cell(parentCell: Point): Point {
    return cellUnder(this.position(middleOf(parentCell)));
  }

  /**
   * A line with the bends that its parent was too coarse to show. They depend on position alone, so
   * lines that met or ran together still do. Each point's cell shares a side with the last one's.
   */
  line(points: readonly Point[]): Vertex[] {
    const line = [{ at: this.#wound(points[0]), from: 0 }];
    for (let from = 1; from < points.length; from++) {
      const start = points[from - 1], end = points[from];
      const count = Math.ceil(distanceBetween(start, end) * this.factor / STEP);
      for (let piece = 1; piece <= count; piece++) {
        const next = this.#wound(between(start, end, piece / count));
        for (const at of stepsTo(line.at(-1)!.at, next)) line.push({ at, from });
      }
    }
    return line;
  }

  /** The stretches of a zoomed line that lie on the map. One that leaves it ends on the frame. */
  clip(line: readonly Vertex[]): Vertex[][] {
    return [...runs(line.length, (index) => contains(this, line[index].at))].map(([from, to]) =>
      line.slice(Math.max(0, from - 1), to + 1).map((it) => ({ ...it, at: this.#onMap(it.at) }))
    );
  }

  /** The part of a parent's ring that lies on the map, which may be nothing. */
  ring(ring: Point[]): Point[] {
    const near = clipRing(ring, cornersOf(grow(this.area, 1)));
    if (near.length < 3) return [];
    const wound = this.line([...near, near[0]]).slice(1).map(({ at }) => at);
    const frame = cornersOf({ x: 0, y: 0, width: this.width, height: this.height });
    return clipRing(wound, frame).map((at) => this.#onMap(roundPoint(at)));
  }

  #wound([x, y]: Point): Point {
    // A line that ends on the parent's edge must still reach the frame.
    const { x: left, y: top, width, height } = this.area;
    const room = clamp(Math.min(x - left, y - top, left + width - x, top + height - y), 0, 1);
    const sway = (salt: number): number =>
      room * WINDING *
      (noiseAt(x / BEND, y / BEND, salt) + noiseAt(x / BEND / 2.3, y / BEND / 2.3, ~salt));
    return roundPoint(this.position([x + sway(this.#salt), y + sway(this.#salt + 1)]));
  }

  #onMap([x, y]: Point): Point {
    return [clamp(x, 0, this.width), clamp(y, 0, this.height)];
  }
}

/** Points after `from` up to `to`, each in the last one's cell or in one side by side with it. */
export function stepsTo(from: Point, to: Point): Point[] {
  return throughSides([from, to]).slice(1);
}

function cornersOf({ x, y, width, height }: Box): Point[] {
  return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}

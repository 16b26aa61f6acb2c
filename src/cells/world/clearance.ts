// How far any position on a map lies from the nearest of some obstacles, in constant time.
import { hypot, lerp } from "../../core/math.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { spaceEvenly } from "../../grid/polyline.ts";

export interface DrawnLine {
  points: Point[];
  /** Evenly spaced along it, if it is too wide to count as a hairline. */
  widths?: number[];
}

export class Clearance {
  readonly #columns: number;
  readonly #rows: number;
  /** At the corners of a lattice of squares, each `step` wide. */
  readonly #distances: Float32Array;

  /**
   * It measures distances from about one `step` up to `reach`. Any greater one reads as `reach`.
   */
  constructor(readonly size: Size, readonly step: number, readonly reach: number) {
    this.#columns = Math.floor(size.width / step) + 2;
    this.#rows = Math.floor(size.height / step) + 2;
    this.#distances = new Float32Array(this.#columns * this.#rows).fill(reach);
  }

  copy(): Clearance {
    const copy = new Clearance(this.size, this.step, this.reach);
    copy.#distances.set(this.#distances);
    return copy;
  }

  addLine({ points, widths }: DrawnLine): void {
    const spaced = spaceEvenly(points, this.step);
    for (let at = 0; at < spaced.length; at++) {
      const half = widths ? widths[Math.floor(at / spaced.length * widths.length)] / 2 : 0;
      this.addBox(spaced[at][0], spaced[at][1], half, half);
    }
  }

  /** Adds a box, by its middle and its half sides. */
  addBox(x: number, y: number, halfWidth: number, halfHeight: number): void {
    const { step, reach } = this, distances = this.#distances, columns = this.#columns;
    const left = Math.max(0, Math.ceil((x - halfWidth - reach) / step));
    const right = Math.min(columns - 1, Math.floor((x + halfWidth + reach) / step));
    const top = Math.max(0, Math.ceil((y - halfHeight - reach) / step));
    const bottom = Math.min(this.#rows - 1, Math.floor((y + halfHeight + reach) / step));
    for (let row = top; row <= bottom; row++) {
      const down = Math.max(0, Math.abs(row * step - y) - halfHeight);
      for (let column = left, at = row * columns + left; column <= right; column++, at++) {
        const distance = hypot(Math.max(0, Math.abs(column * step - x) - halfWidth), down);
        if (distance < distances[at]) distances[at] = distance;
      }
    }
  }

  /** The position must lie on the map. */
  at(x: number, y: number): number {
    const distances = this.#distances, u = x / this.step, v = y / this.step;
    const column = u | 0, row = v | 0, above = row * this.#columns + column;
    const below = above + this.#columns;
    return lerp(
      lerp(distances[above], distances[above + 1], u - column),
      lerp(distances[below], distances[below + 1], u - column),
      v - row,
    );
  }
}

// How much of any box on a map is water, peaks, road and so on, in constant time.
import type { Look } from "../../art/ground.ts";
import { clamp } from "../../core/math.ts";
import type { Point } from "../../grid/grid.ts";
import { spaceEvenly } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";

export const [WATER, PEAKS, WOODS, DRY, WET, LINES] = [0, 1, 2, 3, 4, 5];
const COVERS = 6;

const COVER_BY_LOOK: Partial<Record<Look, number>> = {
  water: WATER,
  mountain: PEAKS,
  snow: PEAKS,
  forest: WOODS,
  sand: DRY,
  steppe: DRY,
  marsh: WET,
};
/** Along the map's longer side. */
const SQUARES = 192;

/** A summed-area table for each cover, interleaved so that one box's sums lie together. */
export class Covers {
  readonly #perCell: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #sums: Uint16Array;
  /** The corners of the box in view, as places in the table, and its area. */
  #topLeft = 0;
  #topRight = 0;
  #bottomLeft = 0;
  #bottomRight = 0;
  #area = 1;

  /** `lines` are rivers, roads and whatever else is drawn as a line. */
  constructor(canvas: MapCanvas, lines: readonly Point[][]) {
    const { width, height, legend } = canvas.map, step = Math.max(width, height) / SQUARES;
    this.#perCell = 1 / step;
    const columns = this.#columns = Math.ceil(width / step),
      rows = this.#rows = Math.ceil(height / step);
    const sums = this.#sums = new Uint16Array(COVERS * (columns + 1) * (rows + 1));
    const covers = legend.map(({ look = "plain" }) => COVER_BY_LOOK[look] ?? -1);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const cover = covers[canvas.itemAt((column + 0.5) * step, (row + 0.5) * step)];
        if (cover >= 0) sums[this.#placeOf(column + 1, row + 1) + cover] = 1;
      }
    }
    for (const [x, y] of lines.flatMap((line) => spaceEvenly(line, step))) {
      const column = clamp(Math.ceil(x / step), 1, columns),
        row = clamp(Math.ceil(y / step), 1, rows);
      sums[this.#placeOf(column, row) + LINES] = 1;
    }
    const stride = this.#placeOf(0, 1);
    for (let row = stride; row < sums.length; row += stride) {
      for (let at = row + COVERS; at < row + stride; at++) {
        sums[at] += sums[at - COVERS] + sums[at - stride] - sums[at - stride - COVERS];
      }
    }
  }

  /** Takes the box that reaches `half` from a point into view. */
  lookAround(x: number, y: number, half: number): void {
    const perCell = this.#perCell;
    const left = clamp((x - half) * perCell + 0.5 | 0, 0, this.#columns - 1);
    const right = clamp((x + half) * perCell + 0.5 | 0, left + 1, this.#columns);
    const top = clamp((y - half) * perCell + 0.5 | 0, 0, this.#rows - 1);
    const bottom = clamp((y + half) * perCell + 0.5 | 0, top + 1, this.#rows);
    this.#topLeft = this.#placeOf(left, top);
    this.#topRight = this.#placeOf(right, top);
    this.#bottomLeft = this.#placeOf(left, bottom);
    this.#bottomRight = this.#placeOf(right, bottom);
    this.#area = (right - left) * (bottom - top);
  }

  /** From 0 to 1, of the box in view. */
  shareOf(cover: number): number {
    const sums = this.#sums;
    return (sums[this.#topLeft + cover] - sums[this.#topRight + cover] -
      sums[this.#bottomLeft + cover] + sums[this.#bottomRight + cover]) / this.#area;
  }

  #placeOf(column: number, row: number): number {
    return COVERS * (row * (this.#columns + 1) + column);
  }
}

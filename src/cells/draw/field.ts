// A quantity over a whole map, such as the distance from its shore, and the contours of it.
import type { PathBuilder } from "../../art/path.ts";
import { hypot } from "../../core/math.ts";
import { STEP_X, STEP_Y } from "../../grid/directions.ts";
import { nearestSites } from "../../grid/distance.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { type Raster, valueAt } from "../../grid/raster.ts";
import { OFF_GRID, type Ring, traceRings } from "../../grid/rings.ts";
import { addLoop, type Curve, walkLoop } from "./curves.ts";

/** Samples beyond the map on each side, so that contours close out of sight. */
const RIM = 3;
/** The distance to a shore that is not there. */
const FAR = 1e6;

/** A quantity sampled in the middle of each square of side `step`, over a map and a little beyond. */
export class SampledField implements Raster {
  readonly width: number;
  readonly height: number;
  readonly cells: Float32Array;

  constructor(readonly map: Size, readonly step: number) {
    this.width = Math.ceil(map.width / step) + 2 * RIM;
    this.height = Math.ceil(map.height / step) + 2 * RIM;
    this.cells = new Float32Array(this.width * this.height);
  }

  fill(valueAt: (x: number, y: number, sample: number) => number): this {
    const { width, height, cells } = this;
    for (let row = 0, sample = 0; row < height; row++) {
      const y = this.#positionOf(row);
      for (let column = 0; column < width; column++, sample++) {
        cells[sample] = valueAt(this.#positionOf(column), y, sample);
      }
    }
    return this;
  }

  valueAt(x: number, y: number): number {
    return valueAt(this, x / this.step + RIM, y / this.step + RIM);
  }

  /** Adds the loops round everything at `level` or above, with points at least `gap` samples apart. */
  addContours(path: PathBuilder, level: number, gap: number): PathBuilder {
    const { width, height } = this;
    for (const ring of traceRings({ width, height, cells: maskAbove(this.cells, level) }, 1, 1)) {
      const curve = this.#contourOf(ring, level, gap);
      if (curve.xs.length > 3) addLoop(path, curve);
    }
    return path;
  }

  /**
   * Fills the field with the distance to the nearest of `outlines`: positive within them. Where
   * that is far off, `isInside` tells which side a position is on.
   */
  measure(outlines: readonly Curve[], isInside: (x: number, y: number) => boolean): this {
    const { map: { width, height }, step } = this, shore: Point[] = [], headings: Point[] = [];
    for (const outline of outlines) {
      walkLoop(outline, step / 2, (x, y, headingX, headingY) => {
        if (x <= -0.5 || y <= -0.5 || x >= width + 0.5 || y >= height + 0.5) return;
        shore.push([x, y]);
        headings.push([headingX, headingY]);
      });
    }
    const sites = shore.map((at): Point => [at[0] / step + RIM - 0.5, at[1] / step + RIM - 0.5]);
    const nearest = nearestSites(this, sites);
    return this.fill((x, y, sample) => {
      const at = nearest[sample];
      if (at < 0) return isInside(x, y) ? FAR : -FAR;
      const dx = x - shore[at][0], dy = y - shore[at][1], distance = hypot(dx, dy);
      // Outlines run clockwise, so their inside is on the right.
      const isWithin = distance < 0.8
        ? dy * headings[at][0] > dx * headings[at][1]
        : isInside(x, y);
      return isWithin ? distance : -distance;
    });
  }

  /** Where on the map a column or a row of samples lies. */
  #positionOf(index: number): number {
    return (index - RIM + 0.5) * this.step;
  }

  /** Each side of the ring parts two samples, and gives the point between them that is at `level`. */
  #contourOf({ columns, rows, sides, beyond }: Ring, level: number, gap: number): Curve {
    const { cells, width } = this, curve: Curve = { xs: [], ys: [], sharp: [] };
    let lastX = Infinity, lastY = Infinity;
    for (let at = 0; at < sides.length; at++) {
      const dx = STEP_X[sides[at]], dy = STEP_Y[sides[at]], inner = rows[at] * width + columns[at];
      const fraction = beyond[at] === OFF_GRID
        ? 1
        : (cells[inner] - level) / (cells[inner] - cells[inner + dy * width + dx]);
      const x = columns[at] + dx * fraction, y = rows[at] + dy * fraction;
      if (hypot(x - lastX, y - lastY) < gap) continue;
      curve.xs.push(this.#positionOf(lastX = x));
      curve.ys.push(this.#positionOf(lastY = y));
      curve.sharp.push(false);
    }
    return curve;
  }
}

function maskAbove(values: Float32Array, level: number): Uint8Array {
  const mask = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) mask[at] = +(values[at] >= level);
  return mask;
}

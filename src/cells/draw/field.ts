import type { PathBuilder } from "../../art/path.ts";
import { clamp, hypot, lerp } from "../../core/math.ts";
import { STEP_X, STEP_Y } from "../../grid/directions.ts";
import { nearestSites } from "../../grid/distance.ts";
import type { Size } from "../../grid/grid.ts";
import { OFF_GRID, traceRings } from "../../grid/rings.ts";
import { addLoop, type Curve, walkLoop } from "./curves.ts";

/** Samples beyond the map on each side, so that contours close out of sight. */
const RIM = 4;
/** The distance to a shore that is not there. */
const FAR = 1e6;

/** A quantity sampled every `step` cells over a map and a little beyond it. */
export class SampledField {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;

  constructor(readonly map: Size, readonly step: number) {
    this.width = Math.ceil(map.width / step) + 2 * RIM + 1;
    this.height = Math.ceil(map.height / step) + 2 * RIM + 1;
    this.values = new Float32Array(this.width * this.height);
  }

  /** Where on the map a column or a row of samples lies. */
  positionOf(index: number): number {
    return (index - RIM) * this.step;
  }

  /** The sample nearest to a position on the map. */
  sampleAt(x: number, y: number): number {
    const column = clamp(Math.round(x / this.step) + RIM, 0, this.width - 1);
    return clamp(Math.round(y / this.step) + RIM, 0, this.height - 1) * this.width + column;
  }

  fill(valueAt: (x: number, y: number, sample: number) => number): this {
    for (let row = 0, sample = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++, sample++) {
        this.values[sample] = valueAt(this.positionOf(column), this.positionOf(row), sample);
      }
    }
    return this;
  }

  valueAt(x: number, y: number): number {
    const { values, width, height, step } = this;
    const u = clamp(x / step + RIM, 0, width - 1.001), v = clamp(y / step + RIM, 0, height - 1.001);
    const column = Math.floor(u), row = Math.floor(v), at = row * width + column;
    const top = lerp(values[at], values[at + 1], u - column);
    return lerp(top, lerp(values[at + width], values[at + width + 1], u - column), v - row);
  }

  /** Adds the loops round everything at `level` or above, with points `gap` samples apart. */
  addContours(path: PathBuilder, level: number, gap: number): PathBuilder {
    const { values, width, height } = this;
    const cells = new Uint8Array(values.length);
    for (let at = 0; at < values.length; at++) cells[at] = values[at] >= level ? 1 : 0;
    for (const { columns, rows, sides, beyond } of traceRings({ width, height, cells }, 1, 1)) {
      const curve: Curve = { xs: [], ys: [], sharp: [] };
      let lastX = Infinity, lastY = Infinity;
      sides.forEach((side, at) => {
        const inner = rows[at] * width + columns[at];
        const outer = inner + STEP_Y[side] * width + STEP_X[side];
        const share = beyond[at] === OFF_GRID
          ? 1
          : (values[inner] - level) / (values[inner] - values[outer]);
        const x = columns[at] + STEP_X[side] * share, y = rows[at] + STEP_Y[side] * share;
        if (hypot(x - lastX, y - lastY) < gap) return;
        curve.xs.push(this.positionOf(lastX = x));
        curve.ys.push(this.positionOf(lastY = y));
        curve.sharp.push(false);
      });
      if (curve.xs.length > 3) addLoop(path, curve);
    }
    return path;
  }

  /**
   * Fills the field with the distance to the nearest of `outlines`: positive within them. Where
   * that is far off, `isInside` tells which side a position is on.
   */
  measure(outlines: readonly Curve[], isInside: (x: number, y: number) => boolean): this {
    const shore = this.#shoreOf(outlines);
    const nearest = this.#nearestOn(shore);
    return this.fill((x, y, sample) => {
      const at = 4 * nearest[sample];
      if (at < 0) return isInside(x, y) ? FAR : -FAR;
      const dx = x - shore[at], dy = y - shore[at + 1], distance = hypot(dx, dy);
      // Outlines run clockwise, so their inside is on the right.
      const isWithin = distance < 0.8 ? dy * shore[at + 2] > dx * shore[at + 3] : isInside(x, y);
      return isWithin ? distance : -distance;
    });
  }

  /** x, y, heading x, heading y, for points along the outlines where they are on the map. */
  #shoreOf(outlines: readonly Curve[]): number[] {
    const { width, height } = this.map;
    const shore: number[] = [];
    for (const outline of outlines) {
      walkLoop(outline, this.step * 0.75, (x, y, headingX, headingY) => {
        const isOnMap = x > -0.5 && y > -0.5 && x < width + 0.5 && y < height + 0.5;
        if (isOnMap) shore.push(x, y, headingX, headingY);
      });
    }
    return shore;
  }

  /** For each sample, which point of `shore` is nearest. */
  #nearestOn(shore: number[]): Int32Array {
    const { width } = this;
    const samples = new Int32Array(shore.length / 4)
      .map((_, point) => this.sampleAt(shore[4 * point], shore[4 * point + 1]));
    return nearestSites(this, samples, (sample, point) => {
      const dx = this.positionOf(sample % width) - shore[4 * point];
      const dy = this.positionOf(Math.floor(sample / width)) - shore[4 * point + 1];
      return dx * dx + dy * dy;
    });
  }
}

// The cross-hatching of dungeon maps: small bundles of parallel strokes, each at its own angle, that
// butt against one another. Each bundle fills the ground nearer to its middle than to any other's.
import type { Point } from "../../../grid/grid.ts";
import { cosOfTurns, sinOfTurns } from "../../../core/math.ts";
import type { PathBuilder } from "../../../art/path.ts";
import { Segment } from "../../../art/segment.ts";
import { hashAt } from "../../../grid/noise.ts";
import type { MapCanvas } from "../canvas.ts";
import type { SampledField } from "../trace/field.ts";

/** These are in widths of a bundle. */
const BAND = 1.25;
const STROKE_OFFSETS = [-0.62, -0.37, -0.12, 0.12, 0.37, 0.62];
const BUNDLE_WIDTH = 0.76;

/** Strokes along the inner side of the faces that `depths` is measured from. */
export function hatch(canvas: MapCanvas, depths: SampledField): PathBuilder {
  const path = canvas.path();
  const isInStone = (x: number, y: number): boolean => depths.valueAt(x, y) > 0;
  const size = BUNDLE_WIDTH * canvas.markScale;
  for (let row = -1; row * size < canvas.map.height; row++) {
    for (let column = -1; column * size < canvas.map.width; column++) {
      const depth = depths.valueAt(...middleOf(column, row, size));
      if (depth < -0.7 * size || depth > BAND * size) continue;
      for (const stroke of bundle(column, row, size)) path.segment(stroke.keep(isInStone));
    }
  }
  return path;
}

function middleOf(column: number, row: number, size: number): Point {
  const x = column + (row & 1) / 2 + 0.45 * hashAt(column, row, 1);
  return [size * x, size * (row + 0.3 + 0.45 * hashAt(column, row, 2))];
}

function bundle(column: number, row: number, size: number): Segment[] {
  const [x, y] = middleOf(column, row, size);
  // Three directions, so arranged that neighbours never share one.
  const direction = (column + 2 * (row & 1) + 3) % 3;
  const turns = (direction + 0.55 * hashAt(column, row, 3)) / 6;
  const dx = size * cosOfTurns(turns), dy = size * sinOfTurns(turns);
  const strokes = STROKE_OFFSETS.map((offset) =>
    new Segment(x - dx - offset * dy, y - dy + offset * dx, 2 * dx, 2 * dy)
  );
  for (let near = 0; near < 9; near++) {
    const [otherX, otherY] = middleOf(column + near % 3 - 1, row + Math.floor(near / 3) - 1, size);
    for (const stroke of strokes) {
      stroke.cut((x + otherX) / 2, (y + otherY) / 2, otherX - x, otherY - y);
    }
  }
  return strokes;
}

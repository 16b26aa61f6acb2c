import { clamp } from "../../../core/math.ts";
import type { Point } from "../../../grid/grid.ts";
import type { Box } from "../../../grid/box.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { MapCanvas } from "../canvas.ts";
import { paintMarks } from "./paint.ts";
import { patternMarks } from "./patterns.ts";
import { scatterMarks } from "./scatter.ts";

/** A large map's SVG stays under a tenth of the 55 bytes that a rectangle for each cell takes. */
const BYTES_PER_CELL = 4.6;

/** The marks that stand on `ground`, clear of the `reserved` boxes and the `trodden` cells. */
export function markLayer(
  canvas: MapCanvas,
  ground: readonly Layer[],
  reserved: readonly Box[],
  trodden: readonly Point[],
): Layer {
  if (!canvas.isDrawn) return { name: "marks", shapes: [] };
  const tracks = trodden.map(([x, y]): Box => ({
    x: x + 0.3,
    y: y + 0.3,
    width: 0.4,
    height: 0.4,
  }));
  const density = canvas.theme.marks * (canvas.isFine ? 1 : affordableDensity(canvas, ground));
  const marks = [
    ...patternMarks(canvas),
    ...scatterMarks(canvas, [...reserved, ...tracks], density),
  ];
  return { name: "marks", shapes: paintMarks(marks, () => canvas.path()) };
}

/** Marks share a large map's bytes with its ground, so they thin out where that is busy. */
function affordableDensity({ map }: MapCanvas, ground: readonly Layer[]): number {
  const spent = ground.flatMap(({ shapes }) => shapes)
    .reduce((bytes, shape) => bytes + (shape.type === "path" ? shape.d.length : 0), 0);
  return clamp(1 - spent / (BYTES_PER_CELL * map.cells.length), 0, 0.7);
}

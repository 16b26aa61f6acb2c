import { clamp } from "../../../core/math.ts";
import type { Box } from "../../../grid/box.ts";
import type { Layer } from "../../../draw/scene.ts";
import type { Sheet } from "../sheet.ts";
import { paintMarks } from "./paint.ts";
import { patternMarks } from "./patterns.ts";
import { scatterMarks } from "./scatter.ts";

/** A large map's SVG stays under a tenth of the 55 bytes that a rectangle for each cell takes. */
const BYTES_PER_CELL = 4.6;

/** The marks that stand on `ground`, clear of the routes and the `reserved` boxes. */
export function markLayer(sheet: Sheet, ground: readonly Layer[], reserved: readonly Box[]): Layer {
  if (!sheet.isDrawn) return { name: "marks", shapes: [] };
  const trodden = [...sheet.map.routes, ...sheet.map.roads].flatMap(({ steps }) =>
    steps.map(([x, y]): Box => ({ x: x + 0.3, y: y + 0.3, width: 0.4, height: 0.4 }))
  );
  const density = sheet.theme.marks * (sheet.isFine ? 1 : affordableDensity(sheet, ground));
  const marks = [
    ...patternMarks(sheet),
    ...scatterMarks(sheet, [...reserved, ...trodden], density),
  ];
  return { name: "marks", shapes: paintMarks(marks, () => sheet.path()) };
}

/** Marks share a large map's bytes with its ground, so they thin out where that is busy. */
function affordableDensity({ map }: Sheet, ground: readonly Layer[]): number {
  const spent = ground.flatMap(({ shapes }) => shapes)
    .reduce((bytes, shape) => bytes + (shape.type === "path" ? shape.d.length : 0), 0);
  return clamp(1 - spent / (BYTES_PER_CELL * map.cells.length), 0, 0.7);
}

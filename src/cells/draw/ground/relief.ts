import type { Path } from "../../../art/path.ts";
import type { Look } from "../../../art/ground.ts";
import { noiseAt } from "../../../grid/noise.ts";
import type { MapCanvas } from "../canvas.ts";
import { SampledField } from "../trace/field.ts";

/** Above the lowlands. Only the slopes between them matter. */
const HEIGHTS: Partial<Record<Look, number>> = {
  water: -0.5,
  marsh: -0.25,
  forest: 0.35,
  hills: 0.9,
  mountain: 2,
  snow: 2.2,
};
/** The steepness at which each further wash of light or shade begins. */
const SLOPES = [0.1, 0.24, 0.45];
/** In samples, for each pass that softens the heights. */
const BLURS = [1.5, 0.5];

/** Washes of light and shade, as if the sun stood in the north-west, so that no land lies flat. */
export function relief(canvas: MapCanvas): Path[] {
  const { map, markScale, theme } = canvas, step = 0.7 * markScale;
  const sampled = (valueAt: (x: number, y: number) => number): SampledField =>
    new SampledField(map, step).fill(valueAt);
  const heights = BLURS.reduce(
    (field, samples) => sampled((x, y) => meanAround(field, x, y, samples * step)),
    sampled((x, y) =>
      (HEIGHTS[canvas.lookAt(x, y) ?? "plain"] ?? 0) +
      0.36 * noiseAt(x / markScale / 3.5, y / markScale / 3.5, 7)
    ),
  );
  const washes = (way: number, fill: string, opacity: number): Path[] => {
    const slopes = sampled((x, y) =>
      way * (heights.valueAt(x + step, y + step) - heights.valueAt(x - step, y - step))
    );
    return SLOPES.flatMap((slope) =>
      slopes.addContours(canvas.path(), slope, canvas.isFine ? 1 : 2).painted({ fill, opacity })
    );
  };
  return [...washes(1, canvas.light, 0.13 * theme.tint), ...washes(-1, canvas.dark, 0.045)];
}

function meanAround(field: SampledField, x: number, y: number, reach: number): number {
  const above = field.valueAt(x - reach, y - reach) + field.valueAt(x + reach, y - reach);
  return (above + field.valueAt(x - reach, y + reach) + field.valueAt(x + reach, y + reach)) / 4;
}

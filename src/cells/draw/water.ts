// Water: its surface and coast, the bands of its depths, and its ripples.
import { mix } from "../../art/color.ts";
import type { Path } from "../../art/path.ts";
import type { Layer } from "../../draw/scene.ts";
import { noiseAt } from "../../grid/noise.ts";
import type { MapCanvas } from "./canvas.ts";
import { SampledField } from "./field.ts";
import { dotted, Stratum } from "./strata.ts";
import { coatsOf } from "./washes.ts";

const DEEP_WATER = "#04405e";
const SHALLOW_WATER = "#f4fff8";
/** In marks from the shore: beyond the last band of depth, however the sea bed lies. */
const OPEN_SEA = 10;

/** `depths` is the distance from the shore, where there is one: positive at sea. */
export function drawWater(canvas: MapCanvas): { layers: Layer[]; depths?: SampledField } {
  const water = new Stratum(canvas, "water");
  if (water.items.length === 0) return { layers: [] };
  const { fills, theme, isFine, markScale, pen, isInked } = canvas;
  const color = fills[water.items[0]];
  const depths = water.depths(isFine ? markScale / 2 : 0.7 * markScale);
  const surface = water.regions((item) => ({
    fill: shallowsOf(canvas, fills[item]),
    ...isInked && item !== water.items[0] && dotted(canvas),
  }));
  const strand = water.outline({
    stroke: canvas.light,
    strokeWidth: 0.5 * markScale,
    opacity: 0.45 * theme.tint,
  });
  const strokeWidth = (isInked ? 0.12 : 0.08) * pen;
  const coast = water.outline({ stroke: canvas.lineOn(color, 0.88), strokeWidth });
  return {
    depths,
    layers: [
      { name: "strand", shapes: isFine && !isInked ? strand : [] },
      { name: "water", shapes: surface },
      { name: "depths", shapes: bands(canvas, depths, water.items) },
      { name: "ripples", shapes: ripples(canvas, depths, color) },
      { name: "coast", shapes: coast },
    ],
  };
}

/** The colour of water by the shore. It is paler than the legend's, and the deeps are darker. */
export function shallowsOf({ theme }: MapCanvas, color: string): string {
  return mix(color, SHALLOW_WATER, theme.depths > 0 ? 0.3 * theme.tint : 0);
}

function bands(canvas: MapCanvas, distances: SampledField, waters: readonly number[]): Path[] {
  const { theme, fills } = canvas, shelf = canvas.markScale / canvas.detailScale;
  if (theme.depths === 0) return [];
  const bed = new SampledField(canvas.map, 1.5 * distances.step).fill((x, y) => {
    const distance = distances.valueAt(x, y) / shelf;
    if (distance < 0 || distance > OPEN_SEA) return distance;
    // A sea bed does not fall away evenly.
    return distance * (1 + 0.3 * noiseAt(x / shelf / 4, y / shelf / 4, 5));
  });
  // On a large map the bands run over the smallest islets, which must show through.
  const color = fills[waters[0]], isEven = waters.length === 1 && canvas.isFine;
  const wash = { fill: mix(color, DEEP_WATER, 0.42), opacity: 0.72 / (theme.depths + 0.5) };
  return coatsOf(wash, theme.depths, { color: shallowsOf(canvas, color), isEven })
    .flatMap((paint, band) => {
      const fraction = band / theme.depths, level = 0.7 + fraction * (2.6 + 3.6 * fraction);
      return bed.addContours(canvas.coarsePath(), level, 1.1 + fraction).painted(paint);
    });
}

/** Lines that echo the coast, fainter and further apart as they leave it. */
function ripples(canvas: MapCanvas, distances: SampledField, color: string): Path[] {
  const { theme, markScale, pen, isInked } = canvas;
  return Array.from({ length: theme.ripples }, (_, ripple) => {
    const level = (0.26 + 0.26 * ripple + 0.06 * ripple * ripple) * markScale;
    const strength = 1 - ripple / (theme.ripples + 0.6);
    const isBroken = ripple > 0 && ripple === theme.ripples - 1;
    return distances.addContours(canvas.path(), level, 1.1 + 0.3 * ripple).painted({
      stroke: canvas.lineOn(
        mix(color, DEEP_WATER, 0.3 * theme.tint),
        theme.depths > 0 ? 0.3 : 0.75,
      ),
      strokeWidth: (isInked ? 0.015 + 0.022 * strength : 0.04) * pen,
      opacity: isInked ? undefined : 0.75 * strength,
      dash: isBroken ? [1.4, 0.3, 0.5, 0.4].map((length) => length * markScale) : undefined,
    });
  }).flat();
}

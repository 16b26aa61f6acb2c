// Thin coats of colour over open country: terrains that fade into each other as climates do, and
// the light and shade of the relief. Each coat is a plain translucent path, so it prints anywhere.
import type { Look } from "../../art/ground.ts";
import type { Path } from "../../art/path.ts";
import { lerp } from "../../core/math.ts";
import { noiseAt } from "../../grid/noise.ts";
import { blur, valueAt } from "../../grid/raster.ts";
import { elevationOf } from "../ground/elevation.ts";
import type { MapCanvas } from "./canvas.ts";
import { SampledField } from "./field.ts";

/** In the order of painting: how far each look bleeds into its neighbours, from 0 to 1. */
const SOFTNESS: Partial<Record<Look, number>> = {
  plain: 0.6,
  steppe: 0.8,
  hills: 0.5,
  sand: 0.3,
  marsh: 0.25,
  forest: 0.3,
  mountain: 0.3,
  snow: 0,
};
/** In marks: from one sample of a wash to the next. */
const STEP = 0.75;
/** In samples: the blur that rounds off the cells, and the one that bleeds. */
const [NEAR, FAR] = [1.15, 3.65];
/** For each number of coats, the opacity at which they hide nine tenths of what lies beneath. */
const OPACITY_BY_COATS = [0, 0.9, 0.68, 0.54, 0.44, 0.37, 0.32, 0.28];

/** The terrains that are washed on, with the one that lies beneath the rest first. */
export function washedItems(canvas: MapCanvas): number[] {
  if (!canvas.isOverland || canvas.isInked) return [];
  return (Object.keys(SOFTNESS) as Look[]).flatMap((look) => canvas.itemsThatLook(look));
}

/** Coats of each terrain's colour, of which more lie where there is more of it. */
export function terrainWashes(canvas: MapCanvas, items: readonly number[]): Path[] {
  if (items.length === 0) return [];
  const { map, markScale } = canvas, field = new SampledField(map, STEP * markScale);
  const itemBySample = field.fill((x, y) => canvas.itemAt(x, y)).values.slice();
  const mottle = field.fill((x, y) => noiseAt(x / markScale / 2.6, y / markScale / 2.6, 11)).values
    .slice();
  const spread = (isIn: (item: number) => boolean): Float32Array[] => {
    const mask = itemBySample.map((item) => isIn(item) ? 1 : 0),
      near = blur({ ...field, cells: mask }, NEAR).cells;
    // Some of the bare mask stays, or a beach one cell wide would be washed away.
    return [
      near.map((value, at) => lerp(value, mask[at], 0.3)),
      blur({ ...field, cells: mask }, FAR).cells,
    ];
  };
  // Water is left out of the count, so that colours keep their strength right up to the shore.
  const [nearLand, farLand] = spread((item) => map.legend[item].look !== "water");
  return items.flatMap((item) => {
    const softness = SOFTNESS[map.legend[item].look!]!, [near, far] = spread((it) => it === item);
    field.fill((_x, _y, at) =>
      lerp(near[at] / (nearLand[at] + 0.02), far[at] / (farLand[at] + 0.02), softness) *
      (1 + 0.25 * softness * mottle[at])
    );
    const coats = Math.round((canvas.isFine ? 1 : 0.7) * lerp(2.4, 8, softness));
    const paint = { fill: canvas.fills[item], opacity: OPACITY_BY_COATS[coats] };
    return Array.from({ length: coats }, (_, coat) => {
      const level = lerp(0.3 - 0.3 * softness, 0.75, (coat + 0.5) / coats);
      return field.addContours(canvas.coarsePath(), level, 1.3).painted(paint);
    }).flat();
  });
}

/** The steepness at which each further wash of light or shade begins. */
const SLOPES = [0.025, 0.06, 0.13];

/** Washes of light and shade, as if the sun stood in the north-west, so that no land lies flat. */
export function reliefShading(canvas: MapCanvas): Path[] {
  const { map, markScale, theme } = canvas, step = STEP * markScale, elevation = elevationOf(map);
  const heights = new SampledField(map, step).fill((x, y) => {
    const height = valueAt({ ...map, cells: elevation }, x, y);
    const swell = noiseAt(x / markScale / 4, y / markScale / 4, 7);
    return height + Math.min(height, 0.05) * swell;
  });
  const { values, width } = heights;
  const washes = (way: number, fill: string, opacity: number): Path[] => {
    const slopes = new SampledField(map, step).fill((_x, _y, at) =>
      way * (values[at + width + 1] - values[at - width - 1]) || 0
    );
    return SLOPES.flatMap((slope) =>
      slopes.addContours(canvas.coarsePath(), slope, canvas.isFine ? 1.3 : 2)
        .painted({ fill, opacity })
    );
  };
  return [...washes(1, canvas.light, 0.1 * theme.tint), ...washes(-1, canvas.dark, 0.035)];
}

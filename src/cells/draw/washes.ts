// Thin coats of colour over open country: terrains that fade into each other as climates do, and
// the light and shade of the relief. Each coat is a plain path, so it prints anywhere.
import { mix, rgbOf } from "../../art/color.ts";
import type { Look } from "../../art/ground.ts";
import type { Paint, Path, PathBuilder } from "../../art/path.ts";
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
/** In marks: the blur that rounds off the cells, and the one that bleeds. */
const [NEAR, FAR] = [0.7, 2.7];
/** For each number of coats, the opacity at which they hide nine tenths of what lies beneath. */
const OPACITY_BY_COATS = [0, 0.9, 0.68, 0.54, 0.44, 0.37, 0.32, 0.28];

/** A step in every channel so small that its edge needs no smoothing, a third of its cost. */
const FAINT = 14;

/**
 * The paints of some coats, each of which lies within the last. Where all `beneath` them is of that
 * one colour they are mixed with it beforehand, since an opaque fill is drawn several times as fast.
 */
export function coatsOf(
  { fill, opacity }: { fill: string; opacity: number },
  count: number,
  beneath: { color: string; isEven: boolean },
): Paint[] {
  const under = rgbOf(beneath.color);
  const crisp = rgbOf(fill).every((part, at) => opacity * Math.abs(part - under[at]) < FAINT);
  let showing = 1;
  return Array.from({ length: count }, () => {
    showing *= 1 - opacity;
    return beneath.isEven
      ? { fill: mix(fill, beneath.color, showing), crisp }
      : { fill, opacity, crisp };
  });
}

/** The terrains that are washed on, with the one that lies beneath the rest first. */
export function washedItems(canvas: MapCanvas): number[] {
  if (!canvas.isOverland || canvas.isInked) return [];
  return (Object.keys(SOFTNESS) as Look[]).flatMap((look) => canvas.itemsThatLook(look));
}

/** A sample for about each mark. Where marks are near the size of cells, it is one for each cell. */
function washField({ map, markScale }: MapCanvas): SampledField {
  return new SampledField(map, markScale < 0.75 ? 0.5 : markScale < 1.4 ? 1 : markScale);
}

function addWashContours(canvas: MapCanvas, field: SampledField, level: number): PathBuilder {
  return field.addContours(
    canvas.coarsePath(),
    level,
    (canvas.isFine ? 1 : 1.4) * canvas.markScale / field.step,
  );
}

/** Over the colour of `base`, coats of each other terrain's: more where there is more of it. */
export function terrainWashes(canvas: MapCanvas, [base, ...items]: readonly number[]): Path[] {
  if (items.length === 0) return [];
  const { map: { legend }, markScale, fills } = canvas, field = washField(canvas);
  const itemBySample = field.fill((x, y) => canvas.itemAt(x, y)).cells.slice();
  const mottle = field.fill((x, y) => noiseAt(x / markScale / 2.6, y / markScale / 2.6, 11)).cells
    .slice();
  const spreadOf = (isIn: (item: number) => boolean): Spread =>
    spread(field, itemBySample, Uint8Array.from(legend, (_, item) => +isIn(item)), markScale);
  const land = spreadOf((item) => legend[item].look !== "water");
  return items.flatMap((item, index) => {
    const softness = SOFTNESS[legend[item].look!]!;
    writeStrengths(field.cells, spreadOf((other) => other === item), land, softness, mottle);
    const count = Math.round((canvas.isFine ? 1 : 0.7) * lerp(2.2, 7, softness));
    const wash = { fill: fills[item], opacity: OPACITY_BY_COATS[count] };
    return coatsOf(wash, count, { color: fills[base], isEven: index === 0 }).flatMap(
      (paint, coat) => {
        const level = lerp(0.3 - 0.3 * softness, 0.75, (coat + 0.5) / count);
        return addWashContours(canvas, field, level).painted(paint);
      },
    );
  });
}

/** How much of the ground near each sample, and further round it, has some terrains. */
interface Spread {
  near: Float32Array;
  far: Float32Array;
}

function spread(
  { width, height, step }: SampledField,
  itemBySample: Float32Array,
  isInByItem: Uint8Array,
  markScale: number,
): Spread {
  const cells = new Float32Array(itemBySample.length);
  for (let at = 0; at < cells.length; at++) cells[at] = isInByItem[itemBySample[at]];
  const [near, far] = [NEAR, FAR]
    .map((sigma) => blur({ width, height, cells }, sigma * markScale / step).cells);
  return { near, far };
}

function writeStrengths(
  strengths: Float32Array,
  { near, far }: Spread,
  land: Spread,
  softness: number,
  mottle: Float32Array,
): void {
  for (let at = 0; at < strengths.length; at++) {
    // Water is left out of the count, so that colours keep their strength right up to the shore.
    const strength = lerp(
      near[at] / (land.near[at] + 0.02),
      far[at] / (land.far[at] + 0.02),
      softness,
    );
    // Out at sea the water would hide them.
    const isSeen = land.near[at] > 0.02;
    strengths[at] = isSeen ? strength * (1 + 0.25 * softness * mottle[at]) : 0;
  }
}

/** The rise over a mark's length at which each further wash of light or shade begins. */
const SLOPES = [0.017, 0.04, 0.087];

/** Washes of light and shade, as if the sun stood in the north-west, so that no land lies flat. */
export function reliefShading(canvas: MapCanvas): Path[] {
  const { map, markScale, theme } = canvas, field = washField(canvas);
  const elevation = { width: map.width, height: map.height, cells: elevationOf(map) };
  const heights = field.fill((x, y) => {
    const height = valueAt(elevation, x, y);
    if (height === 0) return 0;
    return height + Math.min(height, 0.05) * noiseAt(x / markScale / 4, y / markScale / 4, 7);
  }).cells.slice();
  const washes = (sign: number, paint: Paint): Path[] => {
    writeRises(field, heights, sign * markScale / field.step / 2);
    return SLOPES.flatMap((slope) => addWashContours(canvas, field, slope).painted(paint));
  };
  return [
    ...washes(1, { fill: canvas.light, opacity: 0.1 * theme.tint, crisp: true }),
    ...washes(-1, { fill: canvas.dark, opacity: 0.035, crisp: true }),
  ];
}

/** How much higher the ground is to the south-east of each sample than to its north-west. */
function writeRises({ cells, width }: SampledField, heights: Float32Array, factor: number): void {
  cells.fill(0);
  for (let at = width + 1; at < cells.length - width - 1; at++) {
    cells[at] = factor * (heights[at + width + 1] - heights[at - width - 1]);
  }
}

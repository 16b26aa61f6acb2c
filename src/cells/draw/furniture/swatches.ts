import type { Look } from "../../../art/ground.ts";
import type { Paint } from "../../../art/path.ts";
import type { Box } from "../../../grid/box.ts";
import type { Shape } from "../../../draw/scene.ts";
import { type Glyph, placed, straight } from "../marks/glyph.ts";
import { paintMarks, paintsFor } from "../marks/paint.ts";
import { patternsByItem } from "../marks/patterns.ts";
import { glyphsOf, SPECIES } from "../marks/species.ts";
import type { MapCanvas } from "../canvas.ts";

const slashes = (xs: number[], slant: number): Glyph =>
  xs.map((x) => straight("detail", x - slant, 0.55, x + slant, -0.55));
const rule = (y: number): Glyph => [straight("detail", -1.1, y, 1.1, y)];
const HATCHING = slashes([-0.7, -0.35, 0, 0.35, 0.7], 0.25);

/** For the looks that have no marks: a reminder of how they are drawn, in the canvas's units. */
const EMBLEMS: Partial<Record<Look, Glyph>> = {
  field: [-0.45, -0.15, 0.15, 0.45].flatMap(rule),
  wall: HATCHING,
  rock: HATCHING,
  floor: [...rule(0), ...slashes([-0.38, 0.38], 0)],
  door: [...rule(0), straight("body", -0.5, -0.2, 0.5, -0.2, 0.5, 0.2, -0.5, 0.2)],
  road: [...rule(-0.35), ...rule(0.35)],
  bridge: [...rule(-0.55), ...rule(0.55), ...slashes([-0.7, -0.35, 0, 0.35, 0.7], 0)],
  building: [
    straight("detail", -1.1, -0.7, -0.5, 0, -1.1, 0.7),
    straight("detail", 1.1, -0.7, 0.5, 0, 1.1, 0.7),
    straight("detail", -0.5, 0, 0.5, 0),
  ],
};

export function terrainSwatch(canvas: MapCanvas, item: number, box: Box): Shape[] {
  const { theme, unit, fills, map } = canvas;
  const mark = {
    glyph: canvas.isDrawn ? [...emblemOf(canvas, item), ...patternOf(canvas, item)] : [],
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    width: unit,
    paints: paintsFor(canvas, map.legend[item].look, fills[item], unit),
    level: 0,
  };
  const paint = { fill: fills[item], stroke: theme.ink, strokeWidth: 0.06 * unit, sharp: true };
  return [
    ...canvas.finePath().box(box).painted(paint),
    ...paintMarks([mark], () => canvas.finePath()),
  ];
}

/** Alone in the middle, or in the corners round a look's emblem. */
function patternOf(canvas: MapCanvas, item: number): Glyph {
  const pattern = patternsByItem(canvas).get(item) ?? [];
  if (!canvas.map.legend[item].look) return placed(pattern, 0, 0, 1.5);
  return [-0.85, 0.85].flatMap((x) => [-0.4, 0.4].flatMap((y) => placed(pattern, x, y, 0.8)));
}

function emblemOf(canvas: MapCanvas, item: number): Glyph {
  const { look } = canvas.map.legend[item];
  if (!look) return [];
  const species = canvas.theme.marks > 0 ? SPECIES[look] : undefined;
  if (!species) return EMBLEMS[look] ?? [];
  const tallness = Math.max(0.3, Math.min(species.height, 1.15));
  const width = Math.min(1.6, 1.15 / tallness, 1.5 * species.widths[1]);
  return placed(glyphsOf(species)[0][0], 0, 0.45 * tallness * width, width);
}

export function lineSwatch(canvas: MapCanvas, paint: Paint, { x, y, width, height }: Box): Shape[] {
  // A line that is a hair on a huge map, or a rope on a tiny one, is shown at its usual weight.
  const scale = Math.min(0.3 * canvas.unit / paint.strokeWidth!, Math.sqrt(canvas.unit));
  const dash = paint.dash?.map((length) => length * scale);
  return canvas.finePath().moveTo(x, y + height / 2).lineTo(x + width, y + height / 2)
    .painted({ ...paint, strokeWidth: paint.strokeWidth! * scale, dash });
}

// The legend beneath a map: a swatch and a name for each terrain and each line.
import type { Look } from "../../art/ground.ts";
import type { Paint } from "../../art/path.ts";
import { groupBy } from "../../core/group.ts";
import { cosOfTurns, sinOfTurns } from "../../core/math.ts";
import { formatNumber } from "../../core/words.ts";
import { label, shorten, textWidth } from "../../draw/labels.ts";
import type { Shape } from "../../draw/scene.ts";
import type { Box } from "../../grid/box.ts";
import type { MapCanvas } from "./canvas.ts";
import { type Glyph, glyphsOf, MARK_STYLES, placed, straight } from "./glyphs.ts";
import { paintMarks, paintsFor, patternsByItem } from "./marks.ts";
import { formOf } from "./masonry.ts";

/** Of terrains, and of routes. The page lists them all. */
const MOST_KEYS = 20;
/** These are in the canvas's units. */
const [SWATCH_WIDTH, SWATCH_HEIGHT, LETTER_SIZE, ROW_HEIGHT, KEY_GAP] = [2.3, 1.5, 1.05, 2.1, 0.8];

/** The name of an unnamed terrain that was typed as an emoji, which no font of ours can draw. */
const EMOJI_ALONE =
  /^[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Default_Ignorable_Code_Point}]+$/u;

/** A route, a road or a contour, as the legend shows it. */
export interface LegendLine {
  name: string;
  paint: Paint;
}

interface Key {
  name: string;
  swatch: (box: Box) => Shape[];
}

/** Flows the legend into rows from the top left of `room`, and says how tall it came out. */
export function legend(
  canvas: MapCanvas,
  lines: readonly LegendLine[],
  room: Omit<Box, "height">,
): { shapes: Shape[]; height: number } {
  const { unit, theme } = canvas;
  const lineKeys = lines
    .map(({ name, paint }): Key => ({ name, swatch: (box) => lineSwatch(canvas, paint, box) }));
  const size = LETTER_SIZE * unit, indent = (SWATCH_WIDTH + 0.5) * unit;
  let x = room.x, y = room.y;
  const shapes = [...fewEnough(terrainKeys(canvas)), ...fewEnough(lineKeys)].flatMap((key) => {
    const name = shorten(key.name), width = indent + textWidth(name, size);
    if (x > room.x && x + width > room.x + room.width) [x, y] = [room.x, y + ROW_HEIGHT * unit];
    const box = { x, y, width: SWATCH_WIDTH * unit, height: SWATCH_HEIGHT * unit };
    x += width + KEY_GAP * unit;
    const baseline = y + box.height / 2 + 0.27 * size;
    return [...key.swatch(box), label(name, box.x + indent, baseline, { size, fill: theme.ink })];
  });
  return { shapes, height: y + SWATCH_HEIGHT * unit - room.y };
}

function fewEnough(keys: Key[]): Key[] {
  if (keys.length <= MOST_KEYS) return keys;
  const name = `and ${formatNumber(keys.length - MOST_KEYS + 1)} more`;
  return [...keys.slice(0, MOST_KEYS - 1), { name, swatch: () => [] }];
}

/** The terrains on the map, in the legend's order. Those of one name take the commonest's key. */
function terrainKeys(canvas: MapCanvas): Key[] {
  const { map: { legend }, counts } = canvas;
  const shown = [...legend.keys()]
    .filter((item) => counts[item] > 0 && !EMOJI_ALONE.test(legend[item].name));
  const itemsByName = groupBy(shown, (item) => legend[item].family ?? legend[item].name);
  return [...itemsByName].map(([name, items]) => {
    const commonest = items.reduce((a, b) => counts[b] > counts[a] ? b : a);
    return { name, swatch: (box) => terrainSwatch(canvas, commonest, box) };
  });
}

const slashes = (xs: number[], slant: number): Glyph =>
  xs.map((x) => straight("detail", x - slant, 0.55, x + slant, -0.55));
const rule = (y: number): Glyph => [straight("detail", -1.1, y, 1.1, y)];
const HATCHING = slashes([-0.7, -0.35, 0, 0.35, 0.7], 0.25);
const PILLAR: Glyph = [
  straight(
    "body",
    ...Array.from(
      { length: 16 },
      (_, at) => [0.45 * cosOfTurns(at / 16), 0.45 * sinOfTurns(at / 16)],
    ).flat(),
  ),
];
const TOWN_WALL: Glyph = [straight("body", -1.1, -0.2, 1.1, -0.2, 1.1, 0.2, -1.1, 0.2), ...PILLAR];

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

function terrainSwatch(canvas: MapCanvas, item: number, box: Box): Shape[] {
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
  const form = formOf(canvas, item);
  if (form) return form === "pillar" ? PILLAR : EMBLEMS.road!;
  if (canvas.isTown && look === "wall") return TOWN_WALL;
  const style = canvas.theme.marks > 0 ? MARK_STYLES[look] : undefined;
  if (!style) return EMBLEMS[look] ?? [];
  const tallness = Math.max(0.3, Math.min(style.height, 1.15));
  const width = Math.min(1.6, 1.15 / tallness, 1.5 * style.widths[1]);
  return placed(glyphsOf(style, true)[0][0], 0, 0.45 * tallness * width, width);
}

function lineSwatch(canvas: MapCanvas, paint: Paint, { x, y, width, height }: Box): Shape[] {
  // A line that is a hair on a huge map, or a rope on a tiny one, is shown at its usual weight.
  const scale = Math.min(0.3 * canvas.unit / paint.strokeWidth!, Math.sqrt(canvas.unit));
  const dash = paint.dash?.map((length) => length * scale);
  return canvas.finePath().moveTo(x, y + height / 2).lineTo(x + width, y + height / 2)
    .painted({ ...paint, strokeWidth: paint.strokeWidth! * scale, dash });
}

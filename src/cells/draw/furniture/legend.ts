import { groupBy } from "../../../core/group.ts";
import { formatNumber } from "../../../core/words.ts";
import type { Paint } from "../../../art/path.ts";
import type { Box } from "../../../grid/box.ts";
import type { Shape } from "../../../draw/scene.ts";
import { label, shorten, textWidth } from "../../../draw/text.ts";
import type { MapCanvas } from "../canvas.ts";
import { lineSwatch, terrainSwatch } from "./swatches.ts";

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

/** The terrains on the map, in the legend's order. Those of one name share the commonest's key. */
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

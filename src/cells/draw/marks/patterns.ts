// With no colour, and no look of its own, only a pattern can tell one terrain from another.
import { lightness } from "../../../art/color.ts";
import { groupBy } from "../../../core/group.ts";
import type { MapCanvas } from "../canvas.ts";
import { type Glyph, straight } from "./glyph.ts";
import { type Mark, paintsFor } from "./paint.ts";

const ARM = 0.25;
const SLASH = straight("line", -ARM, ARM, ARM, -ARM);
const DASH = straight("line", -ARM, 0, ARM, 0);
const DIAMOND = [-ARM, 0, 0, -ARM, ARM, 0, 0, ARM];

/** From the lightest to the darkest, each centred on the origin. */
const PATTERNS: Glyph[] = [
  [],
  [straight("line", -0.05, 0, 0.05, 0)],
  [DASH],
  [SLASH],
  [DASH, straight("line", 0, -ARM, 0, ARM)],
  [straight("body", ...DIAMOND)],
  [SLASH, straight("line", -ARM, -ARM, ARM, ARM)],
  [straight("roof", ...DIAMOND)],
];

/**
 * In an inked theme, a pattern for each terrain that has no look, or the look of a commoner terrain
 * of another name. Darker colours get darker patterns.
 */
export function patternsByItem(canvas: MapCanvas): Map<number, Glyph> {
  if (!canvas.isInked) return new Map();
  const { legend } = canvas.map, shown = canvas.items(() => true);
  const lookless = shown.filter((item) => legend[item].look === undefined);
  const namesakesByLook = [...groupBy(shown, (item) => legend[item].look)]
    .filter(([look]) => look !== undefined)
    .map(([, items]) => groupBy(items, (item) => legend[item].family ?? legend[item].name));
  const doubles = namesakesByLook.flatMap((namesakes) => [...namesakes.values()].slice(1));
  const groups = [...lookless.map((item) => [item]), ...doubles]
    .sort(([a], [b]) => lightness(legend[b].color) - lightness(legend[a].color));
  // Bare paper would not tell a double from the terrain whose look it shares.
  const patterns = doubles.length > 0 ? PATTERNS.slice(1) : PATTERNS;
  const stride = patterns.length / groups.length;
  return new Map(
    groups.flatMap((items, rank) =>
      items.map((item) => [item, patterns[Math.floor(rank * stride)]])
    ),
  );
}

export function patternMarks(canvas: MapCanvas): Mark[] {
  const glyphs = patternsByItem(canvas);
  if (glyphs.size === 0) return [];
  const paints = paintsFor(canvas, undefined, canvas.theme.paper);
  const width = Math.ceil(canvas.markScale), marks: Mark[] = [];
  for (let y = width / 2; y < canvas.map.height; y += width) {
    for (let x = width / 2; x < canvas.map.width; x += width) {
      const glyph = glyphs.get(canvas.itemAt(x, y));
      if (glyph) marks.push({ glyph, x, y, width, paints, level: 0 });
    }
  }
  return marks;
}

// A mark is a glyph at a position. These are its paints in each theme, and the paths that it becomes.
import { lightness, mix } from "../../art/color.ts";
import type { Look } from "../../art/ground.ts";
import type { Paint, Path, PathBuilder } from "../../art/path.ts";
import { groupBy } from "../../core/group.ts";
import type { MapCanvas } from "./canvas.ts";
import { type Glyph, PAINT_ROLES, type PaintRole, straight, type Stroke } from "./glyphs.ts";
import { formOf } from "./masonry.ts";

export type Paints = Partial<Record<PaintRole, Paint>>;

export interface Mark {
  glyph: Glyph;
  x: number;
  y: number;
  width: number;
  paints: Paints;
  /** Marks on one level do not overlap, and lie over those of the levels below. */
  level: number;
}

/** How light a mark's sunny side is, how dark its shade and its line, and how heavy that line. */
const USUAL_TONES = { light: 0.28, shade: 0.2, line: 0.86, weight: 1 };
const TONES: Partial<Record<Look, Partial<typeof USUAL_TONES>>> = {
  mountain: { light: 0.5, shade: 0.4, weight: 1.25 },
  hills: { line: 0.62 },
  forest: { light: 0.2, shade: 0.24, line: 0.72, weight: 0.85 },
  sand: { shade: 0.12 },
  town: { light: 1 },
};
/** For broadleaves, and for conifers. */
const FOREST_TINTS = [["#5f9a55", "#b0b84a"], ["#145a55", "#2f7552"]];
/** On a large map, the commonest marks keep only what makes them known. */
const ROLES_ON_LARGE_MAPS: Partial<Record<Look, PaintRole[]>> = {
  mountain: ["body", "snow", "shade", "hatch", "line"],
  hills: ["body", "shade"],
  forest: ["body"],
};
const [ROOF, LEAF, DUSK] = ["#b5533c", "#d6e07a", "#1c2a4a"];

/** How to paint the marks that stand on ground of one look and colour; `size` sets their lines. */
export function paintsFor(
  canvas: MapCanvas,
  look: Look | undefined,
  ground: string,
  size: number = canvas.markScale * Math.min(1, 0.4 + canvas.unit),
): Paints {
  const { paper, ink, tint, lineWidth } = canvas.theme;
  const weight = 0.055 * lineWidth * size;
  const tones = { ...USUAL_TONES, ...look && TONES[look] };
  const stroke = canvas.lineOn(ground, tones.line);
  const line = { stroke, strokeWidth: tones.weight * weight };
  if (canvas.isInked) {
    if (look === "mountain") line.strokeWidth *= 1.25;
    const fine = { stroke, strokeWidth: 0.75 * weight }, mass = { fill: ground };
    const [body, roof] = [{ ...mass, ...line }, { fill: ink, ...line }];
    return { mass, body, roof, hatch: fine, detail: fine, line };
  }
  const { light } = canvas, dark = mix(canvas.dark, DUSK, 0.3);
  const fill = mix(ground, look === "forest" ? mix(light, LEAF, 0.5 * tint) : light, tones.light);
  const detail = look === "water" ? mix(ground, light, 0.6) : canvas.lineOn(ground, 0.48);
  return {
    mass: { fill },
    body: { fill, ...line },
    snow: { fill: mix(light, "#ffffff", 0.7) },
    roof: { fill: mix(paper, ROOF, Math.sqrt(tint)), ...line },
    shade: { fill: dark, opacity: tones.shade },
    detail: { stroke: detail, strokeWidth: 0.85 * weight },
    line,
  };
}

/** For each kind of a look's marks, the paints that they take turns among: no wood is one green. */
export function paintVariants(canvas: MapCanvas, look: Look, item: number): Paints[][] {
  const ground = canvas.fills[item], { shade } = paintsFor(canvas, look, ground);
  const tintsByKind = look === "forest" && !canvas.isInked ? FOREST_TINTS : [[ground]];
  const roles = canvas.isFine ? undefined : ROLES_ON_LARGE_MAPS[look];
  return tintsByKind.map((tints) =>
    tints.map((tint) => {
      const tinted = mix(ground, tint, 0.36 * canvas.theme.tint);
      const paints: Paints = { ...paintsFor(canvas, look, tinted), shade };
      return roles ? Object.fromEntries(roles.map((role) => [role, paints[role]])) : paints;
    })
  );
}

/** Merges the marks of each level into one path for each paint. */
export function paintMarks(marks: readonly Mark[], newPath: () => PathBuilder): Path[] {
  const levels: Map<Paint, { order: number; path: PathBuilder }>[] = [];
  for (const mark of marks) {
    const level = levels[mark.level] ??= new Map();
    for (const stroke of mark.glyph) {
      const paint = mark.paints[stroke.role];
      if (!paint) continue;
      if (!level.has(paint)) {
        level.set(paint, { order: PAINT_ROLES.indexOf(stroke.role), path: newPath() });
      }
      addStroke(level.get(paint)!.path, stroke, mark);
    }
  }
  return levels.flatMap((level) =>
    [...level].sort(([, a], [, b]) => a.order - b.order)
      .flatMap(([paint, { path }]) => path.painted(paint))
  );
}

function addStroke(path: PathBuilder, stroke: Stroke, { x, y, width }: Mark): void {
  const { points, isCurved, isClosed } = stroke;
  path.moveTo(x + width * points[0], y + width * points[1]);
  for (let at = 2; at < points.length; at += 2) {
    const nextX = x + width * points[at], nextY = y + width * points[at + 1];
    if (!isCurved || at + 2 === points.length) path.lineTo(nextX, nextY);
    else path.quadTo(nextX, nextY, x + width * points[at += 2], y + width * points[at + 1]);
  }
  if (isClosed) path.close();
}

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
 * With no colour, only a pattern can tell some terrains apart. So an inked theme gives one to each
 * terrain that has no look, or the look of a commoner terrain of another name. Darker colours get
 * darker patterns.
 */
export function patternsByItem(canvas: MapCanvas): Map<number, Glyph> {
  if (!canvas.isInked) return new Map();
  const { legend } = canvas.map;
  // A town's temples, quays and piers are told by their shapes.
  const isBuilt = (look?: Look): boolean =>
    look === "building" || look === "road" || look === "bridge";
  const shown = canvas.items(({ look }) => !(canvas.isTown && isBuilt(look))).filter((item) =>
    formOf(canvas, item) === undefined
  );
  const lookless = shown.filter((item) => legend[item].look === undefined);
  const groupsByLook = [...groupBy(shown, (item) => legend[item].look)]
    .filter(([look]) => look !== undefined)
    .map(([, items]) => groupBy(items, (item) => legend[item].family ?? legend[item].name));
  const lookalikes = groupsByLook.flatMap((byName) => [...byName.values()].slice(1));
  const groups = [...lookless.map((item) => [item]), ...lookalikes]
    .sort(([a], [b]) => lightness(legend[b].color) - lightness(legend[a].color));
  // Bare paper would not tell a lookalike from the terrain whose look it shares.
  const patterns = lookalikes.length > 0 ? PATTERNS.slice(1) : PATTERNS;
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

import type { Paint, Path, PathBuilder } from "../../../art/path.ts";
import type { Look } from "../../../art/ground.ts";
import { mix } from "../../../art/color.ts";
import type { MapCanvas } from "../canvas.ts";
import { type Coat, COATS, type Glyph, type Stroke } from "./glyph.ts";

export type Paints = Partial<Record<Coat, Paint>>;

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
const USUAL_FINISH = { light: 0.28, shade: 0.2, line: 0.86, weight: 1 };
const FINISHES: Partial<Record<Look, Partial<typeof USUAL_FINISH>>> = {
  mountain: { light: 0.5, shade: 0.4, weight: 1.35 },
  hills: { line: 0.62 },
  forest: { shade: 0.26, line: 0.76 },
  town: { light: 1 },
};
const CASTS = ["#2f6b4f", "#c9b93f"];
/** On a large map, marks keep only what makes them known. */
const BROAD_COATS: Partial<Record<Look, Coat[]>> = {
  mountain: ["mass", "shade", "line"],
  hills: ["line"],
  forest: ["body"],
};
const FILLED: readonly Coat[] = ["mass", "body", "snow", "roof", "shade"];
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
  const finish = { ...USUAL_FINISH, ...look && FINISHES[look] };
  const stroke = canvas.lineOn(ground, finish.line);
  const line = { stroke, strokeWidth: finish.weight * weight };
  if (canvas.isInked) {
    const fine = { stroke, strokeWidth: 0.75 * weight }, mass = { fill: ground };
    const [body, roof] = [{ ...mass, ...line }, { fill: ink, ...line }];
    return { mass, body, roof, hatch: fine, detail: fine, line };
  }
  const { light } = canvas, dark = mix(canvas.dark, DUSK, 0.3);
  const fill = mix(ground, look === "forest" ? mix(light, LEAF, 0.5 * tint) : light, finish.light);
  const detail = look === "water" ? mix(ground, light, 0.6) : canvas.lineOn(ground, 0.48);
  return {
    mass: { fill },
    body: { fill, ...line },
    snow: { fill: mix(light, "#ffffff", 0.7) },
    roof: { fill: mix(paper, ROOF, Math.sqrt(tint)), ...line },
    shade: { fill: dark, opacity: finish.shade },
    detail: { stroke: detail, strokeWidth: 0.85 * weight },
    line,
  };
}

/** Woods are never all one green, so their marks take turns among three. */
export function paintsAmong(canvas: MapCanvas, look: Look, ground: string): Paints[] {
  const varies = look === "forest" && !canvas.isInked;
  const casts = varies ? CASTS.map((cast) => mix(ground, cast, 0.3 * canvas.theme.tint)) : [];
  const paints = [ground, ...casts].map((color) => paintsFor(canvas, look, color));
  if (canvas.isFine) return paints;
  const coats = BROAD_COATS[look] ?? ["body", "roof", "detail"];
  return paints.map((all) => Object.fromEntries(coats.map((coat) => [coat, all[coat]])));
}

/** Merges the marks of each level into one path for each paint. */
export function paintMarks(marks: readonly Mark[], newPath: () => PathBuilder): Path[] {
  const levels: Map<Paints, Partial<Record<Coat, PathBuilder>>>[] = [];
  for (const mark of marks) {
    const level = levels[mark.level] ??= new Map();
    const paths = level.get(mark.paints) ?? level.set(mark.paints, {}).get(mark.paints)!;
    for (const stroke of mark.glyph) {
      if (mark.paints[stroke.coat]) addStroke(paths[stroke.coat] ??= newPath(), stroke, mark);
    }
  }
  return levels.flatMap((level) =>
    [...level].flatMap(([paints, paths]) =>
      COATS.flatMap((coat) => paths[coat]?.painted(paints[coat]!) ?? [])
    )
  );
}

function addStroke(path: PathBuilder, { coat, points, isCurved }: Stroke, mark: Mark): void {
  const xAt = (at: number): number => mark.x + mark.width * points[at];
  const yAt = (at: number): number => mark.y + mark.width * points[at + 1];
  path.moveTo(xAt(0), yAt(0));
  for (let at = 2; at < points.length; at += isCurved ? 4 : 2) {
    if (isCurved) path.quadTo(xAt(at), yAt(at), xAt(at + 2), yAt(at + 2));
    else path.lineTo(xAt(at), yAt(at));
  }
  if (FILLED.includes(coat)) path.close();
}

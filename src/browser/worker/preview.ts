// What the playground shows of an entry: its picture and what can be edited on it, or its problem.
import type { Terrain } from "../../art/ground.ts";
import type { Place } from "../../cells/features/places.ts";
import { InputError } from "../../core/errors.ts";
import { toSvg } from "../../draw/svg.ts";
import { generateEntry, type MapSource, withinEntry } from "../../entry/entry.ts";
import { readPageText } from "../../entry/page.ts";
import type { Box } from "../../grid/box.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { draw, isCellMap, isCellRecipe, kindOf, type WayloomMap } from "../../kinds/mod.ts";
import { usualScale, withWallsApart } from "../../output/size.ts";
import { FILE, NEEDS_FILE } from "./workspace.ts";

export interface Preview {
  svg: string;
  summary: string;
  warnings: string[];
  bounds: Box;
  /** Pixels to a unit in a PNG, as `render` would choose. */
  pngScale: number;
  /** Whether there is a collapse to watch. */
  hasCollapse: boolean;
  /** Absent from a maze. */
  editable?: Editable;
}

export interface Editable extends Size {
  /** `isOwn` marks those that the entry adds by name. */
  places: (Place & { isOwn: boolean })[];
  /** Absent where the ground takes no pins or rerolls. */
  ground?: {
    terrains: Pick<Terrain, "name" | "color">[];
    hasCoast: boolean;
    pins: { at: Point; is?: string }[];
    rerolls: Box[];
  };
}

export interface Problem {
  message: string;
  /** In the entry, from 1. */
  line?: number;
  /** The option at fault, which is `seed` or a key under `map:`, and the item of its list. */
  option?: string;
  index?: number;
  /** What would put it right, other than an edit. */
  remedy?: "add a file" | "try again";
}

export function previewOf(entry: MapSource): Preview {
  let hasCollapse = false;
  const map = generateEntry(entry, { watch: () => hasCollapse = true }), kind = kindOf(map);
  const scene = withinEntry(entry, () => draw(map, entry.view));
  return {
    svg: toSvg(scene),
    summary: kind.report(map).summary,
    warnings: [...entry.warnings, ...kind.warnings?.(map) ?? [], ...lostTerrains(entry, map)],
    bounds: scene.bounds,
    pngScale: isCellMap(map)
      ? usualScale(scene, map.art?.cell.width)
      : withWallsApart(scene, usualScale(scene)),
    hasCollapse,
    editable: editableOf(entry, map),
  };
}

/** Someone who paints a terrain looks for it on the map, where a rare one may get no cell. */
function lostTerrains({ recipe }: MapSource, map: WayloomMap): string[] {
  if (recipe.kind !== "terrain" || map.kind !== "terrain") return [];
  const { sample, sampleName, within, steering } = recipe;
  if (sampleName || within || steering.endless) return [];
  const lost = new Set(sample.cells).difference(new Set(map.cells));
  return [...lost].map((item) => sample.legend[item].name).map((name) =>
    `This map has no ${name}. Paint more of it, pin it, or write: shares: { ${name}: { least: 2% } }`
  );
}

function editableOf({ recipe }: MapSource, map: WayloomMap): Editable | undefined {
  if (!isCellMap(map) || !isCellRecipe(recipe)) return undefined;
  const { width, height, legend } = map;
  const own = recipe.travel.places?.flatMap(({ name, was }) => was ? [] : name) ?? [];
  const places = map.places.map((place) => ({ ...place, isOwn: own.includes(place.name) }));
  if (!("steering" in recipe) || recipe.steering.endless) return { width, height, places };
  const colorByName = new Map(legend.map(({ name, family, color }) => [family ?? name, color]));
  const ground = {
    terrains: [...colorByName].map(([name, color]) => ({ name, color })),
    hasCoast: legend.some(({ look }) => look === "water"),
    pins: recipe.steering.pins.map(({ at, name }) => ({ at, is: name })),
    rerolls: recipe.steering.rerolls?.map(({ area }) => area) ?? [],
  };
  return { width, height, places, ground };
}

/** An error loses its fields on the way out of a worker, so it travels as data. */
export function problemOf(error: InputError, text: string): Problem {
  const { problem, origin } = error, isOwn = (origin.file ?? FILE) === FILE;
  const usedAt = new RegExp(`${FILE}:(\\d+)`).exec(problem)?.[1];
  const line = isOwn ? origin.line : Number(usedAt) || undefined;
  return {
    message: isOwn ? problem.replace(/^./, (first) => first.toUpperCase()) : error.message,
    line,
    ...line && optionAt(text, line, isOwn ? origin.column : undefined),
    ...problem.includes(NEEDS_FILE) && { remedy: "add a file" },
  };
}

/** The last option, or item of one, that starts at or before a position. */
function optionAt(text: string, line: number, column = Infinity): Partial<Problem> {
  try {
    const [key] = Object.entries(readPageText(text, FILE).positions)
      .findLast(([, at]) => at[0] < line || at[0] === line && at[1] <= column)!;
    const [top, option, index] = JSON.parse(key) as string[];
    if (top !== "map") return { option: top };
    return { option, ...option !== "legend" && /^\d+$/.test(index) && { index: Number(index) } };
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

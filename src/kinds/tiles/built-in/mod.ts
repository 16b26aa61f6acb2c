import type { NamedLandform } from "../../../cells/steering/endless.ts";
import type { Planner } from "../../../cells/steering/weight-bias.ts";
import type { Guide } from "../../../engines/wfc/mod.ts";
import type { Tileset } from "../../../formats/tileset/tileset.ts";
import type { Size } from "../../../grid/grid.ts";
import { countryside } from "./countryside/mod.ts";
import { knotwork } from "./knotwork.ts";

export interface BuiltInTileset extends Tileset {
  /** Plans the map's large forms, in place of the usual planner. */
  planner?: Planner;
  /** The same for an endless map. */
  guide?(seed: string, landform?: NamedLandform): (size: Size) => Guide;
}

const TILESETS = { countryside, knotwork };

export type BuiltInName = keyof typeof TILESETS;
export const BUILT_IN_NAMES = Object.keys(TILESETS) as BuiltInName[];

const cache = new Map<string, BuiltInTileset>();

/** The tiles are drawn when they are first asked for, and only then. */
export function builtInTileset(name: BuiltInName, subset?: string): BuiltInTileset {
  const key = JSON.stringify([name, subset]);
  if (!cache.has(key)) cache.set(key, TILESETS[name](subset));
  return cache.get(key)!;
}

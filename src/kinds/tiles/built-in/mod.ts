import type { Size } from "../../../grid/grid.ts";
import type { Constraint } from "../../../engines/wfc/mod.ts";
import type { Tileset } from "../../../formats/tileset/tileset.ts";
import type { Landform } from "../../../cells/steering/relief.ts";
import { countryside } from "./countryside/mod.ts";
import { knotwork } from "./knotwork.ts";

export interface BuiltInTileset extends Tileset {
  /** Gives the map its large-scale form, in place of the usual steering by `shape`. */
  landscape?(size: Size, seed: string, landform?: Landform): Constraint;
}

const MAKERS = { countryside, knotwork };

export type BuiltInName = keyof typeof MAKERS;
export const BUILT_IN_NAMES = Object.keys(MAKERS) as BuiltInName[];

const madeByKey = new Map<string, BuiltInTileset>();

/** The tiles are drawn when they are first asked for, and only then. */
export function builtInTileset(name: BuiltInName, subset?: string): BuiltInTileset {
  const key = JSON.stringify([name, subset]);
  if (!madeByKey.has(key)) madeByKey.set(key, MAKERS[name](subset));
  return madeByKey.get(key)!;
}

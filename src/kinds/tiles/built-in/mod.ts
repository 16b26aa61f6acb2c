import type { Planner } from "../../../cells/steering/weight-bias.ts";
import type { Tileset } from "../../../formats/tileset/tileset.ts";
import { countryside } from "./countryside/mod.ts";
import { knotwork } from "./knotwork.ts";

export interface BuiltInTileset extends Tileset {
  /** Plans the map's large forms, in place of the usual planner. */
  planner?: Planner;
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

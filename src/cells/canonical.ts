// What the lock guards in a map of cells, and which of an author's words can move its ground.
import type { Terrain } from "../art/ground.ts";
import type { CanonicalMap } from "../core/map.ts";
import { isMapping, type Mapping, pairsOf } from "../formats/values.ts";
import { type CellMap, withEveryList, withoutSecrets } from "./cell-map.ts";
import { FEATURES } from "./features/mod.ts";
import { featureShape } from "./features/options.ts";
import type { Steering } from "./steering/mod.ts";

/** Legend keys that change how rows or a pinned drawing are read. */
const SYNTAX_KEY = /^[\s,?]*$/;

/**
 * Terrains are numbered as they first appear, so that the legend's order and its unused items count
 * for nothing. Colours and art are the drawing's business.
 */
export function canonicalCells(map: CellMap & { kind: string }): CanonicalMap {
  // A secret's site may hang on a key that CI lacks, and a hash of it could be tried cell by cell.
  const shown = withoutSecrets(withEveryList(map));
  const numberByItem = new Map([...new Set(shown.cells)].map((item, number) => [item, number]));
  const terrains = [...numberByItem.keys()].map((item) => map.legend[item]);
  return {
    ground: {
      size: [map.width, map.height],
      cells: shown.cells.map((item) => numberByItem.get(item)).join(),
      // An entry can rename any terrain but a tileset's.
      terrains: terrains.map(({ symbol, name }) => map.kind === "tiles" ? name : symbol ?? null),
    },
    overlay: {
      terrains: terrains.map(({ name, cost, walls = 0 }) => [name, cost, walls]),
      ...Object.assign({}, ...FEATURES.map((feature) => feature.canonical(shown))),
    },
  };
}

/** The written options, less the features and all that a legend says about each terrain. */
export function groundOptionsOf({ legend, ...written }: Mapping): Mapping {
  return {
    ...Object.fromEntries(Object.entries(written).filter(([key]) => !(key in featureShape))),
    legend: itemsOf(legend).map(([key]) => key).filter((key) => SYNTAX_KEY.test(key)).sort(),
    shares: itemsOf(written.shares),
  };
}

/** The same for a map that is learned from a sample, where steering may read the legend. */
export function steeredOptionsOf(
  written: Mapping,
  { landform, connection }: Steering,
  terrains: readonly Terrain[],
  hasOwnOrder: boolean,
): Mapping {
  const steeringText = JSON.stringify([written.border, written.pins, written.shares]).toLowerCase();
  const isMentioned = (word: unknown): boolean =>
    steeringText.includes(JSON.stringify(String(word).toLowerCase()));
  const isPicture = terrains.every(({ symbol, tiles }) => !symbol && !tiles);
  const items = itemsOf(written.legend);
  const steering = items.flatMap(([key, item]) => {
    const { name, look, color } = isMapping(item) ? item : { name: item } as Mapping;
    const findsPixels = steeringText.includes(".png") || isPicture && !/^#?[\da-f]{6}/i.test(key);
    return [
      name && isMentioned(name) && `${key} name ${name}`,
      look && (landform || isMentioned(look)) && `${key} look ${look}`,
      color && findsPixels && `${key} color ${color}`,
    ].filter(Boolean);
  });
  // A shape with no water or rock round it takes what is blocked for its sea.
  const hasSea = terrains.some(({ look }) => look === "water" || look === "rock");
  const blocked = connection || landform && !hasSea ? terrains.filter(({ cost }) => !cost) : [];
  return {
    ...groundOptionsOf(written),
    steering: steering.sort(),
    blocked: blocked.map(({ symbol, name }) => symbol ?? name).sort(),
    // Under a shape, the legend's order runs from the deepest sea upwards.
    order: landform && hasOwnOrder ? items.map(([key]) => key) : [],
  };
}

function itemsOf(mapping: unknown): [string, unknown][] {
  return isMapping(mapping) ? pairsOf(mapping) : [];
}

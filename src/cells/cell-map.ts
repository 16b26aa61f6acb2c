// A map of cells: a ground, and the features that are laid over it.
import type { Ground } from "../art/ground.ts";
import type { GenerateOptions } from "../core/map.ts";
import type { MapWith } from "./features/feature.ts";
import { type FeatureFields, type FeatureOptions, FEATURES } from "./features/mod.ts";
import { CostMap } from "./travel/cost-map.ts";

/**
 * `map.json` has always had these lists, in this order. Any other is left out while it is empty, so
 * that a new feature changes no map that does not use it.
 */
const ALWAYS_LISTED = ["routes", "roads", "places", "reach"] as const;

type Listed = Pick<FeatureFields, typeof ALWAYS_LISTED[number]> & Partial<FeatureFields>;

/** What the `terrain`, `tiles` and `file` kinds have in common. */
export interface CellMap extends MapWith<Listed> {
  /** The theme that suits the map, for an entry that names none. */
  usualTheme: string;
}

/** Each list keeps its written order, by which errors find their line. */
export type FeaturePlan = FeatureOptions;

/** The map as features see it, with a list for each of them, though it may be empty. */
export function withEveryList<Map extends Partial<FeatureFields>>(map: Map): Map & FeatureFields {
  const names = [...ALWAYS_LISTED, ...FEATURES.map(({ name }) => name)];
  const lists = Object.fromEntries(names.map((name) => [name, map[name] ?? []]));
  return { ...map, ...lists as unknown as FeatureFields };
}

/**
 * Lays the plan over the ground. A saved map keeps the features that it has. Secrets are always
 * worked out, so that a mistake in one is reported, and dropped unless asked for.
 */
export function withFeatures<Base extends Ground & Partial<CellMap>>(
  ground: Base,
  plan: FeaturePlan,
  seed: string,
  { secrets = false, wrap = false, isSaved = ground.places !== undefined }: GenerateOptions & {
    wrap?: boolean;
    isSaved?: boolean;
  } = {},
): Base & MapWith<Listed> {
  const diagonal = plan.diagonal || ground.diagonal === true;
  let map = withEveryList(ground);
  const source = withoutSecrets(map);
  let costMap = new CostMap(source, diagonal);
  for (const feature of FEATURES) {
    const context = {
      seed,
      wrap,
      isSaved,
      costMap,
      withSecrets: map,
      source,
    };
    map = { ...map, ...feature.generate(withoutSecrets(map), plan, context) };
    if (
      map.costFactors !== costMap.ground.costFactors || map.costScale !== costMap.ground.costScale
    ) {
      costMap = new CostMap(withoutSecrets(map), diagonal);
    }
  }
  if (!secrets) map = withoutSecrets(map);
  for (const { name } of FEATURES) {
    const isKept = map[name].length > 0 || ALWAYS_LISTED.some((listed) => listed === name);
    if (!isKept) Reflect.deleteProperty(map, name);
  }
  return map;
}

/**
 * The atlas draws looks, and would only blur a picture that has none. Symbols with no looks get
 * `symbolTheme`.
 */
export function usualThemeOf({ art, legend }: Ground, symbolTheme: string): string {
  if (art) return "tiles";
  if (legend.some(({ look }) => look)) return "atlas";
  return legend.some(({ symbol }) => symbol) ? symbolTheme : "pixel";
}

export function holdsSecrets(map: Listed): boolean {
  return FEATURES.some(({ name }) => map[name]?.some(isSecret));
}

export function isSecret(item: object): boolean {
  return Boolean((item as { secret?: boolean }).secret);
}

export function withoutSecrets<Map extends MapWith<FeatureFields>>(map: Map): Map {
  if (!FEATURES.some(({ name }) => map[name].some(isSecret))) return map;
  const lists = FEATURES.map(({ name }) => [name, map[name].filter((item) => !isSecret(item))]);
  const cells = FEATURES.reduce(
    (cells, { conceal }) => conceal?.({ ...map, cells }) ?? cells,
    map.cells,
  );
  return { ...map, cells, ...Object.fromEntries(lists) };
}

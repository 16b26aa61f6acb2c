// A map of cells: a ground, and the features that are laid over it.
import type { Ground } from "../art/ground.ts";
import type { GenerateOptions } from "../core/map.ts";
import type { MapWith } from "./features/feature.ts";
import { type FeatureFields, type FeatureOptions, FEATURES } from "./features/mod.ts";
import { NameMaker } from "./names/mod.ts";
import { CostMap } from "./travel/cost-map.ts";

/**
 * `map.json` has always had these lists, in this order. Any other is left out while it is empty, so
 * that a new feature changes no map that does not use it.
 */
const ALWAYS_LISTED = ["routes", "roads", "places", "reach"] as const;
const MAY_BE_LEFT_OUT = new Set<string>(FEATURES.map(({ name }) => name));
for (const name of ALWAYS_LISTED) MAY_BE_LEFT_OUT.delete(name);

type Listed = Pick<FeatureFields, typeof ALWAYS_LISTED[number]> & Partial<FeatureFields>;

/** What the `terrain`, `tiles` and `file` kinds have in common. */
export interface CellMap extends MapWith<Listed> {
  /** The theme that suits the map, for an entry that names none. */
  usualTheme: string;
}

/** Each list keeps its written order, by which errors find their line. */
export type FeaturePlan = FeatureOptions & {
  /** On a map within another, in the parent's cells. */
  parentSecrets?: Secrets;
};

/** The secrets that a map hands down to one within it. */
export type Secrets = Pick<FeatureFields, "places" | "labels">;

/** The map as features see it, with a list for each of them, though it may be empty. */
export function withEveryList<Map extends Partial<FeatureFields>>(map: Map): Map & FeatureFields {
  const full: Record<string, unknown> = { ...map };
  for (const name of ALWAYS_LISTED) full[name] ??= [];
  for (const { name } of FEATURES) full[name] ??= [];
  return full as unknown as Map & FeatureFields;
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
  const map = withEveryList(ground), source = { ...withoutSecrets(map) };
  const context = {
    seed,
    names: new NameMaker(seed, ground.language),
    wrap,
    isSaved,
    costMap: new CostMap(source, diagonal),
    withSecrets: map,
    source,
  };
  let shown = source;
  for (const feature of FEATURES) {
    const { costFactors, costScale } = map, fields = feature.generate(shown, plan, context);
    Object.assign(map, fields);
    // While nothing is secret, the public map is `map` itself.
    if (shown !== map || holdsSecrets(fields)) shown = withoutSecrets(map);
    if (map.costFactors !== costFactors || map.costScale !== costScale) {
      context.costMap = new CostMap({ ...shown }, diagonal);
    }
  }
  return withoutEmptyLists(secrets ? map : shown);
}

function withoutEmptyLists<Map extends FeatureFields>(map: Map): Map {
  const kept: Record<string, unknown> = {};
  for (const key in map) {
    if (!MAY_BE_LEFT_OUT.has(key) || (map[key] as unknown[]).length > 0) kept[key] = map[key];
  }
  return kept as Map;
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

export function holdsSecrets(map: Partial<FeatureFields>): boolean {
  return FEATURES.some(({ name }) => map[name]?.some(isSecret));
}

/** An item may also be a bare word, such as `auto`. */
export function isSecret(item: unknown): boolean {
  return Boolean((item as { secret?: boolean }).secret);
}

export function withoutSecrets<Map extends MapWith<FeatureFields>>(map: Map): Map {
  if (!holdsSecrets(map)) return map;
  const lists = FEATURES.map(({ name }) => [name, map[name].filter((item) => !isSecret(item))]);
  const cells = FEATURES.reduce(
    (cells, { conceal }) => conceal?.({ ...map, cells }) ?? cells,
    map.cells,
  );
  return { ...map, cells, ...Object.fromEntries(lists) };
}

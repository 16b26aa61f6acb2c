// What a page inherits from the folders above it. As in Lume, the nearer value wins and tags add
// up; the options under `map` are inherited one by one.
import { isOneTypo } from "../core/suggest.ts";
import { flag, isMapping, type Mapping, mappingOf, pairsOf } from "../formats/values.ts";
import { readYaml, writeYaml } from "../formats/yaml/document.ts";
import type { Positions } from "../formats/yaml/positions.ts";
import { KIND_NAMES, type KindName } from "../kinds/mod.ts";
import { isEntryKey } from "./page.ts";
import { isMapOption, kindOption, mapSchemaOf } from "./schema.ts";

/** Some of a page's settings, as the YAML reader gives them, and where they were written. */
export interface SettingsLayer {
  value: Mapping;
  positions: Positions;
}

export const EMPTY_LAYER: SettingsLayer = { value: {}, positions: {} };

/** The settings of both layers, where those `above` win. */
export function mergeLayers(below: SettingsLayer, above: SettingsLayer): SettingsLayer {
  const given = pairsOf(above.value).filter(([, item]) => item !== undefined);
  const value = { ...below.value, ...Object.fromEntries(given) };
  const { map, tags } = above.value;
  if (isMapping(below.value.map) && isMapping(map)) {
    value.map = mappingOf([...pairsOf(below.value.map), ...pairsOf(map)]);
  }
  if (below.value.tags && tags && !isMapping(tags)) {
    value.tags = [below.value.tags, tags].flatMap((it) =>
      Array.isArray(it) ? it : `${it}`.split(",")
    );
  }
  const stillHolds = ([path]: [string, unknown]): boolean => {
    const [key, option] = JSON.parse(path);
    if (above.value[key] === undefined) return true;
    // An option that a program gives has no position, and must not fall back on the folder's `map`.
    return key === "map" && option !== undefined && isMapping(map) && !(option in map);
  };
  const kept = Object.fromEntries(Object.entries(below.positions).filter(stillHolds));
  return { value, positions: { ...kept, ...above.positions } };
}

/**
 * A page's own settings, over those that it inherits. A folder may hold several kinds of map, so
 * each takes only the options that its kind has and that `isWanted`.
 */
export function inherit(
  own: SettingsLayer,
  inherited: SettingsLayer,
  isWanted: (option: string) => boolean = () => true,
): SettingsLayer {
  const { map } = inherited.value, merged = mergeLayers(inherited, own);
  if (!isMapping(map) || !isMapping(merged.value.map)) return merged;
  const kind = kindOption.safeParse(merged.value.map.kind).data;
  const fitting = pairsOf(map).filter(([key]) =>
    isWanted(key) && (!kind || !isMapOption(key) || Object.hasOwn(mapSchemaOf(kind).shape, key))
  );
  return mergeLayers({ ...inherited, value: { ...inherited.value, map: mappingOf(fitting) } }, own);
}

export function isSwitchedOff(map: unknown): boolean {
  return flag().safeParse(map).data === false;
}

/** Whether a page is a map. To inherit options is not enough, as a folder may hold other pages. */
export function hasMap(own: Mapping, inherited: Mapping): boolean {
  if (isSwitchedOff(own.map ?? inherited.map)) return false;
  return Object.keys(own).some(isEntryKey) || inherited.seed !== undefined;
}

/** Whether a value of `map` is meant for Wayloom. A site may use that key for something else. */
export function holdsOptions(map: unknown): map is Mapping {
  if (!isMapping(map)) return false;
  const keys = Object.keys(map);
  return keys.length === 0 || keys.some(resemblesOption);
}

/**
 * Whether a page in someone else's site is a map. There `map: true` or `map: { lat, lng }` is the
 * site's own, and so are options that are only partly Wayloom's, unless there is a seed.
 */
export function isGuestMap(own: Mapping, inherited: Mapping): boolean {
  const hasSeed = (own.seed ?? inherited.seed ?? undefined) !== undefined;
  if (own.map === undefined || own.map === null) return hasSeed && !isSwitchedOff(inherited.map);
  if (!holdsOptions(own.map)) return false;
  const keys = Object.keys(own.map);
  return hasSeed || KIND_NAMES.includes(own.map.kind as KindName) ||
    keys.length > 0 && keys.every(isMapOption);
}

/** A misspelt option must reach the checks, which name it. */
function resemblesOption(key: string): boolean {
  const options = KIND_NAMES.flatMap((kind) => Object.keys(mapSchemaOf(kind).shape));
  return isMapOption(key) || key.length > 3 && options.some((option) => isOneTypo(key, option));
}

/** A layer for another thread or a cache key. JSON would lose the order of a mapping's keys. */
export interface PackedLayer {
  yaml: string;
  positions: Positions;
}

export function pack({ value, positions }: SettingsLayer): PackedLayer {
  return { yaml: Object.keys(value).length > 0 ? writeYaml(value) : "", positions };
}

export function unpack({ yaml, positions }: PackedLayer): SettingsLayer {
  return { value: yaml ? readYaml(yaml, "", () => false).value as Mapping : {}, positions };
}

/** A value from a program, as the YAML reader would give it: with every scalar as text. */
export function asWritten(value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map(asWritten);
  if (!isMapping(value)) return String(value);
  const pairs = pairsOf(value).map(([key, item]) => [String(key), asWritten(item)] as const);
  return mappingOf(pairs.filter(([, item]) => item !== undefined));
}

/** The settings that Wayloom reads in a page's data. A `map` of the site's own keeps only its keys. */
export function settingsIn(data: Mapping): Mapping {
  const { seed, map, title, description, tags, draft, shareFiles } = data;
  const options = typeof map === "object" && map && !holdsOptions(map) ? Object.keys(map) : map;
  const texts = Object.entries({ seed, title, description, draft, shareFiles })
    .filter(([, value]) => !isMapping(value) || value instanceof Date);
  return asWritten({ ...Object.fromEntries(texts), tags, map: options }) as Mapping;
}

/** The settings that are new or changed in `after`. A map's options are compared one by one. */
export function difference(after: Mapping, before: Mapping): Mapping {
  const changed = pairsOf(after).filter(([key, value]) =>
    value !== undefined && JSON.stringify(value) !== JSON.stringify(before[key])
  );
  return mappingOf(changed.map(([key, value]) => {
    const isNested = key === "map" && isMapping(value) && isMapping(before.map);
    return [key, isNested ? difference(value, before.map as Mapping) : value];
  }));
}

// What a page inherits from the folders above it. As in Lume, the nearer value wins and tags add
// up; the options under `map` are inherited one by one.
import { isOneTypo } from "../core/suggest.ts";
import { flag, isMapping, type Mapping, mappingOf, pairsOf } from "../formats/values.ts";
import { readYaml, writeYaml } from "../formats/yaml/document.ts";
import type { Positions } from "../formats/yaml/positions.ts";
import { KIND_NAMES, type KindName } from "../kinds/mod.ts";
import { isEntryKey } from "./page.ts";
import { kindOption, kindsTaking, mapSchemaOf } from "./schema.ts";

/** Some of a page's settings, as the YAML reader gives them, and where they were written. */
export interface Layer {
  value: Mapping;
  positions: Positions;
}

export const EMPTY_LAYER: Layer = { value: {}, positions: {} };

export function overlay(below: Layer, above: Layer): Layer {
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
  own: Layer,
  inherited: Layer,
  isWanted: (option: string) => boolean = () => true,
): Layer {
  const { map } = inherited.value, merged = overlay(inherited, own);
  if (!isMapping(map) || !isMapping(merged.value.map)) return merged;
  const kind = kindOption.safeParse(merged.value.map.kind).data;
  const fitting = pairsOf(map).filter(([key]) =>
    isWanted(key) && (!kind || !isOption(key) || Object.hasOwn(mapSchemaOf(kind).shape, key))
  );
  return overlay({ ...inherited, value: { ...inherited.value, map: mappingOf(fitting) } }, own);
}

export function isSwitchedOff(map: unknown): boolean {
  return flag().safeParse(map).data === false;
}

/** Options alone, inherited from a folder, make no map: the folder may hold other pages too. */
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
    keys.length > 0 && keys.every(isOption);
}

function isOption(key: string): boolean {
  return kindsTaking(key).length > 0;
}

/** A misspelt option must reach the checks, which name it. */
function resemblesOption(key: string): boolean {
  const options = KIND_NAMES.flatMap((kind) => Object.keys(mapSchemaOf(kind).shape));
  return isOption(key) || key.length > 3 && options.some((option) => isOneTypo(key, option));
}

/** A layer for another thread or a cache key. JSON would lose the order of a mapping's keys. */
export interface PackedLayer {
  yaml: string;
  positions: Positions;
}

export function pack({ value, positions }: Layer): PackedLayer {
  return { yaml: Object.keys(value).length > 0 ? writeYaml(value) : "", positions };
}

export function unpack({ yaml, positions }: PackedLayer): Layer {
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

/** The settings among a page's data that Wayloom reads. Of a site's own `map`, only the keys. */
export function settingsIn(data: Mapping): Mapping {
  const { seed, map, title, description, tags, draft, shareFiles } = data;
  const options = typeof map === "object" && map && !holdsOptions(map) ? Object.keys(map) : map;
  const texts = Object.entries({ seed, title, description, draft, shareFiles })
    .filter(([, value]) => !isMapping(value) || value instanceof Date);
  return asWritten({ ...Object.fromEntries(texts), tags, map: options }) as Mapping;
}

/** What `after` has that `before` lacks or has otherwise, with a map's options one by one. */
export function difference(after: Mapping, before: Mapping): Mapping {
  const pairs = pairsOf(after)
    .filter(([key, value]) =>
      value !== undefined && JSON.stringify(value) !== JSON.stringify(before[key])
    )
    .map(([key, value]): [string, unknown] => {
      const earlier = before[key];
      return [
        key,
        key === "map" && isMapping(value) && isMapping(earlier)
          ? difference(value, earlier)
          : value,
      ];
    });
  return mappingOf(pairs);
}

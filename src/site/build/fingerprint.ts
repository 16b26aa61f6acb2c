// The hashes by which the lock knows an entry and its map.
import { Buffer } from "node:buffer";
import { compareText } from "../../core/words.ts";
import { ancestorsOf, type Entry } from "../../entry/entry.ts";
import { isMapping, type Mapping, pairsOf } from "../../formats/values.ts";
import { kindOf, type Recipe, showsSavedMap, type WayloomMap } from "../../kinds/mod.ts";
import { type Digest, digestOf, digestOfData } from "../disk.ts";

/** What an author wrote, and what came of it. */
export interface Hashes {
  written: Digest;
  map: Digest;
}

export interface Fingerprint {
  /** Its `written` is only what can move the ground. */
  ground: Hashes;
  /** What was read from the author's sample or tileset. An edit that leaves it alone releases nothing. */
  read?: Digest;
  /** What lies over the ground. Its `written` is everything, before any default. */
  overlay: Hashes;
  /** The entry as a lock of format 1 hashed it. */
  writtenInFormat1: Digest;
  /** Whether the entry shows a saved map. */
  isKept: boolean;
}

/** `map` must have all its Tiled layers, as it does with `secrets`. */
export function fingerprintOf(
  entry: Entry,
  map: WayloomMap,
  read: (path: string) => Uint8Array,
): Fingerprint {
  const { recipe, written, writtenFiles, artFiles } = entry;
  // Git rewrites line ends on Windows, and that must not make the lock stale.
  const digestAt = (path: string): Digest =>
    digestOf(Buffer.from(read(path)).toString("latin1").replaceAll("\r\n", "\n"));
  const files = writtenFiles.map(digestAt);
  // Any option of a parent may move what lies on this map, but its text and its title cannot.
  const inherited = ancestorsOf(entry).map((parent) =>
    digestOfData(sortedDeep(parent.written), parent.view.scale, parent.writtenFiles.map(digestAt))
  );
  const groundFiles = files.filter((_, index) => !artFiles.includes(writtenFiles[index]));
  const options: Mapping = { seed: written.seed, kind: written.kind, ...written.options };
  const groundOptions = kindOf(recipe).groundOptions?.(options, recipe) ?? options;
  const orders = [options.legend, options.shares].filter(isMapping).map(pairsOf);
  const { ground, overlay } = kindOf(map).canonical(map);
  return {
    ground: {
      written: digestOfData(sortedDeep(groundOptions), groundFiles.sort()),
      map: digestOfData(sortedPairs(ground)),
    },
    read: groundFiles.length > 0 ? digestOfLearning(recipe) : undefined,
    overlay: {
      written: digestOfData(sortedDeep([options, orders]), files.toSorted(), ...inherited),
      map: digestOfData(sortedPairs(overlay)),
    },
    writtenInFormat1: digestOfData({ ...written, options: inWrittenOrder(written.options) }, files),
    isKept: showsSavedMap(recipe),
  };
}

/** The keys in a recipe that say nothing of what was read from its sample or tileset. */
const NOT_SHAPING = new Set([
  "n",
  "symmetry",
  "sampleWrap",
  "looser",
  "travel",
  "usualTheme",
  "sampleName",
  "sheets",
  "extras",
  "color",
  "opacity",
]);

/**
 * A digest of what the solver is given, or none for a map that no solver makes. Of a terrain's cost
 * it takes only whether it is blocked, and that only if the steering reads it.
 */
function digestOfLearning(recipe: Recipe): Digest | undefined {
  if (!("steering" in recipe)) return undefined;
  const { connection, landform } = recipe.steering;
  return digestOf(JSON.stringify(recipe, (key, value) => {
    if (key === "cost") return (connection || landform) && value === null;
    return NOT_SHAPING.has(key) ? undefined : value;
  }));
}

/** By key, and without what is absent or empty, so that a new feature changes no hash. */
function sortedPairs(mapping: Mapping): [string, unknown][] {
  return Object.entries(mapping)
    .filter(([, value]) => Array.isArray(value) ? value.length > 0 : value !== undefined)
    .sort(([a], [b]) => compareText(a, b));
}

/** With every scalar as text, so that `7` and `"7"` are one value in any front matter. */
function sortedDeep(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortedDeep);
  if (!isMapping(value)) return String(value);
  return { pairs: sortedPairs(value).map(([key, item]) => [key, sortedDeep(item)]) };
}

function inWrittenOrder(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inWrittenOrder);
  if (!isMapping(value)) return value;
  return { pairs: pairsOf(value).map(([key, item]) => [key, inWrittenOrder(item)]) };
}

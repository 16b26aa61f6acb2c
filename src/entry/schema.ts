// The schemas of an entry's own keys, and of each kind's options under `map:`.
import type * as z from "zod";
import { choice, flag, options, text } from "../formats/values.ts";
import { KIND_NAMES, type KindName, kindOf } from "../kinds/mod.ts";
import { downloadsShape } from "./downloads.ts";
import { viewShape } from "./view.ts";

export const seedOption = text().refine((seed) => seed.trim() !== "", "cannot be blank.")
  .describe("Any text. The same seed and options always give the same map.");

export const shareFilesOption = flag().default(false).describe(
  "Publish the tileset, Tiled map or other files that the map needs, so that visitors " +
    "can remix it. They are published whole, with any hidden layers.",
);

export const kindOption = choice(KIND_NAMES).default("terrain").describe("The kind of map.");

const schemaByKind = new Map<KindName, z.ZodObject>();

/** Everything that may stand under `map:` for one kind. */
export function mapSchemaOf(kind: KindName): z.ZodObject {
  const schema = schemaByKind.get(kind) ??
    options({ kind: kindOption, ...kindOf({ kind }).shape, ...viewShape, ...downloadsShape });
  schemaByKind.set(kind, schema);
  return schema;
}

/** Whether any kind takes an option of this name. */
export function isMapOption(key: string): boolean {
  return kindsTaking(key).length > 0;
}

/** Whether an option says only how a map is drawn or downloaded, and leaves the map as it is. */
export function isOutputOption(key: string): boolean {
  return Object.hasOwn(viewShape, key) || Object.hasOwn(downloadsShape, key);
}

/** The kinds that take an option of this name. */
export function kindsTaking(option: string): KindName[] {
  return KIND_NAMES.filter((kind) => Object.hasOwn(mapSchemaOf(kind).shape, option));
}

// Between a map in memory and its `map.json`.
import type * as z from "zod";
import { InputError } from "../core/errors.ts";
import { type BaseMap, MAP_FORMAT } from "../core/map.ts";
import { suggest } from "../core/suggest.ts";
import type { Mapping } from "../formats/values.ts";

export interface Codec<Map extends BaseMap = BaseMap> {
  /** The bytes of `map.json`. */
  encode(map: Map): Uint8Array;
  /** The map in a parsed `map.json`, checked so that it can be drawn safely. */
  decode(data: Mapping): Map;
}

/** The codec of a map whose fields are those of its `map.json`, which `schema` checks. */
export function jsonCodec<Map extends BaseMap>(schema: z.ZodType<Map>): Codec<Map> {
  return {
    encode: (map) => new TextEncoder().encode(JSON.stringify(map)),
    decode: (data) => checkSaved(schema, data),
  };
}

function checkSaved<Map>(schema: z.ZodType<Map>, saved: Mapping): Map {
  const { data, error } = schema.safeParse(saved);
  // The schema only fills in what is missing: the file's own values and their order stand.
  if (error === undefined) return { ...saved, ...data, ...saved };
  const [{ path, message }] = error.issues;
  const cause = message.replace(/\.$/, "").replace(/^./, (letter) => letter.toLowerCase());
  throw new InputError(
    `this saved map is damaged at "${path.join(".")}": ${cause}. Restore it, or save it again.`,
  );
}

/** Hands a parsed `map.json` to the codec of the kind that it names. */
export function decodeByKind(data: Mapping, kinds: Record<string, { codec: Codec }>): BaseMap {
  if (typeof data.format === "number" && data.format > MAP_FORMAT) {
    throw new InputError(
      `this map was saved in format ${data.format}, by a later Wayloom. Upgrade to open it.`,
    );
  }
  const kind = String(data.kind);
  if (!Object.hasOwn(kinds, kind)) {
    throw new InputError(`"${kind}" is not a kind of map. ${suggest(kind, Object.keys(kinds))}`);
  }
  return kinds[kind].codec.decode(data);
}

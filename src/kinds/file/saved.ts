// A `map.json` from an earlier build, of any kind.
import type { z } from "zod";
import { blame, InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { extensionOf, type InputFile, textOf } from "../../formats/file.ts";
import { parseJson } from "../../formats/json.ts";
import type { Mapping } from "../../formats/values.ts";
import { type BaseMap, MAP_FORMAT } from "../../core/map.ts";

export type SchemaByKind = Record<string, z.ZodType<BaseMap>>;

/** The map just as it was saved; undefined if the file is not a saved map at all. */
export function readSavedMap(file: InputFile, schemas: SchemaByKind): BaseMap | undefined {
  if (extensionOf(file.path) !== "json") return undefined;
  return blame({ file: file.path }, () => {
    const text = textOf(file);
    if (!text.trimStart().startsWith("{")) return undefined;
    const value = parseJson(text) as Mapping;
    return "format" in value ? checkSaved(value, schemas) : undefined;
  });
}

function checkSaved(saved: Mapping, schemas: SchemaByKind): BaseMap {
  if (typeof saved.format === "number" && saved.format > MAP_FORMAT) {
    throw new InputError(
      `this map was saved in format ${saved.format}, by a later Wayloom. Upgrade to open it.`,
    );
  }
  const kind = String(saved.kind);
  if (!Object.hasOwn(schemas, kind)) {
    throw new InputError(`"${kind}" is not a kind of map. ${suggest(kind, Object.keys(schemas))}`);
  }
  const { data, error } = schemas[kind].safeParse(saved);
  // The schema only fills in what is missing: the file's own values and their order stand.
  if (error === undefined) return { ...saved, ...data, ...saved };
  const [{ path, message }] = error.issues;
  const cause = message.replace(/\.$/, "").replace(/^./, (letter) => letter.toLowerCase());
  throw new InputError(
    `this saved map is damaged at "${path.join(".")}": ${cause}. Restore it, or save it again.`,
  );
}

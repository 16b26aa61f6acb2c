// A `map.json` from an earlier build, of any kind.
import { blame } from "../../core/errors.ts";
import type { BaseMap } from "../../core/map.ts";
import { extensionOf, type InputFile, textOf } from "../../formats/file.ts";
import { parseJson } from "../../formats/json.ts";
import type { Mapping } from "../../formats/values.ts";
import { type CodecTable, decodeByKind } from "../codec.ts";

/** The map just as it was saved; undefined if the file is not a saved map at all. */
export function readSavedMap(file: InputFile, kinds: CodecTable): BaseMap | undefined {
  if (extensionOf(file.path) !== "json") return undefined;
  return blame({ file: file.path }, () => {
    const text = textOf(file);
    if (!text.trimStart().startsWith("{")) return undefined;
    const value = parseJson(text) as Mapping;
    return "format" in value ? decodeByKind(value, kinds) : undefined;
  });
}

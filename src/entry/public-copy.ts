// Recognises a saved map among an author's files, so that its secrets are never published.
import { blame } from "../core/errors.ts";
import { type InputFile, textOf } from "../formats/file.ts";
import { encodeMap, generate, kindOf, type Recipe } from "../kinds/mod.ts";
import { mapSchemaOf } from "./schema.ts";

/** A secret, or the Tiled data that only a whole map has. */
const PRIVATE_PART = /"secret"\s*:\s*true|"extras"\s*:/;
const SAVED_MAP = [/^\s*\{/, /"format"\s*:/, /"legend"\s*:/, /"cells"\s*:/];

/** An author's file as it may be published: a saved map, under any name, holds only what it shows. */
export function publicCopy({ path, bytes }: Pick<InputFile, "path" | "bytes">): Uint8Array {
  if (!isPrivateMap(bytes)) return bytes;
  const open = (): InputFile => ({ path: path.replace(/(\.json)?$/i, ".json"), bytes, open });
  const options = mapSchemaOf("file").parse({ source: "map.json" });
  const recipe = blame(
    { file: path },
    () => kindOf({ kind: "file" }).prepare(options, { seed: "", open }),
  );
  return encodeMap(generate(recipe as Recipe));
}

/** Whether a file is a saved map of cells. */
export function isSavedMap(bytes: Uint8Array): boolean {
  return matchesAll(bytes, SAVED_MAP);
}

/** Whether a file is a saved map that holds more than its page shows. */
export function isPrivateMap(bytes: Uint8Array): boolean {
  return matchesAll(bytes, [...SAVED_MAP, PRIVATE_PART]);
}

function matchesAll(bytes: Uint8Array, patterns: readonly RegExp[]): boolean {
  try {
    const text = textOf({ path: "", bytes } as InputFile);
    return patterns.every((pattern) => pattern.test(text));
  } catch {
    // It is not text.
    return false;
  }
}

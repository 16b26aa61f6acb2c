import { basename, dirname } from "node:path";
import { textOf } from "../../formats/file.ts";
import type { Entry } from "./entry.ts";
import { fileOpener } from "./opener.ts";
import { parseEntry } from "./parse.ts";
import { withKeyIfAny } from "./secret-key.ts";

/** Reads an entry, and the files that it names, wherever they are. */
// deno-lint-ignore require-await -- so that a failure is a rejection
export async function readEntry(path: string): Promise<Entry> {
  const file = fileOpener(dirname(path))(basename(path));
  return withKeyIfAny(parseEntry(textOf(file), file.path, file.open));
}

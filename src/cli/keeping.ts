import { readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { InputError } from "../core/errors.ts";
import { generate } from "../kinds/mod.ts";
import { digestOf } from "../site/build/digest.ts";
import { createFile, replaceFile } from "../site/build/disk.ts";
import { digestOfWritten } from "../site/build/fingerprint.ts";
import { requireLockedMap } from "../site/build/lock.ts";
import { readEntry } from "../site/entry/disk.ts";
import { fileOpener } from "../site/entry/opener.ts";
import { generateEntry, parseEntry } from "../site/entry/parse.ts";
import { pointAtSavedMap } from "../site/entry/repoint.ts";
import { withOwnKey } from "../site/entry/secret-key.ts";

/** Saves an entry's map beside it, points the entry at that file, and returns the file's path. */
export async function keepMap(path: string): Promise<string> {
  const entry = await readEntry(path);
  if ("saved" in entry.recipe) {
    throw new InputError("this entry already shows a saved map.", { file: path });
  }
  requireLockedMap(path, {
    written: digestOfWritten(entry, readFileSync),
    map: digestOf(JSON.stringify(generateEntry(entry))),
  });
  const name = `${parse(path).name}.map.json`, saved = join(dirname(path), name);
  const json = JSON.stringify(generateEntry(withOwnKey(entry), { secrets: true }));
  const markdown = pointAtSavedMap(readFileSync(path, "utf8"), path, name);
  if (!createFile(saved, json)) {
    const problem = "there is already such a file, perhaps from keeping this entry before. " +
      "Move or delete it, and keep the entry again.";
    throw new InputError(problem, { file: saved });
  }
  try {
    const { recipe } = parseEntry(markdown, path, fileOpener(dirname(path)));
    if (JSON.stringify(generate(recipe, { secrets: true })) !== json) {
      throw new Error(`${saved} does not read back as the map that was saved`);
    }
    replaceFile(realpathSync(path), markdown);
  } catch (error) {
    rmSync(saved);
    throw error;
  }
  return saved;
}

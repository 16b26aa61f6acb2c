// The work of the `keep` command: it saves entries' maps beside them, and points each at its file.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { withoutInherited } from "../cells/zoom/secrets.ts";
import { InputError } from "../core/errors.ts";
import { wantsSecrets } from "../entry/downloads.ts";
import { type Entry, generateEntry, parseEntry } from "../entry/entry.ts";
import { pointAtSavedMap } from "../entry/repoint.ts";
import type { InputFile, OpenFile } from "../formats/file.ts";
import { encodeMap, isCellMap, isCellRecipe, showsSavedMap } from "../kinds/mod.ts";
import { fingerprintOf } from "../site/build/fingerprint.ts";
import { type CurrentMap, requireLockedMaps } from "../site/build/lock.ts";
import { writeFiles } from "../site/disk.ts";
import { type Progress, withProgress } from "../site/progress.ts";
import { inheritedBy, readWithoutKey, withKey } from "../site/read-entry.ts";
import { fileOpener } from "../site/reader.ts";

/** What is to be written for one entry. */
interface KeptEntry {
  path: string;
  savedPath: string;
  map: CurrentMap;
  markdown: string;
}

/**
 * Keeps all the entries or none, and returns each one's saved map. Those that show a saved map
 * already are passed over.
 */
export async function keepMaps(paths: readonly string[]): Promise<Map<string, string>> {
  const plans = await withProgress((progress) => plansFor(paths, progress));
  if (plans.length === 0) {
    throw new InputError("this entry already shows a saved map.", { file: paths[0] });
  }
  requireLockedMaps(new Map(plans.map(({ path, map }) => [path, map])));
  writeFiles(plans.flatMap(({ path, savedPath, map, markdown }) => [
    [savedPath, map.json()] as const,
    [realpathSync(path), markdown] as const,
  ]));
  // A saved map holds its entry's secrets, so it gets the entry's permissions.
  for (const { path, savedPath } of plans) chmodSync(savedPath, statSync(path).mode);
  return new Map(plans.map(({ path, savedPath }) => [path, savedPath]));
}

/** Throws one error that lists every entry's problem. */
function plansFor(paths: readonly string[], progress: Progress): KeptEntry[] {
  const plans: KeptEntry[] = [], problems: string[] = [];
  const distinct = [...new Map(paths.map((path) => [resolve(path), path])).values()];
  for (const [index, path] of distinct.entries()) {
    progress(`Making map ${index + 1} of ${distinct.length}, ${path}`);
    try {
      const entry = readWithoutKey(path);
      if (!showsSavedMap(entry.recipe)) plans.push(planFor(entry, path, plans));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  if (problems.length > 0) throw new InputError([...problems, "Nothing was kept."].join("\n\n"));
  return plans;
}

function planFor(entry: Entry, path: string, others: readonly KeptEntry[]): KeptEntry {
  const name = `${parse(path).name}.map.json`, savedPath = join(dirname(path), name);
  if (existsSync(savedPath) || others.some((other) => other.savedPath === savedPath)) {
    const problem = "there is already such a file, perhaps from keeping this entry before. " +
      "Move or delete it, and keep the entry again.";
    throw new InputError(problem, { file: savedPath });
  }
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) {
    throw new InputError("only UTF-8 can be rewritten. Save this entry as UTF-8.", { file: path });
  }
  const markdown = pointAtSavedMap(bytes.toString(), path, name);

  const open = fileOpener(dirname(path));
  const fileOf = (text: string): InputFile => (
    { path: savedPath, bytes: new TextEncoder().encode(text), open }
  );
  // The saved map fixes the secret places, so a key that is missing can be made up and forgotten.
  const findKey = (key: string): InputFile =>
    existsSync(join(dirname(path), key)) ? open(key) : fileOf(randomUUID());
  const whole = generateEntry(withKey(entry, findKey), { secrets: true });
  // Once saved, a parent's secrets would pass for the entry's own, and its download would show them.
  const withheld = wantsSecrets(entry.downloads) && isCellRecipe(entry.recipe) &&
    entry.recipe.travel.parentSecrets;
  const map = withheld && isCellMap(whole) ? withoutInherited(whole, withheld) : whole;
  const json = new TextDecoder().decode(encodeMap(map));
  const openSaved: OpenFile = (wanted) => wanted === name ? fileOf(json) : open(wanted);
  const kept = parseEntry(markdown, path, openSaved, inheritedBy);
  if (new TextDecoder().decode(encodeMap(generateEntry(kept, { secrets: true }))) !== json) {
    throw new Error(`${savedPath} would not read back as the map that was saved`);
  }
  const fingerprint = fingerprintOf(entry, map, readFileSync);
  return { path, savedPath, markdown, map: { ...fingerprint, json: () => json } };
}

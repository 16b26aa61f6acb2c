// An entry as it lies on the disk, with the key that hides its secret places.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve } from "node:path";
import type { PlacePlan } from "../cells/features/places.ts";
import { inheritable } from "../cells/zoom/secrets.ts";
import { InputError } from "../core/errors.ts";
import type { SettingsLayer } from "../entry/cascade.ts";
import { wantsSecrets } from "../entry/downloads.ts";
import { type Entry, parseEntry, secretsOf } from "../entry/entry.ts";
import { type InputFile, textOf } from "../formats/file.ts";
import { isCellRecipe } from "../kinds/mod.ts";
import { Cascade } from "./build/folder-data.ts";
import { createFile, foldersDownTo, LOCK_NAME, portablePath } from "./disk.ts";
import { fileOpener, Reader } from "./reader.ts";

/** Reads an entry and the files that it names. It writes the key if the entry needs one. */
// deno-lint-ignore require-await -- so that a failure is a rejection
export async function readEntry(path: string): Promise<Entry> {
  return withOwnKey(readWithoutKey(path));
}

export function readWithoutKey(path: string): Entry {
  const file = fileOpener(dirname(path))(basename(path));
  return parseEntry(textOf(file), file.path, file.open, inheritedBy);
}

/** What marks a site's folder. */
const SITE_FILES = [LOCK_NAME, "_config.ts", "_config.js"];

/** What the `_data` files above an entry give it, as they do when its site is built. */
export function inheritedBy(path: string): SettingsLayer {
  const folders = foldersDownTo(dirname(resolve(path)));
  const content = folders.findLast((folder) => basename(folder) === "content");
  const top = folders.findLast((it) => SITE_FILES.some((name) => existsSync(join(it, name)))) ??
    (content ? dirname(content) : folders.at(-1)!);
  const root = isAbsolute(path) ? top : relative(".", top) || ".";
  const cascade = new Cascade(new Reader({ root, content: "" }), { keys: ["map", "seed", "tags"] });
  return cascade.inheritedBy(portablePath(top, path));
}

/**
 * A secret place that has only a name would lie where the seed and that name put it, and players
 * come to know both. So its position also depends on a random key, which is kept beside the entry.
 * The same goes for secret doors.
 */
const KEY_NAME = ".wayloom-key";

function needsKey({ secret, seed, at }: PlacePlan): boolean {
  return secret === true && seed === undefined && !Array.isArray(at);
}

/** Gives a file by its path from an entry, if it is there. */
type FindFile = (name: string) => InputFile | undefined;

/** Seeds an entry's secrets from its key, and those that it inherits from its parent's key. */
export function withKey(entry: Entry, find: FindFile): Entry {
  return withParentSecrets(withSeededSecrets(entry, find), find);
}

/** The parent's key may be in another folder. */
function withParentSecrets(entry: Entry, find: FindFile): Entry {
  const { recipe, downloads } = entry, [written] = Object.values(entry.parents);
  if (!isCellRecipe(recipe) || !recipe.travel.parentSecrets) return entry;
  const folder = portablePath(dirname(entry.file), dirname(written.file));
  const parent = withKey({ ...written, downloads }, (name) => find(posix.join(folder, name)));
  if (parent.recipe === written.recipe) return entry;
  const parentSecrets = inheritable(secretsOf(parent)!, recipe.travel);
  return { ...entry, recipe: { ...recipe, travel: { ...recipe.travel, parentSecrets } } };
}

function withSeededSecrets(entry: Entry, find: FindFile): Entry {
  const { recipe } = entry;
  if (!isCellRecipe(recipe)) return entry;
  if (!recipe.travel.places?.some(needsKey) && !recipe.travel.secretDoors) return entry;
  const file = find(KEY_NAME);
  if (file === undefined) {
    if (!wantsSecrets(entry.downloads)) return entry;
    // A key made here would differ from the author's, and so would the download.
    const problem = "a download of this map, or of one within it, shows secrets, whose positions " +
      `depend on a ${KEY_NAME} beside this entry. Restore that file, or have ` +
      "`wayloom render --secrets` write one, and commit it.";
    throw new InputError(problem, { file: entry.file });
  }
  const seed = textOf(file).trim();
  if (seed === "") {
    const problem = "this key is empty. Restore it, or delete it to hide the secret places anew.";
    throw new InputError(problem, { file: file.path });
  }
  const places = recipe.travel.places?.map((place) => needsKey(place) ? { ...place, seed } : place);
  const keyed = { ...places && { places }, ...recipe.travel.secretDoors && { secretKey: seed } };
  return { ...entry, recipe: { ...recipe, travel: { ...recipe.travel, ...keyed } } };
}

/** As `withKey`, but it writes a key if there is none. For commands that may show the secrets. */
export function withOwnKey(entry: Entry): Entry {
  const folder = dirname(entry.file);
  return withKey(entry, (name) => {
    const path = join(folder, name);
    if (createFile(path, `${randomUUID()}\n`)) {
      console.error(`Wrote ${path}, which decides where secrets lie. Keep it, privately.`);
    }
    return fileOpener(folder)(name);
  });
}

// wayloom.lock, which keeps a published map from changing by surprise.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { VERSION } from "../../core/version.ts";
import { compareText } from "../../core/words.ts";
import { isWritable, portablePath, replaceFile } from "./disk.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { CONFLICT, formatLock, type LockRecord, parseLock } from "./lock-format.ts";

export const LOCK_NAME = "wayloom.lock";

export interface LockOptions {
  /** Accept maps that have changed though their entries have not. */
  update?: boolean;
  /** Fail rather than change the lock. */
  frozen?: boolean;
}

export interface LockVerdict {
  problems: InputError[];
  /** What the lock must say once the site is published, unless it says so already. */
  text?: string;
}

/** Compares a site's maps with the lock in its folder. */
export function checkLock(
  root: string,
  fingerprintByEntry: ReadonlyMap<string, Fingerprint>,
  { update, frozen }: LockOptions,
): LockVerdict {
  const file = join(root, LOCK_NAME);
  const old = existsSync(file) ? readFileSync(file, "utf8") : undefined;
  const recorded = parseLock(old ?? "", file);
  const recordsByEntry = Map.groupBy(recorded, (record) => record.entry);
  // The records of entries that have gone may be those of entries that have been renamed.
  const orphans = recorded.filter((record) => !fingerprintByEntry.has(record.entry));
  const orphansByWritten = Map.groupBy(orphans, (record) => record.written);
  const problems: InputError[] = [];
  const records = [...fingerprintByEntry].map(([entry, { written, map }]): LockRecord => {
    const candidates = recordsByEntry.get(entry) ?? orphansByWritten.get(written) ?? [];
    const earlier = candidates.filter((record) => record.written === written);
    const same = earlier.find((record) => record.map === map);
    if (!same && earlier.length > 0 && !update) {
      problems.push(surprise(join(root, entry), earlier[0]));
    }
    return same?.entry === entry
      ? same
      : { entry, written, map, version: same?.version ?? VERSION };
  });

  const stale = new Set(recorded).symmetricDifference(new Set(records));
  if (frozen && stale.size > 0 && problems.length === 0) {
    problems.push(staleness(file, old !== undefined, [...stale]));
  }
  if (frozen || stale.size === 0 && !CONFLICT.test(old ?? "")) return { problems };
  return { problems, text: formatLock(records.sort((a, b) => compareText(a.entry, b.entry))) };
}

/** Returns a warning if the folder is read-only, which need not stop a build into another. */
export function saveLock(root: string, text: string): string[] {
  const file = join(root, LOCK_NAME);
  if (!isWritable(root)) {
    return [`${file}: warning: the folder is read-only, so the lock does not record these maps.`];
  }
  replaceFile(file, text);
  return [];
}

/** Refuses a map other than the one that the nearest lock above an entry records for it. */
export function requireLockedMap(file: string, { written, map }: Fingerprint): void {
  let root = dirname(resolve(file));
  while (!existsSync(join(root, LOCK_NAME))) {
    if (dirname(root) === root) return;
    root = dirname(root);
  }
  const lock = join(root, LOCK_NAME);
  const entry = portablePath(root, file).normalize();
  const records = parseLock(readFileSync(lock, "utf8"), lock)
    .filter((record) => record.entry === entry && record.written === written);
  if (records.length > 0 && records.every((record) => record.map !== map)) {
    throw surprise(file, records[0]);
  }
}

function surprise(file: string, { version }: LockRecord): InputError {
  return new InputError(
    `this entry is unchanged, but Wayloom ${VERSION} makes a different map from the one that ` +
      `${LOCK_NAME} records from Wayloom ${version}.\n` +
      `To accept the new map, build with --update.\n` +
      `To keep the old one, install Wayloom ${version} and run: wayloom keep ${file}`,
    { file },
  );
}

function staleness(file: string, exists: boolean, stale: readonly LockRecord[]): InputError {
  const entries = [...new Set(stale.map(({ entry }) => `\n  ${entry}`))].sort();
  return new InputError(
    `the lock is ${exists ? "out of date" : "missing"}, and --frozen forbids writing it. ` +
      `Build without --frozen, and commit the lock. These entries differ:${entries.join("")}`,
    { file },
  );
}

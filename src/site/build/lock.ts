// wayloom.lock, which keeps a published map from changing by surprise. docs/builds.md has the format.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { VERSION } from "../../core/version.ts";
import { compareText } from "../../core/words.ts";
import { portablePath } from "./disk.ts";
import type { Fingerprint } from "./fingerprint.ts";

export const LOCK_NAME = "wayloom.lock";

const FORMAT = 1;
const HEADER = /^wayloom-lock (\d+)$/;
const RECORD = /^(".*") written:([0-9a-f]+) map:([0-9a-f]+) version:(\S+)$/;
/** Git's conflict markers are passed over: the record that fits the entry wins. */
const CONFLICT = /^(<{7}|={7}|\|{7}|>{7})/m;

interface LockRecord extends Fingerprint {
  /** From the site's folder. */
  entry: string;
  version: string;
}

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
  const exists = existsSync(file);
  const old = exists ? readFileSync(file, "utf8") : "";
  const recorded = parseLock(old, file);
  const recordsByWritten = Map.groupBy(recorded, (record) => record.written);
  const problems: InputError[] = [];
  const records = [...fingerprintByEntry].map(([entry, { written, map }]): LockRecord => {
    // Looking up by what was written keeps the promise for an entry that has been renamed.
    const earlier = recordsByWritten.get(written)?.filter((record) =>
      record.entry === entry || !fingerprintByEntry.has(record.entry)
    ) ?? [];
    const same = earlier.find((record) =>
      record.map === map
    );
    if (!same && earlier.length > 0 && !update) {
      problems.push(
        surprise(join(root, entry), earlier[0]),
      );
    }
    return { entry, written, map, version: same?.version ?? VERSION };
  }).sort((a, b) => compareText(a.entry, b.entry));

  const stale = staleEntries(recorded, records);
  if (frozen && stale.length > 0 && problems.length === 0) {
    problems.push(staleness(file, exists, stale));
  }
  const needsWriting = stale.length > 0 || !frozen && CONFLICT.test(old);
  return { problems, text: needsWriting ? formatLock(records) : undefined };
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

function parseLock(text: string, file: string): LockRecord[] {
  return text.split("\n").map((line) => line.trim()).flatMap((line, index) => {
    if (line === "" || line.startsWith("#") || CONFLICT.test(line)) return [];
    const origin = { file, line: index + 1 };
    const format = HEADER.exec(line)?.[1];
    if (format === undefined) return [parseRecord(line) ?? unreadable(origin)];
    if (Number(format) <= FORMAT) return [];
    throw new InputError("a newer Wayloom wrote this lock. Upgrade Wayloom.", origin);
  });
}

function parseRecord(line: string): LockRecord | undefined {
  const [, quotedEntry, written, map, version] = RECORD.exec(line) ?? [];
  try {
    return { entry: JSON.parse(quotedEntry), written, map, version };
  } catch {
    return undefined;
  }
}

function unreadable(origin: { file: string; line: number }): never {
  throw new InputError(
    "this line is damaged. Restore the lock from version control, or delete the line.",
    origin,
  );
}

function formatLock(records: readonly LockRecord[]): string {
  const header = `# Wayloom keeps this file current. Commit it.\nwayloom-lock ${FORMAT}`;
  // Git merges changes to neighbouring records only if an unchanged line parts them.
  return `${[header, ...records.map(formatRecord)].join("\n\n")}\n`;
}

function formatRecord({ entry, written, map, version }: LockRecord): string {
  return `${JSON.stringify(entry)} written:${written} map:${map} version:${version}`;
}

/** The entries that are new, changed or gone. */
function staleEntries(before: readonly LockRecord[], after: readonly LockRecord[]): string[] {
  const linesOf = (records: readonly LockRecord[]): Set<string> =>
    new Set(records.map(formatRecord));
  const differing = linesOf(before).symmetricDifference(linesOf(after));
  return [...new Set([...differing].map((line) => parseRecord(line)!.entry))].sort();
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

function staleness(file: string, exists: boolean, entries: readonly string[]): InputError {
  return new InputError(
    `the lock is ${exists ? "out of date" : "missing"}, and --frozen forbids writing it. ` +
      `Build without --frozen, and commit the lock. These entries differ:\n  ${
        entries.join("\n  ")
      }`,
    { file },
  );
}

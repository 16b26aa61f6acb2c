// The text of wayloom.lock, which docs/builds.md describes.
import { InputError, type Origin } from "../../core/errors.ts";
import type { Fingerprint } from "./fingerprint.ts";

const FORMAT = 1;
const HEADER = /^wayloom-lock (\d+)$/;
const RECORD = /^(".*") written:([0-9a-f]+) map:([0-9a-f]+) version:(\S+)$/;

/** Git's markers. They are passed over, so that whichever record fits the entry wins. */
export const CONFLICT = /^(<{7}|={7}|\|{7}|>{7})/m;

export interface LockRecord extends Fingerprint {
  /** From the site's folder. */
  entry: string;
  version: string;
}

export function parseLock(text: string, file: string): LockRecord[] {
  const records: LockRecord[] = [];
  for (const [index, spaced] of text.split(/\r\n?|\n/).entries()) {
    const line = spaced.trim();
    if (line === "" || line.startsWith("#") || CONFLICT.test(line)) continue;
    const record = parseRecord(line);
    if (record) records.push(record);
    else requireHeader(line, { file, line: index + 1 });
  }
  return records;
}

export function formatLock(records: readonly LockRecord[]): string {
  const header = `# Wayloom keeps this file current. Commit it.\nwayloom-lock ${FORMAT}`;
  const lines = records.map(({ entry, written, map, version }) =>
    `${JSON.stringify(entry)} written:${written} map:${map} version:${version}`
  );
  // Git merges changes to neighbouring records only if an unchanged line parts them.
  return `${[header, ...lines].join("\n\n")}\n`;
}

function parseRecord(line: string): LockRecord | undefined {
  const fields = RECORD.exec(line);
  if (!fields) return undefined;
  const [, quotedEntry, written, map, version] = fields;
  try {
    return { entry: JSON.parse(quotedEntry), written, map, version };
  } catch {
    return undefined;
  }
}

function requireHeader(line: string, origin: Origin): void {
  const format = HEADER.exec(line)?.[1];
  if (Number(format) <= FORMAT) return;
  const problem = format === undefined
    ? "this line is damaged. Restore the lock from version control, or delete the line."
    : "a newer Wayloom wrote this lock. Upgrade Wayloom.";
  throw new InputError(problem, origin);
}

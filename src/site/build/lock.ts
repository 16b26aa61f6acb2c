// wayloom.lock, which keeps a published map from changing by surprise. docs/lock.md describes it.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError, type Origin } from "../../core/errors.ts";
import { VERSION } from "../../core/version.ts";
import { compareText, countOf } from "../../core/words.ts";
import { isWritable, LOCK_NAME, portablePath, replaceFile } from "../disk.ts";
import type { Fingerprint, Hashes } from "./fingerprint.ts";
import { isFormat1Map } from "./lock-1.ts";

const FORMAT = 2;
const HEADER = /^wayloom-lock (\d+)$/;
const RECORD = /^(".*") ground:(\w+)>(\w+) overlay:(\w+)>(\w+)(?: read:(\w+))? version:(\S+)$/;
const FORMAT_1_RECORD = /^(".*") written:(\w+) map:(\w+) version:(\S+)$/;
/** Git's markers. They are passed over, so that whichever record fits the entry wins. */
const CONFLICT = /^(<{7}|={7}|\|{7}|>{7})/m;

export interface LockOptions {
  /** Accept maps that have changed though their entries have not. */
  update?: boolean;
  /** Fail rather than change the lock. */
  frozen?: boolean;
}

/** An entry's map as this release makes it. */
export interface CurrentMap extends Fingerprint {
  /** Its `map.json`, with all its Tiled layers. Only a record of format 1 asks for it. */
  json(): string;
}

interface LockRecord {
  /** From the site's folder. */
  entry: string;
  /** A release that makes this map, and reads this record. */
  version: string;
  ground?: Hashes;
  overlay?: Hashes;
  read?: string;
  /** In place of `ground` and `overlay`, until a build has compared the map. */
  format1?: Hashes;
}

interface Lock {
  /** Undefined if there is no lock. */
  text?: string;
  records: LockRecord[];
}

/** A map that differs from its record, with no edit to account for it. */
interface Change {
  /** As messages should name it. */
  file: string;
  /** How it differs, where the record can tell. */
  what?: string;
  record: LockRecord;
  isKept: boolean;
}

/**
 * Throws if the lock in `root` forbids these maps. Returns the lock's new text, or nothing if it
 * needs no change. With `frozen`, it also throws if a map has no record that fits.
 */
export function checkLock(
  root: string,
  mapByEntry: ReadonlyMap<string, CurrentMap>,
  { update, frozen }: LockOptions,
): string | undefined {
  const file = join(root, LOCK_NAME), lock = readLock(file);
  const index = new RecordIndex(lock.records);
  const changes = index.changesIn(root, mapByEntry);
  if (changes.length > 0 && !update) throw refusal(file, lock, changes);

  // A draft keeps its record, so that it comes back as the map that it was.
  const published = new Set([...mapByEntry.keys()].map(fileOf));
  const [drafts, gone] = partition(
    lock.records.filter(({ entry }) => !mapByEntry.has(entry)),
    ({ entry }) =>
      !published.has(fileOf(entry)) &&
      [fileOf(entry), fileOf(entry).normalize("NFD")].some((path) => existsSync(join(root, path))),
  );
  if (frozen) {
    const stale = [...mapByEntry].filter(([entry, map]) => !index.isCurrent(entry, map));
    const entries = [...stale.map(([entry]) => entry), ...gone.map(({ entry }) => entry)];
    if (entries.length > 0) throw staleness(file, lock, entries);
  }
  const records = [...mapByEntry].map(([entry, map]): LockRecord => (
    {
      entry,
      ground: map.ground,
      overlay: map.overlay,
      read: map.read,
      version: index.versionOf(entry, map),
    }
  ));
  const text = formatLock([...records, ...drafts]);
  return text === formatLock(lock.records) && !CONFLICT.test(lock.text ?? "") ? undefined : text;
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

/** Refuses any map other than the one that the nearest lock above its entry records. */
export function requireLockedMaps(mapByFile: ReadonlyMap<string, CurrentMap>): void {
  for (const [root, maps] of Map.groupBy(mapByFile, ([file]) => lockFolderOf(resolve(file)))) {
    if (root === undefined) continue;
    const lock = readLock(join(root, LOCK_NAME)), index = new RecordIndex(lock.records);
    const changes = maps.flatMap(([file, map]) =>
      index.changeIn(portablePath(root, file).normalize(), map, file) ?? []
    );
    if (changes.length > 0) throw refusal(join(root, LOCK_NAME), lock, changes);
  }
}

/** Under Lume one file may give several maps, each named as in `mazes.page.ts#/one/`. */
function fileOf(entry: string): string {
  return entry.split("#/")[0];
}

function lockFolderOf(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return existsSync(join(folder, LOCK_NAME)) ? folder : lockFolderOf(folder);
}

function partition<Item>(items: Item[], isFirst: (item: Item) => boolean): [Item[], Item[]] {
  const groups = Map.groupBy(items, isFirst);
  return [groups.get(true) ?? [], groups.get(false) ?? []];
}

/** Finds a map's records by what was written as well as by name, so that a rename hides nothing. */
class RecordIndex {
  readonly #byEntry: Map<string, LockRecord[]>;
  readonly #byGround: Map<string | undefined, LockRecord[]>;
  readonly #byRead: Map<string | undefined, LockRecord[]>;
  readonly #byOverlay: Map<string | undefined, LockRecord[]>;

  constructor(records: readonly LockRecord[]) {
    this.#byEntry = Map.groupBy(records, ({ entry }) => entry);
    this.#byGround = Map.groupBy(records, ({ ground }) => ground?.written);
    this.#byRead = Map.groupBy(records.filter(({ read }) => read), ({ read }) => read);
    this.#byOverlay = Map.groupBy(records, ({ overlay, format1 }) => (overlay ?? format1)!.written);
  }

  changesIn(root: string, mapByEntry: ReadonlyMap<string, CurrentMap>): Change[] {
    return [...mapByEntry]
      .flatMap(([entry, map]) => this.changeIn(entry, map, join(root, entry)) ?? []);
  }

  changeIn(entry: string, map: CurrentMap, file: string): Change | undefined {
    const own = this.#byEntry.get(entry) ?? [];
    // From the closest match to the loosest. Only a merge leaves an entry several records.
    const matches = [
      this.#byOverlay.get(map.overlay.written) ?? [],
      this.#byOverlay.get(map.writtenInFormat1) ?? [],
      this.#byGround.get(map.ground.written) ?? [],
      this.#byRead.get(map.read) ?? [],
    ];
    const records = [
      ...matches.map((alike) => own.filter((record) => alike.includes(record))),
      ...matches,
      // Format 1 cannot tell which edits leave the ground alone, so no edit releases it.
      own.filter(({ format1 }) => format1 && !map.isKept),
    ].find(({ length }) => length > 0) ?? [];
    if (records.length === 0 || records.some((record) => allows(record, map))) return undefined;
    return { file, what: differenceFrom(records[0], map), record: records[0], isKept: map.isKept };
  }

  /** Whether the entry's record would serve as it is. Keeping a map does not outdate it. */
  isCurrent(entry: string, map: CurrentMap): boolean {
    return this.#byEntry.get(entry)?.some(({ ground, overlay, format1 }) =>
      format1
        ? isFormat1Map(map.json(), format1.map)
        : ground!.map === map.ground.map && overlay!.map === map.overlay.map &&
          (map.isKept || ground!.written === map.ground.written ||
            overlay!.written === map.overlay.written)
    ) ?? false;
  }

  /** An unchanged record keeps its version, so that an upgrade alone does not rewrite the lock. */
  versionOf(entry: string, { ground, overlay }: Fingerprint): string {
    const same = this.#byOverlay.get(overlay.written)
      ?.filter((record) =>
        record.ground?.map === ground.map && record.overlay?.map === overlay.map
      );
    return (same?.find((record) => record.entry === entry) ?? same?.[0])?.version ?? VERSION;
  }
}

/** Whether the map is the recorded one, but for an overlay that an edit has released. */
function allows({ ground, overlay, format1 }: LockRecord, map: CurrentMap): boolean {
  if (format1) return isFormat1Map(map.json(), format1.map);
  const isReleased = overlay!.written !== map.overlay.written;
  return ground!.map === map.ground.map && (isReleased || overlay!.map === map.overlay.map);
}

function differenceFrom({ ground, format1 }: LockRecord, map: CurrentMap): string | undefined {
  if (format1?.written === map.writtenInFormat1) return undefined;
  if (format1) return "so old a lock cannot tell whether your edit is the only cause";
  return ground!.map === map.ground.map
    ? "the ground is the same, but what lies over it differs"
    : "the ground differs";
}

/**
 * What the lock has to say of a build in which some entries failed. After an upgrade a new map can
 * put a route's end in the sea, and whoever goes back to keep that map should hear of all the others.
 */
export function refusalBesideFailures(
  root: string,
  mapByEntry: ReadonlyMap<string, CurrentMap>,
  failedEntries: readonly string[],
  { update }: LockOptions,
): string[] {
  const file = join(root, LOCK_NAME), lock = readLock(file);
  const what = "this failed above. If its new map is the cause, mend the entry or keep the old map";
  const failed = lock.records
    .filter(({ entry, format1 }) => format1 && failedEntries.includes(entry))
    .map((record) => ({ file: join(root, record.entry), what, record, isKept: false }));
  const changed = update ? [] : new RecordIndex(lock.records).changesIn(root, mapByEntry);
  const changes = [...failed, ...changed];
  return changes.length > 0 ? [refusal(file, lock, changes).message] : [];
}

function refusal(file: string, lock: Lock, changes: readonly Change[]): InputError {
  const paragraphs = [
    `Wayloom ${VERSION} would change ${countOf(changes.length, "map")} that the lock records:` +
    changes.map(({ file, what }) => `\n  ${file}${what ? `: ${what}` : ""}`).join(""),
    "To accept the new maps in place of the old, build with --update.",
  ];
  for (const [version, group] of Map.groupBy(changes, ({ record }) => record.version)) {
    const isOld = group.some(({ record }) => record.format1);
    const isUnreadableThere = isOld && !/^\s*wayloom-lock 1\s*$/m.test(lock.text!);
    paragraphs.push(
      `To keep the old maps, install Wayloom ${version}, ` +
        (isUnreadableThere ? `move ${LOCK_NAME} aside for the moment, ` : "") +
        "run the following, and upgrade again. It saves each map beside its entry, where no " +
        "release can change it. Leave out any whose new map you want, and then build with --update." +
        keepCommands(group, isOld).map((command) => `\n  ${command}`).join(""),
    );
  }
  return new InputError(paragraphs.join("\n\n"), { file });
}

function quoted(path: string): string {
  return /^[\p{L}\p{N}_./\\:-]+$/u.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

/** The `keep` of 0.1.0 takes one entry at a time, and no `keep` takes an entry that is kept. */
function keepCommands(changes: Change[], isOld: boolean): string[] {
  const [kept, others] = partition(changes, ({ isKept }) => isKept);
  const paths = others.map(({ file }) => quoted(file));
  return [
    ...(isOld || paths.length === 0 ? paths : [paths.join(" ")])
      .map((entries) => `npx wayloom keep ${entries}`),
    ...kept.map(({ file }) =>
      `npx wayloom render ${quoted(file)} --secrets -o ${quoted(`${file}.map.json`)}` +
      "  # then make that its source, and remove the places, routes and reach that it adds"
    ),
  ];
}

function staleness(file: string, { text }: Lock, entries: readonly string[]): InputError {
  const lines = [...new Set(entries)].sort().map((entry) => `\n  ${entry}`);
  return new InputError(
    `the lock is ${text === undefined ? "missing" : "out of date"}, and --frozen forbids writing ` +
      `it. Build without --frozen, and commit the lock. These entries differ:${lines.join("")}`,
    { file },
  );
}

function readLock(file: string): Lock {
  const text = existsSync(file) ? readFileSync(file, "utf8") : undefined;
  const records: LockRecord[] = [];
  for (const [index, spaced] of (text ?? "").split(/\r\n?|\n/).entries()) {
    const line = spaced.trim();
    if (line === "" || line.startsWith("#") || CONFLICT.test(line)) continue;
    const record = parseRecord(line);
    if (record) records.push(record);
    else requireHeader(line, { file, line: index + 1 });
  }
  return { text, records };
}

function parseRecord(line: string): LockRecord | undefined {
  const [, quotedEntry, ...fields] = RECORD.exec(line) ?? FORMAT_1_RECORD.exec(line) ?? [];
  const hashesAt = (at: number): Hashes => ({ written: fields[at], map: fields[at + 1] });
  try {
    const common = { entry: JSON.parse(quotedEntry), version: fields.pop()! };
    return fields.length === 2
      ? { ...common, format1: hashesAt(0) }
      : { ...common, ground: hashesAt(0), overlay: hashesAt(2), read: fields[4] };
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

function formatLock(records: readonly LockRecord[]): string {
  const header = `# Wayloom keeps this file current. Commit it.\nwayloom-lock ${FORMAT}`;
  const lines = records.toSorted((a, b) => compareText(a.entry, b.entry)).map(formatRecord);
  // Git merges changes to neighbouring records only if an unchanged line parts them.
  return `${[header, ...new Set(lines)].join("\n\n")}\n`;
}

function formatRecord({ entry, ground, overlay, read, format1, version }: LockRecord): string {
  const hashes = format1
    ? `written:${format1.written} map:${format1.map}`
    : `ground:${ground!.written}>${ground!.map} overlay:${overlay!.written}>${overlay!.map}`;
  return `${JSON.stringify(entry)} ${hashes}${read ? ` read:${read}` : ""} version:${version}`;
}

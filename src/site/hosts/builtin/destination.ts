// The folder that a site is published into. It may hold other people's files too.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../../../core/errors.ts";
import type { SiteFile } from "../../build/plan.ts";
import {
  type Content,
  type Digest,
  digestOf,
  digestOfFile,
  isWritable,
  writing,
} from "../../disk.ts";
import {
  formatManifest,
  FOUND,
  type Manifest,
  MANIFEST_NAME,
  PENDING,
  readManifest,
  removeWithEmptyFolders,
  staleFiles,
} from "../manifest.ts";

export interface ReadableFile extends SiteFile {
  read(): Content;
}

const IF_THERE = { throwIfNoEntry: false } as const;
const INTERIM_MANIFEST = `${MANIFEST_NAME}-interim`;

/** Whether the folder has a file with this content. */
type Holds = (path: string, digest: Digest) => boolean;

interface FolderChange {
  after: Manifest;
  changed: ReadableFile[];
  stale: string[];
}

export class Destination {
  /** New files wait in this hidden folder until all of them are written. */
  readonly #staging: string;
  /** What this process last published, and the manifest's times just after. */
  #published?: { manifest: Manifest; stamp: string };

  /** `folder` is a real path, free of symbolic links. */
  constructor(private readonly folder: string) {
    // Renaming works only within one file system, and a container may mount the folder alone.
    const parent = dirname(folder);
    const fitsBeside = !fs.existsSync(folder) ||
      isWritable(parent) && fs.statSync(folder).dev === fs.statSync(parent).dev;
    this.#staging = join(fitsBeside ? parent : folder, `.${basename(folder)}.wayloom-stage`);
  }

  /** Also clears up after a build that was killed. */
  clearStaging(): void {
    fs.rmSync(this.#staging, { recursive: true, force: true });
  }

  /** Whether the manifest has this digest, and every file that it lists is as listed. */
  isIntact(manifestDigest: Digest): boolean {
    if (digestOfFile(this.#pathOf(MANIFEST_NAME)) !== manifestDigest) return false;
    const manifest = readManifest(this.folder);
    const holds = this.#checker(manifest);
    return manifest.entries().every(([path, digest]) => holds(path, digest));
  }

  /**
   * Makes the folder hold these files. Whatever can fail happens before the folder is touched, and
   * so does `onReady`, with the new manifest's digest. Calls after the first trust the folder, and
   * cost only what has changed.
   */
  publish(files: readonly ReadableFile[], onReady: (manifest: Digest) => void): void {
    const trusted = this.#published?.stamp === this.#stamp() ? this.#published.manifest : undefined;
    const before = trusted ?? readManifest(this.folder);
    const holds: Holds = trusted
      ? (path, digest) => trusted.get(path) === digest
      : this.#checker(before);
    const change = this.#changeTo(files, before, holds);
    const manifest = formatManifest(change.after), digest = digestOf(manifest);
    const isCurrent = change.changed.length === 0 &&
      digest === digestOfFile(this.#pathOf(MANIFEST_NAME));
    try {
      if (!isCurrent) this.#stage(change, before, manifest);
      onReady(digest);
      if (!isCurrent) this.#commit(change, trusted === undefined);
    } finally {
      this.clearStaging();
    }
    this.#published = { manifest: change.after, stamp: this.#stamp() };
  }

  #changeTo(files: readonly ReadableFile[], before: Manifest, holds: Holds): FolderChange {
    const after: Manifest = new Map();
    for (const { path, digest } of files) after.set(path, digest);
    const stale = staleFiles(this.folder, before, after);
    // Where letter case does not count, a new name can lead to a stale file.
    const staleInodes = new Set(stale.map((path) => this.#inodeOf(path)));
    const changed = files.filter(({ path, digest }) => {
      if ((before.get(path) ?? FOUND) !== FOUND) return !holds(path, digest);
      const foreign = this.#inTheWayOf(path).find((it) => !staleInodes.has(this.#inodeOf(it)));
      if (foreign === undefined) return true;
      if (digestOfFile(this.#pathOf(path)) !== digest) {
        throw new InputError(
          "the site needs this name, but Wayloom did not write this file and will not replace " +
            "it. Move it away, or choose another folder with --out.",
          { file: this.#pathOf(foreign) },
        );
      }
      after.set(path, FOUND);
      return false;
    });
    return { after, changed, stale };
  }

  /** A file at `path`, what a folder there holds, or a file where `path` needs a folder. */
  #inTheWayOf(path: string): string[] {
    try {
      const stats = fs.lstatSync(this.#pathOf(path), IF_THERE);
      if (!stats) return [];
      const names = stats.isDirectory() ? fs.readdirSync(this.#pathOf(path)) : [];
      if (names.length === 0) return [path];
      return names.flatMap((name) => this.#inTheWayOf(join(path, name)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") throw error;
      return this.#inTheWayOf(dirname(path));
    }
  }

  #stage({ changed }: FolderChange, before: Manifest, manifest: string): void {
    const write = (path: string, content: Content): void =>
      writing(this.#pathOf(path), () => {
        fs.mkdirSync(dirname(join(this.#staging, path)), { recursive: true });
        fs.writeFileSync(join(this.#staging, path), content);
      });
    for (const { path, read } of changed) write(path, read());
    // If the build dies among the renames, the next one must still know these files for its own.
    const interim = new Map(before);
    for (const { path } of changed) interim.set(path, PENDING);
    write(INTERIM_MANIFEST, formatManifest(interim));
    write(MANIFEST_NAME, manifest);
  }

  /** Only removes and renames, which need no room on the disk and take a moment. */
  #commit({ changed, stale }: FolderChange, hasCheckedAll: boolean): void {
    const checkedAt = new Date(this.#checkedAt());
    const moveIn = (path: string, target: string = path): void => {
      fs.mkdirSync(dirname(this.#pathOf(target)), { recursive: true });
      fs.renameSync(join(this.#staging, path), this.#pathOf(target));
    };
    // Until the last step, no manifest may claim a later check than the one that was made.
    for (const name of [INTERIM_MANIFEST, MANIFEST_NAME]) {
      fs.utimesSync(join(this.#staging, name), checkedAt, checkedAt);
    }
    moveIn(INTERIM_MANIFEST, MANIFEST_NAME);
    for (const path of stale) removeWithEmptyFolders(this.folder, path);
    for (const { path } of changed) moveIn(path);
    moveIn(MANIFEST_NAME);
    const manifest = this.#pathOf(MANIFEST_NAME);
    // Renaming touches the files, so the manifest's time is renewed after it, by a write in place.
    if (hasCheckedAll) fs.writeFileSync(manifest, fs.readFileSync(manifest), { flag: "r+" });
  }

  /** Checks files against the disk. It reads only those touched since the last full check. */
  #checker(manifest: Manifest): Holds {
    const checkedAt = this.#checkedAt();
    return (path, digest) => {
      const file = this.#pathOf(path);
      const stats = fs.lstatSync(file, IF_THERE);
      // Tools can set mtime back, and Deno gives ctime in whole seconds, so it takes both.
      const isUntouched = stats && Math.max(stats.mtimeMs, stats.ctimeMs) < checkedAt;
      return isUntouched && manifest.get(path) === digest || digestOfFile(file) === digest;
    };
  }

  /** The manifest's time says when all its files were last known to be as it lists them. */
  #checkedAt(): number {
    return fs.statSync(this.#pathOf(MANIFEST_NAME), IF_THERE)?.mtimeMs ?? 0;
  }

  /** Changes whenever anything writes the manifest. */
  #stamp(): string {
    const stats = fs.statSync(this.#pathOf(MANIFEST_NAME), IF_THERE);
    return `${stats?.ino} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  }

  #inodeOf(path: string): number | undefined {
    return fs.lstatSync(this.#pathOf(path), IF_THERE)?.ino;
  }

  #pathOf(path: string): string {
    return this.folder + sep + path;
  }
}

/**
 * Runs `action` once no other build is at work on `folder`. The lock is the operating system's, so
 * a build that is killed leaves nobody waiting.
 */
export async function withBuildMutex<Result>(
  folder: string,
  action: () => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `wayloom-${digestOf(folder)}.lock`);
  while (true) {
    using file = Deno.openSync(path, { create: true, write: true });
    if (!file.tryLockSync(true)) {
      console.error(`Waiting for another build of ${folder}`);
      await file.lock(true);
    }
    // The build ahead removes the file as it leaves, and a lock on a removed file keeps nobody out.
    if (fs.statSync(path, IF_THERE)?.ino !== file.statSync().ino) continue;
    try {
      return await action();
    } finally {
      fs.rmSync(path, { force: true });
    }
  }
}

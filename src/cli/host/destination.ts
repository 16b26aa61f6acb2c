import { lstatSync, statSync } from "node:fs";
import { sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Digest, digestOf, digestOfFile } from "../../site/build/digest.ts";
import {
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  readManifest,
  staleFiles,
} from "../../site/build/manifest.ts";
import type { SiteFile } from "./composer.ts";
import { type Change, Stage } from "./stage.ts";

const IF_THERE = { throwIfNoEntry: false } as const;

/** Whether the folder has a file with this content. */
type Holds = (path: string, digest: Digest) => boolean;

/** The folder that a site is published into. It may hold other people's files too. */
export class Destination {
  /** What this process last published, and the stamp that it left on the manifest. */
  #published?: { manifest: Manifest; stamp: string };

  /** `folder` is a real path, free of symbolic links. One that holds the sources is never moved. */
  constructor(private readonly folder: string, private readonly holdsSources = false) {}

  /** Clears up after a build that was killed. */
  recover(): void {
    new Stage(this.folder, this.holdsSources).clear();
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
  publish(files: readonly SiteFile[], onReady: (manifest: Digest) => void): void {
    const trusted = this.#published?.stamp === this.#stamp() ? this.#published.manifest : undefined;
    const before = trusted ?? readManifest(this.folder);
    const holds: Holds = trusted
      ? (path, digest) => trusted.get(path) === digest
      : this.#checker(before);
    const change = this.#changeTo(files, before, holds);
    const manifest = formatManifest(change.after);
    const digest = digestOf(manifest);
    const isCurrent = change.changed.length === 0 &&
      digest === digestOfFile(this.#pathOf(MANIFEST_NAME));
    const stage = new Stage(this.folder, this.holdsSources);
    try {
      for (const { path, read } of change.changed) stage.write(path, read());
      if (!isCurrent) stage.write(MANIFEST_NAME, manifest);
      onReady(digest);
      if (!isCurrent) stage[trusted ? "amend" : "commit"](change);
    } finally {
      stage.clear();
    }
    this.#published = { manifest: change.after, stamp: this.#stamp() };
  }

  #changeTo(files: readonly SiteFile[], before: Manifest, holds: Holds): Change {
    const after: Manifest = new Map();
    for (const { path, digest } of files) after.set(path, digest);
    const stale = staleFiles(this.folder, before, after);
    // Where letter case does not count, a new name can lead to a stale file.
    const staleInodes = new Set(stale.map((path) => this.#inodeOf(path)));
    const changed = files.filter(({ path, digest }) => {
      if (before.has(path)) return !holds(path, digest);
      const inode = this.#inodeOf(path);
      if (inode === undefined || staleInodes.has(inode)) return true;
      if (holds(path, digest)) return false;
      throw new InputError(
        "the site needs this name, but Wayloom did not write this file and will not replace it. " +
          "Move it away, or choose another folder with --out.",
        { file: this.#pathOf(path) },
      );
    });
    return { before, after, changed, stale };
  }

  /** The manifest's time says when it was last known true, so only younger files are read. */
  #checker(manifest: Manifest): Holds {
    const checkedAt = statSync(this.#pathOf(MANIFEST_NAME), IF_THERE)?.mtimeMs ?? 0;
    return (path, digest) => {
      const file = this.#pathOf(path);
      const stats = lstatSync(file, IF_THERE);
      // Tools can set mtime back, and Deno gives ctime in whole seconds, so it takes both.
      const isUntouched = stats && Math.max(stats.mtimeMs, stats.ctimeMs) < checkedAt;
      return isUntouched && manifest.get(path) === digest || digestOfFile(file) === digest;
    };
  }

  #stamp(): string {
    const stats = statSync(this.#pathOf(MANIFEST_NAME), IF_THERE);
    return `${stats?.ino} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  }

  #inodeOf(path: string): number | undefined {
    return lstatSync(this.#pathOf(path), IF_THERE)?.ino;
  }

  #pathOf(path: string): string {
    return this.folder + sep + path;
  }
}

import { existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
import { Stage } from "./stage.ts";

/** The folder that a site is published into. It may hold other people's files too. */
export class Destination {
  /** What this process last published, and the stamp that it left on the manifest. */
  #published?: { manifest: Manifest; stamp: string };

  /** `folder` is a real path, free of symbolic links. */
  constructor(readonly folder: string) {}

  /** Whether the manifest has this digest, and every file that it lists is as listed. */
  isIntact(manifestDigest: Digest): boolean {
    if (digestOfFile(this.#manifestPath) !== manifestDigest) return false;
    const manifest = readManifest(this.folder);
    const holds = this.#checker(manifest);
    return manifest.entries().every(([path, digest]) => holds(path, digest));
  }

  /**
   * Makes the folder hold these files, and returns the manifest's text. Whatever can fail happens
   * before the folder is touched. Calls after the first trust it, and cost only what has changed.
   */
  publish(files: readonly SiteFile[]): string {
    const stage = new Stage(this.folder);
    const trusted = this.#published?.stamp === this.#stamp() ? this.#published.manifest : undefined;
    const before = trusted ?? readManifest(this.folder);
    const holds = trusted
      ? (path: string, digest: Digest) => trusted.get(path) === digest
      : this.#checker(before);
    const after: Manifest = new Map(files.map(({ path, digest }) => [path, digest]));
    const changedFiles = files.filter(({ path, digest }) => !holds(path, digest));
    const changed = changedFiles.map(({ path }) => path);
    const text = formatManifest(after);
    try {
      this.#requireOwn(changed.filter((path) => !before.has(path)));
      for (const { path, read } of changedFiles) write(join(stage.open(), path), read());
      if (changed.length > 0 || digestOf(text) !== digestOfFile(this.#manifestPath)) {
        write(join(stage.open(), MANIFEST_NAME), text);
        const change = { before, after, changed, stale: staleFiles(this.folder, before, after) };
        if (trusted) stage.amend(change);
        else stage.commit(change);
      }
    } finally {
      stage.clear();
    }
    this.#published = { manifest: after, stamp: this.#stamp() };
    return text;
  }

  get #manifestPath(): string {
    return join(this.folder, MANIFEST_NAME);
  }

  #stamp(): string {
    const stats = statSync(this.#manifestPath, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.ctimeMs}`;
  }

  /** The manifest's time says when it was last known true, so only younger files are read. */
  #checker(manifest: Manifest): (path: string, digest: Digest) => boolean {
    const checkedAt = statSync(this.#manifestPath, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return (path, digest) => {
      const file = `${this.folder}/${path}`;
      const isListed = manifest.get(path) === digest;
      const changedAt = isListed ? lstatSync(file, { throwIfNoEntry: false })?.ctimeMs : undefined;
      return (changedAt ?? Infinity) < checkedAt ||
        existsSync(file) && digestOfFile(file) === digest;
    };
  }

  #requireOwn(newPaths: readonly string[]): void {
    const file = newPaths.map((path) => join(this.folder, path))
      .find((file) => lstatSync(file, { throwIfNoEntry: false }));
    if (file === undefined) return;
    throw new InputError(
      "the site needs this name, but Wayloom did not write this file and will not replace it. " +
        "Move it away, or choose another folder with --out.",
      { file },
    );
  }
}

function write(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

import type { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Digest, digestOf, digestOfFile, isDigest } from "./digest.ts";
import { createFile, replaceFile } from "./disk.ts";

/** Long enough to undo an edit, or to come back from another branch. */
const KEEP_UNUSED_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

export function usualCacheFolder(root: string): string {
  return join(root, "_cache", "wayloom");
}

/** What a step of the build gave, as JSON data. */
export interface Outcome {
  /** The files that it made, by name. */
  files: Record<string, Digest>;
}

/** A file that the cache once vouched for has gone or changed. */
export class CacheError extends InputError {}

/**
 * A folder of files named by their content, and of outcomes named by a digest of their inputs.
 * Everything is checked as it is read, so damage costs time and nothing else, and caches from
 * several machines merge by being copied together.
 */
export class Cache {
  /** `folder` belongs to one version of Wayloom's code; its siblings belong to others. */
  constructor(readonly folder: string) {}

  store(contentByName: Record<string, string | Uint8Array>): Record<string, Digest> {
    const pairs = Object.entries(contentByName).map(([name, content]) => {
      const digest = digestOf(content);
      if (!this.#holds(digest)) this.#write(digest, content);
      return [name, digest];
    });
    return Object.fromEntries(pairs);
  }

  /** The content of a file that `store` or `recall` has vouched for. */
  load(digest: Digest): Uint8Array {
    const bytes = this.#read(digest);
    if (bytes && digestOf(bytes) === digest) return bytes;
    throw new CacheError("the cache changed during the build. Build again.", { file: this.folder });
  }

  remember<Value extends Outcome>(key: Digest, outcome: Value): Value {
    const json = JSON.stringify(outcome);
    this.#write(key, `${digestOf(key + json)}\n${json}`);
    return outcome;
  }

  /** The outcome under `key`, if it and all its files are intact. */
  recall<Value extends Outcome>(key: Digest): Value | undefined {
    const [checksum, json] = this.#read(key)?.toString().split("\n") ?? [];
    if (checksum !== digestOf(key + json)) return undefined;
    const outcome: Value = JSON.parse(json);
    return Object.values(outcome.files).every((digest) => this.#holds(digest))
      ? outcome
      : undefined;
  }

  /** Removes what other versions of the code left, and whatever is old and not in `used`. */
  sweep(used: ReadonlySet<Digest>): void {
    const parent = dirname(this.folder);
    for (const name of readdirSync(parent)) {
      if (name === basename(this.folder) || !isDigest(name)) continue;
      rmSync(join(parent, name), { recursive: true, force: true });
    }
    // deno-lint-ignore wayloom/same-bytes -- what the cache keeps never shapes a site
    const cutoff = Date.now() - KEEP_UNUSED_MILLISECONDS;
    for (const name of readdirSync(this.folder).filter((name) => !used.has(name))) {
      const path = join(this.folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats && stats.mtimeMs < cutoff) rmSync(path, { recursive: true, force: true });
    }
  }

  #holds(digest: Digest): boolean {
    return digestOfFile(join(this.folder, digest)) === digest;
  }

  #read(name: string): Buffer | undefined {
    try {
      return readFileSync(join(this.folder, name));
    } catch {
      return undefined;
    }
  }

  #write(name: string, content: string | Uint8Array): void {
    if (!existsSync(this.folder)) {
      // The cache holds drafts and secrets, so it stays out of Git whatever the site ignores.
      createFile(join(dirname(this.folder), ".gitignore"), "*\n");
      mkdirSync(this.folder, { recursive: true });
    }
    replaceFile(join(this.folder, name), content);
  }
}

// The one place where a build remembers anything: on the disk, and in memory for a later edit.
import type { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import {
  type Content,
  createFile,
  type Digest,
  digestOf,
  digestOfFile,
  isDigest,
  replaceFile,
  UNREADABLE,
} from "../disk.ts";
import type { Reads } from "../reader.ts";

/** Long enough to undo an edit, or to come back from another branch. */
const KEEP_UNUSED_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;
/** File times tick this coarsely at worst, so a younger file can change and keep its time. */
const TICK_MILLISECONDS = 2000;

export function usualCacheFolder(root: string): string {
  return join(root, "_cache", "wayloom");
}

/** What a step of the build gave, as JSON data. */
export interface Outcome {
  /** The files that it made, by name. */
  files: Record<string, Digest>;
  /** It stands only while the author's files are as it read them. */
  reads?: Reads;
  /** What its own steps stored. A sweep keeps these, since they save work after an edit. */
  steps?: Digest[];
}

/** A file that the cache once vouched for has gone or changed. */
export class CacheError extends InputError {}

/**
 * A folder of files named by their content, and of outcomes named by a digest of their inputs.
 * Everything is checked as it is read, so damage costs time and nothing else, and caches from
 * several machines merge by being copied together.
 */
export class Cache {
  /** The outcomes that this process has made or checked. */
  readonly #outcomeByKey = new Map<Digest, Outcome>();
  readonly #memoByName = new Map<string, { inputs: readonly unknown[]; value: unknown }>();

  /**
   * `root` is the site's folder. `folder` belongs to one version of Wayloom's code, and its
   * siblings to others.
   */
  constructor(private readonly root: string, readonly folder: string) {}

  store(contentByName: Record<string, Content>): Record<string, Digest> {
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
    // So that the next build checks everything, and makes again what is lost.
    this.#outcomeByKey.clear();
    throw new CacheError("the cache changed during the build. Build again.", { file: this.folder });
  }

  remember<Value extends Outcome>(key: Digest, outcome: Value): Value {
    const json = JSON.stringify(outcome);
    this.#write(key, `${digestOf(key + json)}\n${json}`);
    this.#outcomeByKey.set(key, outcome);
    return outcome;
  }

  /** The outcome under `key`, if its files are intact and nothing that it read has changed. */
  recall<Value extends Outcome>(key: Digest): Value | undefined {
    const outcome = this.#outcomeByKey.get(key) ?? this.#readOutcome(key);
    if (!outcome || !this.isCurrent(outcome.reads ?? {})) return undefined;
    this.#outcomeByKey.set(key, outcome);
    return outcome as Value;
  }

  /** For what is not worth a file: computes it again only if one of `inputs` is another value. */
  memo<Value>(name: string, inputs: readonly unknown[], compute: () => Value): Value {
    let memo = this.#memoByName.get(name);
    if (!memo?.inputs.every((input, index) => input === inputs[index])) {
      this.#memoByName.set(name, memo = { inputs, value: compute() });
    }
    return memo.value as Value;
  }

  isCurrent(reads: Reads): boolean {
    for (const path in reads) if (this.#digestOfInput(path) !== reads[path]) return false;
    return true;
  }

  /** Removes what other versions of the code left, and whatever is old and was not used. */
  sweep(): void {
    const parent = dirname(this.folder);
    for (const name of readdirSync(parent)) {
      if (name === basename(this.folder) || !isDigest(name)) continue;
      rmSync(join(parent, name), { recursive: true, force: true });
    }
    const used = new Set(
      this.#outcomeByKey.entries()
        .flatMap(([key, { files, steps = [] }]) => [key, ...steps, ...Object.values(files)]),
    );
    // deno-lint-ignore wayloom/same-bytes -- what the cache keeps never shapes a site
    const cutoff = Date.now() - KEEP_UNUSED_MILLISECONDS;
    for (const name of readdirSync(this.folder).filter((name) => !used.has(name))) {
      const path = join(this.folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats && stats.mtimeMs < cutoff) rmSync(path, { recursive: true, force: true });
    }
  }

  #readOutcome(key: Digest): Outcome | undefined {
    const [checksum, json] = this.#read(key)?.toString().split("\n") ?? [];
    if (checksum !== digestOf(key + json)) return undefined;
    const outcome: Outcome = JSON.parse(json);
    const isIntact = Object.values(outcome.files).every((digest) => this.#holds(digest));
    return isIntact ? outcome : undefined;
  }

  #digestOfInput(path: string): Digest {
    const file = `${this.root}/${path}`;
    const stats = statsOf(file);
    if (!stats?.isFile) return UNREADABLE;
    const changedAt = (stats.ctime ?? stats.mtime)!.getTime();
    // deno-lint-ignore wayloom/same-bytes -- it decides only whether to read the file again
    if (changedAt >= Date.now() - TICK_MILLISECONDS) return digestOfFile(file);
    return this.memo(file, [changedAt, stats.ino], () => digestOfFile(file));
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

  #write(name: string, content: Content): void {
    if (!existsSync(this.folder)) {
      // The cache holds drafts and secrets, so it stays out of Git whatever the site ignores.
      createFile(join(dirname(this.folder), ".gitignore"), "*\n");
      mkdirSync(this.folder, { recursive: true });
    }
    replaceFile(join(this.folder, name), content);
  }
}

/** Every input is looked at after every edit, and Deno's own call is four times as quick as Node's. */
function statsOf(file: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(file);
  } catch {
    return undefined;
  }
}

import { statSync } from "node:fs";
import { join } from "node:path";
import { type Digest, digestOfFile, UNREADABLE } from "./digest.ts";

/** File times tick this coarsely at worst, so a younger file can change and keep its time. */
const TICK_MILLISECONDS = 2000;

/** What a step read, by path from the site's folder. A file that it sought in vain counts too. */
export type Reads = Record<string, Digest>;

/** Tells whether the user's files are still as a step read them. */
export class Inputs {
  readonly #known = new Map<string, { changedAt: number; inode: number; digest: Digest }>();

  constructor(private readonly root: string) {}

  areStill(reads: Reads): boolean {
    for (const path in reads) if (this.digestOf(path) !== reads[path]) return false;
    return true;
  }

  digestOf(path: string): Digest {
    const file = join(this.root, path);
    try {
      const stats = statSync(file);
      if (!stats.isFile()) return UNREADABLE;
      const known = this.#known.get(path);
      if (known?.changedAt === stats.ctimeMs && known.inode === stats.ino) return known.digest;
      // deno-lint-ignore wayloom/same-bytes -- it decides only whether to read the file again
      const isSettled = stats.ctimeMs < Date.now() - TICK_MILLISECONDS;
      const digest = digestOfFile(file);
      if (isSettled) this.#known.set(path, { changedAt: stats.ctimeMs, inode: stats.ino, digest });
      return digest;
    } catch {
      return UNREADABLE;
    }
  }
}

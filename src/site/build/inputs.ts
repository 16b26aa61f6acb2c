import { type Digest, digestOfFile, UNREADABLE } from "./digest.ts";

/** File times tick this coarsely at worst, so a younger file can change and keep its time. */
const TICK_MILLISECONDS = 2000;

/** What a step read, by path from the site's folder. A file that it sought in vain counts too. */
export type Reads = Record<string, Digest>;

/** Tells whether the user's files are still as a step read them. */
export class Inputs {
  readonly #known = new Map<string, { changedAt: number; inode: number | null; digest: Digest }>();

  constructor(private readonly root: string) {}

  areStill(reads: Reads): boolean {
    for (const path in reads) if (this.digestOf(path) !== reads[path]) return false;
    return true;
  }

  digestOf(path: string): Digest {
    const file = `${this.root}/${path}`;
    const stats = statsOf(file);
    if (!stats?.isFile) return UNREADABLE;
    const changedAt = (stats.ctime ?? stats.mtime)!.getTime();
    const known = this.#known.get(path);
    if (known?.changedAt === changedAt && known.inode === stats.ino) return known.digest;
    // deno-lint-ignore wayloom/same-bytes -- it decides only whether to read the file again
    const isSettled = changedAt < Date.now() - TICK_MILLISECONDS;
    const digest = digestOfFile(file);
    if (isSettled) this.#known.set(path, { changedAt, inode: stats.ino, digest });
    return digest;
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

import { rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digestOf } from "../../site/build/digest.ts";

/**
 * Runs `action` once no other build is at work on `folder`. The lock is the operating system's, so
 * a build that is killed leaves nobody waiting.
 */
export async function inTurn<Result>(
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
    if (statSync(path, { throwIfNoEntry: false })?.ino !== file.statSync().ino) continue;
    try {
      return await action();
    } finally {
      rmSync(path, { force: true });
    }
  }
}

import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Digest } from "./digest.ts";

/** A file that the site is to have. */
export interface Claim {
  /** From the top of the site. */
  path: string;
  digest: Digest;
  /** The Markdown file that it comes from, unless it is the gallery's. */
  source?: string;
}

/** Drops repeats of one file, and refuses different files that want one path. */
export function distinctFiles<File extends Claim>(
  contentFolder: string,
  files: readonly File[],
): File[] {
  const fileByPath = new Map<string, File>();
  for (const file of files) {
    // On Windows and macOS, letter case does not tell two paths apart.
    const key = file.path.toLowerCase();
    const rival = fileByPath.get(key);
    if (!rival) fileByPath.set(key, file);
    else if (rival.path !== file.path || rival.digest !== file.digest) {
      const [mine, theirs = "the gallery"] = [file, rival]
        .flatMap(({ source }) => source === undefined ? [] : [join(contentFolder, source)]);
      const problem = `this page and ${theirs} would both publish ${file.path}. Rename one.`;
      throw new InputError(problem, { file: mine });
    }
  }
  return [...fileByPath.values()];
}

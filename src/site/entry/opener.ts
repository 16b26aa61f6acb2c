import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatNumber } from "../../core/words.ts";
import type { OpenFile } from "../../formats/file.ts";

const MEBIBYTE = 1024 * 1024;

const CAUSE_BY_CODE: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission is denied",
};

/** Opens files relative to `folder`. With a `root`, no path or symbolic link may lead out of it. */
export function fileOpener(folder: string, root?: string): OpenFile {
  return (name) => {
    // Files saved on Windows name their neighbours with backslashes.
    const portableName = name.replaceAll("\\", "/");
    const path = isAbsolute(portableName) ? portableName : join(folder, portableName);
    try {
      const stored = asStored(path);
      return {
        path: stored,
        bytes: readWithin(stored, root),
        open: fileOpener(dirname(stored), root),
      };
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      throw new InputError(`cannot read ${path}: ${CAUSE_BY_CODE[code] ?? message}.`);
    }
  };
}

/** The path as the disk spells it. macOS may store é as two characters, where an editor types one. */
function asStored(path: string): string {
  if (existsSync(path) || path.normalize("NFD") === path.normalize("NFC")) return path;
  const folder = asStored(dirname(path)), name = basename(path);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return join(folder, names.find((other) => other.normalize() === name.normalize()) ?? name);
}

function readWithin(path: string, root: string | undefined): Uint8Array {
  // The path as written is checked first, so that an error tells nothing of what lies outside.
  const isInReach = root === undefined ||
    isInside(resolve(root), resolve(path)) && isInside(realpathSync(root), realpathSync(path));
  if (!isInReach) throw new Error("it is outside the site's folder. Copy it in beside the entry");
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > LIMITS.fileBytes) {
    throw new Error(`it is over the limit of ${formatNumber(LIMITS.fileBytes / MEBIBYTE)} MiB`);
  }
  return readFileSync(path);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

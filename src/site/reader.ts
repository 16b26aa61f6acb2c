// Reading an author's files from the disk.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import { FileLog, type InputFile, type OpenFile } from "../formats/file.ts";
import { type Digest, digestOf, isInside, portablePath, UNREADABLE } from "./disk.ts";

export interface Folders {
  /** The site's folder, as messages should name it. Nothing outside it is read. */
  root: string;
  /** The folder of the Markdown files, from `root`. */
  content: string;
}

/** What a step read, by path from the site's folder. A file that it sought in vain counts too. */
export type Reads = Record<string, Digest>;

const HIDDEN = /(^|\/)(?!\.\.\/)[._]/;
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

/** Opens a site's files and records each, so that the cache knows what a step depends on. */
export class Reader {
  readonly log: FileLog = new FileLog();
  /** Opens a file by its path from the content folder. */
  readonly open: OpenFile;
  readonly #missing = new Set<string>();
  readonly #root: string;
  readonly #content: string;

  constructor({ root, content }: Folders) {
    this.#root = root;
    this.#content = join(root, content);
    this.open = this.openerIn(".");
  }

  /** Opens files by their paths from a folder within the content folder. */
  openerIn(folder: string): OpenFile {
    return this.log.recording(fileOpener(join(this.#content, folder), this.#root));
  }

  /** Like `open`, for a file that need not be there. */
  find(name: string): InputFile | undefined {
    const path = asStored(join(this.#content, name));
    if (isFile(path)) return this.open(name);
    this.#missing.add(path);
  }

  /** Whether a file lies under a name that starts with `_` or `.`, or is a symbolic link to one. */
  isHidden(name: string): boolean {
    const path = asStored(join(this.#content, name));
    if (!isFile(path)) return false;
    const real = portablePath(realpathSync(this.#content), realpathSync(path));
    return [portablePath(this.#content, path), real].some((way) => HIDDEN.test(way));
  }

  /** A file's path from the content folder, for a path as errors name it. */
  sourceOf(file: string): string {
    return portablePath(this.#content, file);
  }

  reads(): Reads {
    const reads: Reads = {};
    for (const path of this.#missing) reads[portablePath(this.#root, path)] = UNREADABLE;
    for (const [path, bytes] of this.log.bytesByPath) {
      reads[portablePath(this.#root, path)] = digestOf(bytes);
    }
    return reads;
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

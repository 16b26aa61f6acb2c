import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { InputFile, OpenFile } from "../../formats/file.ts";
import { fileOpener } from "../entry/opener.ts";
import { digestOf, UNREADABLE } from "./digest.ts";
import { portablePath } from "./disk.ts";
import type { Reads } from "./inputs.ts";
import type { Folders } from "./job.ts";

const HIDDEN = /(^|\/)(?!\.\.\/)[._]/;

/** Opens a site's files, and notes each, so that the cache knows what a step depends on. */
export class Reader {
  readonly reads: Reads = {};
  /** By the path that `InputFile` gives. */
  readonly bytesByPath: Map<string, Uint8Array> = new Map();
  /** Opens a file by its path from the content folder. */
  readonly open: OpenFile;
  readonly #root: string;
  readonly #content: string;

  constructor({ root, content }: Folders) {
    this.#root = root;
    this.#content = join(root, content);
    this.open = this.#noting(fileOpener(this.#content, root));
  }

  /** Like `open`, for a file that need not be there. */
  find(name: string): InputFile | undefined {
    const path = join(this.#content, name);
    if (isFile(path)) return this.open(name);
    this.reads[portablePath(this.#root, path)] = UNREADABLE;
  }

  /** Whether a file lies under a name that starts with `_` or `.`, or is a symbolic link to one. */
  isHidden(name: string): boolean {
    const path = join(this.#content, name);
    if (!isFile(path)) return false;
    const real = portablePath(realpathSync(this.#content), realpathSync(path));
    return [portablePath(this.#content, path), real].some((way) => HIDDEN.test(way));
  }

  #noting(open: OpenFile): OpenFile {
    return (name) => {
      const file = open(name);
      this.reads[portablePath(this.#root, file.path)] = digestOf(file.bytes);
      this.bytesByPath.set(file.path, file.bytes);
      return { ...file, open: this.#noting(file.open) };
    };
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

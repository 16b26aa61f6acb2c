// Paths, hashes of files, and writing files so that nobody ever meets half of one.
import { createHash, hash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { InputError } from "../core/errors.ts";

export const LOCK_NAME = "wayloom.lock";

export type Content = string | Uint8Array;

/**
 * Writes all the files, or leaves nothing behind and names the one that failed. A file that is
 * replaced keeps its permissions.
 */
export function writeFiles(files: readonly (readonly [path: string, content: Content])[]): void {
  const suffix = `.${randomUUID()}.partial`;
  const begun: string[] = [];
  try {
    for (const [path, content] of files) {
      writing(path, () => {
        const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
        const newFolder = fs.mkdirSync(dirname(path), { recursive: true });
        begun.push(newFolder ?? path + suffix);
        fs.writeFileSync(path + suffix, content, { mode });
        if (mode !== undefined) fs.chmodSync(path + suffix, mode);
      });
    }
  } catch (error) {
    for (const path of begun) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  }
  for (const [path] of files) fs.renameSync(path + suffix, path);
}

export function replaceFile(path: string, content: Content): void {
  writeFiles([[path, content]]);
}

/** Writes a file unless there is one of that name; says whether it did. */
export function createFile(path: string, content: Content): boolean {
  if (fs.existsSync(path)) return false;
  replaceFile(path, content);
  return true;
}

/** Runs `action`, and reports its failure against `file`, not the temporary file behind it. */
export function writing(file: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    const [cause] = (error as Error).message.split(/[,(]/);
    throw new InputError(`cannot write ${file}: ${cause.replace(/^E[A-Z]+: /, "").trim()}.`);
  }
}

/** Whether this process may change a folder, or make it if it is not there. */
export function isWritable(folder: string): boolean {
  if (!fs.existsSync(folder)) return isWritable(dirname(folder));
  try {
    fs.accessSync(folder, fs.constants.R_OK | fs.constants.W_OK);
    return fs.statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/** The way from a folder to a file, with forward slashes on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Each folder from the top of the disk down to this one, which is an absolute path. */
export function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The first 128 bits of a SHA-256, in hexadecimal. */
export type Digest = string;

/** The digest of a file that is missing or cannot be read. */
export const UNREADABLE: Digest = "";

export function isDigest(text: string): boolean {
  return /^[0-9a-f]{32}$/.test(text);
}

export function digestOf(content: Content): Digest {
  return hash("sha256", content).slice(0, 32);
}

/** One digest for several pieces of JSON data. */
export function digestOfData(...data: unknown[]): Digest {
  return digestOf(JSON.stringify(data));
}

/** Files are hashed through this, so that a large one is never held whole. */
const piece = new Uint8Array(1 << 20);

export function digestOfFile(path: string): Digest {
  let file: number | undefined;
  try {
    file = fs.openSync(path, "r");
    const sum = createHash("sha256");
    for (let length; (length = fs.readSync(file, piece)) > 0;) {
      sum.update(piece.subarray(0, length));
    }
    return sum.digest("hex").slice(0, 32);
  } catch {
    return UNREADABLE;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}

import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, relative, sep } from "node:path";

/** Writes a file so that a reader, or a crash, meets either the old content or the new. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** Whether this process may change a folder, or make it if it is not there. */
export function isWritable(folder: string): boolean {
  if (!existsSync(folder)) return isWritable(dirname(folder));
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/** The way from a folder to a file, with forward slashes on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

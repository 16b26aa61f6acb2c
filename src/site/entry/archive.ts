import { dirname, resolve } from "node:path";
import { writeZip } from "../../formats/zip.ts";
import { portablePath } from "../build/disk.ts";
import { ARCHIVE_NAME } from "../pages/data.ts";
import type { Entry } from "./entry.ts";
import { isInside } from "./opener.ts";
import { publicCopy } from "./public-copy.ts";

/**
 * The zip that `shareFiles` publishes, by its name: first the recipe, and then the files that it
 * needs, lying as they do round the entry. Without such files there is none.
 */
export function archiveOf(
  { file, sharedText, archivedPaths }: Entry,
  read: (path: string) => Uint8Array,
): Record<string, Uint8Array> {
  if (archivedPaths.length === 0) return {};
  let root = dirname(resolve(file));
  while (!archivedPaths.every((path) => isInside(root, resolve(path)))) root = dirname(root);
  const nameOf = (path: string): string => portablePath(root, path).normalize();
  const files = Object.fromEntries([
    [nameOf(file), new TextEncoder().encode(sharedText)],
    ...archivedPaths.map((path) => [nameOf(path), publicCopy({ path, bytes: read(path) })]),
  ]);
  return { [ARCHIVE_NAME]: writeZip(files) };
}

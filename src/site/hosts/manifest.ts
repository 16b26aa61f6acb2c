// The list of the files that a build wrote. It lives in the site itself, so that a build knows what
// is its own to replace or remove even when the cache is gone.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Digest, digestOfFile, UNREADABLE } from "../disk.ts";

export const MANIFEST_NAME = ".wayloom-files";

/** In place of a digest: the site needs this file, but it was there before any build. */
export const FOUND = "found";
/** In place of a digest: a build is replacing this file. */
export const PENDING = "pending";

/** By path from the top of the site, with forward slashes. */
export type Manifest = Map<string, Digest>;

const LINE = /^(\w+) (.+)$/gm;
const LEAVES_FOLDER = /(^|[/\\])\.\.([/\\]|$)/;

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST_NAME);
  const manifest: Manifest = new Map();
  if (!existsSync(file)) return manifest;
  for (const [, digest, path] of readFileSync(file, "utf8").matchAll(LINE)) {
    if (!LEAVES_FOLDER.test(path)) manifest.set(path, digest);
  }
  return manifest;
}

export function formatManifest(manifest: Manifest): string {
  return [...manifest.keys()].sort().map((path) => `${manifest.get(path)} ${path}\n`).join("");
}

/**
 * The files to remove, now that the site has only those that are `wanted`. Removing one that
 * someone has changed would lose their work, and leaving it could publish a draft, so that fails.
 */
export function staleFiles(
  folder: string,
  before: Manifest,
  wanted: { has(path: string): boolean },
): string[] {
  const stale: string[] = [], stuck: string[] = [];
  before.forEach((listed, path) => {
    if (wanted.has(path) || listed === FOUND && !path.endsWith(".html")) return;
    const digest = digestOfFile(join(folder, path));
    if (digest === UNREADABLE) return;
    (listed === digest || listed === PENDING ? stale : stuck).push(path);
  });
  if (stuck.length === 0) return stale;
  throw new InputError(
    "These files no longer belong to the site, but they are not as Wayloom wrote them, so it " +
      "does not remove them. Delete them or move them away, and build again:" +
      stuck.map((path) => `\n  ${join(folder, path)}`).join(""),
  );
}

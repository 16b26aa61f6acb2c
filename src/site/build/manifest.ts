// The list of the files that a build wrote. It lives in the site itself, so that a build knows what
// is its own to replace or remove even when the cache is gone.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Digest, digestOfFile } from "./digest.ts";

export const MANIFEST_NAME = ".wayloom-files";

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

/** The files that are no longer wanted. One that someone has changed since is theirs, and stays. */
export function staleFiles(folder: string, before: Manifest, after: Manifest): string[] {
  const stale: string[] = [];
  before.forEach((digest, path) => {
    if (!after.has(path) && digestOfFile(join(folder, path)) === digest) stale.push(path);
  });
  return stale;
}

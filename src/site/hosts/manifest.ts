// The list of the files that a build wrote. It lives in the site itself, so that a build knows what
// is its own to replace or remove even when the cache is gone.
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import {
  type Content,
  type Digest,
  digestOf,
  digestOfFile,
  replaceFile,
  UNREADABLE,
} from "../disk.ts";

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
  const stale: string[] = [], altered: string[] = [];
  before.forEach((listed, path) => {
    if (wanted.has(path) || listed === FOUND && !path.endsWith(".html")) return;
    const digest = digestOfFile(join(folder, path));
    if (digest === UNREADABLE) return;
    (listed === digest || listed === PENDING ? stale : altered).push(path);
  });
  if (altered.length === 0) return stale;
  throw new InputError(
    "These files no longer belong to the site, but they are not as Wayloom wrote them, so it " +
      "does not remove them. Delete them or move them away, and build again:" +
      altered.map((path) => `\n  ${join(folder, path)}`).join(""),
  );
}

/** Removes a file of the site, and each folder that this leaves empty. */
export function removeWithEmptyFolders(site: string, path: string): void {
  rmSync(join(site, path), { force: true });
  for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
    if (readdirSync(join(site, folder)).length > 0) return;
    rmdirSync(join(site, folder));
  }
}

/**
 * A destination that Lume writes. Lume knows nothing of a map's pictures, so it would leave them
 * there when the map becomes a draft.
 */
export class LumeFolder {
  readonly manifestPath: string;
  readonly #removed = new Set<string>();
  /** Under `--serve` the same pictures come again after each edit. */
  readonly #digestByBytes = new WeakMap<Uint8Array, Digest>();
  #contentByPath = new Map<string, Content>();
  #stale: string[] = [];

  /** The manifest goes in `subfolder`. One at the top, where `build` puts it, is read too. */
  constructor(private readonly folder: string, private readonly subfolder: string) {
    this.manifestPath = posix.join(subfolder, MANIFEST_NAME);
  }

  /**
   * Finds what is stale before the site is written, from Wayloom's files and the paths of all files.
   * Gives the text of the manifest, which is empty if Wayloom has no files.
   */
  plan(contentByPath: Map<string, Content>, paths: ReadonlySet<string>): string {
    const places = [...new Set(["", this.subfolder])];
    const before = new Map(places.flatMap((place) => [...readManifest(join(this.folder, place))]));
    const after: Manifest = new Map();
    contentByPath.forEach((content, path) => after.set(path, this.#digestOf(content)));
    const manifest = formatManifest(after);
    this.#contentByPath = new Map(contentByPath);
    if (manifest) this.#contentByPath.set(this.manifestPath, manifest);
    const has = (path: string): boolean => paths.has(path) || this.#contentByPath.has(path);
    const oldManifests = places.map((place) => posix.join(place, MANIFEST_NAME))
      .filter((path) => !has(path) && existsSync(join(this.folder, path)));
    this.#stale = [...staleFiles(this.folder, before, { has }), ...oldManifests];
    return manifest;
  }

  /** Removes what is stale, after the site is written. */
  tidy(): void {
    for (const path of this.#stale.splice(0)) {
      removeWithEmptyFolders(this.folder, path);
      this.#removed.add(path);
    }
    // Lume skips a file that comes back unchanged, as it believes that the file is still there.
    for (const path of this.#removed.intersection(this.#contentByPath)) {
      replaceFile(join(this.folder, path), this.#contentByPath.get(path)!);
      this.#removed.delete(path);
    }
  }

  #digestOf(content: Content): Digest {
    if (typeof content === "string") return digestOf(content);
    if (!this.#digestByBytes.has(content)) this.#digestByBytes.set(content, digestOf(content));
    return this.#digestByBytes.get(content)!;
  }
}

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

/**
 * A destination that another program writes, such as Lume. That program knows nothing of a map's
 * pictures, so it would leave them there when the map becomes a draft.
 */
export class SharedFolder {
  readonly #removed = new Set<string>();
  #contentByPath = new Map<string, Content>();
  #stale: string[] = [];

  /** The manifest lies in `subfolder`, or at the top, where earlier releases and `build` put it. */
  constructor(private readonly folder: string, private readonly subfolder: string) {}

  /**
   * Before the site is written, from Wayloom's files and the paths of all. Gives the manifest to
   * write with them, unless Wayloom has none.
   */
  plan(contentByPath: Map<string, Content>, paths: ReadonlySet<string>): [string, string][] {
    const places = [...new Set(["", this.subfolder])],
      name = posix.join(this.subfolder, MANIFEST_NAME);
    const before = new Map(places.flatMap((place) => [...readManifest(join(this.folder, place))]));
    const manifest: Manifest = new Map();
    contentByPath.forEach((content, path) => manifest.set(path, this.#digestOf(content)));
    const written: [string, string][] = manifest.size > 0 ? [[name, formatManifest(manifest)]] : [];
    this.#contentByPath = new Map([...contentByPath, ...written]);
    const has = (path: string): boolean => paths.has(path) || this.#contentByPath.has(path);
    const manifests = places.map((place) => posix.join(place, MANIFEST_NAME))
      .filter((path) => !has(path) && existsSync(join(this.folder, path)));
    this.#stale = [...staleFiles(this.folder, before, { has }), ...manifests];
    return written;
  }

  /** After the site is written. */
  tidy(): void {
    for (const path of this.#stale.splice(0)) {
      rmSync(join(this.folder, path), { force: true });
      this.#removed.add(path);
      this.#removeIfEmpty(posix.dirname(path));
    }
    // Lume skips a file that comes back unchanged, as it believes that the file is still there.
    for (const path of this.#removed.intersection(this.#contentByPath)) {
      replaceFile(join(this.folder, path), this.#contentByPath.get(path)!);
      this.#removed.delete(path);
    }
  }

  #removeIfEmpty(path: string): void {
    const folder = join(this.folder, path);
    if (path === "." || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
    this.#removeIfEmpty(posix.dirname(path));
  }

  /** Under `--serve` the same pictures come again after each edit. */
  #digestOf(content: Content): Digest {
    if (typeof content === "string") return digestOf(content);
    if (!DIGEST_BY_BYTES.has(content)) DIGEST_BY_BYTES.set(content, digestOf(content));
    return DIGEST_BY_BYTES.get(content)!;
  }
}

const DIGEST_BY_BYTES = new WeakMap<Uint8Array, Digest>();

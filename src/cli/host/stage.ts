import * as fs from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import process from "node:process";
import { isWritable } from "../../site/build/disk.ts";
import { formatManifest, type Manifest, MANIFEST_NAME } from "../../site/build/manifest.ts";
import type { SiteFile } from "./composer.ts";

/** A folder with more files of other people's than this is theirs more than ours, and stays put. */
const MOST_STRANGERS = 1000;

export interface Change {
  before: Manifest;
  after: Manifest;
  /** The files that wait on the stage. */
  changed: readonly SiteFile[];
  stale: readonly string[];
}

/** A hidden folder where a site's new files wait until all of them are written. */
export class Stage {
  readonly #canSwap: boolean;
  readonly #scratch: string;
  readonly #next: string;
  readonly #old: string;

  constructor(private readonly site: string, holdsSources: boolean) {
    this.#canSwap = !holdsSources && (!fs.existsSync(site) || isMovable(site));
    this.#scratch = join(this.#canSwap ? dirname(site) : site, `.${basename(site)}.wayloom-stage`);
    this.#next = join(this.#scratch, "next");
    this.#old = join(this.#scratch, "old");
  }

  write(path: string, content: string | Uint8Array): void {
    const file = join(this.#next, path);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  /** Publishes the staged files, all in one step wherever the folder allows it. */
  commit(change: Change): void {
    const isOneStep = change.changed.length + change.stale.length <= 1;
    if (!fs.existsSync(this.site)) fs.renameSync(this.#next, this.site);
    else if (isOneStep || !this.#swap(change)) this.#merge(change);
    this.clear();
    // Linking touches the files, so the manifest's time is renewed after it, by a write in place.
    const manifest = join(this.site, MANIFEST_NAME);
    fs.writeFileSync(manifest, fs.readFileSync(manifest), { flag: "r+" });
  }

  /** Publishes the staged files one by one, and vouches for no others. */
  amend(change: Change): void {
    const manifest = join(this.site, MANIFEST_NAME);
    const { atime, mtime } = fs.statSync(manifest);
    fs.utimesSync(join(this.#next, MANIFEST_NAME), atime, mtime);
    this.#merge(change);
  }

  /** Puts the site back if a build died between the two renames of a swap. */
  clear(): void {
    if (fs.existsSync(this.#old) && !fs.existsSync(this.site)) fs.renameSync(this.#old, this.site);
    fs.rmSync(this.#scratch, { recursive: true, force: true });
  }

  /** Completes the stage with hard links to everything that stays, and trades it for the site. */
  #swap({ before, changed, stale }: Change): boolean {
    if (!this.#canSwap || before.size === 0) return false;
    const tree = listTree(this.site, before.size + MOST_STRANGERS);
    if (!tree) return false;
    const going = new Set([...changed.map(({ path }) => path), ...stale, MANIFEST_NAME]);
    try {
      for (const path of tree.files.filter((path) => !going.has(path))) {
        place(fs.linkSync, this.site, this.#next, path);
      }
      for (const folder of tree.folders.toReversed()) this.#matchFolder(folder);
      fs.renameSync(this.site, this.#old);
    } catch {
      // Some file systems have no hard links, and Windows does not rename a folder in use.
      return false;
    }
    fs.renameSync(this.#next, this.site);
    const latecomers = new Set(listTree(this.#old, Infinity)?.files).difference(
      new Set(tree.files),
    );
    for (const path of latecomers) place(fs.renameSync, this.#old, this.site, path);
    return true;
  }

  /** Gives the stage a folder's permissions, and the folder itself if someone left it empty. */
  #matchFolder(folder: string): void {
    const [from, to] = [join(this.site, folder), join(this.#next, folder)];
    if (!fs.existsSync(to) && fs.readdirSync(from).length > 0) return;
    fs.mkdirSync(to, { recursive: true });
    fs.chmodSync(to, fs.statSync(from).mode);
  }

  #merge({ before, changed, stale }: Change): void {
    const added = changed.filter(({ path }) => !before.has(path));
    if (added.length > 0) {
      // If the build dies among the renames, the next one must still know these files for its own.
      const claimed = new Map(before);
      for (const { path, digest } of added) claimed.set(path, digest);
      const claim = join(this.#scratch, MANIFEST_NAME);
      fs.writeFileSync(claim, formatManifest(claimed));
      fs.utimesSync(claim, 0, 0);
      fs.renameSync(claim, join(this.site, MANIFEST_NAME));
    }
    for (const path of stale) removeWithEmptyFolders(this.site, path);
    for (const { path } of changed) place(fs.renameSync, this.#next, this.site, path);
    place(fs.renameSync, this.#next, this.site, MANIFEST_NAME);
  }
}

/** Not so for a mount point, the current folder, or a folder that belongs to someone else. */
function isMovable(folder: string): boolean {
  const stats = fs.statSync(folder);
  return isWritable(folder) && isWritable(dirname(folder)) &&
    stats.dev === fs.statSync(dirname(folder)).dev && folder !== process.cwd() &&
    stats.uid === (process.getuid?.() ?? stats.uid);
}

/** What a folder holds, unless that is more files than `most` or a folder that cannot be moved. */
function listTree(top: string, most: number): { files: string[]; folders: string[] } | undefined {
  const files: string[] = [];
  const folders = ["."];
  for (const folder of folders) {
    if (files.length > most || !isMovable(join(top, folder))) return undefined;
    for (const item of fs.readdirSync(join(top, folder), { withFileTypes: true })) {
      (item.isDirectory() ? folders : files).push(posix.join(folder, item.name));
    }
  }
  return { files, folders };
}

/** Moves or links a file from one tree to the same place in another. */
function place(
  how: (from: string, to: string) => void,
  from: string,
  to: string,
  path: string,
): void {
  fs.mkdirSync(dirname(join(to, path)), { recursive: true });
  how(join(from, path), join(to, path));
}

function removeWithEmptyFolders(site: string, path: string): void {
  fs.rmSync(join(site, path));
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    if (fs.readdirSync(join(site, folder)).length > 0) return;
    fs.rmdirSync(join(site, folder));
  }
}

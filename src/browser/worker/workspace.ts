// An entry that is being edited, and its files. It is read by the build's own reader, so it gives
// the same map here as there.
import { unzipSync } from "fflate";
import { InputError } from "../../core/errors.ts";
import { type Entry, parseEntry } from "../../entry/entry.ts";
import type { OpenFile } from "../../formats/file.ts";
import { writeZip } from "../../formats/zip.ts";

/** What errors call the entry. */
export const FILE = "entry.md";
export const NEEDS_FILE = "this needs the file";

/** A page's own files, from its zip, and those that the visitor adds. */
export interface WorkspaceFiles {
  /** Where the entry lies among the others. */
  entryPath: string;
  bytesByPath: Record<string, Uint8Array>;
}

export interface Workspace extends Partial<WorkspaceFiles> {
  text: string;
}

/** The files that an entry opened: the key of each in `bytesByPath`, by where it must lie. */
export type Opened = Map<string, string>;

/** The files of the last workspace. Each message brings new copies of them. */
let lastBytesByPath = new Map<string, Uint8Array>();

export function readWorkspace(workspace: Workspace, opened: Opened = new Map()): Entry {
  // A picture is decoded once for each array, so a file that has not changed keeps its old one.
  const files = lastBytesByPath = new Map(
    Object.entries(workspace.bytesByPath ?? {}).map(([path, bytes]) => {
      const last = lastBytesByPath.get(path);
      return [path, last && areEqual(last, bytes) ? last : bytes];
    }),
  );
  const openerFrom = (from: string): OpenFile => (name) => {
    const path = resolve(from, name);
    // A file picker gives names without folders.
    const key = [path, path.split("/").at(-1)!].find((key) => files.has(key));
    if (key === undefined) {
      throw new InputError(`${NEEDS_FILE} ${path}. Add it under Files.`);
    }
    opened.set(path, key);
    return { path, bytes: files.get(key)!, open: openerFrom(path) };
  };
  const { text, entryPath = FILE } = workspace, open = openerFrom(entryPath);
  const entry = parseEntry(text, FILE, open);
  // The page needs whatever its Markdown links to.
  for (const name of [...files.keys()].map((path) => nameFrom(entryPath, path))) {
    if ([name, encodeURI(name)].some((link) => entry.body.includes(link))) open(name);
  }
  return entry;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
}

/** The path of what the file at `from` calls `name`. It starts with `..` if it lies further up. */
function resolve(from: string, name: string): string {
  const steps = from.split("/").slice(0, -1);
  for (const step of name.normalize().split(/[/\\]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** The name of a file from an entry's own folder. */
export function nameFrom(entryPath: string, path: string): string {
  const [folders, steps] = [entryPath.split("/").slice(0, -1), path.split("/")];
  if (steps.length === 1) return path;
  while (folders.length > 0 && folders[0] === steps[0]) folders.shift(), steps.shift();
  return [...folders.map(() => ".."), ...steps].join("/");
}

/** The entry and every file that it needs, laid out so that it builds. The entry comes first. */
export function writeArchive(workspace: Workspace): Uint8Array {
  const { text, entryPath = FILE, bytesByPath = {} } = workspace, opened: Opened = new Map();
  readWorkspace(workspace, opened);
  const depth = Math.max(0, ...[...opened.keys()].map((path) => path.split("../").length - 1));
  const placed = (path: string): string => resolve("maps/".repeat(depth), path);
  return writeZip(Object.fromEntries([
    [placed(entryPath), new TextEncoder().encode(text)],
    ...[...opened].map(([path, key]) => [placed(path), bytesByPath[key]]),
  ]));
}

/** Opens the zip of a map's page or of the playground, whose first Markdown file is the entry. */
export function readArchive(zip: Uint8Array): WorkspaceFiles & { text?: string } {
  const files = Object.entries(unzipSync(zip)).filter(([path]) => !path.endsWith("/"));
  const [entryPath = FILE, entry] = files.find(([path]) => /\.md$/i.test(path)) ?? [];
  const bytesByPath = Object.fromEntries(files.filter(([path]) => path !== entryPath));
  return { entryPath, bytesByPath, ...entry && { text: new TextDecoder().decode(entry) } };
}

import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { InputError } from "../core/errors.ts";

/** Writes each file whole or leaves it as it was, and refuses to replace any of `inputs`. */
export function saveFiles(
  bytesByPath: ReadonlyMap<string, Uint8Array>,
  inputs: readonly string[],
): void {
  const moves = [...bytesByPath].map(([path, bytes]) => {
    const target = checkTarget(path, inputs);
    return { bytes, target, draft: join(dirname(target), `.${basename(target)}.${process.pid}`) };
  });
  for (const { target } of moves) mkdirSync(dirname(target), { recursive: true });
  try {
    for (const { draft, bytes } of moves) writeFileSync(draft, bytes);
    for (const { draft, target } of moves) renameSync(draft, target);
  } finally {
    for (const { draft } of moves) rmSync(draft, { force: true });
  }
}

/** The file that writing to `path` would replace, through any links. */
function checkTarget(path: string, inputs: readonly string[]): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return path;
  if (!stats.isFile()) {
    throw new InputError("this is not a file. Give another name.", { file: path });
  }
  const target = realpathSync.native(path);
  if (!inputs.some((input) => realpathSync.native(input) === target)) return target;
  throw new InputError(
    "the map is made from this file, so it is not replaced. Give another name.",
    {
      file: path,
    },
  );
}

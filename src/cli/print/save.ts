import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../core/errors.ts";
import { replaceFile } from "../../site/build/disk.ts";

/** Writes each file whole or leaves it as it was. If any is one of `inputs`, it writes none. */
export function saveFiles(
  files: readonly (readonly [path: string, bytes: Uint8Array])[],
  inputs: readonly string[],
): void {
  const checked = files.map(([path, bytes]) => ({ target: targetOf(path, inputs), bytes }));
  for (const { target, bytes } of checked) {
    try {
      mkdirSync(dirname(target), { recursive: true });
      replaceFile(target, bytes);
    } catch (error) {
      // After its first comma, the system's message names our temporary file.
      throw new InputError(`cannot write ${target}: ${(error as Error).message.split(",")[0]}.`);
    }
  }
}

/** The file that writing to `file` would replace, through any links. */
function targetOf(file: string, inputs: readonly string[]): string {
  if (!existsSync(file)) return file;
  if (!statSync(file).isFile()) {
    throw new InputError("this is not a file. Give another name.", { file });
  }
  const target = realpathSync.native(file);
  if (!inputs.some((input) => realpathSync.native(input) === target)) return target;
  const problem = "the map is made from this file, so it is not replaced. Give another name.";
  throw new InputError(problem, { file });
}

import { existsSync, realpathSync, statSync } from "node:fs";
import { InputError } from "../../core/errors.ts";
import { digestOf, digestOfFile } from "../../site/build/digest.ts";
import { writeFiles } from "../../site/build/disk.ts";

type File = readonly [path: string, bytes: Uint8Array];

/**
 * Writes the output and the files that go beside it, or none of them. Only the output was asked
 * for, so only it may replace a file, and never one of the `inputs`.
 */
export function saveFiles(
  [path, bytes]: File,
  beside: readonly File[],
  inputs: readonly string[],
): void {
  const target = targetOf(path, inputs);
  const missing = beside.filter(([other, bytes]) => digestOfFile(other) !== digestOf(bytes));
  const [file] = missing.find(([other]) => existsSync(other)) ?? [];
  if (file !== undefined) {
    const problem = `${path} needs a different file of this name beside it, and this one is not ` +
      "replaced. Delete it, or give the output another name.";
    throw new InputError(problem, { file });
  }
  writeFiles([...missing, [target, bytes]]);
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

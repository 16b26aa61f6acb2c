// A test that needs something from outside passes one of these as `ignore`, so that it skips
// visibly where the thing is absent. `.ci/run` provides everything, and fails on any skip.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** The folder of other people's test data. */
export const corpus = resolve(
  Deno.env.get("WAYLOOM_CORPUS") ?? join(import.meta.dirname!, "../../../shared/data"),
);

export const corpusIsAbsent = !existsSync(corpus);

/** The full path of a program on the PATH, if it is there. */
export function findProgram(name: string) {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

// `deno task lume:compare [IMPORT_MAP]` builds this site under Lume and under the built-in host, and
// fails unless the two are the same byte for byte. Another import map can name a local Lume.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { digestOfFile } from "../src/site/disk.ts";

function deno(...args: string[]): void {
  const { status } = spawnSync(Deno.execPath(), args, { stdio: ["ignore", "ignore", "inherit"] });
  if (status !== 0) throw new Error(`deno ${args.join(" ")} failed.`);
}

function filesIn(folder: string): Set<string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile()).map((item) => join(item.parentPath, item.name));
  return new Set(files.map((file) => `${relative(folder, file)} ${digestOfFile(file)}`));
}

const [importMap = "lume.json"] = Deno.args;
// Lume takes its destination as a path from the site's folder.
mkdirSync("_cache", { recursive: true });
const scratch = mkdtempSync(join("_cache", "compare-"));
const [byLume, byWayloom] = [join(scratch, "lume"), join(scratch, "built-in")];
try {
  deno("run", "-A", "--import-map", importMap, "--no-lock", "lume/cli.ts", "--dest", byLume);
  deno("run", "-A", "src/cli/main.ts", "build", "--no-cache", "--out", byWayloom);
  const files = filesIn(byWayloom);
  const differences = [...files.symmetricDifference(filesIn(byLume))].sort();
  console.log(differences.join("\n") || `The two hosts wrote the same ${files.size} files.`);
  Deno.exitCode = differences.length === 0 ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true });
}

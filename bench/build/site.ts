import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entryText } from "./job.ts";

export const MAIN = join(import.meta.dirname!, "../../src/cli/main.ts");

/** Runs a script to its end, in a process of its own. */
export function run(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), ["run", "-A", ...args], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** A site of like entries in a temporary folder. */
export class BenchSite {
  readonly root = mkdtempSync(join(tmpdir(), "wayloom-bench-"));

  constructor(entries: number) {
    mkdirSync(join(this.root, "content"));
    for (let seed = 0; seed < entries; seed++) this.write(seed, entryText(seed));
  }

  write(name: number, text: string): void {
    writeFileSync(join(this.root, "content", `${name}.md`), text);
  }

  /** Leaves only the entries. */
  clean(): void {
    for (const name of ["_site", "_cache", "wayloom.lock"]) {
      rmSync(join(this.root, name), { recursive: true, force: true });
    }
  }

  [Symbol.dispose](): void {
    rmSync(this.root, { recursive: true });
  }
}

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const MAIN = join(import.meta.dirname!, "../../src/cli/main.ts");
const USAGE = join(import.meta.dirname!, "usage.ts");

export interface Usage {
  /** Milliseconds by the clock, and of CPU on all threads. */
  wall: number;
  cpu: number;
  /** The most memory that it held, in MiB. */
  peak: number;
}

/** Runs a script to its end, in a process of its own. `args` follow `deno run`. */
export function run(args: string[], cwd?: string): Usage {
  const start = performance.now(), command = ["run", "-A", "--preload", USAGE, ...args];
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), command, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return { wall: performance.now() - start, ...JSON.parse(stdout.trim().split("\n").at(-1)!) };
}

export function entryText(seed: number, body: string = ""): string {
  return `---\nseed: ${seed}\n---\n${body}`;
}

/** A site of entries that have only a seed, from 1 on, in a temporary folder. */
export class BenchSite {
  readonly root = mkdtempSync(join(tmpdir(), "wayloom-bench-"));

  constructor(entries: number) {
    mkdirSync(join(this.root, "content"));
    for (let seed = 1; seed <= entries; seed++) this.write(seed, entryText(seed));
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

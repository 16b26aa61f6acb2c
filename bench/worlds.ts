// What the suites on worlds share.
import { generateEntry, parseEntry } from "../src/entry/entry.ts";
import type { TerrainMap } from "../src/kinds/terrain/mod.ts";
import { fileOpener } from "../src/site/reader.ts";

export const SEEDS = Array.from({ length: 12 }, (_, index) => 701 + index);

export function worldOf(seed: number, options: string): TerrainMap {
  const markdown = `---\nseed: ${seed}\nmap: { ${options} }\n---\n`;
  return generateEntry(parseEntry(markdown, "a.md", fileOpener("."))) as TerrainMap;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b), middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** Milliseconds of this process's own time, which other programs on the machine do not add to. */
export function cpuTimeOf(job: () => unknown): number {
  const start = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

// `deno run -A bench/suites/towns.ts`
import process from "node:process";
import type { CellMap } from "../../src/cells/cell-map.ts";
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { verdict } from "../race.ts";

const [WARM_UPS, SEEDS] = [10, 15];

/** The CPU time from an entry's text to its SVG, in milliseconds. */
function timeOf(options: string, seed: number): number {
  const start = process.cpuUsage();
  const entry = parseEntry(
    `---\nseed: ${seed}\nmap: { ${options} }\n---\n`,
    "a.md",
    fileOpener("."),
  );
  toSvg(drawCellMap(generateEntry(entry) as CellMap));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

for (const options of ["sample: town", "sample: port, wall: true, rivers: 1"]) {
  const times = Array.from({ length: WARM_UPS + SEEDS }, (_, seed) => timeOf(options, seed));
  const median = times.slice(WARM_UPS).sort((a, b) => a - b)[SEEDS >> 1];
  verdict(`${options}, ms of CPU to generate and draw`, median, { atMost: 150 });
}

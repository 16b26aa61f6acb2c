// Every built-in tileset must finish at 256² on every seed, wrapped or not.
import { parseEntry } from "../../src/entry/entry.ts";
import { generate } from "../../src/mod.ts";
import { race, verdict } from "../race.ts";

const SEEDS = 20, WRAPPED_SEEDS = 4;
const TILESETS = [
  "tileset: countryside",
  "tileset: countryside, subset: wilderness",
  "tileset: countryside, subset: lowlands",
  "tileset: knotwork",
  "tileset: knotwork, subset: gold",
  "tileset: knotwork, subset: three colours",
];

function noFiles(): never {
  throw new Error("a built-in tileset needs no file");
}

for (const tileset of TILESETS.filter((name) => Deno.args.every((part) => name.includes(part)))) {
  const [flat, wrapped] = [false, true].map((wrap) => {
    const entry = `---\nseed: 0\nmap: { kind: tiles, ${tileset}, size: 256, wrap: ${wrap} }\n---\n`;
    const { recipe } = parseEntry(entry, "bench.md", noFiles);
    return (seed: number): boolean => {
      try {
        return generate({ ...recipe, seed: String(seed) }).width > 0;
      } catch {
        return false;
      }
    };
  });
  const timings = { ...await race({ flat }, SEEDS), ...await race({ wrapped }, WRAPPED_SEEDS) };
  for (const [name, timing] of Object.entries(timings)) {
    const what = `${tileset}, ${name}, ${Math.round(timing.milliseconds)} ms a map; share finished`;
    verdict(what, timing.finishedShare, { atLeast: 1 });
  }
}

// `deno run -A bench/suites/output.ts [steps|memory]`, on entries that have only a seed.
import process from "node:process";
import { decode } from "fast-png";
import { type Entry, generateEntry, parseEntry } from "../../src/entry/entry.ts";
import { drawCard } from "../../src/output/card.ts";
import { drawThumbnail, publishMap } from "../../src/output/publish.ts";
import { renderMap } from "../../src/output/render.ts";
import { Lettering } from "../../src/output/text/lettering.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { entryText } from "../build/site.ts";
import { verdict } from "../race.ts";
import { median } from "../worlds.ts";

const WARM_UP = 12, TIMED = 12;
const MAPS_IN_A_BATCH = 50;

function entryOf(seed: number): Entry {
  return parseEntry(entryText(seed), "a.md", fileOpener("."));
}

/** The peak signal-to-noise ratio of a PNG with a palette, against the same in full colour. */
function decibels(compact: Uint8Array, full: Uint8Array): number {
  const { data: indexes, palette } = decode(compact), { data: rgba } = decode(full);
  let squares = 0;
  for (let at = 0; at < indexes.length; at++) {
    for (let channel = 0; channel < 3; channel++) {
      squares += (palette![indexes[at]][channel] - rgba[4 * at + channel]) ** 2;
    }
  }
  return 10 * Math.log10(255 ** 2 * 3 * indexes.length / squares);
}

/** Where a page's time goes, in this thread's CPU time, and what the palette saves and loses. */
async function steps(): Promise<void> {
  const timesByStep: Record<string, number[]> = {};
  async function timed<Result>(step: string, job: () => Result): Promise<Awaited<Result>> {
    const start = process.threadCpuUsage(), result = await job();
    const { user, system } = process.threadCpuUsage(start);
    (timesByStep[step] ??= []).push((user + system) / 1000);
    return result;
  }
  const pngs: [compact: Uint8Array, full: Uint8Array][] = [];
  for (let seed = 1; seed <= WARM_UP + TIMED; seed++) {
    const lettering = new Lettering();
    const map = await timed("generating", () => generateEntry(entryOf(seed)));
    const rendering = await timed("drawing the scene", () => renderMap(map, {}, lettering));
    await timed("writing the SVG", () => rendering.svg());
    const compact = await timed("rasterizing, and map.png", () => rendering.compactPng());
    await timed("the thumbnail", () => drawThumbnail(map, rendering));
    await timed("the card", () => drawCard(map, { title: `Map ${seed}` }, rendering, lettering));
    pngs.push([compact, await timed("(map.png in full colour, by resvg)", () => rendering.png())]);
  }
  for (const [step, times] of Object.entries(timesByStep)) {
    const mean = times.slice(WARM_UP).reduce((sum, time) => sum + time) / TIMED;
    console.log(`${step}: ${mean.toFixed(0)} ms`);
  }
  const [compact, full] = [0, 1].map((side) => median(pngs.map((pair) => pair[side].length / 1e3)));
  console.log(`map.png: ${compact.toFixed(0)} kB, and ${full.toFixed(0)} kB in full colour`);
  const least = Math.min(...pngs.slice(WARM_UP).map((pair) => decibels(...pair)));
  verdict("map.png against full colour, the least dB", least, { atLeast: 43 });
}

async function memory(): Promise<void> {
  const peaks = [0, 0, 0];
  for (let seed = 0; seed < peaks.length * MAPS_IN_A_BATCH; seed++) {
    const entry = entryOf(seed), batch = Math.floor(seed / MAPS_IN_A_BATCH);
    await publishMap({ ...entry, map: generateEntry(entry), fonts: [] });
    peaks[batch] = Math.max(peaks[batch], Math.round(process.memoryUsage.rss() / 2 ** 20));
  }
  console.log(`Peak MiB in each ${MAPS_IN_A_BATCH} maps: ${peaks.join(", ")}`);
  verdict("the last peak over the first", peaks.at(-1)! / peaks[0], { atMost: 1.2 });
}

for (const part of [memory, steps]) {
  if (Deno.args.length === 0 || Deno.args.includes(part.name)) await part();
}

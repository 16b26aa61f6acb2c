// Wave Function Collapse: time per finished map, set-up included, beside other solvers.
// Arguments pick parts. A native peer is given as a command: see bench/wfc/native.ts.
import assert from "node:assert/strict";
import process from "node:process";
import { generate } from "../../src/kinds/mod.ts";
import { parseEntry } from "../../src/site/entry/parse.ts";
import { fileOpener } from "../../src/site/entry/opener.ts";
import { corpusIsAbsent } from "../../tests/support/absent.ts";
import {
  type Case,
  check,
  HARD_TITLES,
  hasSolution,
  readCases,
  solve,
} from "../../tests/support/wfc-corpus.ts";
import { geometricMean, race, verdict } from "../race.ts";
import { mixRatio } from "../wfc/mix.ts";
import { startNativePeer } from "../wfc/native.ts";
import { npmPeer } from "../wfc/npm.ts";
import type { Peer } from "../wfc/peer.ts";
import { printRow, versus, workOf } from "../wfc/versus.ts";

if (corpusIsAbsent) {
  console.log("Skipped: WAYLOOM_CORPUS does not name the folder of test data.");
  Deno.exit();
}

const SEEDS = 20;
/** The npm peer keeps an array for each cell and pattern, which past this takes gigabytes. */
const MOST_NPM_WORK = 5_000_000;
const EIGHT = ["Rooms", "Knot", "Dungeon", "Lake", "Village", "Cat", "Hogs", "Town"];

const everyCase = readCases(), cases = everyCase.filter(hasSolution);
const samples = cases.filter((task) => "sample" in task);
const npmCases = cases.filter((task) => workOf(task) <= MOST_NPM_WORK);
const tilesets = cases.filter((task) => "rules" in task);

function sampleAt(name: string, size: number): Case {
  return { ...samples.find((task) => task.name === name && task.learning.n === 3)!, size };
}

/** Compares the time per cell at some large sizes with that at 128². */
async function growth(
  what: string,
  sides: number[],
  make: (side: number, seed: number) => unknown,
): Promise<void> {
  for (const side of sides) {
    const smallMaps = Math.min(side * side / (128 * 128), 32);
    const { small, large } = await race({
      small(): void {
        for (let seed = 0; seed < smallMaps; seed++) make(128, seed);
      },
      large: () => void make(side, 1),
    }, 1);
    const [before, after] = [
      small.milliseconds / (smallMaps * 128 * 128),
      large.milliseconds / (side * side),
    ];
    console.log(
      `${what}: ${(1000 * before).toFixed(2)} µs a cell at 128², ${
        (1000 * after).toFixed(2)
      } at ${side}²`,
    );
    verdict(`${what} at ${side}², time per cell over that at 128²`, after / before, {
      atMost: 1.5,
    });
  }
}

function terrain(options: string): (side: number, seed: number) => unknown {
  return (side, seed) => {
    const entry = `---\nseed: ${seed}\nmap: { size: ${side}, ${options} }\n---\n`;
    return generate(parseEntry(entry, "bench.md", fileOpener(".")).recipe);
  };
}

async function withNativePeer(part: (peer: Peer) => Promise<void>): Promise<void> {
  const command = Deno.env.get("WAYLOOM_WFC_PEER");
  if (!command) return console.log("Skipped: WAYLOOM_WFC_PEER names no command.");
  using peer = startNativePeer(command);
  await part(peer);
}

const PARTS: Record<string, () => void | Promise<void>> = {
  // First, so that the peak of memory is its own.
  async scale(): Promise<void> {
    await growth("Knot", [1024, 2048], (side, seed) => solve(sampleAt("Knot", side), seed));
    await growth("the default terrain", [1024, 2048], terrain(""));
    verdict("peak memory, MiB", process.resourceUsage().maxRSS / 1024, { atMost: 1024 });
  },

  connect: () => growth("caves, all joined", [1024], terrain("sample: caves, connect: all")),

  overlapping: () =>
    withNativePeer(async (peer) => {
      const ratios = await versus(peer, samples, 3e6);
      verdict("native peer, overlapping, geometric mean", geometricMean(ratios), { atLeast: 3 });
      verdict("native peer, overlapping, least", Math.min(...ratios), { atLeast: 1.5 });
    }),

  tiled: () =>
    withNativePeer(async (peer) => {
      const ratios = await versus(peer, tilesets, 3e6);
      verdict("native peer, tiled, geometric mean", geometricMean(ratios), { atLeast: 2 });
    }),

  large: () =>
    withNativePeer(async (peer) => {
      for (const name of ["Rooms", "Knot"]) {
        for (const ratio of await versus(peer, [sampleAt(name, 256)], 2e7)) {
          verdict(`native peer, ${name} at 256²`, ratio, { atLeast: 10 });
        }
      }
    }),

  async eight(): Promise<void> {
    const ratios = await versus(npmPeer, EIGHT.map((name) => sampleAt(name, 48)), 1e6);
    verdict("npm peer on eight samples at 48², geometric mean", geometricMean(ratios), {
      atLeast: 8,
    });
  },

  async npm(): Promise<void> {
    const ratios = await versus(
      npmPeer,
      npmCases,
      3e5,
    );
    verdict("npm peer on all cases, geometric mean", geometricMean(ratios), { atLeast: 20 });
  },

  mix(): void {
    printRow("case", "size", "peer-peer", "ours-peer", "ratio");
    verdict("distance from the npm peer's mix, worst", Math.max(...npmCases.map(mixRatio)), {
      atMost: 2,
    });
  },

  finish(): void {
    const hard = cases.filter(({ title }) => HARD_TITLES.includes(title));
    printRow("case", "size", "worst ms");
    // `solve` throws if it cannot finish, which fails the suite.
    for (const task of [...cases, ...hard.map((task) => ({ ...task, size: 128 }))]) {
      const times = Array.from({ length: SEEDS }, (_, seed) => {
        const start = performance.now(), cells = solve(task, seed), end = performance.now();
        if (seed === 0) check(task, cells);
        return end - start;
      });
      printRow(task.title, task.size, Math.max(...times).toFixed(0));
    }
    console.log(`Every case finished on ${SEEDS} of ${SEEDS} seeds.`);
    const start = performance.now();
    assert.throws(
      () => solve(everyCase.find((task) => !hasSolution(task))!, 1),
      /there is no solution/,
    );
    verdict("Chess at 47 is refused, ms", performance.now() - start, { atMost: 1000 });
  },
};

// Compiling is not what is measured.
for (const task of cases.filter((task) => workOf(task) < 200_000)) solve(task, 0);
for (const part of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  if (!(part in PARTS)) throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  console.log(`\n## ${part}\n`);
  await PARTS[part]();
}

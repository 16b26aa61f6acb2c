// Wave Function Collapse: time per finished map through `generate`, beside other solvers.
// Arguments pick parts; the long sweeps run only when named. A native peer is given as a command:
// see bench/wfc/native.ts.
import assert from "node:assert/strict";
import process from "node:process";
import { generate, type Recipe } from "../../src/kinds/mod.ts";
import { SAMPLE_NAMES } from "../../src/kinds/terrain/samples.ts";
import { checkWindows } from "../../tests/checkers/wfc.ts";
import { corpusIsAbsent } from "../../tests/support/absent.ts";
import { entryOf } from "../../tests/support/entries.ts";
import {
  type Case,
  check,
  HARD_TITLES,
  hasSolution,
  readCases,
  solve,
} from "../../tests/support/wfc-corpus.ts";
import { geometricMean, verdict } from "../race.ts";
import { growth } from "../wfc/growth.ts";
import { startNativePeer } from "../wfc/native.ts";
import { npmPeer } from "../wfc/npm.ts";
import { otherCases } from "../wfc/others.ts";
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

function terrainRecipe(options: string, side: number): Recipe {
  return entryOf(`seed: 0\nmap: { size: ${side}, ${options} }`).recipe;
}

function terrain(options: string): (side: number, seed: number) => unknown {
  return (side, seed) => generate({ ...terrainRecipe(options, side), seed: String(seed) });
}

/** Makes a map from each seed and checks the first. One that cannot finish throws. */
function sweep<Made>(
  title: string,
  size: number,
  make: (seed: number) => Made,
  check: (made: Made) => void,
): void {
  const times = Array.from({ length: SEEDS }, (_, seed) => {
    const start = performance.now(), made = make(seed), end = performance.now();
    if (seed === 0) check(made);
    return end - start;
  });
  printRow(title, size, Math.max(...times).toFixed(0));
}

async function withNativePeer(part: (peer: Peer) => Promise<void>): Promise<void> {
  const command = Deno.env.get("WAYLOOM_WFC_PEER");
  if (!command) return console.log("Skipped: WAYLOOM_WFC_PEER names no command.");
  using peer = startNativePeer(command);
  await part(peer);
}

type Parts = Record<string, () => void | Promise<void>>;

const USUAL: Parts = {
  // First, so that the peak of memory is its own.
  async scale(): Promise<void> {
    await growth("Knot", [1024, 2048], (side, seed) => solve(sampleAt("Knot", side), seed));
    await growth("the default terrain", [1024, 2048], terrain(""));
    verdict("peak memory, MiB", process.resourceUsage().maxRSS / 1024, { atMost: 1024 });
  },

  connect: () => growth("caves, all joined", [1024], terrain("sample: caves, connect: all")),

  overlapping: () =>
    withNativePeer(async (peer) => {
      const ratios = await versus(peer, samples, 2e6);
      verdict("native peer, overlapping, geometric mean", geometricMean(ratios), { atLeast: 6 });
      // Chess, the first case, is settled by one decision.
      verdict("native peer, overlapping, least but Chess", Math.min(...ratios.slice(1)), {
        atLeast: 1.5,
      });
    }),

  tiled: () =>
    withNativePeer(async (peer) => {
      const ratios = await versus(peer, tilesets, 3e6);
      verdict("native peer, tiled, geometric mean", geometricMean(ratios), { atLeast: 3 });
      verdict("native peer, tiled, least", Math.min(...ratios), { atLeast: 1.5 });
    }),

  others: () =>
    withNativePeer(async (peer) => {
      const ratios = await versus(peer, otherCases(), 3e6);
      verdict("native peer, other samples, least", Math.min(...ratios), { atLeast: 1.5 });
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
};

const SWEEPS: Parts = {
  async npm(): Promise<void> {
    const ratios = await versus(npmPeer, npmCases, 3e5);
    verdict("npm peer on all cases, geometric mean", geometricMean(ratios), { atLeast: 20 });
  },

  finish(): void {
    const hard = cases.filter(({ title }) => HARD_TITLES.includes(title));
    printRow("case", "size", "worst ms");
    for (const task of [...cases, ...hard.map((task) => ({ ...task, size: 128 }))]) {
      sweep(task.title, task.size, (seed) => solve(task, seed), (cells) => check(task, cells));
    }
    console.log(`Every case finished on ${SEEDS} of ${SEEDS} seeds.`);
    const start = performance.now();
    assert.throws(
      () => solve(everyCase.find((task) => !hasSolution(task))!, 1),
      /there is no solution/,
    );
    verdict("Chess at 47 is refused, ms", performance.now() - start, { atMost: 1000 });
  },

  samples(): void {
    printRow("sample", "size", "worst ms");
    for (const name of SAMPLE_NAMES) {
      const recipe = terrainRecipe(`sample: ${name}`, 256);
      sweep(
        name,
        256,
        (seed) => generate({ ...recipe, seed: String(seed) }),
        (map) => checkWindows(map, false, recipe.sample, recipe),
      );
    }
    console.log(`Every built-in sample finished on ${SEEDS} of ${SEEDS} seeds.`);
  },
};

const PARTS = { ...USUAL, ...SWEEPS };

// Compiling is not what is measured.
for (const task of cases.filter((task) => workOf(task) < 200_000)) {
  for (let seed = 0; seed < 3; seed++) solve(task, seed);
}
for (const part of Deno.args.length > 0 ? Deno.args : Object.keys(USUAL)) {
  if (!(part in PARTS)) throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  console.log(`\n## ${part}\n`);
  await PARTS[part]();
}

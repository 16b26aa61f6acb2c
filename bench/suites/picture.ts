// Picture mazes of 200×150, from the gallery's owl or from the files that are named.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { growSpaghetti } from "../../src/engines/spaghetti/mod.ts";
import { readBitmap } from "../../src/formats/bitmap.ts";
import { readDarkness } from "../../src/kinds/spaghetti/picture.ts";
import {
  correlationOf,
  edgeShareOf,
  strongEdgesOf,
  subjectShareOf,
} from "../../tests/checkers/picture-maze.ts";
import { measureSpaghetti } from "../../tests/checkers/spaghetti.ts";
import { openerOf } from "../../tests/support/entries.ts";
import { verdict } from "../race.ts";

const SIZE = { width: 200, height: 150 }, SEEDS = ["11", "12"];
const OWL = join(import.meta.dirname!, "../../content/owl.svg");

for (const path of Deno.args.length > 0 ? Deno.args : [OWL]) {
  const file = openerOf({ [path]: readFileSync(path) })(path);
  const plan = readDarkness(file, SIZE), bitmap = readBitmap(file);
  const edges = strongEdgesOf(SIZE, bitmap);
  const runs = SEEDS.map((seed) => {
    const start = process.cpuUsage(), maze = growSpaghetti({ seed, ...plan });
    return { maze, seconds: process.cpuUsage(start).user / 1e6 };
  });
  const least = (measure: (maze: typeof runs[0]["maze"]) => number): number =>
    Math.min(...runs.map(({ maze }) => measure(maze)));
  console.log(`${basename(path)}, the worst of ${SEEDS.length} seeds:`);
  verdict("CPU seconds", Math.max(...runs.map(({ seconds }) => seconds)), { atMost: 2 });
  verdict("clear passage", least((maze) => measureSpaghetti(maze).leastClear), { atLeast: 0.45 });
  verdict("correlation, %", 100 * least((maze) => correlationOf(maze, bitmap)), { atLeast: 96 });
  verdict("strong edges followed", least((maze) => edgeShareOf(maze, edges)), { atLeast: 0.8 });
  verdict("solution in the subject", least((maze) => subjectShareOf(maze, edges)), {
    atLeast: 0.1,
  });
}

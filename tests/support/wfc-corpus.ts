// The cases of mxgmn's WaveFunctionCollapse, for the conformance tests and the benchmark.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Learning, learnModel, tileModel } from "../../src/engines/wfc/mod.ts";
import { parseEntry } from "../../src/entry/entry.ts";
import type { Tileset } from "../../src/formats/tileset/tileset.ts";
import type { Grid } from "../../src/grid/grid.ts";
import { generate, type Recipe } from "../../src/kinds/mod.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { checkPairs, checkWindows } from "../checkers/wfc.ts";
import { corpus } from "./absent.ts";

interface Listing {
  name: string;
  /** Tells apart the cases that share a name: "Hogs n=2 all", "Knots CE". */
  title: string;
  size: number;
  wrap: boolean;
  recipe: Recipe;
  /** The published counts. */
  counts: { patterns: number; right?: number; down?: number; weight?: number };
}

export type SampleCase = Listing & { sample: Grid<number[]>; learning: Learning };
export type TileCase = Listing & { rules: Tileset; subset?: string };
export type Case = SampleCase | TileCase;

const SYMMETRY_BY_POSES = { 1: "none", 2: "mirror", 8: "all" } as const;

/** The recipe of an entry that sits in the corpus and has these options. */
export function recipeOf(options: string | object) {
  const map = typeof options === "string" ? options : JSON.stringify(options);
  const entry = `---\nseed: 0\nmap: ${map}\n---\n`;
  return parseEntry(entry, "case.md", fileOpener(corpus)).recipe;
}

export function readCases(): Case[] {
  const { overlapping, tiled } = JSON.parse(readFileSync(join(corpus, "wfc/cases.json"), "utf8"));
  const cases: Case[] = [];
  for (const { name, size, periodic: wrap, N: n, ground, ...listed } of overlapping) {
    const symmetry = SYMMETRY_BY_POSES[listed.symmetry as 1 | 2 | 8];
    const learning = { n, symmetry, sampleWrap: listed.periodicInput, ground };
    const recipe = recipeOf({ sample: `wfc/samples/${name}.png`, ...learning, wrap });
    const { patterns, pairsRight: right, pairsDown: down, totalWeight: weight } = listed;
    cases.push({
      name,
      title: `${name} n=${n} ${symmetry}`,
      size,
      wrap,
      counts: { patterns, right, down, weight },
      recipe,
      sample: recipe.sample,
      learning,
    });
  }
  for (const { name, size, periodic: wrap, subset, ...listed } of tiled) {
    const tileset = `wfc/tilesets/${name}.xml`;
    const recipe = recipeOf({ kind: "tiles", tileset, subset: subset ?? undefined, wrap });
    cases.push({
      name,
      title: subset ? `${name} ${subset}` : name,
      size,
      wrap,
      counts: { patterns: listed.tiles, right: listed.pairsRight, down: listed.pairsDown },
      recipe,
      rules: recipe.tileset,
      subset: subset ?? undefined,
    });
  }
  return cases;
}

/** A chessboard cannot wrap round an odd number of cells. */
export function hasSolution({ name, size }: Case) {
  return name !== "Chess" || size % 2 === 0;
}

/** The cases on which solvers that restart finish almost no map of 128². */
export const HARD_TITLES = [
  "RedDot n=3 all",
  "Link2 n=3 all",
  "Cats n=3 mirror",
  "Skew1 n=3 all",
  "Hogs n=2 all",
  "Castle",
  "Summer",
  "FloorPlan",
  "Knots Dense",
  "Knots TE",
];

export function modelOf(task: Case) {
  return "sample" in task ? learnModel(task.sample, task.learning) : tileModel(task.rules);
}

export function solve({ recipe, size }: Case, seed: number): number[] {
  return generate({ ...recipe, width: size, height: size, seed: String(seed) }, { editable: true })
    .cells;
}

export function check(task: Case, cells: ArrayLike<number>) {
  const picture = { width: task.size, height: task.size, cells };
  if ("sample" in task) checkWindows(picture, task.wrap, task.sample, task.learning);
  else checkPairs(picture, task.wrap, task.rules);
}

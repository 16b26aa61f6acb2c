// How near a map's mix of terrains lies to its sample's, as total variation: the share of its cells
// that would have to change. Arguments pick parts.
import process from "node:process";
import { generate, type Recipe } from "../../src/kinds/mod.ts";
import { mixDistance, sharesIn } from "../../tests/checkers/wfc.ts";
import { corpusIsAbsent } from "../../tests/support/absent.ts";
import { DRAWN, sampleOption } from "../../tests/support/drawn-samples.ts";
import { hasSolution, readCases, recipeOf } from "../../tests/support/wfc-corpus.ts";
import { verdict } from "../race.ts";
import { TILED_MAPS } from "../wfc/others.ts";

if (corpusIsAbsent) {
  console.log("Skipped: WAYLOOM_CORPUS does not name the folder of test data.");
  Deno.exit();
}

const SEEDS = 10, SIZE = { width: 64, height: 48 }, LARGE = { width: 144, height: 120 };
const OWN = { atoll: sampleOption(DRAWN.atoll), farms: sampleOption(DRAWN.farms) };
const cases = readCases().filter(hasSolution);

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The mean over the seeds, in per cent. `counts` picks the terrains to compare. */
function distanceOf(
  recipe: Recipe,
  counts = (_item: number): boolean => true,
  size = SIZE,
): number {
  const aim = "sample" in recipe
    ? sharesIn(recipe.sample.cells.filter(counts))
    : sharesIn([...recipe.tileset.weights.keys()], recipe.tileset.weights);
  return 100 * mean(Array.from({ length: SEEDS }, (_, seed) => {
    const { cells } = generate({ ...recipe, ...size, seed: String(seed) }, { editable: true });
    return mixDistance(sharesIn(cells.filter(counts)), aim);
  }));
}

function meanOver(what: string, recipes: [string, Recipe][], atMost: number): void {
  const distances = recipes.map(([, recipe]) => distanceOf(recipe));
  const worst = Math.max(...distances), [title] = recipes[distances.indexOf(worst)];
  verdict(`${what} (worst: ${title}, ${worst.toFixed(1)}), mean %`, mean(distances), { atMost });
}

const PARTS: Record<string, () => void> = {
  corpus(): void {
    const samples = cases.filter((task) => "sample" in task);
    meanOver("mxgmn's samples with his options", samples.map((it) => [it.title, it.recipe]), 4);
    const chosen = new Map(samples.map(({ name, learning: { ground } }) => [
      name,
      recipeOf(`{ sample: wfc/samples/${name}.png, ground: ${ground} }`),
    ]));
    meanOver("mxgmn's samples with options chosen", [...chosen], 4);
  },

  others(): void {
    for (const [name, sample] of Object.entries({ ...OWN, ...TILED_MAPS })) {
      verdict(`${name}, %`, distanceOf(recipeOf(`{ ${sample} }`)), { atMost: 10 });
    }
  },

  steered(): void {
    // What a share or a shape governs is left out, since the sample no longer decides it.
    const steerings = [
      ["wrap: true", ""],
      ['connect: all, legend: { "~": { cost: blocked }, T: { cost: blocked } }', ""],
      ["shares: { T: { least: 25% } }", "T"],
      ["shape: island", "~"],
    ];
    for (const [options, governed] of steerings) {
      const recipe = recipeOf(`{ ${OWN.atoll}, ${options} }`);
      const counts = (item: number): boolean => recipe.sample.legend[item].symbol !== governed;
      verdict(`atoll with ${options.split(":")[0]}, %`, distanceOf(recipe, counts), { atMost: 10 });
    }
    for (const name of ["coast", "shore"] as const) {
      const recipe = recipeOf(`{ ${sampleOption(DRAWN[name])}, wrap: true }`);
      verdict(`${name} with wrap, %`, distanceOf(recipe), { atMost: 10 });
    }
    const blocked = 'legend: { "~": { cost: blocked } }';
    const islets = recipeOf(`{ ${sampleOption(DRAWN.islet)}, ${blocked}, connect: all }`);
    verdict("round islets with connect, %", distanceOf(islets), { atMost: 10 });
  },

  large(): void {
    for (const [name, sample] of Object.entries(TILED_MAPS)) {
      const distance = distanceOf(recipeOf(`{ ${sample} }`), undefined, LARGE);
      verdict(`${name} at 144×120, %`, distance, { atMost: 10 });
    }
    const side = 384, { width, height } = SIZE;
    for (const [name, sample] of Object.entries(OWN)) {
      const recipe = recipeOf(`{ ${sample}, size: ${side} }`), { cells } = generate(recipe);
      const parts: number[][] = [];
      cells.forEach((item, cell) => {
        const row = Math.floor(cell / side / height), column = Math.floor(cell % side / width);
        (parts[row * side / width + column] ??= []).push(item);
      });
      const aim = sharesIn(recipe.sample.cells);
      const distances = parts.map((part) => 100 * mixDistance(sharesIn(part), aim));
      const what = `${name}, each 64×48 part of ${side}² (worst ${
        Math.max(...distances).toFixed(1)
      })`;
      verdict(`${what}, mean %`, mean(distances), { atMost: 10 });
    }
  },

  tilesets(): void {
    const tilesets = cases.filter((task) => "rules" in task);
    meanOver(
      "mxgmn's tilesets against their weights",
      tilesets.map((it) => [it.title, it.recipe]),
      10,
    );
  },

  refusal(): void {
    const recipe = recipeOf(
      `{ ${OWN.atoll}, size: 512x384, n: 2, shares: { ".": { least: 70% }, T: { least: 25% } } }`,
    );
    const start = process.cpuUsage();
    try {
      generate(recipe);
    } catch {
      verdict(
        "a share out of reach at 512×384 is refused, CPU s",
        process.cpuUsage(start).user / 1e6,
        {
          atMost: 10,
        },
      );
      return;
    }
    throw new Error("The share was met, so this measures no refusal.");
  },
};

for (const part of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  if (!(part in PARTS)) throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  PARTS[part]();
}

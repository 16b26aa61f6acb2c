// Samples from outside mxgmn's set, which the solver's constants were not fitted to.
import { Random } from "../../src/core/random.ts";
import { learnModel } from "../../src/engines/wfc/mod.ts";
import { DRAWN, sampleOption } from "../../tests/support/drawn-samples.ts";
import { recipeOf, type SampleCase } from "../../tests/support/wfc-corpus.ts";

export const TILED_MAPS = {
  desert: "sample: tiled/tiled/examples/desert.tmx",
  island: "sample: tiled/tiled/examples/rpg/island.tmx",
  sewers: "sample: tiled/tiled/examples/sewers.tmx",
};

const PLAIN = "symmetry: all, shape: none, border: none, connect: none, places: 0, rivers: none, " +
  "realms: none, labels: none";

/** A square sample with a digit for each cell. */
function digits(
  side: number,
  n: number,
  symmetry: string,
  at: (x: number, y: number) => number,
): string {
  const line = [...Array(side).keys()], rows = line.map((y) => line.map((x) => at(x, y)).join(""));
  return `sample: ${JSON.stringify(rows)}, n: ${n}, symmetry: ${symmetry}, sampleWrap: true`;
}

export function otherCases(): SampleCase[] {
  const random = new Random("1", "samples");
  const options = {
    ...TILED_MAPS,
    atoll: sampleOption(DRAWN.atoll),
    "atoll n=2": `${sampleOption(DRAWN.atoll)}, n: 2`,
    farms: sampleOption(DRAWN.farms),
    "farms n=2": `${sampleOption(DRAWN.farms)}, n: 2`,
    caves: `sample: caves, ${PLAIN}`,
    dungeon: `sample: dungeon, ${PLAIN}`,
    noise: digits(24, 2, "all", () => random.below(5)),
    "one dot n=5": digits(12, 5, "all", (x, y) => Number(x === 5 && y === 5)),
    lattice: digits(12, 3, "all", (x, y) => Number(x % 4 === 0 || y % 6 === 0)),
    // Each decision settles a whole column, which leaves the peer almost nothing to do.
    bars: digits(16, 2, "none", (x) => 0x68e9 >> x & 1),
  };
  return Object.entries(options).map(([name, written]) => {
    const recipe = { ...recipeOf(`{ ${written} }`), looser: [] }, { sample } = recipe;
    const counts = { patterns: learnModel(sample, recipe).weights.length };
    return { name, title: name, size: 48, wrap: false, recipe, sample, learning: recipe, counts };
  });
}

// Samples from outside mxgmn's set, which the solver's constants were not fitted to.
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

export function otherCases(): SampleCase[] {
  const options = {
    ...TILED_MAPS,
    atoll: sampleOption(DRAWN.atoll),
    "atoll n=2": `${sampleOption(DRAWN.atoll)}, n: 2`,
    farms: sampleOption(DRAWN.farms),
    "farms n=2": `${sampleOption(DRAWN.farms)}, n: 2`,
    caves: `sample: caves, ${PLAIN}`,
    dungeon: `sample: dungeon, ${PLAIN}`,
  };
  return Object.entries(options).map(([name, written]) => {
    const recipe = { ...recipeOf(`{ ${written} }`), looser: [] }, { sample } = recipe;
    const counts = { patterns: learnModel(sample, recipe).weights.length };
    return { name, title: name, size: 48, wrap: false, recipe, sample, learning: recipe, counts };
  });
}

// What an endless map costs beside a plain solve, in CPU time, and that it is legal.
import { parseEntry } from "../../src/entry/entry.ts";
import { endless, generate, type Recipe } from "../../src/kinds/mod.ts";
import { builtInTileset } from "../../src/kinds/tiles/built-in/mod.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { checkPairs, checkWindows } from "../../tests/checkers/wfc.ts";
import { corpus } from "../../tests/support/absent.ts";
import { geometricMean, verdict } from "../race.ts";

const SIDE = 512, CHUNK = 32, CHUNKS = 9, CHECKED = 96, FEW_PATTERNS = 200;
const BARE = "places: 0, rivers: none, realms: none, labels: none";
const OWN = [
  "sample: islands",
  "sample: caves, connect: none",
  "sample: dungeon, connect: none",
  "kind: tiles, tileset: countryside",
  "kind: tiles, tileset: knotwork",
];
const CORPUS = [
  ...["Rooms", "Knot", "Town", "Office", "Cats", "RedDot"].map((name) =>
    `sample: wfc/samples/${name}.png`
  ),
  ...["Circuit", "FloorPlan", "Summer", "Castle"].map((name) =>
    `kind: tiles, tileset: wfc/tilesets/${name}.xml`
  ),
  "sample: tiled/tiled/examples/desert.tmx",
];

function recipeOf(options: string, side: number): Recipe {
  const entry = `---\nseed: 1\nmap: { ${options}, size: ${side}, ${BARE} }\n---\n`;
  return parseEntry(entry, "bench.md", fileOpener(corpus ?? ".")).recipe;
}

function millisecondsOf(job: () => unknown): number {
  const before = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Checks a part that crosses several seams. */
function checkLegal(recipe: Recipe, map: ReturnType<typeof endless>): void {
  const part = { width: CHECKED, height: CHECKED, cells: map.cellsAt(0, 0, CHECKED, CHECKED) };
  if (recipe.kind === "terrain") return checkWindows(part, false, recipe.sample, recipe);
  const { tileset } = recipe as Extract<Recipe, { kind: "tiles" }>;
  checkPairs(part, false, "builtIn" in tileset ? builtInTileset(tileset.builtIn) : tileset);
}

const ratios: number[] = [];
for (const options of [...OWN, ...corpus ? CORPUS : []]) {
  if (!Deno.args.every((part) => options.includes(part))) continue;
  // This also has the solver compiled before anything is timed.
  const { stats } = generate(recipeOf(options, 96)) as { stats: Record<string, unknown> };
  const recipe = recipeOf(options, SIDE), patterns = Number(stats.patterns ?? stats.tiles);
  const large = millisecondsOf(() => endless(recipe).cellsAt(1e9, -1e9, SIDE, SIDE));
  ratios.push(large / millisecondsOf(() => generate(recipe)));
  verdict(`${options}: ${SIDE}² over a plain solve`, ratios.at(-1)!, { atMost: 3 });

  const map = endless(recipe);
  const timeChunk = (at: number): number =>
    millisecondsOf(() => map.cellsAt(1013 * (at + 1), 777 * (at + 1), CHUNK, CHUNK));
  const times = Array.from({ length: CHUNKS }, (_, at) => timeChunk(at));
  const cold = times.sort((a, b) => a - b)[CHUNKS >> 1];
  checkLegal(recipe, map);
  const what = `  ${patterns} patterns: median milliseconds for a cold ${CHUNK}² chunk`;
  if (patterns < FEW_PATTERNS) verdict(what, cold, { atMost: 50 });
  else console.log(`        ${what}: ${cold.toFixed(2)}`);
}
verdict("geometric mean over a plain solve", geometricMean(ratios), { atMost: 3 });

// A map learned from a sample, by the overlapping model of Wave Function Collapse.
import * as z from "zod";
import type { Ground } from "../../art/ground.ts";
import { steeredOptionsOf } from "../../cells/canonical.ts";
import { type CellMap, usualThemeOf, withFeatures } from "../../cells/cell-map.ts";
import { FEATURES } from "../../cells/features/mod.ts";
import { featureShape, prepareFeatures } from "../../cells/features/options.ts";
import { legendOption } from "../../cells/ground/legend.ts";
import { isFileName, sourceOption } from "../../cells/ground/read.ts";
import { writeGround } from "../../cells/ground/write.ts";
import {
  DUNGEON_LEARNING,
  planDungeon,
  suitsDungeon,
  usualEntrance,
} from "../../cells/steering/dungeon/mod.ts";
import {
  constraintsOf,
  prepareSteering,
  publicSteeringEdits,
  type Steering,
  steeringShape,
} from "../../cells/steering/mod.ts";
import type { Landform } from "../../cells/steering/relief.ts";
import { planned } from "../../cells/steering/reroll.ts";
import { followTown, type Town, TOWN_WINDOW, townOf } from "../../cells/steering/town/mod.ts";
import { followRelief } from "../../cells/steering/weight-bias.ts";
import { followWorld, suitsWorld, WORLD_LEARNING } from "../../cells/steering/world/mod.ts";
import { sameName } from "../../cells/terrains.ts";
import { blame, InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import {
  type BaseMap,
  type GenerateOptions,
  MAP_FORMAT,
  type OptionEdit,
  type Report,
} from "../../core/map.ts";
import { formatNumber } from "../../core/words.ts";
import { type Constraint, type Learning, SYMMETRIES } from "../../engines/wfc/mod.ts";
import { choice, flag, integer, size } from "../../formats/values.ts";
import type { Point, Size } from "../../grid/grid.ts";
import { cellKind, type CellRecipe } from "../cell-kind.ts";
import type { Endless, EntryContext } from "../kind.ts";
import { endlessSample } from "./endless.ts";
import { belowOption, prepareEntrance, stairsFromAbove } from "./entrance.ts";
import { learningsFor } from "./learning.ts";
import { builtInSample, readSample, SAMPLE_NAMES } from "./samples.ts";
import { type SampleStats, solveSample } from "./solve.ts";
import { sourcePictures } from "./source-pictures.ts";
import {
  generateWithin,
  groundFromParent,
  prepareWithin,
  type Within,
  withinOption,
} from "./within.ts";

const LARGEST_WINDOW = 16;
const TEXT_THEME = "atlas";
/** A built-in sample's towns, rivers and names would stop where an endless map's first part does. */
const NO_FEATURES = Object.fromEntries(FEATURES.map(({ name }) => [name, undefined])) as object;

export const terrainShape = {
  sample: sourceOption().meta({ examples: SAMPLE_NAMES }).default("islands").describe(
    "What the map is learned from: rows of symbols, a file, a list of Tiled maps, or one of the built-in samples " +
      `(${SAMPLE_NAMES.map((name) => `\`${name}\``).join(", ")}), which bring their own defaults.`,
  ),
  legend: legendOption,
  size: size(1, LIMITS.side, LIMITS.cells).prefault("64x48").describe("Width and height in cells."),
  n: integer(1, LARGEST_WINDOW).optional().describe(
    "Every n×n window of the map occurs in the sample. 3 keeps more of its shapes than 2. " +
      "It is chosen from the sample unless given.",
  ),
  symmetry: choice(SYMMETRIES).optional().describe(
    "How the sample's windows may be turned. It is chosen from the sample unless given.",
  ),
  wrap: flag().default(false).describe("Make opposite edges of the map fit each other."),
  sampleWrap: flag().optional().describe(
    "Also learn the windows that cross the sample's edges. It is chosen from the sample unless given.",
  ),
  ground: flag().default(false).describe(
    "For side views: the map has the sample's ground along its bottom, and its sky along the top.",
  ),
  within: withinOption,
  wall: flag().optional().describe("Put a wall, with gates and towers, round a `town` or `port`."),
  ...steeringShape,
  ...featureShape,
  below: belowOption,
};

type TerrainOptions = z.output<z.ZodObject<typeof terrainShape>>;

export interface TerrainRecipe extends CellRecipe, Size, Learning {
  kind: "terrain";
  sample: Ground;
  /** The name of the sample's file, or of the built-in sample; absent for rows in the entry. */
  sampleName?: string;
  /** Other ways to learn the sample, which are tried in turn if the first gives no good map. */
  looser: Learning[];
  wrap: boolean;
  steering: Steering;
  /** Whether it is planned as a dungeon, by the shape `rooms`. */
  hasRooms?: true;
  /** Present if the map follows the plan of a town. */
  town?: Town;
  usualTheme: string;
  within?: Within;
}

export interface TerrainMap extends BaseMap, CellMap {
  kind: "terrain";
  stats: SampleStats;
}

const savedLearning = z.object({
  n: z.int(),
  symmetry: z.enum(SYMMETRIES),
  sampleWrap: z.boolean(),
})
  .optional();

export const terrain = cellKind<typeof terrainShape, TerrainRecipe, TerrainMap>("terrain", {
  summary: "A map learned from a small sample, by overlapping Wave Function Collapse.",
  needsSeed: true,
  shape: terrainShape,
  prepare,
  generate,
  endless(recipe): Endless {
    const { map } = endlessSample(recipe), { legend, art } = recipe.sample;
    return { legend, art, cellsAt: map.cellsAt.bind(map) };
  },
  groundOptions: (
    { below: _, ...written },
    { steering, sample, sampleName = "", town, within },
  ) => ({
    ...steeredOptionsOf(written, steering, sample.legend, !builtInSample(sampleName)),
    ...steering.entrance && { entrance: steering.entrance.at },
    // A town's rivers are cells of its ground.
    ...town?.rivers && { rivers: town.rivers },
    ...within && { within: groundFromParent(within) },
  }),
  saved: {
    stats: z.looseObject({
      patterns: z.int(),
      learning: savedLearning,
      loosened: savedLearning,
      warnings: z.array(z.string()).optional(),
    }),
  },
  figures,
  warnings: ({ stats }) => stats.warnings ?? [],
  // The page of a map within another shows its parent instead.
  sourcePictures: (recipe, map) => recipe.within ? [] : sourcePictures(recipe, map),
  publicEdits,
});

function prepare(written: TerrainOptions, context: EntryContext): TerrainRecipe {
  if (written.within) return prepareWithin(written, context);
  const { seed, open } = context;
  const builtIn = builtInSample(written.sample);
  const options = { ...builtIn?.options, ...written.endless && NO_FEATURES, ...written };
  const sample = readSample(options.sample, options.legend, open);
  const { size, wrap } = options;
  const usualPlaces = builtIn?.places && !written.endless ? [{ count: builtIn.places }] : [];
  const area = { ...size, legend: sample.legend }, { below } = written;
  if (below !== undefined) {
    options.entrance = stairsFromAbove({ ...written, below }, area, context);
    options.stairs ??= "auto";
  }
  const isRooms = sameName(options.shape ?? "", "rooms");
  const hasRooms = isRooms && !(wrap && written.shape === undefined) && suitsDungeon(size);
  const steering = prepareSteering({ ...options, ...isRooms && { shape: "none" } }, area, context);
  if (options.entrance) {
    steering.entrance = prepareEntrance(options.entrance, area, [below ? "below" : "entrance"]);
  }
  // A built-in sample's rooms and border yield to `wrap`. Cells to connect add to its `connect`.
  if (wrap && written.border === undefined) delete steering.border;
  if (builtIn?.options.connect && steering.connection?.points) steering.joinsAll = true;
  const hasShape = steering.landform !== undefined;
  const isWorld = steering.landform !== undefined && suitsWorld(sample, steering.landform);
  // An author who gives a built-in terrain another look still has the same town.
  const { legend } = builtIn ? readSample(options.sample, new Map(), open) : sample;
  const town = prepareTown(legend, options, context);
  const wanted = {
    ...(isWorld || town) && WORLD_LEARNING,
    ...hasRooms && DUNGEON_LEARNING,
    ...options,
  };
  const [learning, ...looser] = learningsFor(sample, wanted, { wrap, hasShape });
  return {
    kind: "terrain",
    seed,
    ...size,
    ...{ sample, ...learning, looser, wrap },
    ...isFileName(options.sample) && { sampleName: options.sample },
    steering,
    ...hasRooms && learning.n <= DUNGEON_LEARNING.n && { hasRooms },
    ...town && { town },
    travel: prepareFeatures({
      ...options,
      ...town && { rivers: undefined },
      places: options.places ?? usualPlaces,
    }),
    usualTheme: builtIn?.theme ?? usualThemeOf(sample, TEXT_THEME),
  };
}

function prepareTown(
  legend: Ground["legend"],
  options: Pick<TerrainOptions, "size" | "wall" | "rivers" | "n" | "endless">,
  { warn }: EntryContext,
): Town | undefined {
  const town = townOf(legend, options), { wall, n = TOWN_WINDOW, endless } = options;
  const refuse = (option: string, problem: string): never => {
    throw new InputError(problem, { option: [option] });
  };
  if (!town) return wall ? refuse("wall", "only a town has a wall. Add `sample: town`.") : town;
  if (endless) refuse("endless", "a town has one market and an edge, so it cannot be endless.");
  if (n === TOWN_WINDOW) return town;
  if (wall || town.rivers) refuse("n", `a town's wall and rivers need n: ${TOWN_WINDOW}.`);
  warn?.(`with n: ${n}, the town has no plan, and its streets may lead nowhere. Remove "n".`);
}

function generate(recipe: TerrainRecipe, options: GenerateOptions): TerrainMap {
  if (recipe.within) return generateWithin({ ...recipe, within: recipe.within }, options);
  const { kind, seed, width, height, wrap, sample: { parts: _, ...sample }, usualTheme } = recipe;
  const { cells, stats } = blame({ option: ["sample"] }, () => solve(recipe, options));
  const travel = { ...recipe.hasRooms && { entrance: entranceOf(recipe) }, ...recipe.travel };
  const map = withFeatures({ ...sample, width, height, cells }, travel, seed, {
    ...options,
    wrap,
  });
  return { format: MAP_FORMAT, kind, seed, stats, usualTheme, ...map };
}

function entranceOf(recipe: TerrainRecipe): Point {
  return recipe.steering.entrance?.at ?? usualEntrance(recipe, recipe.seed);
}

function solve(
  recipe: TerrainRecipe,
  options: GenerateOptions,
): Pick<TerrainMap, "cells" | "stats"> {
  const { seed, width, height, wrap, sample, steering, town } = recipe;
  if (steering.endless) {
    const { map, stats } = endlessSample(recipe);
    return { cells: map.cellsAt(0, 0, width, height), stats };
  }
  const area = { width, height, wrap, legend: sample.legend };
  const plan = (seed: string, landform?: Landform): Constraint[] => [
    // Open country is planned cell by cell. Any other sample is only told where it is low and high.
    ...landform && recipe.n <= WORLD_LEARNING.n && suitsWorld(sample, landform)
      ? [followWorld(area, seed, landform, sample, steering.shares)]
      : followRelief(area, seed, landform, sample),
  ];
  const constraints = [
    ...recipe.hasRooms
      ? planDungeon(sample, seed, entranceOf(recipe), steering.rerolls)
      : town
      ? followTown(town, area, seed, steering)
      : planned(plan, seed, steering),
    ...constraintsOf(steering, area),
  ];
  const settings = { width, height, wrap, seed, constraints, watch: options.watch };
  const hasShares = steering.shares.length > 0;
  try {
    return solveSample(sample, [recipe, ...recipe.looser], settings, hasShares);
  } catch (error) {
    // A dungeon's plan has a mix of its own, and yields to shares that are far from it.
    if (!recipe.hasRooms || !hasShares || !(error instanceof InputError)) throw error;
    return solve({ ...recipe, hasRooms: undefined }, options);
  }
}

function figures({ stats: { patterns, learning, loosened } }: TerrainMap): Report["figures"] {
  const figureOf = (label: string, options?: object): Report["figures"] =>
    options
      ? [{ label, value: Object.entries(options).map((it) => it.join(": ")).join(", ") }]
      : [];
  return [
    { label: "Patterns learned", value: formatNumber(patterns) },
    ...figureOf("Learned with", learning),
    ...figureOf("Where it is steered", loosened),
  ];
}

function publicEdits(recipe: TerrainRecipe): OptionEdit[] {
  const { sample, sampleName, steering } = recipe;
  const isFile = sampleName !== undefined && !builtInSample(sampleName);
  const sampleEdits = isFile ? writeSample(recipe, sample) : undefined;
  // The stairs' cell stands for the level above, which a copy of this entry would not have.
  const { entrance, stairs } = recipe.travel;
  const belowEdits = steering.entrance?.option?.[0] !== "below" ? [] : [
    { option: ["below"] },
    { option: ["entrance"], value: entrance },
    { option: ["stairs"], value: stairs },
  ];
  return [...sampleEdits ?? [], ...publicSteeringEdits(steering), ...belowEdits];
}

/** Edits that write `sample` into the entry, with whatever its old sample implied. */
export function writeSample(recipe: TerrainRecipe, sample: Ground): OptionEdit[] | undefined {
  const inline = writeGround(sample);
  if (inline === undefined) return undefined;
  const builtIn = builtInSample(recipe.sampleName ?? "");
  const theme = recipe.usualTheme === TEXT_THEME ? undefined : recipe.usualTheme;
  const implied = Object.entries({
    ...builtIn?.options,
    places: builtIn?.places,
    ...recipe.steering.endless && NO_FEATURES,
    theme,
    ...!recipe.steering.border && { border: undefined },
    ...builtIn?.options.shape === "rooms" && !recipe.hasRooms && { shape: undefined },
  });
  return [
    ...implied.map(([key, value]) => ({ option: [key], value, isDefault: true })),
    { option: ["sample"], value: inline.rows },
    { option: ["legend"], value: inline.legend },
  ];
}

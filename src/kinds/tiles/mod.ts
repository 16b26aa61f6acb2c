// A map laid from a tileset, by the tiled model of Wave Function Collapse.
import * as z from "zod";
import { groundOptionsOf } from "../../cells/canonical.ts";
import { type CellMap, withFeatures } from "../../cells/cell-map.ts";
import { featureShape, prepareFeatures } from "../../cells/features/options.ts";
import { checkEndless, endlessGuide } from "../../cells/steering/endless.ts";
import {
  constraintsOf,
  prepareSteering,
  publicSteeringEdits,
  type Steering,
  steeringShape,
} from "../../cells/steering/mod.ts";
import { planned } from "../../cells/steering/reroll.ts";
import { followRelief } from "../../cells/steering/weight-bias.ts";
import { blame, InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { type BaseMap, type GenerateOptions, MAP_FORMAT } from "../../core/map.ts";
import { suggest } from "../../core/suggest.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { drawCatalogue } from "../../draw/tiles.ts";
import { collapse, type Constraint, EndlessMap, tileModel } from "../../engines/wfc/mod.ts";
import { extensionOf, type OpenFile } from "../../formats/file.ts";
import { readTileset } from "../../formats/tileset/read.ts";
import type { Edges, Tileset } from "../../formats/tileset/tileset.ts";
import { choice, flag, size, text } from "../../formats/values.ts";
import { cellsBySide } from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import { cellKind, type CellRecipe } from "../cell-kind.ts";
import type { Endless, EntryContext, SourcePicture } from "../kind.ts";
import {
  BUILT_IN_NAMES,
  type BuiltInName,
  type BuiltInTileset,
  builtInTileset,
} from "./built-in/mod.ts";
import { connectPastWalls } from "./connect.ts";

const shape = {
  tileset: text().meta({ examples: BUILT_IN_NAMES }).default("countryside").describe(
    "`countryside`, `knotwork`, or a file: Wayloom's YAML, mxgmn's XML, or a Tiled tileset.",
  ),
  subset: text().optional().describe("One of the tileset's subsets, or of its Wang sets."),
  size: size(1, LIMITS.side, LIMITS.cells).prefault("30x20").describe("Width and height in tiles."),
  wrap: flag().default(false).describe("Make opposite sides fit, so that the map itself tiles."),
  ...steeringShape,
  ...featureShape,
};

export interface TilesRecipe extends CellRecipe, Size {
  kind: "tiles";
  /** A built-in tileset is only named, which keeps the recipe small. */
  tileset: Tileset | { builtIn: BuiltInName; subset?: string };
  wrap: boolean;
  steering: Steering;
}

export interface TilesMap extends BaseMap, CellMap {
  kind: "tiles";
  stats: { tiles: number; warnings?: string[] };
}

export const tiles = cellKind<typeof shape, TilesRecipe, TilesMap>("tiles", {
  summary: "A map laid from tiles whose edges fit, by Wave Function Collapse.",
  needsSeed: true,
  shape,
  prepare,
  generate,
  endless(recipe): Endless {
    const map = endlessTiles(recipe);
    return { ...artOf(recipe), cellsAt: map.cellsAt.bind(map) };
  },
  // A retouched picture moves the ground only if the tile gains or loses a symmetry.
  groundOptions: (written, { tileset }) => ({
    ...groundOptionsOf(written),
    tiles: "builtIn" in tileset ? [] : tileset.legend.map(({ name }) => name),
  }),
  saved: {
    stats: z.looseObject({ tiles: z.int(), warnings: z.array(z.string()).optional() }),
  },
  warnings: ({ stats }) => stats.warnings ?? [],
  figures: ({ legend }) => [{ label: "Oriented tiles", value: formatNumber(legend.length) }],
  sourcePictures,
  publicEdits: ({ steering }) => publicSteeringEdits(steering),
});

function prepare(
  options: z.output<z.ZodObject<typeof shape>>,
  context: EntryContext,
): TilesRecipe {
  const { seed, open } = context;
  const { size, wrap } = options;
  const tileset = blame(
    { option: ["tileset"] },
    () => findTileset(options.tileset, options.subset, open),
  );
  const steering = prepareSteering(options, { ...size, legend: tilesOf(tileset).legend }, context);
  const travel = prepareFeatures(options);
  return { kind: "tiles", seed, ...size, tileset, wrap, steering, travel };
}

function findTileset(
  name: string,
  subset: string | undefined,
  open: OpenFile,
): TilesRecipe["tileset"] {
  if (extensionOf(name) !== "") return readTileset(open(name), subset);
  const builtIn = choice(BUILT_IN_NAMES).safeParse(name).data;
  if (builtIn !== undefined) return subset === undefined ? { builtIn } : { builtIn, subset };
  throw new InputError(
    `there is no built-in tileset "${name}". ${suggest(name, BUILT_IN_NAMES)} ` +
      "A file is named with its extension.",
  );
}

function tilesOf(tileset: TilesRecipe["tileset"]): Tileset {
  return "builtIn" in tileset ? builtInTileset(tileset.builtIn, tileset.subset) : tileset;
}

function generate(recipe: TilesRecipe, options: GenerateOptions): TilesMap {
  const { kind, seed, width, height, wrap } = recipe;
  const warnings = new Set<string>(), warn = (warning: string): void => void warnings.add(warning);
  const cells = blame({ option: ["tileset"] }, () => {
    if (recipe.steering.endless) return endlessTiles(recipe).cellsAt(0, 0, width, height);
    const tileset = tilesOf(recipe.tileset), constraints = tileConstraints(tileset, recipe);
    const settings = { width, height, wrap, seed, constraints, watch: options.watch, warn };
    return collapse(tileModel(tileset), settings);
  });
  const { legend, art } = artOf(recipe);
  return {
    format: MAP_FORMAT,
    kind,
    seed,
    stats: { tiles: legend.length, ...warnings.size > 0 && { warnings: [...warnings] } },
    usualTheme: "tiles",
    ...withFeatures({ width, height, legend, cells }, recipe.travel, seed, { ...options, wrap }),
    art,
  };
}

/** Built-in tiles are copied, so that a caller who edits one map cannot change another entry's. */
function artOf(recipe: TilesRecipe): Pick<Tileset, "legend" | "art"> {
  const { legend, art } = tilesOf(recipe.tileset);
  return "builtIn" in recipe.tileset ? structuredClone({ legend, art }) : { legend, art };
}

function endlessTiles(recipe: TilesRecipe): EndlessMap {
  const tileset: BuiltInTileset = tilesOf(recipe.tileset), { seed } = recipe;
  const landform = checkEndless(recipe);
  const guide = tileset.guide?.(seed, landform) ?? endlessGuide(tileset.legend, seed, landform);
  return new EndlessMap(tileModel(tileset), { seed, guide });
}

/** The map's plan, what the tileset itself asks for, and the author's steering. */
function tileConstraints(tileset: BuiltInTileset, recipe: TilesRecipe): Constraint[] {
  const { legend, planner = followRelief, rim } = tileset;
  const { width, height, seed, wrap, steering } = recipe;
  const hasWalls = legend.some(({ walls }) => walls !== undefined);
  return [
    ...planned((...plan) => planner({ width, height, wrap, legend }, ...plan), seed, steering),
    ...rim && !wrap ? [rimOf(rim)] : [],
    ...constraintsOf(steering, recipe),
    ...hasWalls && steering.connection ? [connectPastWalls(steering.connection, legend)] : [],
  ];
}

function rimOf(itemsBySide: Edges<number[]>): Constraint {
  return (size) => ({
    demands: cellsBySide(size).map((cells, side) => ({
      cells,
      items: itemsBySide[side],
      label: "the tileset's rim",
      option: ["tileset"],
    })),
  });
}

function sourcePictures({ tileset }: TilesRecipe): SourcePicture[] {
  const { legend, art } = tilesOf(tileset);
  const caption = `The ${countOf(legend.length, "tile")} that the map was laid from, each way ` +
    "round that it may lie, with the name that pins it.";
  return [{ name: "tiles", caption, scene: drawCatalogue(legend, art) }];
}

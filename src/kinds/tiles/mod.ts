import type * as z from "zod";
import type { CellMap } from "../../core/cell-map.ts";
import { blame, InputError } from "../../core/errors.ts";
import type { Size } from "../../core/grid.ts";
import { LIMITS } from "../../core/limits.ts";
import { suggest } from "../../core/suggest.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { drawCellMap } from "../../draw/cells/mod.ts";
import { drawCatalogue } from "../../draw/tiles/catalogue.ts";
import { collapse, tileModel } from "../../engines/wfc/mod.ts";
import { extensionOf, type OpenFile } from "../../formats/file.ts";
import { readTileset } from "../../formats/tileset/read.ts";
import type { Tileset } from "../../formats/tileset/tileset.ts";
import { choice, flag, size, text } from "../../formats/values.ts";
import { canonicalCells, groundOptionsOf } from "../ground/canonical.ts";
import {
  type BaseMap,
  type BaseRecipe,
  type EntryContext,
  type Exhibit,
  type GenerateOptions,
  type Kind,
  MAP_FORMAT,
} from "../kind.ts";
import { prepareSteering, shareSteering, type Steering, steeringShape } from "../steering/mod.ts";
import {
  cellMapReport,
  planTravel,
  prepareTravel,
  savedCellMap,
  shareTravel,
  type TravelPlan,
  travelShape,
} from "../travel/mod.ts";
import { BUILT_IN_NAMES, type BuiltInName, builtInTileset } from "./built-in/mod.ts";
import { tileConstraints } from "./constraints.ts";

const shape = {
  tileset: text().meta({ examples: BUILT_IN_NAMES }).default("countryside").describe(
    "`countryside`, `knotwork`, or a file: Wayloom's YAML, mxgmn's XML, or a Tiled tileset.",
  ),
  subset: text().optional().describe("One of the tileset's subsets, or of its Wang sets."),
  size: size(1, LIMITS.side, LIMITS.cells).prefault("30x20").describe("Width and height in tiles."),
  wrap: flag().default(false).describe("Make opposite sides fit, so that the map itself tiles."),
  ...steeringShape,
  ...travelShape,
};

export interface TilesRecipe extends BaseRecipe, Size {
  kind: "tiles";
  /** A built-in tileset is only named, which keeps the recipe small. */
  tileset: Tileset | { builtIn: BuiltInName; subset?: string };
  wrap: boolean;
  steering: Steering;
  travel: TravelPlan;
}

export interface TilesMap extends BaseMap, CellMap {
  kind: "tiles";
  stats: { tiles: number };
}

export const tiles: Kind<typeof shape, TilesRecipe, TilesMap> = {
  summary: "A map laid from tiles whose edges fit, by Wave Function Collapse.",
  needsSeed: true,
  isPuzzle: false,
  shape,
  saved: savedCellMap("tiles"),
  prepare,
  generate,
  draw: drawCellMap,
  report: (map) =>
    cellMapReport(map, [{ label: "Oriented tiles", value: formatNumber(map.legend.length) }]),
  canonical: canonicalCells,
  // A retouched picture moves the ground only if the tile gains or loses a symmetry.
  groundOptions: (written, { tileset }) => ({
    ...groundOptionsOf(written),
    tiles: "builtIn" in tileset ? [] : tileset.legend.map(({ name }) => name),
  }),
  exhibits,
  share: ({ steering, travel }) => [...shareSteering(steering), ...shareTravel(travel)],
};

function prepare(
  options: z.output<z.ZodObject<typeof shape>>,
  { seed, open }: EntryContext,
): TilesRecipe {
  const { size, wrap } = options;
  const tileset = blame(
    { option: ["tileset"] },
    () => findTileset(options.tileset, options.subset, open),
  );
  const steering = prepareSteering(options, { ...size, legend: tilesOf(tileset).legend }, open);
  return { kind: "tiles", seed, ...size, tileset, wrap, steering, travel: prepareTravel(options) };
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
  const tileset = tilesOf(recipe.tileset);
  const constraints = tileConstraints(tileset, recipe);
  const settings = { width, height, wrap, seed, constraints, watch: options.watch };
  const cells = blame({ option: ["tileset"] }, () => collapse(tileModel(tileset), settings));
  // Built-in tiles are copied, so that a caller who edits one map cannot change another entry's.
  const { legend, art } = "builtIn" in recipe.tileset
    ? structuredClone({ legend: tileset.legend, art: tileset.art })
    : tileset;
  const ground = { width, height, legend, cells };
  const travel = planTravel(ground, recipe.travel, seed, options);
  return {
    format: MAP_FORMAT,
    kind,
    seed,
    stats: { tiles: legend.length },
    usualTheme: "tiles",
    ...ground,
    ...travel,
    art,
  };
}

function exhibits({ tileset }: TilesRecipe): Exhibit[] {
  const { legend, art } = tilesOf(tileset);
  const caption = `The ${countOf(legend.length, "tile")} that the map was laid from, each way ` +
    "round that it may lie, with the name that pins it.";
  return [{ name: "tiles", caption, scene: drawCatalogue(legend, art) }];
}

import type { z } from "zod";
import { type CellMap, type Ground, holdsSecrets } from "../../core/cell-map.ts";
import { blame, InputError } from "../../core/errors.ts";
import { drawCellMap } from "../../draw/cells/mod.ts";
import { canonicalCells, groundOptionsOf } from "../ground/canonical.ts";
import { isFileName, legendOption, readGround, sourceOption, writeGround } from "../ground/mod.ts";
import {
  type BaseMap,
  type BaseRecipe,
  type EntryContext,
  type GenerateOptions,
  type Kind,
  MAP_FORMAT,
  type OptionEdit,
} from "../kind.ts";
import {
  cellMapReport,
  planTravel,
  prepareTravel,
  savedCellMap,
  shareTravel,
  type TravelPlan,
  travelShape,
} from "../travel/mod.ts";
import { readSavedMap, type SchemaByKind } from "./saved.ts";

const shape = {
  source: sourceOption()
    .describe("Rows of symbols, or a file: text, CSV, JSON, PNG, Tiled, Moving AI or a map.json."),
  legend: legendOption,
  ...travelShape,
};

type Options = z.output<z.ZodObject<typeof shape>>;

export interface FileMap extends BaseMap, CellMap {
  kind: "file";
}

export type FileRecipe =
  & BaseRecipe
  & { kind: "file"; fileName?: string; travel: TravelPlan }
  & ({ ground: Ground } | { saved: BaseMap });

/** A saved map comes back as the kind that made it, so this kind must know the others. */
export function fileKind(
  others: Record<string, { saved: z.ZodType<BaseMap> }>,
): Kind<typeof shape, FileRecipe, FileMap> {
  const saved = savedCellMap<FileMap>("file");
  const schemas = Object.fromEntries(
    Object.entries({ ...others, file: { saved } }).map(([name, kind]) => [name, kind.saved]),
  );
  return {
    summary: "A map drawn elsewhere or saved earlier, with places and routes laid over it.",
    needsSeed: false,
    isPuzzle: false,
    shape,
    saved,
    prepare: (options, context) =>
      blame({ option: ["source"] }, () => prepare(options, context, schemas)),
    generate,
    draw: drawCellMap,
    report: cellMapReport,
    canonical: canonicalCells,
    groundOptions: (written) => ({ ...groundOptionsOf(written), seed: undefined }),
    share,
  };
}

function prepare(
  options: Options,
  { seed, open }: EntryContext,
  schemas: SchemaByKind,
): FileRecipe {
  const { source, legend } = options;
  const recipe = { kind: "file" as const, seed, travel: prepareTravel(options) };
  if (!isFileName(source)) return { ...recipe, ground: readGround(source, legend, open) };
  const file = open(source), saved = readSavedMap(file, schemas);
  if (saved === undefined) {
    return { ...recipe, fileName: source, ground: readGround(source, legend, () => file) };
  }
  checkAdditions(options, saved);
  return { ...recipe, fileName: source, saved };
}

function checkAdditions(options: Options, saved: BaseMap): void {
  if (options.legend.size > 0) {
    throw new InputError("a saved map has its own legend. Remove this one, or edit the file's.", {
      option: ["legend"],
    });
  }
  const added = (["places", "routes", "reach"] as const).find((key) => options[key]?.length);
  if (added === undefined || hasCells(saved)) return;
  throw new InputError(`"${added}" needs a map of terrain, and this is a saved ${saved.kind}.`, {
    option: [added],
  });
}

function hasCells(map: BaseMap): map is BaseMap & CellMap {
  return "legend" in map;
}

function generate(recipe: FileRecipe, options: GenerateOptions): FileMap {
  const map = "saved" in recipe ? recipe.saved : mapOf(recipe.ground, recipe.seed);
  const seed = recipe.seed || map.seed;
  const travel = hasCells(map) ? planTravel(map, recipe.travel, seed, options) : {};
  return { ...map, ...travel } as FileMap;
}

function mapOf({ width, height, ...ground }: Ground, seed: string): FileMap {
  return {
    format: MAP_FORMAT,
    kind: "file",
    seed,
    width,
    height,
    stats: { terrains: ground.legend.length },
    usualTheme: themeFor(ground),
    ...ground,
    routes: [],
    roads: [],
    places: [],
    reach: [],
  };
}

function themeFor({ art, legend }: Pick<Ground, "art" | "legend">): string {
  if (art !== undefined) return "tiles";
  // The atlas draws looks, and would only blur a picture that has none.
  return legend.some(({ look }) => look) ? "atlas" : "pixel";
}

function share(recipe: FileRecipe): OptionEdit[] {
  if ("saved" in recipe && hasCells(recipe.saved) && holdsSecrets(recipe.saved)) {
    // The page's own map.json is this map without them. It must not be taken for the author's file.
    const value = recipe.fileName === "map.json" ? "./map.json" : "map.json";
    return [
      { option: ["source"], value },
      ...Object.keys(travelShape).map((key) => ({ option: [key] })),
    ];
  }
  const inline = "ground" in recipe && recipe.fileName ? writeGround(recipe.ground) : undefined;
  if (inline === undefined) return shareTravel(recipe.travel);
  return [
    { option: ["source"], value: inline.rows },
    { option: ["legend"], value: inline.legend },
    ...shareTravel(recipe.travel),
  ];
}

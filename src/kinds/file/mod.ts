// A map drawn elsewhere, or a `map.json` of any kind from an earlier build.
import type { z } from "zod";
import type { Ground } from "../../art/ground.ts";
import { groundOptionsOf } from "../../cells/canonical.ts";
import { type CellMap, holdsSecrets, usualThemeOf, withFeatures } from "../../cells/cell-map.ts";
import { featureShape, firstListed, prepareFeatures } from "../../cells/features/options.ts";
import { legendOption } from "../../cells/ground/legend.ts";
import { isFileName, readGround, sourceOption } from "../../cells/ground/read.ts";
import { writeGround } from "../../cells/ground/write.ts";
import { blame, InputError } from "../../core/errors.ts";
import { type BaseMap, MAP_FORMAT, type OptionEdit } from "../../core/map.ts";
import { extensionOf, type InputFile, textOf } from "../../formats/file.ts";
import { parseJson } from "../../formats/json.ts";
import type { Mapping } from "../../formats/values.ts";
import { cellKind, type CellRecipe } from "../cell-kind.ts";
import { decodeByKind } from "../codec.ts";
import type { EntryContext, Kind } from "../kind.ts";

const shape = {
  source: sourceOption()
    .describe("Rows of symbols, or a file: text, CSV, JSON, PNG, Tiled, Moving AI or a map.json."),
  legend: legendOption,
  ...featureShape,
};

type FileOptions = z.output<z.ZodObject<typeof shape>>;

export interface FileMap extends BaseMap, CellMap {
  kind: "file";
}

export type FileRecipe =
  & CellRecipe
  & { kind: "file"; fileName?: string }
  & ({ ground: Ground; saved?: undefined } | { ground?: undefined; saved: BaseMap });

type KindTable = Record<string, Pick<Kind, "codec" | "isPuzzle">>;

/** A saved map comes back as the kind that made it, so this kind must know the others. */
export function fileKind(others: KindTable): Kind<typeof shape, FileRecipe, FileMap> {
  const file: Kind<typeof shape, FileRecipe, FileMap> = cellKind("file", {
    summary: "A map drawn elsewhere or saved earlier, with places and routes laid over it.",
    needsSeed: false,
    shape,
    prepare: (options, context) =>
      blame({ option: ["source"] }, () => prepare(options, context, kinds)),
    generate({ ground, saved, seed, travel }, options): FileMap {
      if (saved && !isCellMap(saved, kinds)) return saved as FileMap;
      const map = saved ?? mapOf(ground, seed);
      return withFeatures(map, travel, seed || map.seed, options) as FileMap;
    },
    groundOptions: (written) => ({ ...groundOptionsOf(written), seed: undefined }),
    publicEdits: writeSource,
  });
  const kinds: KindTable = { ...others, file };
  return {
    ...file,
    publicEdits(recipe): OptionEdit[] {
      const { saved, fileName } = recipe;
      const hasSecrets = saved && isCellMap(saved, kinds) && holdsSecrets(saved);
      return hasSecrets ? pointAtPublicMap(fileName) : file.publicEdits!(recipe);
    },
  };
}

function isCellMap(map: BaseMap, kinds: KindTable): map is BaseMap & CellMap {
  return !kinds[map.kind].isPuzzle;
}

function prepare(options: FileOptions, { seed, open }: EntryContext, kinds: KindTable): FileRecipe {
  const { source, legend } = options;
  const recipe = { kind: "file" as const, seed, travel: prepareFeatures(options) };
  if (!isFileName(source)) return { ...recipe, ground: readGround(source, legend, open) };
  const file = open(source), saved = readSavedMap(file, kinds);
  if (saved === undefined) {
    return { ...recipe, fileName: source, ground: readGround(source, legend, () => file) };
  }
  if (legend.size > 0) {
    throw new InputError("a saved map has its own legend. Remove this one, or edit the file's.", {
      option: ["legend"],
    });
  }
  const added = firstListed(options);
  if (added === undefined || isCellMap(saved, kinds)) return { ...recipe, fileName: source, saved };
  throw new InputError(`"${added}" needs a map of terrain, and this is a saved ${saved.kind}.`, {
    option: [added],
  });
}

/** The map just as it was saved; undefined if the file is not a saved map at all. */
function readSavedMap(file: InputFile, kinds: KindTable): BaseMap | undefined {
  if (extensionOf(file.path) !== "json") return undefined;
  return blame({ file: file.path }, () => {
    const text = textOf(file);
    if (!text.trimStart().startsWith("{")) return undefined;
    const value = parseJson(text) as Mapping;
    return "format" in value ? decodeByKind(value, kinds) : undefined;
  });
}

function mapOf(ground: Ground, seed: string): BaseMap & Ground & { usualTheme: string } {
  const { width, height, ...rest } = ground;
  const stats = { terrains: ground.legend.length }, usualTheme = usualThemeOf(ground, "pixel");
  return { format: MAP_FORMAT, kind: "file", seed, width, height, stats, usualTheme, ...rest };
}

/** Writes a small file into the entry, so that the entry can be copied without it. */
function writeSource({ ground, fileName }: FileRecipe): OptionEdit[] {
  const inline = ground && fileName ? writeGround(ground) : undefined;
  if (inline === undefined) return [];
  return [{ option: ["source"], value: inline.rows }, { option: ["legend"], value: inline.legend }];
}

/** Replaces a saved map that has secrets with the page's own `map.json`, which has none. */
function pointAtPublicMap(fileName: string | undefined): OptionEdit[] {
  // It must not be taken for the author's file.
  const value = fileName === "map.json" ? "./map.json" : "map.json";
  return [
    { option: ["source"], value },
    ...Object.keys(featureShape).map((key) => ({ option: [key] })),
  ];
}

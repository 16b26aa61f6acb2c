// From what an author gives as a sample or a source, in any format, to a ground.
import * as z from "zod";
import type { Ground } from "../../art/ground.ts";
import { blame, InputError } from "../../core/errors.ts";
import { isPng } from "../../formats/bitmap.ts";
import { readColorGrid } from "../../formats/color-grid.ts";
import { isCsv, readCsv } from "../../formats/csv.ts";
import { extensionOf, type InputFile, type OpenFile, textOf } from "../../formats/file.ts";
import { readJsonRows } from "../../formats/json.ts";
import { isMovingAiMap, MOVING_AI_TERRAINS, readMovingAiMap } from "../../formats/movingai.ts";
import { readRows } from "../../formats/rows.ts";
import { type SymbolGrid, symbolKey } from "../../formats/symbols.ts";
import { isTiledMap, readTiledGround } from "../../formats/tiled/read.ts";
import { mustBe } from "../../formats/values.ts";
import {
  applyLegend,
  type Legend,
  type Source,
  type SourceTerrain,
  terrainOfColor,
} from "./legend.ts";

const ADVICE_BY_EXTENSIONS = {
  "jpg jpeg gif webp tif tiff heic avif psd ase aseprite svg pdf":
    "Save it as a PNG with one pixel a cell and a few flat colours; a photograph will not do",
  "xlsx xls ods numbers": "Save the sheet as CSV",
};
/** A project or a level of LDtk's names the editor in its header, whatever the file is called. */
const LDTK_HEADER = /^\s*\{\s*"__header__"\s*:[^}]*LDtk/;

/** Rows of symbols, as one text or as a list of rows, or the name of a file. */
export function sourceOption(): z.ZodType<string> {
  const isRows = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((row) => typeof row === "string");
  return z.preprocess(
    (value) => isRows(value) ? `${value.join("\n")}\n` : value,
    z.string(mustBe("rows of symbols after a `|`, or the name of a file")),
  ).meta({ type: ["string", "array"] });
}

/** A name is one line with a word in it; anything else is rows of symbols. */
export function isFileName(source: string): boolean {
  return !source.includes("\n") && /\p{L}{2}/u.test(source);
}

/** Errors in the legend name their option; the caller adds the option that `source` came from. */
export function readGround(source: string, legend: Legend, open: OpenFile): Ground {
  if (isFileName(source)) return readGroundFile(open(source), legend);
  return applyLegend(sourceOf(readRows(source, keysOf(legend))), legend);
}

export function readGroundFile(file: InputFile, legend: Legend): Ground {
  return applyLegend(blame({ file: file.path }, () => readSource(file, legend)), legend);
}

function readSource(file: InputFile, legend: Legend): Source {
  const extension = extensionOf(file.path);
  if (extension === "png" || extension === "bmp" || isPng(file)) {
    return sourceOf(readColorGrid(file, legend.size), terrainOfColor);
  }
  for (const [extensions, advice] of Object.entries(ADVICE_BY_EXTENSIONS)) {
    if (!extensions.split(" ").includes(extension)) continue;
    throw new InputError(`a .${extension} file cannot be read as a map. ${advice}.`);
  }
  if (isTiledMap(file)) return readTiledGround(file);
  const text = textOf(file);
  if (extension.startsWith("ldtk") || LDTK_HEADER.test(text)) {
    throw new InputError(
      "LDtk files are not read. Have LDtk export the level for Tiled, or an IntGrid layer as CSV.",
    );
  }
  if (extension === "json") return sourceOf(readJsonRows(text));
  if (isCsv(file.path)) return sourceOf(readCsv(text, keysOf(legend)));
  if (!isMovingAiMap(text)) return sourceOf(readRows(text, keysOf(legend)));
  return sourceOf(readMovingAiMap(text), (symbol) => ({ symbol, ...MOVING_AI_TERRAINS[symbol] }));
}

function keysOf(legend: Legend): string[] {
  return [...legend.keys()].map(symbolKey);
}

function sourceOf(
  { symbols, ...grid }: SymbolGrid,
  describe: (symbol: string) => SourceTerrain = (symbol) => ({ symbol }),
): Source {
  return { ...grid, legend: symbols.map(describe) };
}

// Which part of a picture, of rows of symbols or of a Tiled map is the shape.
import type { Bitmap } from "../../art/bitmap.ts";
import { rgbOf } from "../../art/color.ts";
import type { Ground } from "../../art/ground.ts";
import { blame, InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import type { Mask } from "../../engines/outline.ts";
import { isPicture, readBitmap } from "../../formats/bitmap.ts";
import { isCsv, readCsvRows } from "../../formats/csv.ts";
import { extensionOf, type InputFile, type OpenFile, textOf } from "../../formats/file.ts";
import { readRows } from "../../formats/rows.ts";
import { BLANK, gridOfRows, type SymbolGrid, symbolKey } from "../../formats/symbols.ts";
import type { Box } from "../../grid/box.ts";
import type { Grid } from "../../grid/grid.ts";
import { isFileName, readGroundFile } from "./read.ts";

/** 1 for the shape, and 0 for what surrounds it. */
export type Silhouette = Grid<Uint8Array>;

const EMPTY_SYMBOLS = [BLANK, ".", "0", "-", "_", "·", "⬜", "false"];
/** Of 255. A picture whose tones are closer than this is all one colour. */
const LEAST_CONTRAST = 24;

/** From rows or a file. `names` are the option's other values, for when one is misspelt. */
export function readSilhouette(
  written: string,
  names: readonly string[],
  open: OpenFile,
): Silhouette {
  if (!isFileName(written)) return silhouetteOfRows(written);
  if (extensionOf(written) !== "") return silhouetteOfFile(open(written));
  throw new InputError(`there is no shape called "${written}". ${suggest(written, names)}`);
}

/** The part within `box`, made smaller if either side is longer than `mostSide`. */
export function resample(source: Silhouette, box: Box, mostSide: number): Mask {
  const scale = Math.min(1, mostSide / Math.max(box.width, box.height));
  const width = Math.max(1, Math.round(box.width * scale));
  const height = Math.max(1, Math.round(box.height * scale));
  const cells = Array.from({ length: width * height }, (_, cell) => {
    const x = box.x + Math.floor((cell % width + 0.5) * box.width / width);
    const y = box.y + Math.floor((Math.floor(cell / width) + 0.5) * box.height / height);
    return source.cells[y * source.width + x];
  });
  return { width, height, cells };
}

/** The mask as an author would type it. */
export function silhouetteRows({ width, height, cells }: Mask): string {
  return Array.from({ length: height }, (_, row) => {
    const line = cells.slice(row * width, (row + 1) * width);
    return `${line.map((cell) => cell === 1 ? "X" : ".").join("")}\n`;
  }).join("");
}

function silhouetteOfFile(file: InputFile): Silhouette {
  return blame({ file: file.path }, () => {
    if (isPicture(file)) return silhouetteOfPicture(readBitmap(file));
    if (extensionOf(file.path) === "txt") return silhouetteOfRows(textOf(file));
    if (isCsv(file.path)) return silhouetteOfSymbols(gridOfRows(readCsvRows(textOf(file), [])));
    const ground = readGroundFile(file, new Map());
    const symbols = ground.legend.flatMap(({ symbol }) => symbol ?? []);
    if (symbols.length === ground.legend.length) return silhouetteOfSymbols({ ...ground, symbols });
    return silhouetteOfPicture(bitmapOf(ground));
  });
}

function silhouetteOfRows(text: string): Silhouette {
  // With no other symbol for the outside, spaces are cells, and rows may stop short.
  const spacesAreCells = !EMPTY_SYMBOLS.some((symbol) => symbol !== BLANK && text.includes(symbol));
  return silhouetteOfSymbols(readRows(text, spacesAreCells ? [BLANK] : []));
}

function silhouetteOfSymbols({ width, height, cells, symbols }: SymbolGrid): Silhouette {
  // Tiled's CSV export writes -1 for an empty cell, and there 0 is a tile.
  const nothing = symbols.includes("-1") ? -1 : 0;
  const isEmpty = (symbol: string): boolean =>
    /\d/.test(symbol) ? Number(symbol) === nothing : EMPTY_SYMBOLS.includes(symbol);
  const isShape = symbols.map((symbol) => Number(!isEmpty(symbolKey(symbol).normalize("NFKC"))));
  if (symbols.length > 1 && !isShape.includes(0)) {
    throw new InputError(
      `nothing says whether "${symbols[0]}" or "${symbols[1]}" is the shape. ` +
        'Write "." for what lies outside it.',
    );
  }
  return { width, height, cells: Uint8Array.from(cells, (index) => isShape[index]) };
}

/** The shape is what is opaque; failing that what is dark, or what is light within a dark border. */
function silhouetteOfPicture({ width, height, rgba }: Bitmap): Silhouette {
  const cells = new Uint8Array(width * height).map((_, pixel) => rgba[4 * pixel + 3] >> 7);
  if (cells.includes(0)) return { width, height, cells };
  const tones = cells.map((_, pixel) =>
    (3 * rgba[4 * pixel] + 6 * rgba[4 * pixel + 1] + rgba[4 * pixel + 2]) / 10
  );
  const darkest = tones.reduce((a, b) => Math.min(a, b));
  const lightest = tones.reduce((a, b) => Math.max(a, b));
  if (lightest - darkest < LEAST_CONTRAST) return { width, height, cells };
  const dark = { width, height, cells: tones.map((tone) => Number(2 * tone < darkest + lightest)) };
  return fillsBorder(dark) ? { ...dark, cells: dark.cells.map((isDark) => 1 - isDark) } : dark;
}

function fillsBorder({ width, height, cells }: Silhouette): boolean {
  for (let row = 0; row < height; row++) {
    const line = cells.subarray(row * width, (row + 1) * width);
    const isFull = row === 0 || row === height - 1 ? !line.includes(0) : line[0] & line[width - 1];
    if (!isFull) return false;
  }
  return true;
}

function bitmapOf({ width, height, cells, legend }: Ground): Bitmap {
  const pixels = legend.map(({ color, opacity }) => [...rgbOf(color), opacity === 0 ? 0 : 255]);
  const rgba = new Uint8Array(4 * cells.length);
  cells.forEach((index, cell) => rgba.set(pixels[index], 4 * cell));
  return { width, height, rgba };
}

// A picture as a grid: each pixel is a cell, and each colour a symbol.
import type { Bitmap } from "../art/bitmap.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import { readBitmap, readHeader } from "./bitmap.ts";
import type { InputFile } from "./file.ts";
import { checkGridSize, type SymbolGrid } from "./symbols.ts";

/** The symbol of every pixel that cannot be seen, whatever colour it hides. */
export const TRANSPARENT = "transparent";

/** A picture this small, or with this few colours, is accepted however soft its edges are. */
const TRUSTED_PIXELS = 32 * 32, TRUSTED_COLORS = 16;
/** Neighbours that differ by no more than this in every channel are shades of one colour. */
const SHADE_STEP = 12;

const ADVICE = "Each pixel is one cell and each colour one terrain, so shrink it to one pixel a " +
  "cell with smoothing off (nearest neighbour), and reduce it to a few flat colours.";

/** Symbols are `#rrggbb`, `#rrggbbaa` or `transparent`. A legend names `namedColors` of them. */
export function readColorGrid(file: InputFile, namedColors: number): SymbolGrid {
  checkGridSize(readHeader(file), `It may be a photograph or an enlargement. ${ADVICE}`);
  const bitmap = readBitmap(file), { width, height, rgba } = bitmap;
  const pixels = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const indexByColor = new Map<number, number>();
  const cells = new Array<number>(width * height);
  for (let cell = 0; cell < cells.length; cell++) {
    const color = rgba[4 * cell + 3] === 0 ? 0 : pixels.getInt32(4 * cell);
    if (!indexByColor.has(color)) indexByColor.set(color, indexByColor.size);
    if (indexByColor.size > LIMITS.colors + namedColors) {
      refuse(`over ${formatNumber(LIMITS.colors)}`);
    }
    cells[cell] = indexByColor.get(color)!;
  }
  const isTrusted = cells.length <= TRUSTED_PIXELS ||
    indexByColor.size <= TRUSTED_COLORS + namedColors;
  if (!isTrusted && hasSoftEdges(bitmap)) refuse(formatNumber(indexByColor.size));
  return { width, height, cells, symbols: [...indexByColor.keys()].map(symbolOfColor) };
}

function refuse(colors: string): never {
  throw new InputError(
    `this picture has ${colors} colours, and looks like a photograph or a smoothed enlargement. ` +
      ADVICE,
  );
}

function symbolOfColor(color: number): string {
  if (color === 0) return TRANSPARENT;
  return `#${(color >>> 0).toString(16).padStart(8, "0").replace(/ff$/, "")}`;
}

/** Whether most changes of colour along the rows are slight, or are steps in a blend. */
function hasSoftEdges({ width, rgba }: Bitmap): boolean {
  const distance = (a: number, b: number): number => {
    let most = 0;
    for (let channel = 0; channel < 4; channel++) {
      most = Math.max(most, Math.abs(rgba[4 * a + channel] - rgba[4 * b + channel]));
    }
    return most;
  };
  let changes = 0, soft = 0;
  for (let pixel = 1; pixel < rgba.length / 4 - 1; pixel++) {
    const before = distance(pixel - 1, pixel), after = distance(pixel, pixel + 1);
    if (before === 0 || pixel % width === 0) continue;
    changes++;
    const isBlend = after > 0 && before + after <= distance(pixel - 1, pixel + 1) + 1;
    if (before <= SHADE_STEP || isBlend) soft++;
  }
  return soft > 0.4 * changes;
}

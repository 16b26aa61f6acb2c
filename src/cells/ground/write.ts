import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { readRows, symbolsOf } from "../../formats/rows.ts";
import type { Legend } from "./legend.ts";

/** More than this is no longer a recipe that anyone would copy from a page. */
const MOST_CELLS = 128 * 128;
/** For colours, which have no symbols of their own. */
const SPARE_SYMBOLS = ".~^+o=*%xabcdefghijkmnpqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ";

/** Inline rows and a legend that read back as the same ground; undefined if none would. */
export function writeGround(ground: Ground): { rows: string; legend: Legend } | undefined {
  const { width, height, cells } = ground;
  const symbols = ground.legend.map(({ symbol }, item) => symbol ?? SPARE_SYMBOLS.at(item) ?? "");
  const isPlain = ground.art === undefined && ground.legend.every((it) => it.opacity === undefined);
  if (!isPlain || cells.length > MOST_CELLS || new Set([...symbols, ""]).size <= symbols.length) {
    return undefined;
  }
  const separator = symbols.every((symbol) => symbolsOf(symbol).length === 1) ? "" : " ";
  const rows = Array.from({ length: height }, (_, y) => {
    const row = cells.slice(y * width, (y + 1) * width).map((item) => symbols[item]);
    return `${row.join(separator)}\n`;
  }).join("");
  if (!readsBack(rows, symbols, ground)) return undefined;
  const items = ground.legend.map(({ name, look, color, cost }, item) =>
    [symbols[item], { name, ...(look && { look }), color, cost }] as const
  );
  return { rows, legend: new Map(items) };
}

/** Rows cannot hold every symbol: a word with a space in it, say, or a last row of blanks. */
function readsBack(rows: string, symbols: string[], { width, cells }: Ground): boolean {
  try {
    const grid = readRows(rows, symbols);
    return grid.width === width && grid.cells.length === cells.length &&
      cells.every((item, cell) => grid.symbols[grid.cells[cell]] === symbols[item]);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

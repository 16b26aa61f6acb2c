import type { Ground } from "../../art/ground.ts";
import { joinRows, readsBack, symbolsOf } from "../../formats/rows.ts";
import type { Legend } from "./legend.ts";

/** More than this is no longer a recipe that anyone would copy from a page. */
const MOST_CELLS = 128 * 128;
/** For colours, which have no symbols of their own. */
const SPARE_SYMBOLS = ".~^+o=*%xabcdefghijkmnpqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ";

/** Inline rows and a legend that read back as the same ground; undefined if none would. */
export function writeGround(ground: Ground): { rows: string; legend: Legend } | undefined {
  const symbols = ground.legend.map(({ symbol }, item) => symbol ?? SPARE_SYMBOLS.at(item) ?? "");
  const isPlain = ground.art === undefined && ground.legend.every((it) => it.opacity === undefined);
  const areDistinct = new Set([...symbols, ""]).size > symbols.length;
  if (!isPlain || !areDistinct || ground.cells.length > MOST_CELLS) return undefined;
  const separator = symbols.every((symbol) => symbolsOf(symbol).length === 1) ? "" : " ";
  const rows = joinRows(ground, symbols, separator);
  // Rows cannot hold every symbol: a word with a space in it, say, or a last row of blanks.
  if (!readsBack(rows, symbols, ground, symbols)) return undefined;
  const items = ground.legend.map(({ name, look, color, cost }, item) =>
    [symbols[item], { name, ...(look && { look }), color, cost }] as const
  );
  return { rows, legend: new Map(items) };
}

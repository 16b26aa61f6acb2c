// What the readers of text, spreadsheets and JSON have in common: rows of symbols become a grid.
import { InputError } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import { LIMITS } from "../core/limits.ts";
import { countOf, formatNumber } from "../core/words.ts";
import type { Grid, Size } from "../grid/grid.ts";

/** The symbol of a space in text, and of an empty cell in a spreadsheet. */
export const BLANK = " ";

/** `cells` are indexes into `symbols`, which are in order of first appearance. */
export interface SymbolGrid extends Grid<number[]> {
  symbols: string[];
}

export interface SymbolRow {
  /** From 1. */
  line?: number;
  /** A string stands for its characters. */
  symbols: string | readonly string[];
}

/**
 * Equal for symbols that mean the same. Editors differ in how they store accents and emoji, and
 * spreadsheets capitalise words and write 1 as 1.0.
 */
export function symbolKey(symbol: string): string {
  const key = symbol.normalize("NFC").replace(/[\ufe0e\ufe0f]|(?<=^-?\d+)\.0+$/g, "") || BLANK;
  return /^\p{L}{3}/u.test(key) ? key.normalize("NFKC").toLowerCase().replace(/\s+/g, " ") : key;
}

export function checkGridSize(
  { width, height }: Size,
  advice: string = "Use a smaller one.",
): void {
  if (width * height <= LIMITS.cells && Math.max(width, height) <= LIMITS.side) return;
  throw new InputError(
    `this map is too large, at ${formatNumber(width)}×${formatNumber(height)} cells or more. ` +
      `The limits are ${formatNumber(LIMITS.cells)} cells and ${formatNumber(LIMITS.side)} ` +
      `a side. ${advice}`,
  );
}

/** Call the result with each row's width as it is read, so that reading stops at the limit. */
export function sizeGuard(): (width: number) => void {
  let cells = 0, height = 0;
  return (width) => {
    cells += width;
    height++;
    checkGridSize({ width: Math.floor(cells / height), height });
  };
}

export function gridOfRows(rows: readonly SymbolRow[], raggedAdvice?: string): SymbolGrid {
  const width = usualWidth(rows), height = rows.length;
  if (width === 0) throw new InputError("there are no cells here. Write a row of symbols a line.");
  checkGridSize({ width, height });
  checkWidths(rows, width, raggedAdvice);

  const symbols: string[] = [];
  const indexBySpelling = new Map<string, number>();
  const learn = (symbol: string): number => {
    const key = symbolKey(symbol);
    const index = indexBySpelling.get(key) ?? symbols.push(symbol || BLANK) - 1;
    indexBySpelling.set(key, index).set(symbol, index);
    if (symbols.length <= LIMITS.symbols) return index;
    throw new InputError(
      `there are more than ${formatNumber(LIMITS.symbols)} different symbols here. ` +
        "Give each terrain one symbol.",
    );
  };
  const cells = new Array<number>(width * height);
  let cell = 0;
  for (const row of rows) {
    for (const symbol of row.symbols) cells[cell++] = indexBySpelling.get(symbol) ?? learn(symbol);
  }
  return { width, height, cells, symbols };
}

/** The width that most rows have, so that the odd one out is blamed even when it comes first. */
export function usualWidth(rows: readonly SymbolRow[]): number {
  const rowsByWidth = groupBy(rows, (row) => row.symbols.length);
  return [...rowsByWidth].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? 0;
}

function checkWidths(rows: readonly SymbolRow[], width: number, advice?: string): void {
  const odd = rows.findIndex((row) => row.symbols.length !== width);
  if (odd === -1) return;
  const usual = rows.findIndex((row) => row.symbols.length === width);
  throw new InputError(
    `row ${odd + 1} has ${countOf(rows[odd].symbols.length, "cell")}, but row ${usual + 1} has ` +
      `${formatNumber(width)}. ${advice ?? "Make every row the same length."}`,
    { line: rows[odd].line },
  );
}

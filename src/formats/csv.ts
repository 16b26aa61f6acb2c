// CSV and TSV as spreadsheets save them: a cell of the sheet is a cell of the map.
import { CsvError, parse } from "csv-parse/sync";
import type { Ground } from "../art/ground.ts";
import { InputError } from "../core/errors.ts";
import { extensionOf } from "./file.ts";
import { joinRows, linesOf } from "./rows.ts";
import {
  BLANK,
  gridOfRows,
  sizeGuard,
  type SymbolGrid,
  symbolKey,
  type SymbolRow,
  usualWidth,
} from "./symbols.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How many rows are enough to tell the delimiter. */
const ROWS_TO_JUDGE = 16;
/** Where no more than this fraction of the cells are empty, they may just have been missed. */
const MOST_MISSED = 0.05;

interface CsvRow extends SymbolRow {
  /** An empty cell is "". */
  symbols: string[];
}

/** `known` holds a legend's keys: with " " among them, every empty cell is part of the map. */
export function readCsv(text: string, known: readonly string[]): SymbolGrid {
  const rows = readCsvRows(text, known), grid = gridOfRows(rows);
  if (!known.includes(BLANK)) checkGaps(rows);
  return grid;
}

export function isCsv(path: string): boolean {
  return ["csv", "tsv"].includes(extensionOf(path));
}

export function readCsvRows(text: string, known: readonly string[]): CsvRow[] {
  const lines = linesOf(text).map((line) => line.text);
  // Excel takes a first line of `sep=;` as naming the delimiter.
  const declared = /^sep=(.)\s*$/i.exec(lines[0])?.[1];
  if (declared !== undefined) lines[0] = "";
  const filled = lines.filter((line) => line.trim() !== "");
  const delimiter = declared ?? likeliestDelimiter(filled.slice(0, ROWS_TO_JUDGE));
  const all = parseRows(lines, delimiter);
  const rows = known.includes(BLANK) ? all : withoutMargins(all);
  checkHeadings(rows, known);
  return rows;
}

function parseRows(lines: readonly string[], delimiter: string): CsvRow[] {
  const rows: CsvRow[] = [];
  const guard = sizeGuard();
  const keep = (record: string[], { lines: line }: { lines: number }): null => {
    if (record.length === 1 && symbolOfCell(record[0]) === "") return null;
    rows.push({ line, symbols: record.map(symbolOfCell) });
    guard(record.length);
    return null;
  };
  try {
    parse(lines.join("\n"), { delimiter, trim: true, relax_column_count: true, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      'a quotation mark is out of place in this row. Write a cell that is one as """".',
      { line: (rows.at(-1)?.line ?? 0) + 1 },
    );
  }
  return rows;
}

/**
 * A space in quotes is a cell of the map, where an empty cell may be a margin. In a spreadsheet, an
 * apostrophe keeps what follows it, such as = or 007, as text.
 */
function symbolOfCell(cell: string): string {
  if (cell === BLANK) return BLANK;
  return cell.trim().replace(/^'(?=.)/s, "");
}

/** Any delimiter may also be a symbol, so each is tried: the right one leaves tidy, filled cells. */
function likeliestDelimiter(lines: readonly string[]): string {
  const score = (delimiter: string): number => {
    try {
      const rows = parseRows(lines, delimiter), width = usualWidth(rows);
      if (width < 2) return 0;
      const cells = rows.flatMap(({ symbols }) => symbols.length === width ? symbols : []);
      const isWhole = (cell: string): boolean =>
        cell.length === 1 || !DELIMITERS.some((other) => cell.includes(other));
      return cells.filter(isWhole).length;
    } catch (error) {
      if (error instanceof InputError) return -1;
      throw error;
    }
  };
  const scores = DELIMITERS.map(score);
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** Drops empty rows and columns round the map, and empty rows in a map that has no other gaps. */
function withoutMargins(all: readonly CsvRow[]): CsvRow[] {
  const filled = all.filter(({ symbols }) => symbols.some(Boolean));
  if (filled.length === 0) return [];
  let left = Infinity, right = 0;
  for (const { symbols } of filled) {
    left = Math.min(left, symbols.findIndex(Boolean));
    right = Math.max(right, symbols.findLastIndex(Boolean) + 1);
  }
  const crop = ({ line, symbols }: CsvRow): CsvRow => ({
    line,
    symbols: symbols.slice(left, right),
  });
  const cropped = filled.map(crop);
  if (cropped.every(({ symbols }) => symbols.every(Boolean))) return cropped;
  return all.slice(all.indexOf(filled[0]), all.indexOf(filled.at(-1)!) + 1).map(crop);
}

/**
 * A title, a note or a line of labels would pass for terrain. It lies along an edge, and is made of
 * symbols that neither the legend nor the rest of the map has.
 */
function checkHeadings(rows: readonly CsvRow[], known: readonly string[]): void {
  if (rows.length < 3) return;
  const counts = tally(rows.flatMap(({ symbols }) => symbols));
  const isKnown = (cell: string): boolean => known.includes(symbolKey(cell));
  const edges = [
    ["this row", rows[0].symbols],
    ["this row", rows.at(-1)!.symbols],
    ["the first column", rows.map(({ symbols }) => symbols[0])],
    ["the last column", rows.map(({ symbols }) => symbols.at(-1)!)],
  ] as const;
  for (const [name, cells] of edges) {
    const filled = cells.filter(Boolean), own = tally(filled);
    const unknown = filled.filter((cell) => counts.get(cell) === 1 && !isKnown(cell));
    if (unknown.length === 0) continue;
    const hasWords = unknown.some((cell) => /\p{L}{2}/u.test(cell));
    // A title or a note fills only some of its cells, with words that appear nowhere else.
    const isNote = hasWords && filled.length < cells.length && unknown.length === filled.length;
    // Labels, such as 1, 2, 3 or A, B, C, all differ, and outnumber the map's other symbols.
    const others = counts.size - unknown.length;
    const isCounting = filled.every((cell, at) => Number(cell) === Number(filled[0]) + at);
    const isLabels = own.size === filled.length &&
      (isCounting && filled.length > Math.max(3, others) || unknown.length > Math.max(2, others));
    // A column of remarks has words of its own. Such a row may be the sky of a side view.
    const isRemarks = hasWords && name.endsWith("column") &&
      (unknown[0] === filled[0] || 2 * unknown.length >= filled.length) &&
      [...own].every(([cell, count]) => count === counts.get(cell) && !isKnown(cell));
    if (!isNote && !isLabels && !isRemarks) continue;
    throw new InputError(
      `${name}, with "${unknown[0]}" in it, looks like a heading or a note. ` +
        "Delete it, or if it is part of the map, add its symbols to the legend.",
      { line: rows.find(({ symbols }) => symbols.includes(unknown[0]))!.line },
    );
  }
}

/** How often each symbol appears. Empty cells are not counted. */
function tally(cells: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const cell of cells) if (cell) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return counts;
}

/** Refuses a few empty cells, or one empty column, as a slip. Many of them are plainly a terrain. */
function checkGaps(rows: readonly CsvRow[]): void {
  const first = rows.find(({ symbols }) => symbols.includes(""));
  if (first === undefined) return;
  const column = first.symbols.indexOf("");
  const gaps = rows.reduce((sum, { symbols }) => sum + symbols.filter((it) => !it).length, 0);
  const isSpacer = gaps === rows.length && rows.every(({ symbols }) => symbols[column] === "");
  if (!isSpacer && gaps > Math.max(1, MOST_MISSED * rows.length * first.symbols.length)) return;
  throw new InputError(
    `cell ${column + 1} of this row is empty. Fill it in, or if empty is a terrain, add " " to ` +
      "the legend.",
    { line: first.line },
  );
}

/** What a spreadsheet would take for a formula, or change: `007` into 7, `1e3` into 1000. */
const NOT_LEFT_AS_TEXT = /^(?!(0|-?[1-9]\d{0,14})$)([=+\-@\d]|['.].|(true|false)$)/i;

/** A symbol to a cell, or where there are none the legend's index, as game engines like it. */
export function toCsv(ground: Ground): string {
  const hasSymbols = ground.legend.every(({ symbol }) => symbol !== undefined);
  const fields = ground.legend.map(({ symbol }, index) =>
    hasSymbols ? fieldOf(symbol!) : `${index}`
  );
  // Excel reads UTF-8 only after a byte order mark, which a game's simple reader may not expect.
  const mark = fields.some((field) => /[^ -~]/.test(field)) ? "\ufeff" : "";
  return mark + joinRows(ground, fields, ",");
}

function fieldOf(symbol: string): string {
  if (symbol === BLANK) return '" "';
  const text = NOT_LEFT_AS_TEXT.test(symbol) ? `'${symbol}` : symbol;
  return /[",;|\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

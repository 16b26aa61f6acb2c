// CSV and TSV as spreadsheets save them: a cell of the sheet is a cell of the map.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../core/errors.ts";
import { extensionOf } from "./file.ts";
import { linesOf } from "./rows.ts";
import { checkEdges, checkGaps, type SheetRow } from "./sheet-slips.ts";
import { BLANK, gridOfRows, sizeGuard, type SymbolGrid, usualWidth } from "./symbols.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How many rows are enough to tell the delimiter. */
const ROWS_TO_JUDGE = 16;

/** `known` holds a legend's keys: with " " among them, every empty cell is part of the map. */
export function readCsv(text: string, known: readonly string[]): SymbolGrid {
  const rows = readSheet(text, known), grid = gridOfRows(rows);
  if (!known.includes(BLANK)) checkGaps(rows);
  return grid;
}

export function isSheet(path: string): boolean {
  return ["csv", "tsv"].includes(extensionOf(path));
}

export function readSheet(text: string, known: readonly string[]): SheetRow[] {
  const lines = linesOf(text).map((line) => line.text);
  // Excel takes a first line of `sep=;` as naming the delimiter.
  const declared = /^sep=(.)\s*$/i.exec(lines[0])?.[1];
  if (declared !== undefined) lines[0] = "";
  const filled = lines.filter((line) => line.trim() !== "");
  const delimiter = declared ?? likeliestDelimiter(filled.slice(0, ROWS_TO_JUDGE));
  const sheet = parseSheet(lines, delimiter);
  const rows = known.includes(BLANK) ? sheet : withoutMargins(sheet);
  checkEdges(rows, known);
  return rows;
}

function parseSheet(lines: readonly string[], delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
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
  const merit = (delimiter: string): number => {
    try {
      const rows = parseSheet(lines, delimiter), width = usualWidth(rows);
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
  const merits = DELIMITERS.map(merit);
  return DELIMITERS[merits.indexOf(Math.max(...merits))];
}

/** Drops empty rows and columns round the map, and empty rows in a map that has no other gaps. */
function withoutMargins(sheet: readonly SheetRow[]): SheetRow[] {
  const filled = sheet.filter(({ symbols }) => symbols.some(Boolean));
  if (filled.length === 0) return [];
  let left = Infinity, right = 0;
  for (const { symbols } of filled) {
    left = Math.min(left, symbols.findIndex(Boolean));
    right = Math.max(right, symbols.findLastIndex(Boolean) + 1);
  }
  const crop = ({ line, symbols }: SheetRow): SheetRow => ({
    line,
    symbols: symbols.slice(left, right),
  });
  const cropped = filled.map(crop);
  if (cropped.every(({ symbols }) => symbols.every(Boolean))) return cropped;
  return sheet.slice(sheet.indexOf(filled[0]), sheet.indexOf(filled.at(-1)!) + 1).map(crop);
}

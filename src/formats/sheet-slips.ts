// What a spreadsheet holds besides its map, and would pass for terrain: labels, notes and gaps.
import { InputError } from "../core/errors.ts";
import { type Row, symbolKey } from "./symbols.ts";

export interface SheetRow extends Row {
  /** An empty cell is "". */
  symbols: string[];
}

/** Where no more than this share of the cells are empty, they may just have been missed. */
const STRAY_SHARE = 0.05;
const WORD = /\p{L}{2}/u;

/** Refuses an outer row or column that is a title, a note, or names or numbers for the rest. */
export function checkEdges(rows: readonly SheetRow[], known: readonly string[]): void {
  if (rows.length < 3) return;
  const totals = tally(rows.map(({ symbols }) => symbols));
  const edges: [string, string[], (at: number) => SheetRow][] = [
    ["this row", rows[0].symbols, () => rows[0]],
    ["this row", rows.at(-1)!.symbols, () => rows.at(-1)!],
    ["the first column", rows.map(({ symbols }) => symbols[0]), (at) => rows[at]],
    ["the last column", rows.map(({ symbols }) => symbols.at(-1)!), (at) => rows[at]],
  ];
  for (const [name, cells, rowAt] of edges) {
    const strangers = [...tally([cells])]
      .filter(([cell, count]) => count === totals.get(cell) && !known.includes(symbolKey(cell)))
      .map(([cell]) => cell);
    const usualCount = totals.size - strangers.length;
    if (!isNote(cells, strangers) && !isLabels(cells, strangers, usualCount)) continue;
    throw new InputError(
      `${name}, with "${strangers[0]}" in it, looks like a heading or a note. ` +
        "Delete it, or if it is part of the map, add its symbols to the legend.",
      { line: rowAt(cells.indexOf(strangers[0])).line },
    );
  }
}

export function checkGaps(rows: readonly SheetRow[]): void {
  let cells = 0, gaps = 0;
  for (const { symbols } of rows) {
    cells += symbols.length;
    for (const cell of symbols) if (cell === "") gaps++;
  }
  const column = rows[0].symbols.indexOf("");
  const isSpacer = gaps === rows.length && rows.every(({ symbols }) => symbols[column] === "");
  if (gaps === 0 || (gaps > Math.max(1, STRAY_SHARE * cells) && !isSpacer)) return;
  refuseCell(rows, "", 'is empty. Fill it in, or if empty is a terrain, add " " to the legend.');
}

/** A mask has no legend to show a slip, so a word that stands once among symbols is refused. */
export function checkStrayWords(rows: readonly SheetRow[]): void {
  const totals = tally(rows.map(({ symbols }) => symbols.map((cell) => cell.toLowerCase())));
  if (totals.size < 2) return;
  const isStray = (cell: string): boolean =>
    WORD.test(cell) && totals.get(cell.toLowerCase()) === 1;
  const stray = rows.flatMap(({ symbols }) => symbols.filter(isStray)).at(0);
  if (stray === undefined) return;
  refuseCell(
    rows,
    stray,
    `is "${stray}", which looks like a note. Empty it, or fill it as others.`,
  );
}

/** `strangers` are the symbols that occur nowhere but in `cells`. */
function isNote(cells: readonly string[], strangers: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  return filled.length < cells.length && strangers.length === filled.length &&
    filled.some((cell) => WORD.test(cell));
}

function isLabels(cells: readonly string[], strangers: string[], usualCount: number): boolean {
  const filled = cells.filter(Boolean);
  if (strangers.length === 0 || new Set(filled).size < filled.length) return false;
  const isCounting = filled.every((cell, at) => Number(cell) === Number(filled[0]) + at);
  return isCounting && filled.length > Math.max(3, usualCount) ||
    strangers.length > Math.max(2, usualCount);
}

/** How often each symbol occurs. Empty cells are left out. */
function tally(lists: readonly (readonly string[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const cells of lists) {
    for (const cell of cells) if (cell) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  return counts;
}

function refuseCell(rows: readonly SheetRow[], symbol: string, problem: string): never {
  const { line, symbols } = rows.find(({ symbols }) => symbols.includes(symbol))!;
  throw new InputError(`cell ${symbols.indexOf(symbol) + 1} of this row ${problem}`, { line });
}

// Rows of symbols as people type them: one symbol a cell, or cells set apart by spaces or commas.
import type { Ground } from "../art/ground.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import {
  BLANK,
  checkGridSize,
  gridOfRows,
  sizeGuard,
  type SymbolGrid,
  symbolKey,
  type SymbolRow,
} from "./symbols.ts";

/** One character as a reader sees it: a flag, or a base with its accents, tones and joined parts. */
const SYMBOL = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d.)*/gsu;
/** A name or a number. A run of one letter, such as XXXX, is a stretch of wall. */
const WORD = /^(?!(\p{L})\1+$)(?:\p{L}[\p{L}\p{M}\d_-]*|-?\d+(?:\.\d+)?)$/u;
const ASCII = /^[\t -~]*$/;
/** How many rows are enough to tell how cells are set apart. */
const ROWS_TO_JUDGE = 64;

/** Stands for a space where a real one would pass for an indent or a margin. */
const VISIBLE_BLANK = "␣";
/** What terrains with no symbols of their own are written as. */
const SPARE_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export interface NumberedLine {
  /** From 1. */
  line: number;
  text: string;
}

/** `known` holds a legend's keys: a space or a comma among them is a cell, and never a separator. */
export function readRows(text: string, known: readonly string[] = []): SymbolGrid {
  const grid = readSymbols(linesOf(text), known);
  if (known.includes(VISIBLE_BLANK) || grid.symbols.includes(BLANK)) return grid;
  return { ...grid, symbols: grid.symbols.map((it) => it === VISIBLE_BLANK ? BLANK : it) };
}

function readSymbols(lines: NumberedLine[], known: readonly string[]): SymbolGrid {
  const filled = lines.filter(({ text }) => text.trim() !== "");
  const separator = separatorOf(filled.slice(0, ROWS_TO_JUDGE).map(({ text }) => text), known);
  if (separator === undefined) return readUnseparated(lines, filled, known.includes(BLANK));
  return gridOfRows(splitLines(filled, (text) => text.trim().split(separator)));
}

export function linesOf(text: string): NumberedLine[] {
  const texts = text.replace(/^\ufeff/, "").split(/\r*\n|\r/, LIMITS.lines + 1);
  if (texts.length > LIMITS.lines) checkGridSize({ width: 1, height: LIMITS.lines });
  return texts.map((text, index) => {
    if (text.length > LIMITS.lineLength) checkGridSize({ width: text.length, height: 1 });
    if (!text.includes("\ufffd") && !text.includes("\0")) return { line: index + 1, text };
    throw new InputError("this is not UTF-8 text. Save it again as UTF-8.", { line: index + 1 });
  });
}

/** The symbols in a row. Plain ASCII is left as it is, since it indexes just as a list would. */
export function symbolsOf(text: string): string | string[] {
  if (ASCII.test(text)) return text;
  return text.replace(/[\u200b\ufeff]/g, "").replace(/\s/g, BLANK).match(SYMBOL) ?? [];
}

function separatorOf(rows: readonly string[], known: readonly string[]): RegExp | undefined {
  const cellsOf = (separator: RegExp): string[] | undefined => {
    const split = rows.map((row) => row.trim().split(separator));
    return split.every((cells) => cells.length > 1) ? split.flat() : undefined;
  };
  const isSingle = (cell: string): boolean => symbolsOf(cell).length === 1;
  const isWord = (cell: string): boolean => known.includes(symbolKey(cell)) || WORD.test(cell);

  if (cellsOf(/\t/)) return /\s*\t\s*/;
  if (!known.includes(",") && cellsOf(/\s*,\s*/)?.every(isWord)) return /\s*,\s*/;
  const cells = known.includes(BLANK) ? undefined : cellsOf(/\s+/);
  if (!cells?.every((cell) => isSingle(cell) || isWord(cell))) return undefined;
  // Words are padded to line up. Between single symbols, uneven gaps are open ground.
  const gaps = new Set(rows.flatMap((row) => row.trim().match(/\s+/g)!.map((gap) => gap.length)));
  return gaps.size === 1 || !cells.every(isSingle) ? /\s+/ : undefined;
}

function splitLines(
  lines: readonly NumberedLine[],
  split: (text: string) => SymbolRow["symbols"],
): SymbolRow[] {
  const guard = sizeGuard();
  return lines.map(({ line, text }) => {
    const symbols = split(text);
    guard(symbols.length);
    return { line, symbols };
  });
}

/** Spaces round the rows are dropped, unless spaces are cells and the row needs them. */
function readUnseparated(
  lines: NumberedLine[],
  filled: NumberedLine[],
  blankIsKnown: boolean,
): SymbolGrid {
  const indent = blankIsKnown
    ? 0
    : filled.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
  const trim = (text: string): string => text.slice(indent).trimEnd();
  const rows = splitLines(filled, (text) => symbolsOf(trim(text)));
  const width = rows.reduce((most, { symbols }) => Math.max(most, symbols.length), 0);
  const within = lines.slice((filled[0]?.line ?? 1) - 1, filled.at(-1)?.line ?? 0);
  const blankRow = BLANK.repeat(Math.min(indent, LIMITS.lineLength) + width);
  const hasBlanks = rows.some(({ symbols }) => symbols.includes(BLANK)) ||
    within.some(({ text }) => text === blankRow);
  if (!blankIsKnown && !hasBlanks) return gridOfRows(rows);

  const padded = splitLines(
    within.filter(({ text }) => text.trim() !== "" || text.length >= indent + width),
    // Editors strip spaces from the ends of lines, so a legend that names the space restores them.
    (text) =>
      symbolsOf(text.slice(indent) + BLANK.repeat(blankIsKnown ? width : 0)).slice(0, width),
  );
  return gridOfRows(
    padded,
    'Make every row the same length, or add " " to the legend to fill short rows with spaces.',
  );
}

/** Symbols side by side, or set apart where they would otherwise read back as something else. */
export function toText(ground: Ground): string {
  const symbols = textSymbolsOf(ground);
  // The text may be read with the map's legend, which names any blank, or with none.
  const hasBlank = symbols.includes(BLANK), own = symbols.filter((it) => it === VISIBLE_BLANK);
  const legends = hasBlank ? [own, [...own, BLANK]] : [own];
  const visible = symbols.map((symbol) => symbol === BLANK ? VISIBLE_BLANK : symbol);
  for (const separator of ["", " ", "\t"]) {
    for (const written of hasBlank ? [symbols, visible] : [symbols]) {
      const text = joinRows(ground, written, separator);
      if (legends.every((known) => readsBack(text, known, ground, symbols))) return text;
    }
  }
  throw new InputError("this map's symbols would be ambiguous as plain text. Write it as CSV.");
}

function textSymbolsOf({ legend }: Ground): string[] {
  if (legend.every(({ symbol }) => symbol !== undefined)) {
    return legend.map(({ symbol }) => symbol!);
  }
  return legend.map((_, index) =>
    legend.length <= SPARE_SYMBOLS.length ? SPARE_SYMBOLS[index] : `${index}`
  );
}

/** Whether `text` is read as `ground`, whose terrains are written as `symbols`. */
export function readsBack(
  text: string,
  known: string[],
  { width, height, cells }: Ground,
  symbols: string[],
): boolean {
  try {
    const read = readRows(text, known);
    return read.width === width && read.height === height &&
      cells.every((item, cell) => read.symbols[read.cells[cell]] === symbols[item]);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function joinRows({ width, cells }: Ground, symbols: string[], separator: string): string {
  let text = "";
  for (let start = 0; start < cells.length; start += width) {
    text += `${cells.slice(start, start + width).map((item) => symbols[item]).join(separator)}\n`;
  }
  return text;
}

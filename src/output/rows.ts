// A map of cells as text and as CSV, which our readers take back as the same map.
import type { Ground } from "../art/ground.ts";
import { InputError } from "../core/errors.ts";
import { readRows, VISIBLE_BLANK } from "../formats/rows.ts";
import { BLANK } from "../formats/symbols.ts";

const SPARE_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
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
  return mark + join(ground, fields, ",");
}

function fieldOf(symbol: string): string {
  if (symbol === BLANK) return '" "';
  const text = NOT_LEFT_AS_TEXT.test(symbol) ? `'${symbol}` : symbol;
  return /[",;|\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Symbols side by side, or set apart where they would otherwise read back as something else. */
export function toText(ground: Ground): string {
  const symbols = textSymbolsOf(ground);
  const visible = symbols.map((symbol) => symbol === BLANK ? VISIBLE_BLANK : symbol);
  // The text may be read with the map's legend, which names any blank, or with none.
  const legends = symbols.includes(BLANK) ? [[], [BLANK]] : [[]];
  for (const separator of ["", " ", "\t"]) {
    for (const written of symbols.includes(BLANK) ? [symbols, visible] : [symbols]) {
      const text = join(ground, written, separator);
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

function readsBack(
  text: string,
  known: string[],
  { width, height, cells }: Ground,
  symbols: string[],
): boolean {
  try {
    const read = readRows(
      text,
      symbols.includes(VISIBLE_BLANK) ? [...known, VISIBLE_BLANK] : known,
    );
    return read.width === width && read.height === height &&
      cells.every((item, cell) => read.symbols[read.cells[cell]] === symbols[item]);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function join({ width, cells }: Ground, symbols: string[], separator: string): string {
  let text = "";
  for (let start = 0; start < cells.length; start += width) {
    text += `${cells.slice(start, start + width).map((item) => symbols[item]).join(separator)}\n`;
  }
  return text;
}

// JSON with its errors located, and a map as JSON rows.
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import { symbolsOf } from "./rows.ts";
import {
  BLANK,
  checkGridSize,
  gridOfRows,
  sizeGuard,
  type SymbolGrid,
  type SymbolRow,
} from "./symbols.ts";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, +position).split("\n").length;
    const cause = message.replace(/ in JSON at .*| is not valid JSON$/s, "").replace(/\s+/g, " ");
    throw new InputError(`this is not valid JSON: ${cause}.`, { line });
  }
}

/** An array of rows, each a string of symbols or an array of strings or numbers. */
export function readJsonRows(text: string): SymbolGrid {
  checkCommas(text);
  const value = parseJson(text);
  if (!Array.isArray(value)) {
    throw new InputError('this JSON must be an array of rows, such as ["~~.", "~.."] or [[0, 1]].');
  }
  const guard = sizeGuard();
  return gridOfRows(value.map((row, index) => {
    const symbols = symbolsOfRow(row, index);
    guard(symbols.length);
    return { symbols };
  }));
}

/** Refuses far too many cells before parsing them. A cell takes two commas at most, as `",",`. */
function checkCommas(text: string): void {
  for (let commas = 0, at = text.indexOf(","); at !== -1; at = text.indexOf(",", at + 1)) {
    if (++commas <= 2 * LIMITS.cells + LIMITS.side) continue;
    throw new InputError(
      `this map is too large: the limit is ${formatNumber(LIMITS.cells)} cells. Use a smaller one.`,
    );
  }
}

function symbolsOfRow(row: unknown, index: number): SymbolRow["symbols"] {
  if (typeof row === "string") {
    if (row.length > LIMITS.lineLength) checkGridSize({ width: row.length, height: 1 });
    return symbolsOf(row);
  }
  if (Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== "object")) {
    return row.map((cell) => String(cell ?? BLANK));
  }
  throw new InputError(`row ${index + 1} must be a string, or an array of strings or numbers.`);
}

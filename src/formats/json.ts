import { InputError } from "../core/errors.ts";
import { symbolsOf } from "./rows.ts";
import { BLANK, gridOfRows, type Row, type SymbolGrid } from "./symbols.ts";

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
export function readJsonRows(value: unknown): SymbolGrid {
  if (Array.isArray(value)) return gridOfRows(value.map(rowOf));
  throw new InputError('this JSON must be an array of rows, such as ["~~.", "~.."] or [[0, 1]].');
}

function rowOf(row: unknown, index: number): Row {
  if (typeof row === "string") return { symbols: symbolsOf(row) };
  if (Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== "object")) {
    return { symbols: row.map((cell) => String(cell ?? BLANK)) };
  }
  throw new InputError(`row ${index + 1} must be a string, or an array of strings or numbers.`);
}

// In YAML a # after a space starts a comment, and in a map # is a wall or a colour. These are the
// comments that were almost surely meant as data. A value that is left empty is for the reader.
import { type Comment, commentsOf } from "./comments.ts";

export interface SwallowedText {
  offset: number;
  problem: string;
}

const HEX = "#(?:[\\da-f]{3,4}|[\\da-f]{6}|[\\da-f]{8})";
/** `#add:` and `##:` are notes, except where the keys are symbols and colours. */
const SYMBOL_KEY = new RegExp(`^(#+|${HEX}) *:`, "i");
const WALL_KEY = /^(#) *:(\s|$)/;
const KEYED_BY_SYMBOL = /^(legend|shares)$/;
const COLOR = new RegExp(`^${HEX}(?= *($|[,}\\]#]))`, "i");
const VALUE_IS_NEXT = /(:|^ *-) +$/;
/** The start of a line where `#2` would go on a name. */
const NAME_SO_FAR = /\b(title|name|description): [^"':]*$|^seed: \p{L}[^"':]*$/u;
const SPACED_ROW_SO_FAR = /^ *-( [^\s\d])+ $/u, SPACED_ROW_REST = /^#( \S)*$/u;
const BARE_ROW = /^ +[^\s#:\]}][^\s:]+\s*$/;
const WORD = /(\p{L})(?!\1)\p{L}/u;

export function findSwallowedText(source: string): SwallowedText | undefined {
  if (!source.includes("#")) return undefined;
  for (const comment of commentsOf(source)) {
    const problem = keyIn(comment) ?? colorIn(comment) ?? restOfValueIn(comment) ??
      rowIn(comment, source);
    if (problem !== undefined) return { offset: comment.offset, problem };
  }
}

function keyIn({ text, parentKey }: Comment): string | undefined {
  if (parentKey === undefined) return undefined;
  const key = (KEYED_BY_SYMBOL.test(parentKey) ? SYMBOL_KEY : WALL_KEY).exec(text)?.[1];
  return key && `YAML takes the key ${key} for a comment. Put it in quotes: "${key}".`;
}

function colorIn({ text, lineSoFar, isInBrackets }: Comment): string | undefined {
  // Without a digit, `legend: #add` may be a note.
  const awaitsColor = isInBrackets || VALUE_IS_NEXT.test(lineSoFar) && /\d/.test(text);
  const color = awaitsColor ? COLOR.exec(text)?.[0] : undefined;
  return color && `YAML takes ${color} for a comment. Put it in quotes: "${color}".`;
}

function restOfValueIn({ text, lineSoFar, isInBrackets }: Comment): string | undefined {
  const closesBracket = isInBrackets && text.split(/[\]}]/).length > text.split(/[[{]/).length;
  const endsName = /^#\d/.test(text) && NAME_SO_FAR.test(lineSoFar);
  const endsRow = SPACED_ROW_REST.test(text) && SPACED_ROW_SO_FAR.test(lineSoFar);
  if (!closesBracket && !endsName && !endsRow) return undefined;
  return `YAML takes "${text}" for a comment. Put the whole value that holds the # in quotes.`;
}

function rowIn(comment: Comment, source: string): string | undefined {
  const { text, rows = bareRowBeside(comment, source) } = comment;
  if (rows === undefined || !looksLikeRow(text, rows.trim())) return undefined;
  return `YAML takes the row ${text} for a comment. Put all the rows under a |, indented alike.`;
}

/** A line just above or below a comment that is one run of symbols: a row whose `|` was forgotten. */
function bareRowBeside({ offset }: Comment, source: string): string | undefined {
  const start = source.lastIndexOf("\n", offset), end = source.indexOf("\n", offset);
  const above = source.slice(source.lastIndexOf("\n", start - 1) + 1, start + 1);
  const below = end === -1 ? "" : source.slice(end + 1).split("\n", 1)[0];
  return [above, below].find((line) => BARE_ROW.test(line));
}

function looksLikeRow(text: string, rows: string): boolean {
  const lines = rows.split(/\s*\n\s*/), isSpaced = lines.some((line) => line.includes(" "));
  const cellsOf = (line: string): string[] => isSpaced ? line.split(/ +/) : [...line];
  const misfit = Math.abs([...text].length - [...lines[0]].length);
  const cells = cellsOf(text).filter((cell) => cell !== "#");
  // A run of # is a wall if it is about as wide as the rows, and otherwise a ruler.
  if (cells.length === 0) return text.length > 1 && misfit <= 1;
  const known = new Set(lines.flatMap(cellsOf));
  if (cells.every((cell) => known.has(cell))) return true;
  return misfit === 0 && !WORD.test(text) && !(isSpaced ? /:/ : /[ :]/).test(text);
}

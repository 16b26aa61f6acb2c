// In YAML a # after a space starts a comment, and in a map # is a wall or a colour. These are the
// comments that were almost surely meant as data. An empty value is reported by `readYaml`.
import { CST, Lexer } from "yaml";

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

export function findLostComment(source: string): { offset: number; problem: string } | undefined {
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
  const widthDifference = Math.abs([...text].length - [...lines[0]].length);
  const cells = cellsOf(text).filter((cell) => cell !== "#");
  // A run of # is a wall if it is about as wide as the rows, and otherwise a ruler.
  if (cells.length === 0) return text.length > 1 && widthDifference <= 1;
  const known = new Set(lines.flatMap(cellsOf));
  if (cells.every((cell) => known.has(cell))) return true;
  return widthDifference === 0 && !WORD.test(text) && !(isSpaced ? /:/ : /[ :]/).test(text);
}

/** A comment, and what stands round it. */
interface Comment {
  offset: number;
  text: string;
  /** What is before it on its line. */
  lineSoFar: string;
  /** The key of the innermost mapping or list that it stands in, going by indents. */
  parentKey?: string;
  isInBrackets: boolean;
  /** The rows of the `|` block that the comment heads, cuts short or directly follows. */
  rows?: string;
}

const DEPTH_BY_BRACKET: Record<string, number> = { "[": 1, "{": 1, "]": -1, "}": -1 };

/** The comments of a YAML text, even of one that does not parse. */
function commentsOf(source: string): Comment[] {
  const comments: Comment[] = [];
  const keys: { key: string; column: number }[] = [];
  let depth = 0, latest = { key: "", column: 0 };
  /** Within a block's header, the number of comments before that header. */
  let commentsBeforeHeader: number | undefined;
  let rows: string | undefined;
  for (const { type, text, offset, column } of tokensOf(source)) {
    if (type === "space" || type === "newline") continue;
    if (type === "comment") {
      const lineSoFar = source.slice(offset - column, offset);
      const parentKey = keys.findLast((open) => open.column < column)?.key;
      const isInBrackets = depth > 0;
      comments.push({ offset, text: text.trimEnd(), lineSoFar, parentKey, isInBrackets, rows });
      continue;
    }
    rows = undefined;
    if (type === "block-scalar-header") {
      commentsBeforeHeader = comments.length;
    } else if (type === "text" && commentsBeforeHeader !== undefined) {
      rows = text;
      for (const comment of comments.slice(commentsBeforeHeader)) comment.rows = rows;
      commentsBeforeHeader = undefined;
    } else if (type === "map-value-ind") {
      while (keys.length > 0 && keys.at(-1)!.column >= latest.column) keys.pop();
      if (depth === 0) keys.push(latest);
    } else if (type?.startsWith("flow-")) {
      depth += DEPTH_BY_BRACKET[text];
    } else latest = { key: text, column };
  }
  return comments;
}

interface YamlToken {
  type: string | null;
  text: string;
  offset: number;
  column: number;
}

function* tokensOf(source: string): Generator<YamlToken> {
  let offset = 0, lineStart = 0, textIsNext = false;
  for (const text of new Lexer().lex(source)) {
    const type: string | null = textIsNext ? "text" : CST.tokenType(text);
    textIsNext = type === "scalar";
    // The lexer's own markers are not in the source.
    if (textIsNext || type === "doc-mode" || type === "flow-error-end") continue;
    yield { type, text, offset, column: offset - lineStart };
    if (text.includes("\n")) lineStart = offset + text.lastIndexOf("\n") + 1;
    offset += text.length;
  }
}

// In YAML a # after a space starts a comment, and in a map # is a wall or a colour. These are the
// comments that were almost surely meant as data.
import { CST, Lexer } from "yaml";

export interface SwallowedText {
  offset: number;
  problem: string;
}

interface Comment {
  offset: number;
  text: string;
  /** The rows of the `|` block that the comment heads, cuts short or directly follows. */
  rows?: string;
}

const HASH_KEY = /^(#+|#[\da-f]{3}|#[\da-f]{6}|#[\da-f]{8})\s*:(\s|$)/i;
const AWAITS_VALUE = /(:|^\s*-|[[,])\s+$/;
const COLOR = /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})\b/i;
const NAMING_KEY = /\b(title|name|description): [^"':]*$/;

export function findSwallowedText(source: string): SwallowedText | undefined {
  for (const comment of commentsOf(source)) {
    const lineSoFar = source.slice(source.lastIndexOf("\n", comment.offset) + 1, comment.offset);
    const rows = comment.rows ?? bareRowBeside(source, comment.offset);
    const problem = problemWith({ ...comment, rows }, lineSoFar);
    if (problem !== undefined) return { offset: comment.offset, problem };
  }
}

/** A line just above or below `offset` that is one run of symbols: a row whose `|` was forgotten. */
function bareRowBeside(source: string, offset: number): string | undefined {
  const start = source.lastIndexOf("\n", offset), end = source.indexOf("\n", offset);
  const above = source.slice(source.lastIndexOf("\n", start - 1) + 1, start + 1);
  const below = end === -1 ? "" : source.slice(end + 1).split("\n", 1)[0];
  return [above, below].find((line) => /^ +[^\s#:\]}][^\s:]+\s*$/.test(line));
}

function problemWith({ text, rows }: Comment, lineSoFar: string): string | undefined {
  const key = HASH_KEY.exec(text)?.[1];
  if (key !== undefined) {
    return `YAML takes the key ${key} for a comment. Put it in quotes: "${key}".`;
  }
  const color = AWAITS_VALUE.test(lineSoFar) ? COLOR.exec(text)?.[0] : undefined;
  if (color !== undefined) {
    return `YAML takes ${color} for a comment. Put it in quotes: "${color}".`;
  }
  if (NAMING_KEY.test(lineSoFar) && /^#\d/.test(text)) {
    return `YAML takes "${text}" for a comment. Put the whole value in quotes, ` +
      `or a space after the # if it is a comment.`;
  }
  if (rows !== undefined && looksLikeRow(text, rows)) {
    return `YAML takes the row ${text} for a comment. Put all the rows under a |, indented alike.`;
  }
}

function looksLikeRow(comment: string, rows: string): boolean {
  const symbols = [...comment];
  const width = [...rows.trim().split("\n")[0].trim()].length;
  if (symbols.length === width && !/[\s:]/.test(comment)) return true;
  return symbols.length > 1 && symbols.every((symbol) => symbol === "#" || rows.includes(symbol));
}

function commentsOf(source: string): Comment[] {
  const comments: Comment[] = [];
  let offset = 0;
  let scalarIsNext = false;
  /** Within a block's header, the number of comments before that header. */
  let commentsBeforeHeader: number | undefined;
  let rows: string | undefined;
  for (const token of new Lexer().lex(source)) {
    const type: string | null = scalarIsNext ? "text" : CST.tokenType(token);
    scalarIsNext = type === "scalar";
    if (type === "comment") {
      comments.push({ offset, text: token.trimEnd(), rows });
    } else if (type === "block-scalar-header") {
      commentsBeforeHeader = comments.length;
    } else if (type === "text" && commentsBeforeHeader !== undefined) {
      rows = token;
      for (const comment of comments.slice(commentsBeforeHeader)) comment.rows = rows;
      commentsBeforeHeader = undefined;
    } else if (type !== "space" && type !== "newline") {
      rows = undefined;
    }
    // The lexer's own markers are not in the source.
    if (!scalarIsNext && type !== "doc-mode" && type !== "flow-error-end") offset += token.length;
  }
  return comments;
}

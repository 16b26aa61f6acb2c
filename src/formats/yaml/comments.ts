import { CST, Lexer } from "yaml";

/** A comment, and what stands round it. */
export interface Comment {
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
export function commentsOf(source: string): Comment[] {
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

interface Token {
  type: string | null;
  text: string;
  offset: number;
  column: number;
}

function* tokensOf(source: string): Generator<Token> {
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

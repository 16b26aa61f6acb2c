import { InputError } from "../../core/errors.ts";

export interface MarkdownParts {
  /** With a blank line for each line above it, so that its line numbers are the file's. */
  frontMatter: string;
  body: string;
  isClosed: boolean;
}

const OPENING = /^\s*---(yaml)?[ \t]*\n/;
const CLOSING = /^---[ \t]*$\n?/m;
const BARE_SETTINGS = /^\s*seed:/i;

export function splitFrontMatter(text: string): MarkdownParts {
  const clean = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const opening = OPENING.exec(clean)?.[0];
  if (opening === undefined) {
    // A file that holds only `seed: 7` is an entry, fences or not.
    const isBare = BARE_SETTINGS.test(clean);
    return { frontMatter: isBare ? clean : "", body: isBare ? "" : clean, isClosed: true };
  }
  const rest = clean.slice(opening.length);
  const closing = CLOSING.exec(rest);
  return {
    frontMatter: opening.replace(/[^\n]/g, "") + rest.slice(0, closing?.index),
    body: closing ? rest.slice(closing.index + closing[0].length) : "",
    isClosed: closing !== null,
  };
}

export function requireClosed({ isClosed }: MarkdownParts, file: string): void {
  if (isClosed) return;
  throw new InputError("the front matter never ends. Add a line of --- after it.", {
    file,
    line: 1,
  });
}

/** Whether a Markdown file is meant as a map. It never throws, whatever the file holds. */
export function isEntry(markdown: string): boolean {
  const { frontMatter } = splitFrontMatter(markdown);
  const indent = /^ *(?=[^\s#])/m.exec(frontMatter)?.[0] ?? "";
  const keyStart = frontMatter.trimStart().startsWith("{") ? "[{,]\\s*" : `^${indent}`;
  return new RegExp(`${keyStart}["']?(seed|map)["']? *:`, "im").test(frontMatter);
}

// The parts of a page's Markdown that are for the game master alone: quotes that start `[!secret]`.
import { createMarkdown } from "./markdown.ts";

/** It may be in bold. Some editors escape the brackets, add a style after `|`, or fold with `-`. */
const MARKER = /([*_]{0,3})\\?\[\\?! *secrets? *(?:\|[\w -]{0,40})?\\?\](?:[-+]|\1)?/i;
/** The quotes and list items that a line may lie in. */
const CONTAINERS = /^(?:[\s>]|(?:[-*+:~]|\d+[.)])\s)*$/;
const RAW_TEXT = /^\s*<(pre|script|style|textarea)\b/i;
const CLOSING_TAG = /^\s*<\/(\w+)>\s*$/;
const LINE = /[^\r\n]*(?:\r\n?|\n|$)/g;

/** Without references, since `[!secret]: words` would be one, and end its paragraph. */
const blocks = createMarkdown().disable(["reference", "inline", "curly_attributes"]);

/** Line numbers, from the first to just past the last. */
type LineRange = [start: number, end: number];

/** The text that players may read. Nothing shows where a secret was. */
export function withoutSecretBlocks(markdown: string): string {
  if (!MARKER.test(markdown)) return markdown;
  const lines = markdown.match(LINE)!;
  for (const [start, end] of findSecrets(lines)) lines.fill("", start, end);
  return lines.join("");
}

/** The game master's text, in which each secret block starts with a label. */
export function withMarkedSecretBlocks(markdown: string): string {
  const lines = markdown.match(LINE)!;
  for (const [start] of findSecrets(lines)) {
    lines[start] = lines[start].replace(MARKER, '<strong class="secret">Secret</strong>');
  }
  return lines.join("");
}

/**
 * A secret runs from its marker to the end of the quote that holds it. Where Markdown sees no quote,
 * as within HTML or without the `>`, the author still meant one, and it runs to the end of its text.
 */
function findSecrets(lines: readonly string[]): LineRange[] {
  const tokens = blocks.parse(lines.join(""), {});
  const quotes = tokens.filter(({ type }) => type === "blockquote_open");
  const code = tokens.filter(({ type, content }) =>
    type === "fence" || type === "html_block" && RAW_TEXT.test(content)
  );
  return lines.flatMap((line, start): LineRange[] => {
    const marker = MARKER.exec(line);
    if (!marker || !CONTAINERS.test(line.slice(0, marker.index))) return [];
    const holds = ({ map }: { map: number[] | null }): boolean =>
      map![0] <= start && start < map![1];
    if (code.some(holds)) return [];
    const depth = line.slice(0, marker.index).split(">").length - 1;
    const around = quotes.filter(holds);
    return [[start, (around[depth - 1] ?? around.at(-1))?.map?.[1] ?? endOfText(lines, start)]];
  });
}

/** The next blank line, or the line that closes the HTML element round the text. */
function endOfText(lines: readonly string[], start: number): number {
  let end = start;
  for (; lines[end]?.trim(); end++) {
    const tag = CLOSING_TAG.exec(lines[end])?.[1];
    if (tag && !new RegExp(`<${tag}\\b`, "i").test(lines.slice(start, end).join(""))) break;
  }
  return end;
}

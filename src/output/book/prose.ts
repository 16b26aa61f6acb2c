// Markdown as a book prints it: headings, paragraphs, lists, quotes, rules and pictures.
import markdownIt from "markdown-it";
import attrs from "markdown-it-attrs";
import { blame } from "../../core/errors.ts";
import type { OpenFile } from "../../formats/file.ts";
import { readPicture } from "../../puzzles/gate-pictures.ts";
import type { GatePicture } from "../../puzzles/scene.ts";
import type { LabelFace } from "../text/fonts.ts";

export type ProseBlock = Paragraph | { type: "rule" } | { type: "picture"; picture: GatePicture };

export interface Paragraph {
  type: "paragraph";
  /** A line break within a span's text is kept. */
  spans: TextSpan[];
  /** 1 to 6 for a heading. */
  level?: number;
  /** How many lists and quotes it lies within. */
  depth: number;
  /** A list's bullet or number. */
  marker?: string;
  isCentred?: boolean;
}

export interface TextSpan {
  text: string;
  face: LabelFace;
}

/** Markdown, and where it stands. */
export interface Manuscript {
  markdown: string;
  file: string;
  /** The line of the file that holds a line of the Markdown, which counts from 0. */
  lineOf(index: number): number;
  open: OpenFile;
}

const parser = markdownIt({ html: true, typographer: true }).disable("code").use(attrs);
type Token = ReturnType<typeof parser.parse>[number];

/** A picture's longer side is cut down to this, which prints 11 inches at 300 to the inch. */
const MOST_PIXELS = 3300;
const COMMENTS = /<!--[^]*?(-->|$)/g;

/** `warn` hears of each thing that is left out, but for comments. */
export function readProse(
  { markdown, file, lineOf, open }: Manuscript,
  warn: (warning: string) => void,
): ProseBlock[] {
  const tokens = parser.parse(markdown, {}), blocks: ProseBlock[] = [];
  let depth = 0, quotes = 0, marker: string | undefined;
  /** The number of the next item in each open list, or NaN where it has bullets. */
  const numbers: number[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index], line = lineOf(token.map?.[0] ?? 0);
    const leaveOut = (what: string): void =>
      warn(`${file}:${line}: warning: a book cannot print ${what}, so it is left out.`);
    if (token.type === "table_open") {
      leaveOut("a table");
      do index++; while (tokens[index].level > token.level);
      continue;
    }
    if (["ul", "ol", "blockquote"].includes(token.tag)) depth += token.nesting;
    if (token.tag === "blockquote") quotes += token.nesting;
    if (token.type.endsWith("list_close")) numbers.pop();
    switch (token.type) {
      case "bullet_list_open":
        numbers.push(NaN);
        break;
      case "ordered_list_open":
        numbers.push(Number(token.attrGet("start") ?? 1));
        break;
      case "list_item_open":
        marker = Number.isNaN(numbers.at(-1)) ? "•" : `${numbers[numbers.length - 1]++}.`;
        break;
      case "hr":
        blocks.push({ type: "rule" });
        break;
      case "html_block":
        if (token.content.replace(COMMENTS, "").trim() !== "") leaveOut("a block of HTML");
        break;
      case "fence":
        blocks.push({
          type: "paragraph",
          spans: [{ text: token.content, face: "regular" }],
          depth,
        });
        break;
      case "inline": {
        const opening = tokens[index - 1];
        const level = opening.type === "heading_open" ? Number(opening.tag[1]) : undefined;
        const isCentred = /\bcent(re|er)\b/i.test(String(opening.attrGet("class")));
        const face = level ? "bold" : quotes > 0 ? "italic" : "regular";
        const style = { type: "paragraph", level, depth, marker, isCentred } as const;
        blocks.push(...blame({ file, line }, () => blocksOf(token.children!, style, face, open)));
        marker = undefined;
      }
    }
  }
  return blocks;
}

/** One paragraph, unless pictures part it: each stands on a line of its own. */
function blocksOf(
  tokens: readonly Token[],
  style: Omit<Paragraph, "spans">,
  usual: LabelFace,
  open: OpenFile,
): ProseBlock[] {
  let spans: TextSpan[] = [], bold = 0, italic = 0;
  const blocks: ProseBlock[] = [{ ...style, spans }];
  for (const token of tokens) {
    if (token.tag === "strong") bold += token.nesting;
    if (token.tag === "em") italic += token.nesting;
    if (token.type === "image") {
      const name = parser.normalizeLinkText(String(token.attrGet("src")));
      blocks.push({ type: "picture", picture: readPicture(open(name), MOST_PIXELS) });
      blocks.push({ ...style, marker: undefined, spans: spans = [] });
    } else spans.push({ text: textOf(token), face: bold ? "bold" : italic ? "italic" : usual });
  }
  return blocks.filter((block) => block.type !== "paragraph" || block.spans.some(hasWords));
}

function hasWords({ text }: TextSpan): boolean {
  return text.trim() !== "";
}

function textOf({ type, content }: Token): string {
  if (type === "html_inline") return /^<br\b/i.test(content) ? "\n" : "";
  return type === "hardbreak" ? "\n" : type === "softbreak" ? " " : content;
}

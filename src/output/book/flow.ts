// Breaks prose into lines, and lines into pages. Lengths are in millimetres.
import type { Shape } from "../../draw/scene.ts";
import { INCH } from "../../formats/paper.ts";
import type { Box } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { drawPicture } from "../../puzzles/scene.ts";
import { GREY } from "../pdf/layout.ts";
import { fitWithin } from "../size.ts";
import type { Typesetter } from "../text/typesetter.ts";
import { onPaper } from "./pictures.ts";
import { LEAST_DPI, thickened, THINNEST_LINE } from "./preflight.ts";
import type { Paragraph, ProseBlock, TextSpan } from "./prose.ts";

/** A line of text, a rule or a picture. */
export interface ProseRow {
  height: number;
  /** The space above it, unless it opens a page. */
  gap: number;
  /** No page may end with it. */
  keepsNext?: boolean;
  /** Its shapes, when its top left corner is at `x`, `y`. */
  shapesAt(x: number, y: number): Shape[];
}

/** These are in heights of the text. */
const [LEADING, BASELINE, PARAGRAPH_GAP, INDENT, MARKER_GAP] = [1.4, 1, 0.7, 1.8, 0.5];
const SIZE_BY_LEVEL = [1, 2, 1.4, 1.15];
/** The fraction of a page's height that a picture may take. */
const TALLEST_PICTURE = 0.3;
/** What a line may not be broken within: a word and its spaces, or a Chinese or Japanese letter. */
const UNBROKEN =
  /\n|(?:[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}][ー、。」）！？]*|[^ \n\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+) *| +/gu;

/** Sets prose for pages whose `room` is all of one size, in text that is `size` high. */
export class Flow {
  constructor(readonly room: Size, readonly size: number, readonly typesetter: Typesetter) {}

  rowsOf(blocks: readonly ProseBlock[]): ProseRow[] {
    const { room, size } = this, gap = PARAGRAPH_GAP * size;
    return blocks.flatMap((block): ProseRow | ProseRow[] => {
      if (block.type === "paragraph") return this.#rowsOfParagraph(block);
      if (block.type === "rule") {
        const shapesAt = (x: number, y: number): Shape[] => [
          rule(x + room.width / 3, y + size / 2, room.width / 3),
        ];
        return { height: size, gap, shapesAt };
      }
      const { picture } = block;
      // Pixels are never spread more thinly than a printer allows.
      const sharpest = "pixels" in picture ? picture.height * INCH / LEAST_DPI : Infinity;
      const widest = room.width * picture.height / picture.width;
      const height = Math.min(TALLEST_PICTURE * room.height, sharpest, widest);
      const shapesAt = (x: number, y: number): Shape[] =>
        drawPicture(picture, fitWithin(picture, { x, y, width: room.width, height }))
          .map((shape) => thickened(onPaper(shape), THINNEST_LINE));
      return { height, gap: 2 * gap, shapesAt };
    });
  }

  pagesOf(blocks: readonly ProseBlock[]): ProseRow[][] {
    const pages: ProseRow[][] = [];
    for (const row of this.rowsOf(blocks)) {
      const page = pages.at(-1);
      if (page && heightOf([...page, row]) <= this.room.height) page.push(row);
      else {
        // Rows that may not end a page go with this one, unless they are all that the page has.
        const kept = (page ?? []).findLastIndex(({ keepsNext }) => !keepsNext) + 1;
        pages.push([...kept > 0 ? page!.splice(kept) : [], row]);
      }
    }
    return pages;
  }

  #rowsOfParagraph({ spans, level = 0, depth, marker, isCentred }: Paragraph): ProseRow[] {
    const size = this.size * (SIZE_BY_LEVEL[level] ?? 1);
    const indent = Math.min(depth * INDENT * this.size, this.room.width / 2);
    const width = this.room.width - indent, lines = this.#linesOf(spans, width / size);
    const gap = size * PARAGRAPH_GAP * (marker ? 0.5 : 1);
    return lines.map((line, index) => ({
      height: LEADING * size,
      gap: index === 0 ? gap : 0,
      // A heading stays with its text, and a paragraph leaves no first or last line alone.
      keepsNext: level > 0 || index < lines.length - 1 && [0, lines.length - 2].includes(index),
      shapesAt: (left, top) => {
        const style = { type: "label", y: top + BASELINE * size, size, fill: "#000000" } as const;
        let x = left + indent + (isCentred ? (width - this.#emsOf(line) * size) / 2 : 0);
        const shapes: Shape[] = index === 0 && marker
          ? [{ ...style, text: marker, face: "regular", x: x - MARKER_GAP * size, anchor: "end" }]
          : [];
        for (const span of line) {
          shapes.push({ ...style, ...span, x, anchor: "start" });
          x += this.#emsOf([span]) * size;
        }
        return shapes;
      },
    }));
  }

  /** Fills each line with as many words as fit in `ems`. */
  #linesOf(spans: readonly TextSpan[], ems: number): TextSpan[][] {
    const lines: TextSpan[][] = [[]];
    let used = 0;
    for (const word of wordsOf(spans)) {
      // A word that no line could hold is broken where it must be.
      const pieces = this.#emsOf(word) <= ems
        ? [word]
        : word.flatMap(({ text, face }) => [...text].map((text) => [{ text, face }]));
      for (const piece of pieces) {
        const isBreak = piece[0].text === "\n", width = this.#emsOf(piece);
        if (isBreak || used + width > ems) {
          lines.push([]);
          used = 0;
        }
        if (isBreak || used === 0 && piece[0].text.trim() === "") continue;
        used += width;
        const line = lines.at(-1)!;
        for (const span of piece) {
          if (line.at(-1)?.face === span.face) line.at(-1)!.text += span.text;
          else line.push({ ...span });
        }
      }
    }
    return lines;
  }

  #emsOf(spans: readonly TextSpan[]): number {
    return spans.reduce((sum, { text, face }) => sum + this.typesetter.set(text, face).width, 0);
  }
}

/** A word may change its face part of the way through, as before a comma. */
function wordsOf(spans: readonly TextSpan[]): TextSpan[][] {
  const words: TextSpan[][] = [];
  for (const { text, face } of spans) {
    (text.match(UNBROKEN) ?? []).forEach((text, index) => {
      const last = words.at(-1);
      const goesOn = index === 0 && text !== "\n" && last && !/\s$/.test(last.at(-1)!.text);
      if (goesOn) last.push({ text, face });
      else words.push([{ text, face }]);
    });
  }
  return words;
}

export function heightOf(rows: readonly ProseRow[]): number {
  return rows.reduce((sum, { gap, height }, index) => sum + (index > 0 ? gap : 0) + height, 0);
}

/** The rows, one under another from the top of `box`. */
export function stack(rows: readonly ProseRow[], { x, y }: Box): Shape[] {
  return rows.flatMap((row, index) =>
    row.shapesAt(x, y + heightOf(rows.slice(0, index + 1)) - row.height)
  );
}

export function rule(x: number, y: number, width: number): Shape {
  return { type: "path", d: `M${x} ${y}h${width}`, stroke: GREY, strokeWidth: 0.3 };
}

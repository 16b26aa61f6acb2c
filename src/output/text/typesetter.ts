// Sets a line of text in glyphs from our fonts and the author's.
import type { Glyph } from "@cantoo/fontkit";
import { alongArc } from "../../draw/labels.ts";
import type { Arc, Label } from "../../draw/scene.ts";
import type { Box } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import {
  authorsTypeface,
  builtInTypeface,
  faceOf,
  type FontFile,
  type LabelFace,
  shapeText,
  type Typeface,
} from "./fonts.ts";

/** A stretch of text in one font. */
export interface TextRun {
  typeface: Typeface;
  text: string;
  /** Positions are in ems from the start of the line, with y upwards. */
  glyphs: { glyph: Glyph; x: number; y: number }[];
}

export interface TextLine {
  runs: TextRun[];
  /** In ems. */
  width: number;
}

/** A label whose position across is still to be decided. It is black and centred unless told. */
export type Caption =
  & Pick<Label, "text" | "y" | "size">
  & Partial<Pick<Label, "anchor" | "face" | "fill">>;

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const FOLLOWS_ITS_NEIGHBOUR = /[\p{M} \p{Default_Ignorable_Code_Point}]/u;
const RIGHT_TO_LEFT = /^(?=\p{L})[\p{sc=Hebrew}\p{scx=Arabic}]/u;
const LIGATURE = /^(f[bfhijklt]|Th)$/;
const SPACE = 0x20;
const FRACTION_BEFORE_ANCHOR = { start: 0, middle: 0.5, end: 1 };

/** One line, with accents composed as the fonts hold them. */
export function plainLine(text: string): string {
  return text.normalize("NFC").replace(/[\p{Cc}\s]+/gu, (gap) => gap === "\u3000" ? gap : " ");
}

/** Where a label's first letter starts, and the size at which it keeps within its room. */
export function settingOf(label: Label, line: TextLine): { start: number; size: number } {
  const size = label.room ? Math.min(label.size, label.room / line.width) : label.size;
  return { start: label.x - line.width * size * FRACTION_BEFORE_ANCHOR[label.anchor], size };
}

/**
 * The size at which a curved label keeps within its room, and for each glyph of each run, its origin
 * and the unit vector along its baseline.
 */
export function settingOnArc(
  label: Label,
  arc: Arc,
  { runs, width }: TextLine,
): { size: number; places: { at: Point; heading: Point }[][] } {
  const letters = runs.flatMap(({ glyphs }) => glyphs).filter(({ glyph }) =>
    glyph.advanceWidth > 0
  );
  const length = width + arc.spacing * (letters.length - 1);
  const size = Math.min(label.size, (label.room ?? Infinity) / length);
  // An accent has no width, and turns about the middle of the letter before it.
  let gaps = -arc.spacing, middle = 0;
  const places = runs.map(({ typeface, glyphs }) =>
    glyphs.map(({ glyph, x, y }) => {
      if (glyph.advanceWidth > 0) {
        gaps += arc.spacing;
        middle = x + glyph.advanceWidth / typeface.font.unitsPerEm / 2;
      }
      const { at, heading } = alongArc(label, arc, (middle + gaps - length / 2) * size);
      const [dx, dy] = heading, ahead = (x - middle) * size, up = y * size;
      return { at: [at[0] + ahead * dx + up * dy, at[1] + ahead * dy - up * dx] as Point, heading };
    })
  );
  return { size, places };
}

/** Turns text into positioned glyphs, and notes each character that no font can draw. */
export class Typesetter {
  readonly #authors: Typeface[];

  constructor(fonts: readonly FontFile[], readonly missing: Set<string>) {
    this.#authors = fonts.map(authorsTypeface);
  }

  /** A label's text as it is shown. Letters that are spaced apart form no ligatures. */
  setLabel({ text, face, arc }: Label): TextLine {
    return this.set(arc?.capitals ? text.toUpperCase() : text, face, Boolean(arc?.spacing));
  }

  set(text: string, face: LabelFace, isSpaced: boolean = false): TextLine {
    let width = 0;
    const runs = this.#split(plainLine(text), face, isSpaced).map(({ typeface, text }) => {
      const em = typeface.font.unitsPerEm;
      const { glyphs, positions } = shapeText(typeface, text);
      const placed = positions!.map(({ xAdvance, xOffset, yOffset }, index) => {
        const x = width + xOffset / em;
        width += xAdvance / em;
        return { glyph: glyphs[index], x, y: yOffset / em };
      });
      return { typeface, text, glyphs: placed };
    });
    return { runs, width };
  }

  /** A label at one side or the middle of `box`, made smaller if it would not fit. */
  fit(box: Pick<Box, "x" | "width">, caption: Caption): Label {
    const { text, y, anchor = "middle", face = "regular", fill = "#000000" } = caption;
    const x = box.x + box.width * FRACTION_BEFORE_ANCHOR[anchor];
    const size = Math.min(caption.size, box.width / this.set(text, face).width);
    return { type: "label", text, x, y, size, anchor, face, fill };
  }

  #split(text: string, face: LabelFace, isSpaced: boolean): Omit<TextRun, "glyphs">[] {
    const runs: Omit<TextRun, "glyphs">[] = [];
    for (const character of text) {
      const last = runs.at(-1);
      const follows = last && FOLLOWS_ITS_NEIGHBOUR.test(character) &&
        last.typeface.font.hasGlyphForCodePoint(character.codePointAt(0)!);
      if (!follows && INVISIBLE.test(character)) continue;
      const typeface = follows ? last.typeface : this.#typefaceFor(character, face);
      // A run is laid out in one direction.
      const turns = !follows &&
        RIGHT_TO_LEFT.test(character) !== RIGHT_TO_LEFT.test(last?.text ?? "");
      const wouldJoin = isSpaced && LIGATURE.test(last?.text.slice(-1) + character);
      if (typeface === last?.typeface && !turns && !wouldJoin) last.text += character;
      else runs.push({ typeface, text: character });
    }
    return runs;
  }

  #typefaceFor(character: string, face: LabelFace): Typeface {
    const codePoint = character.codePointAt(0)!;
    const able = this.#authors.filter(({ font }) => font.hasGlyphForCodePoint(codePoint));
    const found = able.find((typeface) => faceOf(typeface) === face) ?? able[0] ??
      builtInTypeface(codePoint, face);
    if (!found) this.missing.add(character);
    // Our font draws a cross for a character that it lacks, so the gap is there to be seen.
    return found ?? builtInTypeface(SPACE, face)!;
  }
}

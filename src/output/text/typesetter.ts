import type { Glyph } from "@cantoo/fontkit";
import type { Box } from "../../grid/box.ts";
import type { Label } from "../../draw/scene.ts";
import {
  authorsTypeface,
  builtInTypeface,
  type Face,
  faceOf,
  type FontFile,
  type Typeface,
} from "./fonts.ts";

/** Lining digits, since old-style ones make a poor scale bar or page number. */
export const FEATURES = { lnum: true };

/** A stretch of text in one font. */
export interface Run {
  typeface: Typeface;
  text: string;
  /** Positions are in ems from the start of the line, with y upwards. */
  glyphs: { glyph: Glyph; x: number; y: number }[];
}

export interface Line {
  runs: Run[];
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
const SPACE = 0x20;
const SHARE_BEFORE_ANCHOR = { start: 0, middle: 0.5, end: 1 };

/** One line, with accents composed as the fonts hold them. */
export function plainLine(text: string): string {
  return text.normalize("NFC").replace(/[\p{Cc}\s]+/gu, (gap) => gap === "\u3000" ? gap : " ");
}

/** Where a label's first letter starts, and the size at which it keeps within its room. */
export function settingOf(label: Label, line: Line): { start: number; size: number } {
  const size = label.room ? Math.min(label.size, label.room / line.width) : label.size;
  return { start: label.x - line.width * size * SHARE_BEFORE_ANCHOR[label.anchor], size };
}

/** Turns text into positioned glyphs, and notes each character that no font can draw. */
export class Typesetter {
  readonly #authors: Typeface[];

  constructor(fonts: readonly FontFile[], readonly missing: Set<string>) {
    this.#authors = fonts.map(authorsTypeface);
  }

  set(text: string, face: Face): Line {
    let width = 0;
    const runs = this.#split(plainLine(text), face).map(({ typeface, text }) => {
      const em = typeface.font.unitsPerEm;
      // fontkit writes into the features that it is given.
      const { glyphs, positions } = typeface.font.layout(text, { ...FEATURES });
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
    const x = box.x + box.width * SHARE_BEFORE_ANCHOR[anchor];
    const size = Math.min(caption.size, box.width / this.set(text, face).width);
    return { type: "label", text, x, y, size, anchor, face, fill };
  }

  #split(text: string, face: Face): Omit<Run, "glyphs">[] {
    const runs: Omit<Run, "glyphs">[] = [];
    for (const character of text) {
      const last = runs.at(-1);
      const follows = last && FOLLOWS_ITS_NEIGHBOUR.test(character) &&
        last.typeface.font.hasGlyphForCodePoint(character.codePointAt(0)!);
      if (!follows && INVISIBLE.test(character)) continue;
      const typeface = follows ? last.typeface : this.#typefaceFor(character, face);
      // A run is laid out in one direction.
      const turns = !follows &&
        RIGHT_TO_LEFT.test(character) !== RIGHT_TO_LEFT.test(last?.text ?? "");
      if (typeface === last?.typeface && !turns) last.text += character;
      else runs.push({ typeface, text: character });
    }
    return runs;
  }

  #typefaceFor(character: string, face: Face): Typeface {
    const codePoint = character.codePointAt(0)!;
    const able = this.#authors.filter(({ font }) => font.hasGlyphForCodePoint(codePoint));
    const found = able.find((typeface) => faceOf(typeface) === face) ?? able[0] ??
      builtInTypeface(codePoint, face);
    if (!found) this.missing.add(character);
    // Our font draws a cross for a character that it lacks, so the gap is there to be seen.
    return found ?? builtInTypeface(SPACE, face)!;
  }
}

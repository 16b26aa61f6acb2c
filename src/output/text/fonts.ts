// Fonts come from our npm packages and from the author, never from the system.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { create, type Font, type GlyphRun } from "@cantoo/fontkit";
import { InputError } from "../../core/errors.ts";
import type { Label } from "../../draw/scene.ts";

export type LabelFace = Label["face"];

/** A font of the author's: TrueType, OpenType or WOFF. */
export interface FontFile {
  path: string;
  bytes: Uint8Array;
}

export interface Typeface {
  /** The same for the same font, in any run. */
  id: string;
  bytes: Uint8Array;
  font: Font;
  /** Set on an author's font. */
  path?: string;
}

/** A Fontsource family, which is cut into small files by ranges of code points. */
interface FontFamily {
  name: string;
  styleByFace: Record<LabelFace, string>;
  slices?: Slice[];
}

interface Slice {
  /** The file's path, up to its style. */
  stem: string;
  id: string;
  ranges: number[][];
}

const FAMILIES: FontFamily[] = [
  {
    name: "alegreya",
    styleByFace: { regular: "400-normal", italic: "400-italic", bold: "700-normal" },
  },
  {
    name: "zen-antique",
    styleByFace: { regular: "400-normal", italic: "400-normal", bold: "400-normal" },
  },
];

const typefaceById = new Map<string, Typeface>();

function typefaceOnce(id: string, read: () => Uint8Array): Typeface {
  if (!typefaceById.has(id)) {
    const bytes = read();
    typefaceById.set(id, { id, bytes, font: create(bytes) as Font });
  }
  return typefaceById.get(id)!;
}

function readSlices(name: string): Slice[] {
  const index = createRequire(import.meta.url).resolve(`@fontsource/${name}/unicode.json`);
  const rangesBySlice: Record<string, string> = JSON.parse(readFileSync(index, "utf8"));
  // As in CSS, a later slice takes precedence.
  return Object.entries(rangesBySlice).reverse().map(([slice, ranges]) => {
    const id = `${name}-${slice.replace(/[[\]]/g, "")}`;
    return {
      id,
      stem: join(dirname(index), "files", id),
      ranges: ranges.split(",").map((range) =>
        range.slice("U+".length).split("-").map((digits) => parseInt(digits, 16))
      ),
    };
  });
}

/** The first of our own fonts that can draw a character. */
export function builtInTypeface(codePoint: number, face: LabelFace): Typeface | undefined {
  for (const family of FAMILIES) {
    const style = family.styleByFace[face];
    for (const { id, stem, ranges } of family.slices ??= readSlices(family.name)) {
      if (!ranges.some(([low, high = low]) => low <= codePoint && codePoint <= high)) continue;
      const typeface = typefaceOnce(`${id}-${style}`, () => readFileSync(`${stem}-${style}.woff`));
      if (typeface.font.hasGlyphForCodePoint(codePoint)) return typeface;
    }
  }
}

export function authorsTypeface({ path, bytes }: FontFile): Typeface {
  const id = `font-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}`;
  if (!typefaceById.has(id) && !isUsable(bytes)) throw unusableFont(path);
  return { ...typefaceOnce(id, () => bytes), path };
}

function unusableFont(file: string): InputError {
  const problem = "this font is damaged, or of a kind that cannot be used. " +
    "Give a .ttf, .otf or .woff file of one font, with outlines and not pictures.";
  return new InputError(problem, { file });
}

/** Lining digits, since old-style ones make a poor scale bar or page number. */
export const FEATURES = { lnum: true };

/** A text's glyphs and their positions. Damage to one glyph shows only when that glyph is read. */
export function shapeText({ font, path }: Typeface, text: string): GlyphRun {
  try {
    // fontkit writes into the features that it is given.
    const run = font.layout(text, { ...FEATURES });
    if (path) run.glyphs.forEach((glyph) => glyph.path);
    return run;
  } catch (error) {
    throw path ? unusableFont(path) : error;
  }
}

/** Where each table lies, which fontkit's types leave out. Only a WOFF compresses them. */
interface Directory {
  tables: Record<string, { offset: number; length: number; compLength?: number }>;
}

/** fontkit parses lazily, so even a file that is cut short would seem to open. */
function isUsable(bytes: Uint8Array): boolean {
  try {
    const font = create(bytes) as Font & { directory: Directory };
    const { tables } = font.directory;
    const isWhole = Object.values(tables)
      .every(({ offset, length, compLength = length }) => offset + compLength <= bytes.length);
    const hasOutlines = ("glyf" in tables && "loca" in tables) || "CFF " in tables;
    // fontkit's subset of a WOFF2 is blank, so its text would vanish from a PDF.
    return font.type !== "WOFF2" && isWhole && hasOutlines && Boolean(font.layout("a").bbox);
  } catch {
    return false;
  }
}

export function faceOf({ font }: Typeface): LabelFace {
  if (font.italicAngle !== 0) return "italic";
  return /bold/i.test(font.subfamilyName ?? "") ? "bold" : "regular";
}

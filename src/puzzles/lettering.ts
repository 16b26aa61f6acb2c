// Words as silhouettes. Each letter is the middle line of its strokes, drawn with one thick, round
// pen: that needs no font, and no part of any letter is too thin to hold a passage.
import { flatten, outlineStroke, type Polyline } from "../art/flatten.ts";
import { forEachSpan } from "../art/rasterize.ts";
import type { Silhouette } from "../cells/ground/silhouette.ts";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { type Box, boxOfPoints, grow } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import { spaceEvenly } from "../grid/polyline.ts";

const O = "M4.8 0C7.7 0 9.6 2.2 9.6 5S7.7 10 4.8 10 0 7.8 0 5 1.9 0 4.8 0z";
const P = "M0 10V0h3.8a3 3 0 0 1 0 6H0";
const DOT = "v.01";

/** SVG path data, from 0 at the top of a capital to 10 at its foot. */
const STROKES: Record<string, string> = {
  A: "M0 10 4.3 0h1.2l4.3 10M1.2 7.7h7.4",
  B: "M0 0v10h4.6a2.6 2.6 0 0 0 0-5.2H0h4.1a2.4 2.4 0 0 0 0-4.8z",
  C: "M8 1.2C7.2.4 6.1 0 4.8 0 1.9 0 0 2.2 0 5s1.9 5 4.8 5c1.3 0 2.4-.4 3.2-1.2",
  D: "M0 0v10h3.2c3 0 5-2 5-5s-2-5-5-5z",
  E: "M6.2 0H0v10h6.2M0 5h5.2",
  F: "M6.2 0H0v10M0 5.2h5.2",
  G: "M8 .9C7.2.3 6.1 0 4.8 0 1.9 0 0 2.2 0 5s1.9 5 4.8 5c2.7 0 4.2-1.7 4.2-4.4H5.6",
  H: "M0 0v10M7.4 0v10M0 5h7.4",
  I: "M0 0v10",
  J: "M5.8 0v7c0 1.9-1.1 3-3 3C1.4 10 .4 9.3 0 8.2",
  K: "M0 0v10M7 0 .6 5.6M3 4l4.4 6",
  L: "M0 0v10h6",
  M: "M0 10V0h.6l4.8 7 4.8-7h.6v10",
  N: "M0 10V0h.4l7.4 10h.4V0",
  O,
  P,
  Q: `${O}M6 7.2l3.6 3.6`,
  R: `${P}M3.8 6l3.2 4`,
  S: "M6.4.8C5.6.3 4.6 0 3.4 0 1.4 0 .1 1 .1 2.5c0 3.4 6.7 1.6 6.7 5C6.8 9 5.4 10 3.4 10 2 10 .9 9.6 0 9",
  T: "M0 0h8M4 0v10",
  U: "M0 0v6.2a3.8 3.8 0 0 0 7.6 0V0",
  V: "M0 0l4.2 10h.6L9 0",
  W: "M0 0l3 10h.4L7 1.2 10.6 10h.4l3-10",
  X: "M0 0l8 10M8 0 0 10",
  Y: "M0 0l4.2 5.6L8.4 0M4.2 5.6V10",
  Z: "M.2 0h7L0 10h7.4",
  0: "M3.7 0c2.5 0 3.7 2 3.7 5s-1.2 5-3.7 5S0 8 0 5s1.2-5 3.7-5z",
  1: "M0 1.8 3 0v10",
  2: "M.2 1.6C.8.6 1.8 0 3.3 0c1.9 0 3.1 1.1 3.1 2.6C6.4 5 3.4 6.6 0 10h6.8",
  3: "M.3.8C1 .3 2 0 3.2 0 5 0 6.2.9 6.2 2.4S5 4.9 2.8 4.9c2.4 0 3.8.9 3.8 2.5S5.2 10 3.2 10C1.9 10 .8 9.6 0 9",
  4: "M6.6 10V0H6L0 7.2h8.4",
  5: "M6.2 0H.9L.5 4.6C4 3.9 6.7 4.7 6.7 7.2 6.7 9 5.2 10 3.2 10 1.9 10 .8 9.6 0 9",
  6: "M6 .3C2.4-.7 0 1.6 0 6.2 0 8.8 1.4 10 3.5 10S7 8.9 7 7.2 5.6 4.5 3.6 4.5.1 5.4 0 6.6",
  7: "M0 0h7L2.6 10",
  8: "M3.5 0a3.1 2.4 0 0 0 0 4.8 3.1 2.4 0 0 0 0-4.8M3.5 4.8a3.5 2.6 0 0 0 0 5.2 3.5 2.6 0 0 0 0-5.2",
  9: "M1 9.7C4.6 10.7 7 8.4 7 3.8 7 1.2 5.6 0 3.5 0S0 1.1 0 2.8s1.4 2.7 3.4 2.7 3.5-.9 3.6-2.1",
  "!": `M0 0v5.6M0 10${DOT}`,
  "?": `M0 1.4C.6.5 1.6 0 2.9 0c1.8 0 3 .9 3 2.3 0 2-3 2-3 3.5M2.9 10${DOT}`,
  "&": "M9.4 10 2.8 3.8C1 2 1.8 0 4 0s3 2.2.8 3.6L1.8 5.4C-1 7.2.4 10 3.4 10c2.4 0 4.4-1.4 5.6-4.4",
  "+": "M0 5h7M3.5 1.5v7",
  "-": "M0 5.6h4",
  "'": "M.3 0 0 2.2",
  ".": `M0 10${DOT}`,
  ",": "M.5 9.8 0 11.4",
  "♥": "M5 10C1 6.8 0 5 0 3 0-.4 4.4-.8 5 2.4 5.6-.8 10-.4 10 3c0 2-1 3.8-5 7M5 8 2 2.5l3 2 3-2z",
};
STROKES.Ø = `${O}M9.2 0 .4 10`;
STROKES.Ł = `${STROKES.L}M-1.8 6 3 3.6`;
STROKES.Æ = "M0 10 5 0h8M7.4 0v10H13M7.4 5h4.8M1.6 7.4h5.8";

/** By the combining character: grave, acute, circumflex, tilde, diaeresis, ring, caron, cedilla. */
const ACCENTS: Record<string, string> = {
  "\u0300": "M-1.2-5.4l2 1.2",
  "\u0301": "M1.2-5.4l-2 1.2",
  "\u0302": "M-2.2-4.2 0-5.8l2.2 1.6",
  "\u0303": "M-3-4.4c2-2.6 4 1.6 6-1",
  "\u0308": `M-2.3-4.4${DOT}M2.3-4.4${DOT}`,
  "\u030a": "M0-2.4a2 2 0 0 0 0-4 2 2 0 0 0 0 4",
  "\u030c": "M-2.2-5.8 0-4.2l2.2-1.6",
  "\u0327": "M0 10.5c1.6 1.4 1.2 3-.8 3",
};

const PEN = { width: 3, cap: "round", join: "round", miterLimit: 1, tolerance: 0.01 } as const;
/** The paper between two letters, what a space adds to that, and the paper between two lines. */
const LETTER_GAP = 1.9, SPACE = 3.5, LINE_GAP = 2.4;
/** A letter tucks under the one before it by no more than this. */
const MOST_KERNING = 3;
/** The pixels of a capital's height at the least, and of the silhouette's longer side at the most. */
const LETTER_PIXELS = 100, MOST_PIXELS = 2000;

/** From the top of a capital to its foot, with the pen. */
const LETTER_HEIGHT = 10 + PEN.width;

export interface TextSilhouette {
  silhouette: Silhouette;
  /** A capital's height, in the silhouette's pixels. */
  letterHeight: number;
}

/** Small letters become capitals, and lines are centred. */
export function silhouetteOfText(text: string): TextSilhouette {
  if ([...text].length > LIMITS.mazeLetters) {
    throw new InputError(`this text is too long: the limit is ${LIMITS.mazeLetters} characters.`);
  }
  // Phones curl an apostrophe, and make a heart an emoji.
  const plain = text.toUpperCase().normalize("NFD").replace(/[‘’]/g, "'").replace(/❤/g, "♥");
  const lines = plain.replaceAll("\ufe0f", "").split("\n").filter((line) => line.trim() !== "");
  if (lines.length === 0) throw new InputError("this text is empty. Write a word or a name.");
  const strokes: Polyline[] = [];
  for (const line of lines.map((line) => setLine(line.trim()))) {
    const { x, y, width } = boxOf(line), above = strokes.length > 0 ? boxOf(strokes) : undefined;
    const top = above === undefined ? 0 : above.y + above.height + PEN.width + LINE_GAP;
    strokes.push(...moved(line, -x - width / 2, top - y));
  }
  return paint(strokes);
}

/** Each letter moves left until it is one gap from the last, which makes bridges short. */
function setLine(line: string): Polyline[] {
  const strokes: Polyline[] = [];
  for (const [, spaces, character] of line.matchAll(/(\s*)(\S\p{M}*)/gu)) {
    const glyph = glyphOf(character), reach = PEN.width + LETTER_GAP;
    if (strokes.length === 0) {
      strokes.push(...glyph);
      continue;
    }
    const { x, width } = boxOf(strokes), points = pointsOf(glyph);
    let shift = x + width + reach - boxOf(glyph).x - (spaces === "" ? MOST_KERNING : -SPACE);
    for (const [leftX, leftY] of pointsOf(strokes)) {
      for (const [rightX, rightY] of points) {
        const room = reach * reach - (leftY - rightY) * (leftY - rightY);
        if (room > 0) shift = Math.max(shift, leftX - rightX + Math.sqrt(room));
      }
    }
    strokes.push(...moved(glyph, shift, 0));
  }
  return strokes;
}

function glyphOf(character: string): Polyline[] {
  const [base, ...marks] = character;
  if (!(base in STROKES) || !marks.every((mark) => mark in ACCENTS)) {
    throw new InputError(
      `there is no letter "${character.normalize()}". Use A to Z with their common accents, digits ` +
        "and ! ? & + - ' . , ♥, or give the outline as a picture of the word.",
    );
  }
  const strokes = flatten(STROKES[base], PEN.tolerance), { x, width } = boxOf(strokes);
  const accents = marks.flatMap((mark) => flatten(ACCENTS[mark], PEN.tolerance));
  return [...strokes, ...moved(accents, x + width / 2, 0)];
}

function paint(strokes: readonly Polyline[]): TextSilhouette {
  const box = grow(boxOf(strokes), PEN.width / 2), side = Math.max(box.width, box.height);
  const scale = Math.min(LETTER_PIXELS / LETTER_HEIGHT, MOST_PIXELS / side), pixels = side * scale;
  const width = Math.ceil(box.width * scale), height = Math.ceil(box.height * scale);
  const rings = strokes.flatMap((stroke) => outlineStroke(stroke, PEN))
    .map((ring) => ring.map(([x, y]): Point => [(x - box.x) / side, (y - box.y) / side]));
  const cells = new Uint8Array(width * height);
  forEachSpan({ rings, paint: { fill: "#000000" } }, pixels, height, (row, left, right) => {
    const first = row * width;
    cells.fill(1, first + Math.round(left * pixels), first + Math.round(right * pixels));
  });
  return { silhouette: { width, height, cells }, letterHeight: LETTER_HEIGHT * scale };
}

function pointsOf(strokes: readonly Polyline[]): Point[] {
  return strokes.flatMap(({ points, closed }) =>
    spaceEvenly(closed ? [...points, points[0]] : points, 0.5)
  );
}

function boxOf(strokes: readonly Polyline[]): Box {
  return boxOfPoints(strokes.flatMap(({ points }) => points));
}

function moved(strokes: readonly Polyline[], across: number, down: number): Polyline[] {
  return strokes.map(({ points, closed }) => (
    { points: points.map(([x, y]) => [x + across, y + down]), closed }
  ));
}

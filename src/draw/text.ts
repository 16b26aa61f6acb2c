import { type Box, grow } from "../grid/box.ts";
import type { Label } from "./scene.ts";

/** Widths in ems, a little above those of a book serif, so that a label has room in any font. */
const WIDTHS: [RegExp, number][] = [
  [/\p{Mark}/u, 0],
  [/[ fijlrtI.,'’-]/, 0.33],
  [/[mwMWжмшщыюф]/, 0.88],
  [/[a-z\d]/, 0.52],
  [/[\u2e80-\u{10ffff}ЖМШЩЫЮФ]/u, 1],
  [/\p{Uppercase}/u, 0.7],
];
const USUAL_WIDTH = 0.58;
/** In ems. */
const LONGEST_NAME = 22;
const [ASCENT, DESCENT] = [0.8, 0.24];

/** An estimate, since drawing knows no font. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text) ems += WIDTHS.find(([set]) => set.test(letter))?.[1] ?? USUAL_WIDTH;
  return ems * size;
}

/** The room that a label takes, halo included. */
export function labelBox({ text, x, y, size, anchor, halo }: Label): Box {
  const width = textWidth(text, size);
  const left = x - { start: 0, middle: width / 2, end: width }[anchor];
  const box = { x: left, y: y - ASCENT * size, width, height: (ASCENT + DESCENT) * size };
  return grow(box, (halo?.width ?? 0) / 2);
}

/** Upright letters that start at `x`, `y`, unless `changes` say otherwise. */
export function label(
  text: string,
  x: number,
  y: number,
  changes: Pick<Label, "size" | "fill"> & Partial<Label>,
): Label {
  const room = textWidth(text, changes.size);
  return { type: "label", text, x, y, room, anchor: "start", face: "regular", ...changes };
}

/** A name that would not crowd everything else off a picture. */
export function shorten(name: string): string {
  let kept = "", ems = 0;
  for (const letter of name) {
    ems += textWidth(letter, 1);
    if (ems > LONGEST_NAME) return `${kept}…`;
    kept += letter;
  }
  return name;
}

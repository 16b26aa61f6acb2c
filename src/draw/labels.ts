// Labels: how much room they take, and where they go.
import { cosOfTurns, sinOfTurns } from "../core/math.ts";
import { type Box, encloses, grow, overlaps } from "../grid/box.ts";
import type { Point } from "../grid/grid.ts";
import type { Arc, Label } from "./scene.ts";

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

/** The point `distance` along an arc from its middle at `x`, `y`, and the heading there. */
export function alongArc(
  { x, y }: Pick<Label, "x" | "y">,
  { heading: [dx, dy], bend }: Pick<Arc, "heading" | "bend">,
  distance: number,
): { at: Point; heading: Point } {
  const turns = bend * distance / (2 * Math.PI), cos = cosOfTurns(turns), sin = sinOfTurns(turns);
  const ahead = bend === 0 ? distance : sin / bend, aside = bend === 0 ? 0 : (1 - cos) / bend;
  return {
    at: [x + ahead * dx - aside * dy, y + ahead * dy + aside * dx],
    heading: [cos * dx - sin * dy, cos * dy + sin * dx],
  };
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

/** Sets labels one by one, so that none leaves the frame or touches another or a reserved box. */
export class Labeller {
  readonly labels: Label[] = [];
  /** Every label's box, and whatever was reserved. */
  readonly boxes: Box[] = [];

  /** `clutterIn` says how much of the picture a box would hide. Less than 1 is next to nothing. */
  constructor(readonly frame: Box, readonly clutterIn: (box: Box) => number) {}

  reserve(box: Box): void {
    this.boxes.push(box);
  }

  isFree(box: Box): boolean {
    return this.#hiddenBy(box) < 1;
  }

  /** Sets the choice that hides least, or the earlier of two; false if none fits. */
  set(choices: readonly Label[]): boolean {
    let best: Label | undefined, leastHidden = Infinity;
    for (const choice of choices) {
      const hidden = this.#hiddenBy(labelBox(choice));
      if (hidden < leastHidden) [best, leastHidden] = [choice, hidden];
      if (hidden === 0) break;
    }
    if (!best) return false;
    this.labels.push(best);
    this.reserve(labelBox(best));
    return true;
  }

  /** Infinity where the box may not go at all. */
  #hiddenBy(box: Box): number {
    const isTaken = !encloses(this.frame, box) || this.boxes.some((other) => overlaps(other, box));
    return isTaken ? Infinity : this.clutterIn(box);
  }
}

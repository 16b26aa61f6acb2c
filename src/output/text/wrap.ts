// Breaks a short text, such as a title, into lines.
import { plainLine } from "./typesetter.ts";

/** Widths may be in any unit, so long as the room is in the same one. */
export type Measure = (text: string) => number;

const IDEOGRAPH = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]`;
/** After a space, a dash or a slash, or beside an ideograph, but never so as to strand punctuation. */
const BREAK = new RegExp(
  String.raw`(?:(?<=\s|\S[-–—/]|${IDEOGRAPH})|(?=${IDEOGRAPH}))` +
    String.raw`(?<![\p{Ps}\p{Pi}])(?![\s\p{M}\p{Pe}\p{Pf},.:;!?·、。，：；！？ー・])`,
  "u",
);
const LETTER = /.\p{M}*/gu;

/** The parts between which a line may break, each with the space that follows it. */
export function wordsOf(text: string): string[] {
  return plainLine(text).trim().split(BREAK).filter(Boolean);
}

/**
 * The fewest lines that fit `room`, as even as can be. Only a word that is wider than the room is
 * broken. Beyond `mostLines`, the text is cut short with an ellipsis.
 */
export function wrap(text: string, room: number, measure: Measure, mostLines: number): string[] {
  const words = wordsOf(text)
    .flatMap((word) => measure(word.trimEnd()) > room ? word.match(LETTER)! : word)
    .map((text) => ({ text, width: measure(text.trimEnd()), advance: measure(text) }));
  let lines = fill(words, room);
  if (lines.length > mostLines) {
    const kept = lines.slice(0, mostLines).map(({ text }) => text),
      last = kept.pop()!.match(LETTER)!;
    const shortened = (): string => `${last.join("").trimEnd()}…`;
    while (last.length > 0 && measure(shortened()) > room) last.pop();
    return [...kept.map((line) => line.trimEnd()), shortened()];
  }
  // Narrows the room to just under the widest line, for as long as that adds no line.
  while (lines.length > 1) {
    const narrower = fill(words, 0.999 * widest(lines));
    if (narrower.length > lines.length || widest(narrower) >= widest(lines)) break;
    lines = narrower;
  }
  return lines.map(({ text }) => text.trimEnd());
}

/** A word or a line. Its `width` leaves out the space that follows it, and its `advance` does not. */
interface MeasuredText {
  text: string;
  width: number;
  advance: number;
}

/** Puts as many words as fit on each line, and at least one. */
function fill(words: MeasuredText[], room: number): MeasuredText[] {
  const lines: MeasuredText[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line && line.advance + word.width <= room) {
      const width = line.advance + word.width, advance = line.advance + word.advance;
      lines[lines.length - 1] = { text: line.text + word.text, width, advance };
    } else lines.push(word);
  }
  return lines;
}

function widest(lines: MeasuredText[]): number {
  return Math.max(...lines.map(({ width }) => width));
}

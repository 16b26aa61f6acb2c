// A book as a printer wants it: single pages at the trim size, page 1 on the right, an even count.
import type { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import type { Label, Scene } from "../../draw/scene.ts";
import { printShape } from "../../entry/downloads.ts";
import { A4, type Paper } from "../../formats/paper.ts";
import { check, integer, number, options, text } from "../../formats/values.ts";
import { type Box, grow } from "../../grid/box.ts";
import { draw, isPuzzle } from "../../kinds/mod.ts";
import type { Printed, Shown } from "../export.ts";
import type { FontFile } from "../text/fonts.ts";
import { Lettering } from "../text/lettering.ts";
import type { Caption, Typesetter } from "../text/typesetter.ts";
import type { Page } from "./document.ts";
import { between, GREY, place, roomOn, textSizeOn, USUAL_MARGIN } from "./layout.ts";

export const bookOptions = options({
  ...printShape,
  title: text().optional(),
  author: text().optional(),
  /** Added to the margin by the spine, in millimetres. */
  gutter: number(0, 100).default(7),
  /** To a page; 0 leaves them out. */
  answers: integer(0, 9).default(4)
    .refine((count) => [0, 1, 2, 4, 6, 9].includes(count), "must be 0, 1, 2, 4, 6 or 9."),
});

export type BookOptions = z.output<typeof bookOptions>;

/** `paper` is a name or a size, such as "letter" or "6x9in". Lengths are in millimetres. */
export type BookSettings = Partial<Omit<BookOptions, "paper">> & {
  paper?: string | BookOptions["paper"];
};

const BLANK_PAGE: Page = { pictures: [], shapes: [] };
/** The title page and its blank back. */
const FRONT_PAGES = 2;
/** Columns and rows on an upright page. */
const GRID_BY_ANSWERS: Record<number, [number, number]> = {
  1: [1, 1],
  2: [1, 2],
  4: [2, 2],
  6: [2, 3],
  9: [3, 3],
};

/** One map to a page, with the answers to any mazes at the back. */
export async function makeBook(
  maps: readonly Omit<Shown, "fonts">[],
  settings: BookSettings = {},
  fonts: readonly FontFile[] = [],
): Promise<Printed> {
  if (maps.length === 0) throw new InputError("a book needs at least one map.");
  const lettering = new Lettering(fonts);
  const typesetter = await lettering.typesetter();
  const book = new Book(maps, check(bookOptions, settings), typesetter);
  const { writePdf } = await import("./document.ts");
  const metadata = { title: book.title, author: book.options.author };
  const bytes = await writePdf(book.pages(), book.paper, metadata, typesetter);
  return { bytes, warnings: lettering.warnings() };
}

class Book {
  readonly paper: Paper;
  readonly title: string;
  /** The height of ordinary text. */
  readonly #textSize: number;
  /** For each page of answers, the indexes of the maps on it. */
  readonly #answerPages: number[][] = [];

  constructor(
    readonly maps: readonly Shown[],
    readonly options: BookOptions,
    readonly typesetter: Typesetter,
  ) {
    this.paper = options.paper ?? A4;
    this.title = options.title ?? maps[0].title ?? "";
    this.#textSize = textSizeOn(this.paper);
    const puzzles = [...maps.keys()].filter((index) => isPuzzle(maps[index].map));
    while (puzzles.length > 0 && options.answers > 0) {
      this.#answerPages.push(puzzles.splice(0, options.answers));
    }
  }

  /** Pages are made one at a time, so that a long book holds only one scene. */
  *pages(): Generator<Page> {
    yield this.#titlePage();
    yield BLANK_PAGE;
    for (const index of this.maps.keys()) yield this.#mapPage(index);
    for (const index of this.#answerPages.keys()) yield this.#answerPage(index);
    if ((this.maps.length + this.#answerPages.length) % 2 === 1) yield BLANK_PAGE;
  }

  #titlePage(): Page {
    const noun = this.maps.every(({ map }) => isPuzzle(map)) ? "maze" : "map";
    const subtitle = countOf(this.maps.length, noun) +
      (this.#answerPages.length > 0 ? ", with answers" : "");
    const { title, typesetter } = this, room = this.#roomOn(1), text = this.#textSize;
    const ems = (line: string): number => typesetter.set(line, "bold").width;
    const largest = 4.4 * text, y = room.y + 0.22 * room.height;
    const lines = ems(title) * largest > room.width ? inTwo(title) : [title];
    const size = Math.min(largest, room.width / Math.max(...lines.map(ems)));
    const captions: Caption[] = [
      ...lines.map((line, index): Caption => (
        { text: line, y: y - (lines.length - 1 - index) * 1.15 * size, size, face: "bold" }
      )),
      { text: subtitle, y: y + 3.4 * text, size: 1.6 * text, face: "italic" },
      { text: this.options.author ?? "", y: room.y + 0.93 * room.height, size: 1.6 * text },
    ];
    const column = { ...room, x: room.x + 0.2 * room.width, width: 0.6 * room.width };
    const emblemRoom = between(column, 0.4 * room.height, 0.2 * room.height);
    return {
      pictures: [place(this.#scene(0, false), emblemRoom)],
      shapes: captions.map((caption) => typesetter.fit(room, caption)),
    };
  }

  #mapPage(index: number): Page {
    const number = pageOfMap(index), room = this.#roomOn(number), text = this.#textSize;
    const inner = between(room, 4 * text, 3 * text);
    const answer = this.#answerPages.findIndex((page) => page.includes(index));
    const note = answer === -1 ? "" : `Answer on page ${this.#pageOfAnswers(answer)}`;
    const { title = "" } = this.maps[index];
    const addsToBookTitle = title !== this.title ||
      this.maps.some((other) => other.title !== title);
    return {
      pictures: [place(this.#scene(index, false), inner, this.options.lineWidth)],
      shapes: [
        ...this.#head(room, `${index + 1}`, addsToBookTitle ? title : ""),
        ...this.#foot(number, note),
      ],
    };
  }

  #answerPage(pageIndex: number): Page {
    const number = this.#pageOfAnswers(pageIndex),
      room = this.#roomOn(number),
      text = this.#textSize;
    const indexes = this.#answerPages[pageIndex];
    const slots = slotsIn(between(room, 4 * text, 3 * text), this.options.answers);
    const pictures = indexes.map((index, slot) =>
      place(this.#scene(index, true), between(grow(slots[slot], -text / 3), 0, 1.6 * text))
    );
    const captions = pictures.map(({ box }, slot) =>
      this.typesetter.fit(slots[slot], {
        text: `Maze ${indexes[slot] + 1}, page ${pageOfMap(indexes[slot])}`,
        y: box.y + box.height + 1.2 * text,
        size: text,
      })
    );
    return {
      pictures,
      shapes: [...this.#head(room, "Answers", ""), ...captions, ...this.#foot(number, "")],
    };
  }

  #head(room: Box, heading: string, aside: string): Page["shapes"] {
    const text = this.#textSize, y = room.y + 1.7 * text;
    const right = { x: room.x + room.width / 4, width: room.width * 3 / 4 };
    const rule = `M${room.x} ${y + 0.8 * text}h${room.width}`;
    const { typesetter } = this;
    return [
      typesetter.fit(room, { text: heading, y, size: 2.3 * text, face: "bold", anchor: "start" }),
      typesetter.fit(right, { text: aside, y, size: 1.3 * text, face: "italic", anchor: "end" }),
      { type: "path", d: rule, stroke: GREY, strokeWidth: 0.3 },
    ];
  }

  /** The page's number at its outer edge, and a note by the spine. */
  #foot(number: number, note: string): Label[] {
    const room = this.#roomOn(number), size = this.#textSize, y = room.y + room.height - size / 3;
    const [outer, inner] = isRightHand(number)
      ? ["end", "start"] as const
      : ["start", "end"] as const;
    return [
      this.typesetter.fit(room, { text: `${number}`, y, size, anchor: outer }),
      this.typesetter.fit(room, { text: note, y, size, anchor: inner, face: "italic", fill: GREY }),
    ];
  }

  #roomOn(number: number): Box {
    const { margin = USUAL_MARGIN, gutter } = this.options;
    const [left, right] = isRightHand(number) ? [gutter, 0] : [0, gutter];
    return roomOn(this.paper, margin, left, right);
  }

  #pageOfAnswers(pageIndex: number): number {
    return pageOfMap(this.maps.length + pageIndex);
  }

  #scene(index: number, solution: boolean): Scene {
    const { map, view } = this.maps[index];
    return draw(map, { ...view, solution });
  }
}

function pageOfMap(index: number): number {
  return FRONT_PAGES + index + 1;
}

function isRightHand(pageNumber: number): boolean {
  return pageNumber % 2 === 1;
}

function slotsIn(room: Box, count: number): Box[] {
  const grid = GRID_BY_ANSWERS[count];
  const [columns, rows] = room.width > room.height ? grid.toReversed() : grid;
  const width = room.width / columns, height = room.height / rows;
  return Array.from({ length: count }, (_, slot) => ({
    x: room.x + slot % columns * width,
    y: room.y + Math.floor(slot / columns) * height,
    width,
    height,
  }));
}

/** Breaks a line at the space nearest its middle. */
function inTwo(line: string): string[] {
  const offCentre = (at: number): number => Math.abs(2 * at - line.length);
  const [at] = [...line.matchAll(/ /g)].map(({ index }) => index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return at === undefined ? [line] : [line.slice(0, at), line.slice(at + 1)];
}

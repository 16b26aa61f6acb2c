// A book as a printer wants it: single pages at the trim size, page 1 on the right, an even count.
import type { z } from "zod";
import { InputError, type Origin } from "../../core/errors.ts";
import { countOf } from "../../core/words.ts";
import type { Label, Shape } from "../../draw/scene.ts";
import { printShape } from "../../entry/downloads.ts";
import { A4, type Paper, POINT, roomOn } from "../../formats/paper.ts";
import { check, integer, number, options, text } from "../../formats/values.ts";
import { type Box, grow } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { isPuzzle, kindOf, type PuzzleMap } from "../../kinds/mod.ts";
import type { Printed, Shown } from "../export.ts";
import type { PdfPage, PlacedScene } from "../pdf/document.ts";
import { GREY, inset, textSizeOn, USUAL_MARGIN } from "../pdf/layout.ts";
import type { FontFile } from "../text/fonts.ts";
import { Lettering } from "../text/lettering.ts";
import type { Caption, Typesetter } from "../text/typesetter.ts";
import { Flow, heightOf, type ProseRow, rule, stack } from "./flow.ts";
import { isAnswerPlain, ornamentFor, placeAnswer, placeMap, unitOf } from "./pictures.ts";
import { Preflight } from "./preflight.ts";
import type { ProseBlock } from "./prose.ts";

/** Columns and rows on an upright page, for each number of mazes or answers that it may hold. */
const GRID_BY_COUNT: Record<number, [number, number]> = {
  1: [1, 1],
  2: [1, 2],
  4: [2, 2],
  6: [2, 3],
  9: [3, 3],
};

export const perPageOption = integer(1, 9)
  .refine((count) => count in GRID_BY_COUNT, "must be 1, 2, 4, 6 or 9.");

export const bookShape = {
  title: text().optional(),
  subtitle: text().optional(),
  author: text().optional(),
  ...printShape,
  /** Added to the margin by the spine, in millimetres. */
  gutter: number(0, 100).optional(),
  /** Of Markdown pages and instructions, in points. */
  textSize: number(7, 36).optional(),
  /** The most to a page; 0 leaves them out. */
  answers: integer(0, 9)
    .refine((count) => count === 0 || count in GRID_BY_COUNT, "must be 0, 1, 2, 4, 6 or 9.")
    .optional(),
};

export const bookOptions = options(bookShape);

export type BookOptions = z.output<typeof bookOptions>;

/** `paper` is a name or a size, such as "letter" or "6x9in". Lengths are in millimetres. */
export type BookSettings = Omit<BookOptions, "paper"> & { paper?: string | BookOptions["paper"] };

export interface BookMap extends Omit<Shown, "fonts"> {
  instruction?: readonly ProseBlock[];
}

/** Each part starts a new page. Unless a part places them, the answers come last. */
export type BookPart = { type: "prose"; blocks: readonly ProseBlock[] } | MapRun | {
  type: "answers";
};

export interface MapRun {
  type: "maps";
  maps: readonly BookMap[];
  perPage?: number;
  lineWidth?: number;
  /** Where the run was asked for, to be named if it does not fit the page. */
  origin?: Origin;
}

/** A book whose pages are numbered, but not yet drawn. */
export interface LaidOutBook {
  pageCount: number;
  /** `onPage` hears of each page as it is drawn. */
  print(onPage?: (page: number) => void): Promise<Printed>;
}

/** One map to a page, with the answers to any mazes at the back. It warns of a repeated maze. */
export async function makeBook(
  maps: readonly Omit<Shown, "fonts">[],
  settings: BookSettings = {},
  fonts: readonly FontFile[] = [],
): Promise<Printed> {
  const book = await layOutBook([{ type: "maps", maps }], settings, fonts);
  const { bytes, warnings } = await book.print();
  const walls = maps.map(({ map }) => isPuzzle(map) ? wallsOf(map) : undefined);
  const repeats = walls.flatMap((these, index) => {
    const first = these ? walls.indexOf(these) : index;
    return first < index
      ? `maze ${index + 1} repeats maze ${first + 1}. Give it another seed.`
      : [];
  });
  return { bytes, warnings: [...repeats, ...warnings] };
}

/** What tells one maze from another. The same walls with other gates are still the same maze. */
export function wallsOf(maze: PuzzleMap): string {
  const { gates: _, gateSides: __, ...walls } = kindOf(maze).canonical(maze).ground;
  return JSON.stringify(walls);
}

export async function layOutBook(
  parts: readonly BookPart[],
  settings: BookSettings,
  fonts: readonly FontFile[],
): Promise<LaidOutBook> {
  const lettering = new Lettering(fonts);
  const typesetter = await lettering.typesetter();
  const book = new Book(parts, check(bookOptions, settings), typesetter);
  return {
    pageCount: book.pageCount,
    async print(onPage): Promise<Printed> {
      const { writePdf } = await import("../pdf/document.ts");
      const metadata = { title: book.title, author: book.options.author };
      const bytes = await writePdf(book.pages(onPage), book.paper, metadata, typesetter);
      return { bytes, warnings: [...lettering.warnings(), ...book.preflight.warnings()] };
    },
  };
}

const BLANK_PAGE: PdfPage = { pictures: [], shapes: [] };
const USUAL_GUTTER = 7, USUAL_ANSWERS = 4;
/** These are in heights of the small text: a page's head and foot, and prose unless it is set. */
const HEAD = 4, FOOT = 3, PROSE_SIZE = 1.15;
/** In millimetres. Passages any narrower are lost between the thinnest walls that will print. */
const NARROWEST_PASSAGE = 0.8;

/** A map, and where it stands in the book. */
interface NumberedMap extends BookMap {
  /** From 1. */
  number: number;
  page: number;
  answerPage?: number;
}

class Book {
  readonly paper: Paper;
  readonly title: string;
  readonly preflight: Preflight;
  /** The height of captions and page numbers. */
  readonly #textSize: number;
  readonly #flow: Flow;
  readonly #items: NumberedMap[] = [];
  /** Pages are numbered first and drawn later, one at a time, so that only one scene is held. */
  readonly #pages: ((number: number) => PdfPage)[] = [() => this.#titlePage(), () => BLANK_PAGE];

  constructor(
    parts: readonly BookPart[],
    readonly options: BookOptions,
    readonly typesetter: Typesetter,
  ) {
    const { paper = A4, margin = USUAL_MARGIN, gutter = USUAL_GUTTER, textSize } = options;
    this.paper = paper;
    this.preflight = new Preflight(paper, margin, margin + gutter);
    this.#textSize = textSizeOn(paper);
    const proseSize = textSize ? textSize * POINT : PROSE_SIZE * this.#textSize;
    this.#flow = new Flow(this.#proseRoomOn(1), proseSize, typesetter);
    for (const part of parts) {
      if (part.type === "prose") this.#addProse(part.blocks);
      else if (part.type === "maps") this.#addRun(part);
      else this.#addAnswers();
    }
    this.#addAnswers();
    if (this.#pages.length % 2 === 1) this.#pages.push(() => BLANK_PAGE);
    if (this.#items.length === 0) throw new InputError("a book needs at least one map.");
    this.title = options.title?.normalize() ?? this.#items[0].title ?? "";
  }

  get pageCount(): number {
    return this.#pages.length;
  }

  *pages(onPage?: (page: number) => void): Generator<PdfPage> {
    for (const [index, make] of this.#pages.entries()) {
      const page = make(index + 1);
      this.preflight.inspect(page);
      onPage?.(index + 1);
      yield page;
    }
  }

  #addProse(blocks: readonly ProseBlock[]): void {
    for (const rows of this.#flow.pagesOf(blocks)) {
      this.#pages.push((number) => ({
        pictures: [],
        shapes: [...stack(rows, this.#proseRoomOn(number)), ...this.#foot(number, "")],
      }));
    }
  }

  #addRun(run: MapRun): void {
    const { maps, perPage = 1 } = run, { instruction = [] } = maps[0] ?? {};
    // A long text, such as the key to a dungeon, follows its one map.
    if (maps.length === 1 && !this.#rowsAbove(instruction, this.#bodyOf(1))) {
      this.#addRun({ ...run, maps: [{ ...maps[0], instruction: [] }] });
      return this.#addProse(instruction);
    }
    for (let first = 0; first < maps.length; first += perPage) {
      const page = this.#pages.length + 1, number = this.#items.length + 1;
      const items = maps.slice(first, first + perPage)
        .map((map, slot): NumberedMap => ({ ...map, page, number: number + slot }));
      this.#items.push(...items);
      this.#pages.push(() => this.#mapPage(page, items, run));
    }
  }

  /** Adds the answers to the mazes so far. A page holds as many as its finest maze allows. */
  #addAnswers(): void {
    const { answers = USUAL_ANSWERS } = this.options;
    const waiting = this.#items.filter(({ map, answerPage }) => isPuzzle(map) && !answerPage);
    const counts = Object.keys(GRID_BY_COUNT).map(Number).filter((count) => count <= answers);
    while (answers > 0 && waiting.length > 0) {
      const held = counts.map((count) => {
        const [slot] = slotsIn(this.#bodyOf(1), count), next = waiting.slice(0, count);
        const tooFine = next.findIndex((item) => !isAnswerPlain(item, slot));
        return tooFine === -1 ? next.length : Math.max(1, tooFine);
      });
      // Of the layouts that hold the most, the first has the largest slots.
      const most = Math.max(...held), count = counts[held.indexOf(most)];
      const items = waiting.splice(0, most);
      const page = this.#pages.push((number) => this.#answerPage(number, items, count));
      for (const item of items) item.answerPage = page;
    }
  }

  #titlePage(): PdfPage {
    const items = this.#items, isAllMazes = items.every(({ map }) => isPuzzle(map));
    const subtitle = this.options.subtitle ?? countOf(items.length, isAllMazes ? "maze" : "map") +
        (items.some(({ answerPage }) => answerPage) ? ", with answers" : "");
    const { title, typesetter } = this, room = this.#roomOn(1), em = this.#textSize;
    const ems = (line: string): number => typesetter.set(line, "bold").width;
    const largest = 4.4 * em, y = room.y + 0.22 * room.height;
    const lines = ems(title) * largest > room.width ? inTwo(title) : [title];
    const size = Math.min(largest, room.width / Math.max(...lines.map(ems)));
    const captions: Caption[] = [
      ...lines.map((line, index): Caption => (
        { text: line, y: y - (lines.length - 1 - index) * 1.15 * size, size, face: "bold" }
      )),
      { text: subtitle, y: y + 3.4 * em, size: 1.6 * em, face: "italic" },
      { text: this.options.author ?? "", y: room.y + 0.93 * room.height, size: 1.6 * em },
    ];
    const column = { ...room, x: room.x + 0.2 * room.width, width: 0.6 * room.width };
    const emblem = isPuzzle(items[0].map) ? ornamentFor(title) : items[0];
    return {
      pictures: [placeMap(emblem, inset(column, 0.4 * room.height, 0.2 * room.height))],
      shapes: captions.map((caption) => typesetter.fit(room, caption)),
    };
  }

  #mapPage(number: number, items: readonly NumberedMap[], run: MapRun): PdfPage {
    const { perPage = 1, lineWidth = this.options.lineWidth } = run, em = this.#textSize;
    const [first] = items, body = this.#bodyOf(number);
    // What the mazes of a page have in common is said once, above them all.
    const isAlike = items.every(({ title, instruction }) =>
      title === first.title && instruction === first.instruction
    );
    const instruction = isAlike ? this.#instruction(first, body, run) : [];
    const shapes = stack(instruction, body);
    const slots = slotsIn(below(instruction, body, em), perPage);
    const pictures = items.map((item, index) => {
      if (perPage === 1) return this.#place(item, slots[index], lineWidth, run);
      const slot = grow(slots[index], -em / 2), nameHeight = 1.8 * em;
      const rows = isAlike ? [] : this.#instruction(item, slot, run);
      const room = below(rows, inset(slot, nameHeight, 0), 0);
      const placed = this.#place(item, room, lineWidth, run);
      // The words stay with their maze, even if it does not fill the slot.
      const words = { ...slot, y: placed.box.y - heightOf(rows) };
      const name: Caption = {
        text: isAlike ? `${item.number}` : `${item.number} · ${item.title}`,
        y: words.y - 0.5 * em,
        size: 1.4 * em,
        face: "bold",
        anchor: isAlike ? "middle" : "start",
      };
      shapes.push(this.typesetter.fit(slot, name), ...stack(rows, words));
      return placed;
    });
    const answers = [...new Set(items.flatMap(({ answerPage }) => answerPage ?? []))];
    const note = answers.length === 0
      ? ""
      : `${items.length > 1 ? "Answers" : "Answer"} on ${answers.length > 1 ? "pages" : "page"} ` +
        rangeOf(answers);
    const addsToBookTitle = this.#items.some(({ title }) => title !== this.title);
    const aside = isAlike && addsToBookTitle ? first.title ?? "" : "";
    const head = this.#head(number, rangeOf(items.map(({ number }) => number)), aside);
    return { pictures, shapes: [...head, ...shapes, ...this.#foot(number, note)] };
  }

  /** The rows of a text above a map; undefined if they would take over half of `room`. */
  #rowsAbove(blocks: readonly ProseBlock[], room: Size): ProseRow[] | undefined {
    const rows = new Flow(room, this.#flow.size, this.typesetter).rowsOf(blocks);
    return heightOf(rows) <= room.height / 2 ? rows : undefined;
  }

  #instruction(
    { instruction = [], title }: NumberedMap,
    room: Size,
    { origin }: MapRun,
  ): ProseRow[] {
    const rows = this.#rowsAbove(instruction, room);
    if (rows) return rows;
    const problem = `the text of "${title}" takes over half of the room for its map. Shorten it, ` +
      "or put fewer maps on a page.";
    throw new InputError(problem, origin);
  }

  #place(item: NumberedMap, room: Box, lineWidth: number | undefined, run: MapRun): PlacedScene {
    try {
      const placed = placeMap(item, room, lineWidth);
      if (isPuzzle(item.map) && unitOf(placed) < NARROWEST_PASSAGE) {
        const fault = `the passages are under ${NARROWEST_PASSAGE} mm wide, which is too fine ` +
          "to solve. Use a smaller maze or larger paper.";
        this.preflight.note(fault, item.page);
      }
      return placed;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`on page ${item.page}, ${error.problem}`, run.origin);
    }
  }

  #answerPage(number: number, items: readonly NumberedMap[], count: number): PdfPage {
    const em = this.#textSize, slots = slotsIn(this.#bodyOf(number), count);
    const pictures = items.map((item, slot) =>
      placeAnswer(item, inset(grow(slots[slot], -em / 2), 0, 1.6 * em))
    );
    const captions = items.map((item, slot) => {
      // The captions of a row stand on one line, under its tallest maze.
      const row = pictures.filter((_, other) => slots[other].y === slots[slot].y);
      const y = Math.max(...row.map(({ box }) => box.y + box.height)) + 1.2 * em;
      const caption = { text: `Maze ${item.number}, page ${item.page}`, y, size: em };
      return this.typesetter.fit(slots[slot], caption);
    });
    return {
      pictures,
      shapes: [...this.#head(number, "Answers", ""), ...captions, ...this.#foot(number, "")],
    };
  }

  #head(number: number, heading: string, aside: string): Shape[] {
    const room = this.#roomOn(number), em = this.#textSize, y = room.y + 1.7 * em;
    const right = { x: room.x + room.width / 4, width: room.width * 3 / 4 };
    const { typesetter } = this;
    return [
      typesetter.fit(room, { text: heading, y, size: 2.3 * em, face: "bold", anchor: "start" }),
      typesetter.fit(right, { text: aside, y, size: 1.3 * em, face: "italic", anchor: "end" }),
      rule(room.x, y + 0.8 * em, room.width),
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
    const { margin = USUAL_MARGIN, gutter = USUAL_GUTTER } = this.options;
    const [left, right] = isRightHand(number) ? [gutter, 0] : [0, gutter];
    return roomOn(this.paper, margin, left, right);
  }

  /** Between a page's head and its foot. */
  #bodyOf(number: number): Box {
    return inset(this.#roomOn(number), HEAD * this.#textSize, FOOT * this.#textSize);
  }

  /** Set in from the margins, since a line across a whole page is hard to read. */
  #proseRoomOn(number: number): Box {
    const room = this.#roomOn(number);
    return inset(grow(room, -0.06 * room.width), 0, this.#textSize);
  }
}

function isRightHand(pageNumber: number): boolean {
  return pageNumber % 2 === 1;
}

/** What is left of `room` under some rows and a gap. */
function below(rows: readonly ProseRow[], room: Box, gap: number): Box {
  return inset(room, rows.length === 0 ? 0 : heightOf(rows) + gap, 0);
}

function rangeOf(numbers: readonly number[]): string {
  return numbers.length > 1 ? `${numbers[0]}–${numbers.at(-1)}` : `${numbers[0]}`;
}

function slotsIn(room: Box, count: number): Box[] {
  const grid = GRID_BY_COUNT[count];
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

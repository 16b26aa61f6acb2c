// A map at a set scale over several sheets, after an index of them. Lengths are in millimetres.
import { PathBuilder } from "../../art/path.ts";
import { countOf, formatNumber } from "../../core/words.ts";
import { label } from "../../draw/labels.ts";
import type { Scene, Shape } from "../../draw/scene.ts";
import { INCH, millimetresIn, roomOn } from "../../formats/paper.ts";
import { planSheets, type SheetPlan, type SheetSpan } from "../../formats/sheets.ts";
import type { Box } from "../../grid/box.ts";
import { fitWithin } from "../size.ts";
import type { Typesetter } from "../text/typesetter.ts";
import { type PdfPage, writePdf } from "./document.ts";
import {
  GREY,
  inset,
  pictureOn,
  type PicturePage,
  placeScene,
  type PrintOptions,
  tablePages,
  textSizeOn,
} from "./layout.ts";

const BLACK = "#000000", WHITE = "#ffffff";
const HAIRLINE = 0.15;
/** A trim mark starts this far from the map, and ends this far. */
const MARK_FROM = 0.8, MARK_TO = 4.5;
const NOTE_SIZE = 2.8;
/** The rulers on the index, for a reader to check the printer by. The first pair that fits is used. */
const RULERS = [[100, 4], [20, 1]];

interface NumberedSheet {
  number: number;
  column: SheetSpan;
  row: SheetSpan;
}

/** The first picture with each cell `cell` wide, such as "1in". Any others take a page each. */
export function printBattleMap(
  [picture, ...others]: readonly PicturePage[],
  title: string,
  cell: string,
  { lineWidth, appendix = [], ...options }: PrintOptions,
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const { bounds } = picture.scene, scale = millimetresIn(cell);
  const plan = planSheets(bounds, scale, options);
  const whole = { x: 0, y: 0, width: bounds.width * scale, height: bounds.height * scale };
  const { scene } = placeScene(picture.scene, whole, lineWidth);
  const sheets = plan.rows.flatMap((row) => plan.columns.map((column) => ({ column, row })))
    .map((sheet, index) => ({ ...sheet, number: index + 1 }));
  const room = roomOn(plan.paper, plan.margin), em = textSizeOn(plan.paper);
  const caption = `${picture.caption} · ${cell} to a cell · ${countOf(sheets.length, "sheet")}`;
  const pages = [
    indexPage({ scene, heading: title, caption }, sheets, whole, plan, typesetter),
    ...sheets.map((sheet) => sheetPage(scene, title, sheet, whole, plan, typesetter)),
    ...others.map((other) => pictureOn(room, other, em, typesetter)),
    ...tablePages(appendix, room, em, typesetter),
  ];
  return writePdf(pages, plan.paper, { title, isToScale: true }, typesetter);
}

function sheetPage(
  scene: Scene,
  title: string,
  { number, column, row }: NumberedSheet,
  whole: Box,
  { paper, margin, columns, rows }: SheetPlan,
  typesetter: Typesetter,
): PdfPage {
  const own = { x: margin, y: margin, width: column.length, height: row.length };
  const window = { ...own, width: own.width + column.overlap, height: own.height + row.overlap };
  const words = [
    `Sheet ${number} of ${columns.length * rows.length}`,
    column.overlap > 0 && `${number + 1} goes to the right`,
    row.overlap > 0 && `${number + columns.length} goes below`,
    title,
  ];
  // Between the marks at the top if it can be, and else beyond those of a narrow last column.
  const start = own.width > paper.width / 2 ? margin : margin + own.width;
  const end = own.width > paper.width / 2 ? margin + own.width : paper.width - margin;
  const note = typesetter.fit({ x: start + 2, width: end - start - 4 }, {
    text: words.filter(Boolean).join(" · "),
    y: margin - 1.5,
    size: NOTE_SIZE,
    anchor: "start",
    fill: GREY,
  });
  const box = { ...whole, x: margin - column.start, y: margin - row.start };
  return { pictures: [{ scene, box, window }], shapes: [...trimMarks(own, window), note] };
}

/** In line with each side of the sheet's `own` part, and clear of all that is `printed`. */
function trimMarks(own: Box, printed: Box): Shape[] {
  const marks = new PathBuilder(1000);
  for (const [edge, way] of [[printed.y, -1], [printed.y + printed.height, 1]]) {
    for (const x of [own.x, own.x + own.width]) {
      marks.moveTo(x, edge + way * MARK_FROM).lineTo(x, edge + way * MARK_TO);
    }
  }
  for (const [edge, way] of [[printed.x, -1], [printed.x + printed.width, 1]]) {
    for (const y of [own.y, own.y + own.height]) {
      marks.moveTo(edge + way * MARK_FROM, y).lineTo(edge + way * MARK_TO, y);
    }
  }
  return marks.painted({ stroke: BLACK, strokeWidth: HAIRLINE });
}

const INSTRUCTIONS = [
  "Print at actual size (100%), on one side of the paper, and check the rulers below.",
  "Cut off each sheet’s top and left margins along the marks.",
  "In order, lay each cut edge on the marks of the sheet to its left or above it, and glue it down.",
];

function indexPage(
  { scene, heading = "", caption = "" }: PicturePage,
  sheets: readonly NumberedSheet[],
  whole: Box,
  { paper, margin }: SheetPlan,
  typesetter: Typesetter,
): PdfPage {
  const room = roomOn(paper, margin), em = Math.min(textSizeOn(paper), room.height / 35);
  const box = fitWithin(whole, inset(room, 5.5 * em, 13 * em));
  const scale = box.width / whole.width, foot = room.y + room.height;
  const parts = sheets.map(({ column, row }) => ({
    x: box.x + column.start * scale,
    y: box.y + row.start * scale,
    width: column.length * scale,
    height: row.length * scale,
  }));
  const outlines = parts.reduce((path, part) => path.box(part), new PathBuilder());
  const size = Math.min(1.5 * em, parts[0].width / 2.4, parts[0].height / 1.6);
  // White on a black tag in the sheet's corner, so that none is taken for a room's number.
  const tag = { width: size * (0.5 + 0.5 * String(sheets.length).length), height: 1.1 * size };
  const numbers = parts.flatMap(({ x, y }, index) => [
    ...new PathBuilder().box({ x, y, ...tag }).painted({ fill: BLACK }),
    label(String(sheets[index].number), x + tag.width / 2, y + 0.75 * size, {
      size,
      anchor: "middle",
      face: "bold",
      fill: WHITE,
    }),
  ]);
  const shapes = [
    typesetter.fit(room, { text: heading, y: room.y + 2 * em, size: 2 * em, face: "bold" }),
    typesetter.fit(room, {
      text: caption,
      y: room.y + 3.8 * em,
      size: em,
      face: "italic",
      fill: GREY,
    }),
    ...outlines.painted({ stroke: WHITE, strokeWidth: 0.9, sharp: true }),
    ...outlines.painted({ stroke: BLACK, strokeWidth: 0.3, sharp: true }),
    ...numbers,
    ...INSTRUCTIONS.map((line, index) =>
      typesetter.fit(room, { text: line, y: foot - (10.4 - 1.5 * index) * em, size: em })
    ),
    ...rulers(room, foot - 3 * em, em, typesetter),
  ];
  return { pictures: [{ scene, box, window: box }], shapes };
}

/** One line, with centimetres ticked above it and inches below. */
function rulers(room: Box, y: number, em: number, typesetter: Typesetter): Shape[] {
  const [millimetres, inches] = RULERS.find(([, inches]) => inches * INCH < room.width)!;
  const x = room.x + (room.width - inches * INCH) / 2;
  const lines = new PathBuilder(1000).moveTo(x, y).lineTo(x + inches * INCH, y);
  for (let at = 0; at <= millimetres; at += 10) {
    lines.moveTo(x + at, y).lineTo(x + at, y - em / 2);
  }
  for (let at = 0; at <= inches; at++) {
    lines.moveTo(x + at * INCH, y).lineTo(x + at * INCH, y + em / 2);
  }
  const note = { size: em, fill: GREY };
  return [
    ...lines.painted({ stroke: BLACK, strokeWidth: HAIRLINE }),
    typesetter.fit(room, { ...note, text: `${formatNumber(millimetres)} mm`, y: y - em }),
    typesetter.fit(room, { ...note, text: countOf(inches, "inch", "inches"), y: y + 1.6 * em }),
  ];
}

// Lays pictures and tables out on paper, for a single map and for a book. Lengths are in millimetres.
import { InputError } from "../../core/errors.ts";
import type { Report } from "../../core/map.ts";
import { clamp, roundTo } from "../../core/math.ts";
import type { Scene, Shape } from "../../draw/scene.ts";
import type { ExportOptions } from "../../entry/downloads.ts";
import { A4, type Paper, roomOn } from "../../formats/paper.ts";
import type { Box } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { fitWithin } from "../size.ts";
import type { Typesetter } from "../text/typesetter.ts";
import type { PdfPage, PlacedScene } from "./document.ts";

export const GREY = "#555555";
/** Wider than the strip that home printers leave blank, and than print-on-demand's safe zone. */
export const USUAL_MARGIN = 13;

const LINE_LAYERS = ["walls", "coast"];
/** In units: walls any wider would close the passages between them. */
const WIDEST_LINE = 0.8;
/** A picture this much wider than it is high gains from a page on its side. */
const WIDE = 1.15;

export interface PicturePage {
  scene: Scene;
  /** Above the picture. Without it, the picture fills the page to its margins. */
  heading?: string;
  caption?: string;
}

/** What a page takes from a download's settings, and the tables to follow the pictures. */
export interface PrintOptions extends Pick<ExportOptions, "paper" | "margin" | "lineWidth"> {
  appendix?: Report["tables"];
}

/** One page to a picture, all on the paper that suits the first. */
export async function printPictures(
  pictures: readonly PicturePage[],
  title: string,
  { paper = A4, margin = USUAL_MARGIN, lineWidth, appendix = [] }: PrintOptions,
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const size = turnedFor(pictures[0].scene.bounds, paper);
  const room = roomOn(size, margin), em = textSizeOn(size);
  const pages = [
    ...pictures.map((picture) => pictureOn(room, picture, em, typesetter, lineWidth)),
    ...tablePages(appendix, room, em, typesetter),
  ];
  const { writePdf } = await import("./document.ts");
  return writePdf(pages, size, { title }, typesetter);
}

/** A page with one picture in `room`. `em` is the height of its caption. */
export function pictureOn(
  room: Box,
  { scene, heading, caption = "" }: PicturePage,
  em: number,
  typesetter: Typesetter,
  lineWidth?: number,
): PdfPage {
  if (!heading) return { pictures: [placeScene(scene, room, lineWidth)], shapes: [] };
  const picture = placeScene(scene, inset(room, 3.2 * em, 2 * em), lineWidth);
  const above = picture.box.y - 1.5 * em;
  const below = picture.box.y + picture.box.height + 1.7 * em;
  const shapes = [
    typesetter.fit(room, { text: heading, y: above, size: 2 * em, face: "bold" }),
    typesetter.fit(room, { text: caption, y: below, size: em, face: "italic", fill: GREY }),
  ];
  return { pictures: [picture], shapes };
}

/** The paper on its side, if it may turn and the picture is wide. */
export function turnedFor(picture: Size, paper: Paper): Size {
  const turns = paper.mayTurn && picture.width > WIDE * picture.height;
  return turns ? { width: paper.height, height: paper.width } : paper;
}

/** The height of ordinary text, which grows with the page, though more slowly. */
export function textSizeOn({ width, height }: Size): number {
  return clamp(2.1 + Math.min(width, height) / 120, 2.8, 9);
}

/** `box` without a strip at its top and one at its bottom. */
export function inset(box: Box, top: number, bottom: number): Box {
  return { ...box, y: box.y + top, height: box.height - top - bottom };
}

/** Fits a scene into `room`, with its walls or coasts `lineWidth` wide. */
export function placeScene(scene: Scene, room: Box, lineWidth?: number): PlacedScene {
  const box = fitWithin(scene.bounds, room);
  if (lineWidth === undefined) return { scene, box };
  return { scene: restroke(scene, lineWidth, box.width / scene.bounds.width), box };
}

function restroke(scene: Scene, lineWidth: number, millimetresPerUnit: number): Scene {
  if (lineWidth > WIDEST_LINE * millimetresPerUnit) {
    throw new InputError(
      `a line of ${lineWidth} mm would fill the cells, which are ` +
        `${roundTo(millimetresPerUnit, 100)} mm wide on this paper. Use a finer line.`,
    );
  }
  const strokeWidth = lineWidth / millimetresPerUnit;
  let hasLines = false;
  const layers = scene.layers.map((layer) => ({
    ...layer,
    shapes: layer.shapes.map((shape) => {
      if (!LINE_LAYERS.includes(layer.name) || shape.type !== "path" || !shape.stroke) return shape;
      hasLines = true;
      return { ...shape, strokeWidth };
    }),
  }));
  if (hasLines) return { ...scene, layers };
  throw new InputError(
    "this picture has no walls or coasts drawn as lines. Remove the line width, or change the theme.",
  );
}

type ReportTable = Report["tables"][number];

/** These are in heights of the text. */
const [ROW_HEIGHT, COLUMN_GAP, TITLE_SIZE] = [1.7, 1.6, 1.35];
/** A title, a heading and a first row, which a page must have room for. */
const OPENING_ROWS = 4;

/** Sets tables one under another, on as many pages as they need. `em` is the text's height. */
export function tablePages(
  tables: readonly ReportTable[],
  room: Box,
  em: number,
  typesetter: Typesetter,
): PdfPage[] {
  const pages: Shape[][] = [], step = ROW_HEIGHT * em;
  let y = Infinity;
  const add = (shapesAt: (baseline: number) => Shape[]): void =>
    void pages.at(-1)!.push(...shapesAt(y += step));
  for (const table of tables) {
    const { width, setRow } = rowSetter(table, room, em, typesetter);
    const title = { text: table.title, size: TITLE_SIZE * em, face: "bold" } as const;
    // A narrow table goes on beside itself, from `top`, before it takes another page.
    let x = room.x, top = y;
    table.rows.forEach((cells, index) => {
      const isFull = y + (index === 0 ? OPENING_ROWS : 1) * step > room.y + room.height;
      const beside = x + width + 2 * COLUMN_GAP * em;
      if (isFull && index > 0 && beside + width <= room.x + room.width) {
        [x, y] = [beside, top + step];
      } else if (isFull || index === 0) {
        if (isFull) pages.push([]);
        x = room.x;
        top = y = isFull ? room.y : y;
        add((y) => [typesetter.fit(room, { ...title, y, anchor: "start" })]);
      }
      if (isFull || index === 0) add((y) => setRow(table.columns, x, y, "italic"));
      add((y) => setRow(cells, x, y, "regular"));
    });
    y = x === room.x ? y + step : Infinity;
  }
  return pages.map((shapes) => ({ pictures: [], shapes }));
}

type SetRow = (cells: string[], x: number, y: number, face: "regular" | "italic") => Shape[];

/** Each column is as wide as its longest cell, and the text shrinks until they all fit. */
function rowSetter(
  { columns, rows }: ReportTable,
  room: Box,
  em: number,
  typesetter: Typesetter,
): { width: number; setRow: SetRow } {
  const ems = columns.map((_, column) =>
    Math.max(...[columns, ...rows].map((row) => typesetter.set(row[column], "regular").width))
  );
  const hasFigures = columns.map((_, column) => rows.some((row) => /^\d/.test(row[column])));
  const emsBefore = (column: number): number =>
    ems.slice(0, column).reduce((sum, width) => sum + width + COLUMN_GAP, 0);
  const allEms = emsBefore(ems.length) - COLUMN_GAP, size = Math.min(em, room.width / allEms);
  const setRow: SetRow = (cells, x, y, face) => [
    ...cells.map((cell, column) => {
      const box = { x: x + emsBefore(column) * size, width: ems[column] * size };
      const anchor = column > 0 && hasFigures[column] ? "end" : "start";
      return typesetter.fit(box, { text: cell, y, size, face, anchor });
    }),
    {
      type: "path",
      d: `M${x} ${y + em / 2}h${allEms * size}`,
      stroke: GREY,
      strokeWidth: face === "italic" ? 0.3 : 0.08,
    },
  ];
  return { width: allEms * size, setRow };
}

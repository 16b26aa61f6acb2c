import * as z from "zod";
import type { Terrain } from "../../art/ground.ts";
import { blame, InputError, type OptionPath } from "../../core/errors.ts";
import { type Point, pointOf, type Size } from "../../grid/grid.ts";
import type { Pin, Wish } from "../../engines/wfc/mod.ts";
import type { OpenFile } from "../../formats/file.ts";
import { list, options, point, text } from "../../formats/values.ts";
import { readGround, sourceOption } from "../ground/mod.ts";
import { checkOnMap, itemsWhere, wishFor } from "./wish.ts";

/** In a drawing, these leave a cell to the generator, unless the legend has a use for them. */
const FREE_SYMBOLS = ["?", " "];

const pinOption = options({
  at: point().default([0, 0]).describe("The cell, or the drawing's top left."),
  is: text().optional().describe("The terrain or tile that the cell must hold."),
  drawing: sourceOption().optional().describe(
    "Rows of symbols, or a file, to build round. A `?` or a transparent pixel is left free.",
  ),
}).refine(
  ({ is, drawing }) => (is === undefined) !== (drawing === undefined),
  'needs either "is", for one cell, or "drawing".',
);

export const pinsOption = list(
  z.preprocess((pin) => typeof pin === "string" ? { drawing: pin } : pin, pinOption),
).default([]).describe("Cells that are fixed beforehand, or a partly drawn map to complete.");

export interface Canvas extends Size {
  legend: readonly Terrain[];
}

export function preparePins(
  written: z.output<typeof pinsOption>,
  canvas: Canvas,
  open: OpenFile,
): Pin[] {
  return written.flatMap(({ at, is, drawing }, index) => {
    const option = ["pins", index];
    const pins = drawing === undefined
      ? [{ ...wishFor(is!, canvas.legend, option), at }]
      : blame({ option }, () => pinsOfDrawing(drawing, at, canvas.legend, option, open));
    for (const pin of pins) checkOnMap(pin.at, canvas, option);
    return pins;
  });
}

function pinsOfDrawing(
  source: string,
  [left, top]: Point,
  legend: readonly Terrain[],
  option: OptionPath,
  open: OpenFile,
): Pin[] {
  const drawing = readGround(source, new Map(), open);
  const wishes = drawing.legend.map((drawn) => wishOfDrawn(drawn, legend, option));
  return drawing.cells.flatMap((item, cell) => {
    const [x, y] = pointOf(drawing, cell);
    const wish = wishes[item];
    return wish ? [{ ...wish, at: [left + x, top + y] as Point }] : [];
  });
}

function wishOfDrawn(
  { symbol, color, opacity }: Terrain,
  legend: readonly Terrain[],
  option: OptionPath,
): Wish | undefined {
  if (symbol !== undefined) {
    const isFree = FREE_SYMBOLS.includes(symbol) && legend.every((it) => it.symbol !== symbol);
    return isFree ? undefined : wishFor(symbol, legend, option);
  }
  if (opacity === 0) return undefined;
  const items = itemsWhere(legend, (terrain) => terrain.color === color);
  if (items.length > 0) return { items, name: legend[items[0]].name, option };
  throw new InputError(
    `no terrain has the colour ${color}. Draw in the legend's colours, ` +
      "and leave the free cells transparent.",
  );
}

// Sizes of paper, and lengths on it, in millimetres.
import * as z from "zod";
import { InputError } from "../core/errors.ts";
import { roundTo } from "../core/math.ts";
import { listOf } from "../core/words.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";
import { fromText, mustBe } from "./values.ts";

export const INCH = 25.4, POINT = INCH / 72;

export interface Paper extends Size {
  /** Fit for a file name: "a4", "letter-landscape", "6x9in". */
  name: string;
  /** Whether the page may turn on its side to suit a wide map. */
  mayTurn: boolean;
}

export const A4: Paper = { name: "a4", width: 210, height: 297, mayTurn: true };

const SIDES_BY_NAME = new Map<string, [number, number]>([
  ["a0", [841, 1189]],
  ["a1", [594, 841]],
  ["a2", [420, 594]],
  ["a3", [297, 420]],
  ["a4", [A4.width, A4.height]],
  ["a5", [148, 210]],
  ["a6", [105, 148]],
  ["letter", [215.9, 279.4]],
  ["legal", [215.9, 355.6]],
  ["tabloid", [279.4, 431.8]],
]);

const MILLIMETRES_BY_UNIT: Record<string, number> = { mm: 1, cm: 10, in: INCH };

const NAMED = /^(?:us[- ]?)?([a-z]+\d?)(?:[-, ]+(portrait|landscape))?$/;
const TRIM = /^([\d.]+) *(mm|cm|in)? *[x×] *([\d.]+) *(mm|cm|in)$/;

const LENGTH = /^(\d*\.?\d+) *(mm|cm|in)(?:ch|ches)?$/;

/** `1in`, `25 mm` or `2.5CM` in one spelling, if it is a length. */
export function readLength(text: string): string | undefined {
  const [, amount, unit] = LENGTH.exec(text.toLowerCase()) ?? [];
  return unit && `${Number(amount)}${unit}`;
}

/** `length` is spelt as `readLength` gives it. */
export function millimetresIn(length: string): number {
  return parseFloat(length) * MILLIMETRES_BY_UNIT[length.slice(-2)];
}

const LEAST_ROOM = 30;

/** The part of a page within its margins, which are wider by `left` and `right` on those sides. */
export function roomOn(paper: Size, margin: number, left: number = 0, right: number = 0): Box {
  const width = paper.width - 2 * margin - left - right, height = paper.height - 2 * margin;
  if (Math.min(width, height) >= LEAST_ROOM) return { x: margin + left, y: margin, width, height };
  throw new InputError("the margins leave no room on this paper. Make them narrower.");
}

function namedPaper(text: string): Paper | undefined {
  const [, name, way] = NAMED.exec(text) ?? [];
  const sides = SIDES_BY_NAME.get(name);
  if (!sides) return undefined;
  const [width, height] = way === "landscape" ? sides.toReversed() : sides;
  return { name: way ? `${name}-${way}` : name, width, height, mayTurn: !way };
}

function trimmedPaper(text: string): Paper | undefined {
  const [, across, acrossUnit, down, unit] = TRIM.exec(text) ?? [];
  const width = roundTo(Number(across) * MILLIMETRES_BY_UNIT[acrossUnit ?? unit], 1000);
  const height = roundTo(Number(down) * MILLIMETRES_BY_UNIT[unit], 1000);
  // PDF readers refuse a side of more than 200 inches.
  if (![width, height].every((side) => side >= 50 && side <= 5080)) return undefined;
  return { name: text.replaceAll(" ", "").replace("×", "x"), width, height, mayTurn: false };
}

/** `a4`, `Letter landscape`, `6x9in` or `150 × 200 mm`. */
export function paper(): z.ZodType<Paper> {
  const names = listOf([...SIDES_BY_NAME.keys()], "or");
  const message = mustBe(`${names}, or sides of 50 to 5,080 mm such as 6x9in or 150x200mm`);
  const toPaper = (text: string): unknown =>
    namedPaper(text.toLowerCase()) ?? trimmedPaper(text.toLowerCase()) ?? text;
  const side = z.number().positive();
  const schema = z.object(
    { name: z.string(), width: side, height: side, mayTurn: z.boolean() },
    message,
  );
  return fromText(toPaper, schema).meta({ type: "string" });
}

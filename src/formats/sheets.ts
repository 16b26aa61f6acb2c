// How a map at a set scale divides among sheets of paper. Lengths are in millimetres.
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import type { Size } from "../grid/grid.ts";
import { A4, type Paper, roomOn } from "./paper.ts";

/** Narrower than a page's, so that A4 takes 7 × 10 inches and an overlap. */
const USUAL_MARGIN = 10;
/** The trim marks and the sheet's number are in the margin. */
const LEAST_MARGIN = 5;
const LEAST_OVERLAP = 5, MOST_OVERLAP = 10;
/** Keeps rounding error from costing a cell or a sheet. */
const EPSILON = 1e-6;

/** A stretch of the map, across or down, that one column or row of sheets holds. */
export interface SheetSpan {
  start: number;
  /** Up to where the next sheet starts. */
  length: number;
  /** Printed beyond that, for the next sheet to lie on. */
  overlap: number;
}

export interface SheetPlan {
  /** The way up that takes the fewest sheets. */
  paper: Size;
  margin: number;
  columns: SheetSpan[];
  rows: SheetSpan[];
}

/** Divides a map of `cells`, each `cell` wide. The joins fall between cells wherever one fits. */
export function planSheets(
  cells: Size,
  cell: number,
  { paper = A4, margin = USUAL_MARGIN }: { paper?: Paper; margin?: number },
): SheetPlan {
  if (margin < LEAST_MARGIN) {
    throw new InputError(`the trim marks need a margin of ${LEAST_MARGIN} mm or more.`);
  }
  const upright = { width: paper.width, height: paper.height };
  const ways = paper.mayTurn ? [upright, { width: paper.height, height: paper.width }] : [upright];
  const [best] = ways.map((paper) => ({
    paper,
    columns: spansOf(cells.width * cell, roomOn(paper, margin).width, cell),
    rows: spansOf(cells.height * cell, roomOn(paper, margin).height, cell),
  })).sort((a, b) => countSheets(a) - countSheets(b));
  if (countSheets(best) <= LIMITS.sheets) return { ...best, margin };
  throw new InputError(
    `at this scale the map takes at least ${formatNumber(countSheets(best))} sheets, and the ` +
      `limit is ${formatNumber(LIMITS.sheets)}. Use a smaller cell, larger paper or a smaller map.`,
  );
}

function countSheets({ columns, rows }: Pick<SheetPlan, "columns" | "rows">): number {
  return columns.length * rows.length;
}

function spansOf(whole: number, room: number, cell: number): SheetSpan[] {
  const most = room - LEAST_OVERLAP, step = Math.floor(most / cell + EPSILON) * cell || most;
  // The last sheet needs no overlap, and so can hold more.
  const count = 1 + Math.max(0, Math.ceil((whole - room) / step - EPSILON));
  return Array.from({ length: count }, (_, index) => {
    const start = index * step;
    if (index === count - 1) return { start, length: whole - start, overlap: 0 };
    return { start, length: step, overlap: Math.min(MOST_OVERLAP, room - step) };
  });
}

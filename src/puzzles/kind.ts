// What both kinds of maze have in common: options, figures and the checks of a saved map.
import * as z from "zod";
import { sourceOption } from "../cells/ground/read.ts";
import { readSilhouette, silhouetteRows } from "../cells/ground/silhouette.ts";
import { blame } from "../core/errors.ts";
import type { OptionEdit, Report } from "../core/map.ts";
import { countOf, formatNumber, formatPercent } from "../core/words.ts";
import type { Rating } from "../engines/difficulty.ts";
import { type Gate, type MazeOutline, SHAPES } from "../engines/outline.ts";
import { PUZZLE_DEFAULTS } from "../engines/puzzle.ts";
import type { OpenFile } from "../formats/file.ts";
import { choice, fromText, mustBe, options, point, text } from "../formats/values.ts";
import { COMPASS_POINTS } from "../grid/directions.ts";
import type { Size } from "../grid/grid.ts";
import { silhouetteOfText } from "./lettering.ts";
import { maskOf } from "./mask.ts";

/** A mask keeps this many pixels to a cell or passage. A small maze counts as `LEAST_SIDE` long. */
const DETAIL = 3, LEAST_SIDE = 40;
/** The most cells of a mask that a page writes into the recipe. */
const MOST_SHARED = 200 * 200;

type WrittenOutline = string | { text: string };

export const outlineOption: z.ZodType<WrittenOutline> = z.union([
  sourceOption().meta({ type: ["string", "array"], examples: SHAPES }),
  options({ text: text().describe("A word or a name, on one line or more.") }),
]).default(PUZZLE_DEFAULTS.outline).describe(
  "The maze's shape: `rectangle`, `circle`, `heart`, rows of symbols with `.` for the outside, " +
    "a file (a PNG, JPEG or SVG silhouette, text or a Tiled map), or a word: `{ text: MAX }`.",
);

const gate = z.union([
  fromText((text) => text.replace(/center/i, "centre"), choice([...COMPASS_POINTS, "centre"])),
  point(),
]);

export const gatesOption: z.ZodType<[Gate, Gate] | undefined> = z
  .tuple([gate, gate], mustBe("two gates, such as [west, east] or [[0, 3], [9, 0]]")).optional();

/** The outline as it was drawn, which may be in pieces. */
export function readOutline(
  written: WrittenOutline,
  size: Size | undefined,
  open: OpenFile,
): MazeOutline {
  if (typeof written !== "string") {
    const { silhouette, letterHeight } = blame(
      { option: ["outline", "text"] },
      () => silhouetteOfText(written.text),
    );
    return { ...maskOf(silhouette, Infinity), letterHeight };
  }
  const shape = choice(SHAPES).safeParse(written);
  if (shape.success) return shape.data;
  const mostSide = DETAIL * Math.max(LEAST_SIDE, size?.width ?? 0, size?.height ?? 0);
  return blame(
    { option: ["outline"] },
    () => maskOf(readSilhouette(written, SHAPES, open), mostSide),
  );
}

/** If the outline is text: the size at which its capitals are `capital` high. */
export function sizeOfText(outline: MazeOutline, capital: number): Size | undefined {
  if (typeof outline === "string" || outline.letterHeight === undefined) return undefined;
  const scale = capital / outline.letterHeight;
  return { width: Math.round(outline.width * scale), height: Math.round(outline.height * scale) };
}

/** Writes a small mask into the entry as rows, so that the entry can be copied without its file. */
export function inlineOutline({ outline }: { outline: MazeOutline }): OptionEdit[] {
  if (typeof outline === "string" || outline.cells.length > MOST_SHARED) return [];
  if (outline.letterHeight !== undefined) return [];
  return [{ option: ["outline"], value: silhouetteRows(outline) }];
}

/** The part of a saved maze's `stats` that rates it. */
export const savedRating = {
  score: z.number(),
  solutionLength: z.number(),
  detour: z.number(),
  choices: z.int(),
  wrongTurnDepth: z.number(),
  waste: z.number().min(0).max(1).optional(),
};

/** `unit` is what lengths are counted in, in the singular. */
export function ratingFigures(rating: Rating, unit: string): Report["figures"] {
  const { waste } = rating;
  return [
    ...waste === undefined ? [] : [{ label: "Wasted effort", value: formatPercent(waste) }],
    { label: "Difficulty score", value: formatNumber(rating.score) },
    { label: "Solution", value: countOf(rating.solutionLength, unit) },
    { label: "Detour", value: `${formatNumber(rating.detour)} × the straight line` },
    { label: "Wrong turns", value: formatNumber(rating.choices) },
    { label: "Mean depth of a wrong turn", value: countOf(rating.wrongTurnDepth, unit) },
  ];
}

/** The first field of a saved maze that does not fit the others, and why. */
export type Damage = [field: string, problem: string];

/** Once each field has passed by itself, checks that they fit together. */
export function checkedWhole<Maze>(
  schema: z.ZodType<Maze>,
  damageOf: (maze: NoInfer<Maze>) => Damage | undefined,
): z.ZodType<Maze> {
  return schema.superRefine((maze, context) => {
    const damage = damageOf(maze);
    if (damage) context.addIssue({ code: "custom", path: [damage[0]], message: damage[1] });
  }, { when: ({ issues }) => issues.length === 0 });
}

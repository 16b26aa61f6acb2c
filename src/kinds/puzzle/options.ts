// The options that mean the same for a grid maze and a spaghetti maze.
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { formatPoint, type Size } from "../../core/grid.ts";
import { DIFFICULTIES, type Difficulty } from "../../engines/difficulty.ts";
import { COMPASS_POINTS, type Gate, type Outline, SHAPES } from "../../engines/outline.ts";
import type { OpenFile } from "../../formats/file.ts";
import { choice, mustBe, point } from "../../formats/values.ts";

export const puzzleShape = {
  outline: choice(SHAPES).default("rectangle").describe("The maze's shape."),
  gates: gatesOption(COMPASS_POINTS).optional().describe(
    "The way in and the way out: compass points or positions. Each gate opens at the nearest " +
      "place on the outline. They default to opposite corners.",
  ),
  difficulty: choice(DIFFICULTIES).default("medium").describe(
    "How hard the maze is, as measured by its solution's length and its wrong turns.",
  ),
};

export interface Puzzle {
  outline: Outline;
  gates?: [Gate, Gate];
  difficulty: Difficulty;
}

/** Two gates, each a position or one of `names`. */
export function gatesOption<Name extends string>(
  names: readonly Name[],
): z.ZodType<[Name | [number, number], Name | [number, number]]> {
  const gate = z.union([choice(names), point()]);
  return z.tuple([gate, gate], mustBe("two gates, such as [west, east] or [[0, 3], [9, 0]]"));
}

export function preparePuzzle(
  { outline, gates, difficulty, size }: z.output<z.ZodObject<typeof puzzleShape>> & { size: Size },
  _open: OpenFile,
): Puzzle {
  gates?.forEach((gate, index) => {
    if (typeof gate === "string") return;
    if (gate[0] >= 0 && gate[1] >= 0 && gate[0] <= size.width && gate[1] <= size.height) return;
    throw new InputError(
      `the gate at ${formatPoint(gate)} lies outside the ${size.width}×${size.height} maze.`,
      { option: ["gates", index] },
    );
  });
  return { outline, ...gates && { gates }, difficulty };
}

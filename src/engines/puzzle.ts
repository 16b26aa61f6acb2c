// What the plans of a grid maze and a spaghetti maze have in common.
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { formatNumber } from "../core/words.ts";
import { formatPoint, type Point, type Size } from "../grid/grid.ts";
import type { Difficulty } from "./difficulty.ts";
import type { MazeOutline } from "./outline.ts";

export interface PuzzlePlan extends Size {
  seed: string;
  outline: MazeOutline;
  difficulty: Difficulty;
}

/** A plan as a caller gives it: a seed, a size, and whatever differs from the defaults. */
export type PuzzleOptions<Plan> = Size & { seed: string } & Partial<Plan>;

export const PUZZLE_DEFAULTS = { outline: "rectangle", difficulty: "medium" } as const;

/** An option that is `undefined` takes its default too. */
export function withDefaults<Defaults, Options extends object>(
  defaults: Defaults,
  options: Options,
): Defaults & Options {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(given) as Options };
}

export function checkMazeSize({ width, height }: Size, leastSide: number, mostArea: number): void {
  const isSide = (side: number): boolean =>
    Number.isInteger(side) && side >= leastSide && side <= LIMITS.side;
  if (isSide(width) && isSide(height) && width * height <= mostArea) return;
  throw new InputError(
    `this maze cannot be ${width}×${height}. Its sides must be whole numbers from ${leastSide} ` +
      `to ${formatNumber(LIMITS.side)}, and their product at most ${formatNumber(mostArea)}.`,
    { option: ["size"] },
  );
}

export function checkGates(gates: readonly (string | Point)[], { width, height }: Size): void {
  gates.forEach((gate, index) => {
    if (typeof gate === "string") return;
    if (gate[0] >= 0 && gate[1] >= 0 && gate[0] <= width && gate[1] <= height) return;
    throw new InputError(
      `the gate at ${formatPoint(gate)} lies outside the ${width}×${height} maze.`,
      { option: ["gates", index] },
    );
  });
}

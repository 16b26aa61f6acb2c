// A spaghetti maze's options: their defaults, their ranges and the checks on them.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Size } from "../../grid/grid.ts";
import type { Gate } from "../outline.ts";
import {
  checkGates,
  checkMazeSize,
  PUZZLE_DEFAULTS,
  type PuzzleOptions,
  type PuzzlePlan,
  withDefaults,
} from "../puzzle.ts";
import { type PictureGrid, PIXELS_PER_UNIT } from "./picture.ts";

/** How walls grow. Lengths are in widths of the narrowest passage. */
export interface GrowthParameters {
  /** About the width of one whorl. */
  featureSize: number;
  /** The mean length of a unit wall. */
  wallLength: number;
  /** The chance that the next unit wall starts a branch, and does not extend a free end. */
  branching: number;
  /** The distance that walls keep from their neighbours, where they can choose. */
  spacing: number;
}

export interface SpaghettiPlan extends PuzzlePlan, GrowthParameters {
  /** Without them, at opposite corners. */
  gates?: [Gate, Gate];
  /** What the walls should show. It has `PIXELS_PER_UNIT` cells for each unit of the size. */
  picture?: PictureGrid;
}

export type SpaghettiOptions = PuzzleOptions<SpaghettiPlan>;

export const SPAGHETTI_DEFAULTS: Omit<SpaghettiPlan, "seed" | "width" | "height"> = {
  ...PUZZLE_DEFAULTS,
  featureSize: 18,
  wallLength: 1.5,
  branching: 0.02,
  spacing: 1.5,
};

export const RANGES: Record<keyof GrowthParameters, [least: number, most: number, why: string]> = {
  featureSize: [
    6,
    500,
    "walls cannot turn round smaller features, and no maze has room for larger",
  ],
  wallLength: [
    1,
    5,
    "shorter walls have no room to bend, and longer ones cannot turn between their neighbours",
  ],
  branching: [0, 1, "it is a chance"],
  spacing: [
    1.25,
    2,
    "closer walls cannot curve without narrowing a passage, and wider gaps must be filled",
  ],
};

/** Fills in the defaults, and refuses options that cannot work. */
export function planSpaghetti(options: SpaghettiOptions): SpaghettiPlan {
  const plan = withDefaults(SPAGHETTI_DEFAULTS, options);
  checkMazeSize(plan, LIMITS.spaghettiLeastSide, LIMITS.spaghettiArea);
  checkGates(plan.gates ?? [], plan);
  if (plan.picture) checkPicture(plan.picture, plan);
  for (const [name, [least, most, reason]] of Object.entries(RANGES)) {
    const value = plan[name as keyof GrowthParameters];
    if (value >= least && value <= most) continue;
    throw new InputError(
      `"${name}" must be from ${least} to ${most} (${reason}), not ${value}.`,
      { option: [name] },
    );
  }
  return plan;
}

function checkPicture({ width, height, cells }: PictureGrid, size: Size): void {
  const columns = PIXELS_PER_UNIT * size.width, rows = PIXELS_PER_UNIT * size.height;
  const isWhole = width === columns && height === rows && cells?.length === columns * rows;
  if (isWhole && cells.every((darkness) => darkness >= 0 && darkness <= 255)) return;
  throw new InputError(
    `the picture of a ${size.width}×${size.height} maze must be a grid of ${columns}×${rows} ` +
      "cells, each from 0 for white to 255 for black.",
    { option: ["picture"] },
  );
}

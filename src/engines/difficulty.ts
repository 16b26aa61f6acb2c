// The levels of difficulty, and the figures that rate a maze of either kind.
import { roundTo } from "../core/math.ts";

export const DIFFICULTIES = ["easy", "medium", "hard"] as const;

export type Difficulty = typeof DIFFICULTIES[number];

export type Range = readonly [least: number, most: number];

/** A wrong turn shallower than this is dismissed at a glance, so it is no real choice. */
export const LEAST_DEPTH = 2;

/** What a solver faces. Lengths are in cells, or in passage widths. */
export interface Measurements {
  /** The solution's length. */
  length: number;
  /** The straight distance between the gates. */
  span: number;
  /** For each way off the solution, how far it leads. */
  wrongTurnDepths: readonly number[];
}

export type Rating = {
  score: number;
  solutionLength: number;
  /** The solution's length over the straight distance between the gates. */
  detour: number;
  /** The wrong turns along the solution. */
  choices: number;
  /** Their mean depth. */
  wrongTurnDepth: number;
  /** Wasted effort, from 0 to 1: see waste.ts. A map saved by 0.1.0 has none. */
  waste?: number;
};

/**
 * The score is √(length × choices × √mean depth). It is a product because neither a long corridor
 * with no choices nor a short cut past many is hard. Depth counts for less than the others, or
 * one endless wrong turn would score as high as the many that could be cut from it.
 */
export function rateMaze({ length, span, wrongTurnDepths }: Measurements): Rating {
  const depths = wrongTurnDepths.filter((depth) => depth >= LEAST_DEPTH);
  const meanDepth = depths.reduce((sum, depth) => sum + depth, 0) / Math.max(1, depths.length);
  return {
    score: roundTo(Math.sqrt(length * depths.length * Math.sqrt(meanDepth)), 10),
    solutionLength: roundTo(length, 10),
    detour: roundTo(length / span, 100),
    choices: depths.length,
    wrongTurnDepth: roundTo(meanDepth, 10),
  };
}

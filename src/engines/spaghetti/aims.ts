// What each difficulty asks of a solution, and how far a finished maze falls short of it.
import type { Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import type { Speckle } from "../../grid/speckle.ts";
import type { Difficulty, Range } from "../difficulty.ts";
import type { Border } from "./border.ts";
import { findPeaks } from "./peaks.ts";
import type { PictureField } from "./picture.ts";
import type { SpaghettiPlan } from "./plan.ts";
import { BORDER_WIDTH } from "./solution.ts";

/** What the solution is steered to. */
export interface Aims {
  length: number;
  waste: Range;
  /** The places that it should visit, from the most important. */
  peaks: readonly Point[];
  /** How near to one it should come. Twice as far will do, if steering can do no better. */
  reach: number;
  /** Where it should spend a good part of its length. */
  isInSubject?(point: Point): boolean;
}

interface LevelAims {
  /** The solution is longer than the straight line by this times area^¾, so a large maze winds more. */
  winding: number;
  /** Steering can only estimate the waste, so it aims well inside what is accepted. */
  aimedWaste: Range;
  acceptedWaste: Range;
  /** How many whorls the solution goes into. */
  whorls: number;
}

const LEVELS: Record<Difficulty, LevelAims> = {
  easy: { winding: 0.16, aimedWaste: [0, 0.11], acceptedWaste: [0, 0.13], whorls: 0 },
  medium: { winding: 0.39, aimedWaste: [0.12, 0.21], acceptedWaste: [0.07, 0.24], whorls: 0 },
  hard: { winding: 0.84, aimedWaste: [0.3, 1], acceptedWaste: [0.24, 1], whorls: 3 },
};

/** Past this side a solution winds no more, since steering could not keep up. */
const WINDING_SIDE = 120;
/** The fraction of a solution that may follow the border: a little less than the manual promises. */
const MOST_BORDER = 0.28;
const WHORL_REACH = 2;
/** How near to come to the heart of a subject, as a fraction of the maze's side. */
const SUBJECT_REACH = 0.06;
/** A point is in the subject if it has this fraction of the interest at the subject's heart. */
const SUBJECT_INTEREST = 0.55;

export function aimsOf(
  plan: SpaghettiPlan,
  border: Border,
  speckle: Speckle,
  picture?: PictureField,
): Aims {
  const { winding, aimedWaste: waste, whorls } = LEVELS[plan.difficulty];
  const side = Math.sqrt(border.area), scale = side * Math.sqrt(Math.min(side, WINDING_SIDE));
  const length = distanceBetween(...border.gates) + winding * scale;
  if (picture === undefined) {
    const wanted = { count: whorls, apart: plan.featureSize };
    const peaks = findPeaks((x, y) => speckle.at(x, y), plan, border, wanted);
    return { length, waste, peaks, reach: WHORL_REACH };
  }
  const interest = picture.interest();
  const peaks = findPeaks(interest, plan, border, { count: 1, apart: side / 4 });
  const least = peaks.length === 0 ? 0 : SUBJECT_INTEREST * interest(...peaks[0]);
  const isInSubject = (point: Point): boolean => interest(...point) >= least;
  return { length, waste, peaks, reach: Math.max(WHORL_REACH, SUBJECT_REACH * side), isInSubject };
}

/**
 * How far a finished maze misses its aims. It is 2 or more if the solution follows the border, 1 or
 * more if it misses the first peak, under 1 if only the waste is wrong, and otherwise 0.
 */
export function missOf(
  { borderShare, waste, solution }: { borderShare: number; waste: number; solution: Point[] },
  difficulty: Difficulty,
  { length, area }: Border,
  { peaks: [peak], reach }: Aims,
): number {
  // In a narrow outline most of the floor is near the border, and so must the solution be.
  const mostBorder = Math.max(MOST_BORDER, 0.7 * BORDER_WIDTH * length / area);
  const [least, most] = LEVELS[difficulty].acceptedWaste;
  const passesBy = peak && solution.every((point) => distanceBetween(point, peak) > 2 * reach);
  return (borderShare > mostBorder ? 2 + borderShare : 0) + (passesBy ? 1 : 0) +
    Math.max(0, least - waste, waste - most);
}

// Which way a key takes.
import type { Point } from "../../grid/grid.ts";

/** A key takes a way that lies within about 70° of its direction. */
const LEAST_COSINE = 0.35;
const ARROWS: Point[] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** The index of the heading that a key's direction chooses, or -1. All have length 1. */
export function steer(direction: Point, headings: readonly Point[]): number {
  // Two ways may lie nearest the same arrow, so the arrows are first shared out among the ways.
  const arrow = ARROWS.findIndex((arrow) => cosine(arrow, direction) > 0.99);
  const shared = shareOut(ARROWS, headings).choices[arrow] ?? -1;
  return shared === -1 ? shareOut([direction], headings).choices[0] : shared;
}

/** Gives each key a heading of its own, or -1, so that as many fit as well as they can. */
function shareOut(
  [key, ...others]: readonly Point[],
  headings: readonly Point[],
  taken: readonly number[] = [],
): { choices: readonly number[]; merit: number } {
  if (key === undefined) return { choices: taken, merit: 0 };
  let best = shareOut(others, headings, [...taken, -1]);
  headings.forEach((heading, index) => {
    const fit = cosine(key, heading);
    if (fit < LEAST_COSINE || taken.includes(index)) return;
    const { choices, merit } = shareOut(others, headings, [...taken, index]);
    if (merit + 1 + fit > best.merit) best = { choices, merit: merit + 1 + fit };
  });
  return best;
}

function cosine(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1];
}

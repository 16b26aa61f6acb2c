import { clamp, hypot } from "../../../core/math.ts";
import type { PathBuilder } from "../../../art/path.ts";

/** In points. It keeps the search for a facet's end from taking the square of its length. */
const LONGEST_FACET = 16;

export interface Line {
  xs: number[];
  ys: number[];
}

/** Points that pull a line towards them (a quadratic B-spline); it touches only the `sharp` ones. */
export interface Curve extends Line {
  sharp: boolean[];
}

/** Adds `curve` as a closed loop. */
export function addLoop(path: PathBuilder, curve: Curve): PathBuilder {
  const loop = curve.sharp.includes(false) ? snapped(path, curve) : curve, { xs, ys, sharp } = loop;
  const last = xs.length - 1;
  if (sharp[0]) path.moveTo(xs[0], ys[0]);
  else path.moveTo((xs[last] + xs[0]) / 2, (ys[last] + ys[0]) / 2);
  for (let at = sharp[0] ? 1 : 0; at <= last; at++) addPoint(path, loop, at);
  return path.close();
}

/** Adds a line from the first of the points to the last. */
export function addLine(path: PathBuilder, { xs, ys }: Line): PathBuilder {
  const last = xs.length - 1;
  const curve = snapped(path, { xs, ys, sharp: xs.map((_, at) => at === 0 || at === last) });
  path.moveTo(curve.xs[0], curve.ys[0]);
  for (let at = 1; at < last; at++) addPoint(path, curve, at);
  return path.lineTo(curve.xs[last], curve.ys[last]);
}

function addPoint(path: PathBuilder, { xs, ys, sharp }: Curve, at: number): void {
  const before = (at === 0 ? xs.length : at) - 1, after = at + 1 === xs.length ? 0 : at + 1;
  const x = xs[at], y = ys[at];
  if (!sharp[at]) {
    path.quadTo(x, y, (x + xs[after]) / 2, (y + ys[after]) / 2);
    return;
  }
  const inX = x - xs[before], inY = y - ys[before], outX = xs[after] - x, outY = ys[after] - y;
  const goesStraightOn = inX * outY === inY * outX && inX * outX + inY * outY > 0;
  if (!goesStraightOn && (inX !== 0 || inY !== 0)) path.lineTo(x, y);
  if (!sharp[after]) path.lineTo(x + outX / 2, y + outY / 2);
}

/**
 * When the points and those halfway between them all round exactly, each piece of the curve follows
 * from the last, and the path needs two numbers for it in place of four.
 */
function snapped({ parts }: PathBuilder, { xs, ys, sharp }: Curve): Curve {
  const snap = (value: number): number => Math.round(value * parts / 2) * 2 / parts;
  return { xs: xs.map(snap), ys: ys.map(snap), sharp };
}

/** Calls `visit` about every `gap` along a loop, with the way that the loop is heading. */
export function walkLoop(
  { xs, ys, sharp }: Curve,
  gap: number,
  visit: (x: number, y: number, headingX: number, headingY: number) => void,
): void {
  for (let at = 0, before = xs.length - 1; at < xs.length; before = at++) {
    const after = (at + 1) % xs.length;
    const inX = (xs[at] - xs[before]) / 2, inY = (ys[at] - ys[before]) / 2;
    const outX = (xs[after] - xs[at]) / 2, outY = (ys[after] - ys[at]) / 2;
    const length = Math.abs(inX) + Math.abs(inY) + Math.abs(outX) + Math.abs(outY);
    const count = 2 * Math.ceil(length / gap / 2);
    for (let index = 0; index < count; index++) {
      const share = (index + 0.5) / count, rest = 1 - share;
      const back = sharp[at] ? Math.max(0, rest - share) : rest * rest;
      const on = sharp[at] ? Math.max(0, share - rest) : share * share;
      const turned = sharp[at] ? Math.round(share) : share;
      const headingX = inX + (outX - inX) * turned, headingY = inY + (outY - inY) * turned;
      visit(xs[at] - back * inX + on * outX, ys[at] - back * inY + on * outY, headingX, headingY);
    }
  }
}

/** A loop of straight lines through as few of the points as keep the rest within `tolerance`. */
export function faceted({ xs, ys }: Line, tolerance: number): Curve {
  const count = xs.length, kept = [0];
  const isNear = (at: number, from: number, to: number): boolean => {
    const dx = xs[to] - xs[from], dy = ys[to] - ys[from];
    const x = xs[at] - xs[from], y = ys[at] - ys[from];
    const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    return hypot(x - share * dx, y - share * dy) <= tolerance;
  };
  for (let from = 0, to = 2; to <= count; to++) {
    let at = from + 1;
    while (at < to && isNear(at, from, to % count)) at++;
    if (at < to || to - from > LONGEST_FACET) kept.push(from = to - 1);
  }
  return {
    xs: kept.map((at) => xs[at]),
    ys: kept.map((at) => ys[at]),
    sharp: kept.map(() => true),
  };
}

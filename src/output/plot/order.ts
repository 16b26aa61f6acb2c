// Orders and joins lines so that a pen travels little while it is raised: each line is followed by
// the nearest one left, and the tour is then shortened by 2-opt.
import { PointIndex } from "../../cells/world/point-index.ts";
import { boxOfPoints } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";

const MOST_PASSES = 8;
/** A move turns round a stretch of the tour. Longer ones would make a huge maze take minutes. */
const LONGEST_REVERSAL = 10_000;
/** How far a move looks for a nearer end, in the mean distances between ends. */
const FURTHEST_LOOK = 12;

interface LineEnd {
  at: Point;
  /** Which line's end it is, and which of its ends. */
  line: number;
  isLast: boolean;
  /** Its index in the tour, or -1 until it is there. */
  place: number;
}

/**
 * The same lines, some turned round, in the order in which to draw them from the origin. Those that
 * then meet to within `touching` become one.
 */
export function orderLines(lines: readonly Point[][], touching: number): Point[][] {
  if (lines.length === 0) return [];
  const ends = lines.flatMap((points, line): LineEnd[] => [
    { at: points[0], line, isLast: false, place: -1 },
    { at: points.at(-1)!, line, isLast: true, place: -1 },
  ]);
  const { width, height } = boxOfPoints(ends.map(({ at }) => at));
  const index = new PointIndex<LineEnd>(Math.max(width, height, 1) / Math.sqrt(lines.length));
  for (const end of ends) index.add(end);
  const tour = nearestFirst(ends, index);
  for (let pass = 0; pass < MOST_PASSES && shorten(tour, index); pass++);

  const joined: Point[][] = [];
  for (let place = 1; place < tour.length - 1; place += 2) {
    const { at, line, isLast } = tour[place];
    const points = isLast ? lines[line].toReversed() : [...lines[line]];
    if (place === 1 || distanceBetween(tour[place - 1].at, at) > touching) joined.push(points);
    else for (const point of points.slice(1)) joined.at(-1)!.push(point);
  }
  return joined;
}

/**
 * A tour lists ends, from the origin and back to it. The pen is raised from each even place to the
 * next, so the end across that gap is at `place ^ 1`:
 *
 *     origin ··· 1 ─── 2 ··· 3 ─── 4 ··· origin
 */
function nearestFirst(ends: readonly LineEnd[], index: PointIndex<LineEnd>): LineEnd[] {
  const tour: LineEnd[] = [], origin: LineEnd = { at: [0, 0], line: -1, isLast: false, place: -1 };
  const add = (end: LineEnd): void => void (end.place = tour.push(end) - 1);
  add({ ...origin });
  while (tour.length <= ends.length) {
    let next: LineEnd | undefined;
    for (let within = index.reach; next === undefined; within *= 2) {
      next = index.nearest(tour.at(-1)!.at, within, ({ place }) => place === -1);
    }
    add(next);
    add(ends[2 * next.line + (next.isLast ? 0 : 1)]);
  }
  add({ ...origin });
  return tour;
}

/** Swaps the ends of two gaps wherever that shortens them, and says whether it did. */
function shorten(tour: LineEnd[], index: PointIndex<LineEnd>): boolean {
  let hasChanged = false;
  for (const end of [...tour]) {
    const across = tour[end.place ^ 1], gap = distanceBetween(end.at, across.at);
    const shortens = (other: LineEnd): boolean => {
      const apart = Math.abs(other.place - end.place), beyond = tour[other.place ^ 1];
      if (apart === 0 || apart % 2 === 1 || apart > LONGEST_REVERSAL) return false;
      return distanceBetween(end.at, other.at) + distanceBetween(across.at, beyond.at) <
        gap + distanceBetween(other.at, beyond.at) - 1e-9;
    };
    const other = index.nearest(end.at, Math.min(gap, FURTHEST_LOOK * index.reach), shortens);
    if (other === undefined) continue;
    let first = Math.min(end.place, other.place) | 1, last = Math.max(end.place, other.place) & ~1;
    for (; first < last; first++, last--) {
      [tour[first], tour[last]] = [tour[last], tour[first]];
      tour[first].place = first;
      tour[last].place = last;
    }
    hasChanged = true;
  }
  return hasChanged;
}

// The places that a solution should visit: the eyes of the largest whorls, or a picture's subject.
// Left alone, one wall winds round a whorl and seals it, and no steering can then lead through. So
// before any other wall grows, one from each group spirals in, and the way between them is open.
import type { Point, Size } from "../../grid/grid.ts";
import type { ScalarField } from "../../grid/noise.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { BEAD_STEP, type Beads, END_BEADS, NONE } from "./beads.ts";
import type { Border } from "./border.ts";
import { STEM_BEADS } from "./bridges.ts";
import type { Grain } from "./picture.ts";
import { type GrowthSettings, unit } from "./tips.ts";

/** A peak has this much floor all round it. */
const PEAK_MARGIN = 5;
/** The field is looked at this many times between two peaks. */
const SAMPLES_APART = 8;

/** The highest `count` summits of a field that lie well within the outline, and `apart`. */
export function findPeaks(
  field: ScalarField,
  { width, height }: Size,
  border: Border,
  { count, apart }: { count: number; apart: number },
): Point[] {
  const step = apart / SAMPLES_APART, columns = Math.ceil(width / step);
  const pointAt = (spot: number): Point => [
    spot % columns * step,
    Math.floor(spot / columns) * step,
  ];
  const levels = new Float32Array(count === 0 ? 0 : columns * Math.ceil(height / step))
    .map((_, spot) => field(...pointAt(spot)));
  const summits = [...levels.keys()].filter((spot) =>
    [-1, 1, -columns, columns].every((offset) => levels[spot] >= levels[spot + offset])
  );
  const peaks: Point[] = [];
  for (const point of summits.sort((a, b) => levels[b] - levels[a]).map(pointAt)) {
    if (peaks.length === count) break;
    const isApart = peaks.every((peak) => distanceBetween(peak, point) > apart);
    if (isApart && border.hasFloorRound(point, PEAK_MARGIN)) peaks.push(point);
  }
  return peaks;
}

/** How steeply a wall cuts across the grain towards a peak. */
const DRIFT = 0.6;
/** How strongly it prefers to pass the peak on one side, so that the two wind the same way. */
const SWIRL = 0.4;
/** The turns that it may make at each bead, as tangents. */
const TURNS = [0, -0.08, 0.08, -0.16, 0.16, -0.26, 0.26];
/** It looks this far ahead for other walls, and to crowd them costs this much. */
const LOOK_AHEAD = 2, CROWDING_COST = 2;
/** It has arrived when it is this near. */
const ARRIVED = 1.8;

/** Grows a wall from each group to a peak, or as far as there is room. */
export function spiralInto(beads: Beads, settings: GrowthSettings, peak: Point): void {
  const headingAt = headingsTo(peak, settings.grainAt, SWIRL * (2 * settings.random.below(2) - 1));
  const extend = (end: number): number => {
    const heading = beads.heading(beads.parent[end], end);
    return stepFrom(beads, end, bestTurn(beads, end, heading, headingAt, settings.spacing));
  };
  let ends = [0, 1].map((group) => {
    const root = rootFacing(beads, group, peak), first = beads.count;
    if (root === NONE) return NONE;
    const [alongX, alongY] = beads.heading(beads.parent[root], beads.next[root]);
    const side = sideOf(beads, root, peak);
    let end = stepFrom(beads, root, [-side * alongY, side * alongX]);
    while (end !== NONE && beads.count < first + END_BEADS) end = extend(end);
    if (end === NONE) beads.truncate(first);
    return end;
  });
  // The one that is further off goes first, so that they arrive together.
  const remaining = (end: number): number => end === NONE ? 0 : beads.distanceTo(end, ...peak);
  while ((ends = ends.filter((end) => remaining(end) > ARRIVED)).length > 0) {
    ends.sort((a, b) => remaining(b) - remaining(a));
    ends[0] = extend(ends[0]);
  }
}

/** The new bead, or `NONE` if there is no room for it. */
function stepFrom(beads: Beads, bead: number, [headingX, headingY]: Point): number {
  const x = beads.x[bead] + headingX * BEAD_STEP, y = beads.y[bead] + headingY * BEAD_STEP;
  return beads.admits(x, y, bead) ? beads.add(x, y, bead) : NONE;
}

/** The heading that is nearest to the one wanted, and clear of other walls. */
function bestTurn(
  beads: Beads,
  end: number,
  [headingX, headingY]: Point,
  headingAt: Headings,
  spacing: number,
): Point {
  const [wantedX, wantedY] = headingAt(beads.x[end], beads.y[end]);
  let best: Point = [headingX, headingY], most = -Infinity;
  for (const turn of TURNS) {
    const [x, y] = unit(headingX - turn * headingY, headingY + turn * headingX);
    const aheadX = beads.x[end] + LOOK_AHEAD * x, aheadY = beads.y[end] + LOOK_AHEAD * y;
    const other = beads.nearest(aheadX, aheadY, spacing);
    const crowding = other === NONE ? 0 : spacing - beads.distanceTo(other, aheadX, aheadY);
    // The last term makes it turn only as far as is worth while, and so in a smooth curve.
    const merit = x * wantedX + y * wantedY - CROWDING_COST * crowding - turn * turn;
    if (merit > most) [best, most] = [[x, y], merit];
  }
  return best;
}

/** The direction to take at each point, of length 1. */
type Headings = (x: number, y: number) => Point;

/** Along the grain, but ever nearer to a peak. */
function headingsTo([peakX, peakY]: Point, grainAt: Grain, swirl: number): Headings {
  return (x, y) => {
    const [inX, inY] = unit(peakX - x, peakY - y), [upX, upY] = unit(...grainAt(x, y));
    const sense = upX * (inY + swirl * inX) - upY * (inX - swirl * inY) < 0 ? -1 : 1;
    return unit(DRIFT * inX - sense * upY, DRIFT * inY + sense * upX);
  };
}

/** The nearest bead of a group that could bear a branch towards a point. */
function rootFacing(beads: Beads, group: number, point: Point): number {
  let root = NONE, least = Infinity;
  for (let bead = 0; bead < beads.count; bead++) {
    const distance = beads.distanceTo(bead, ...point);
    if (beads.group[bead] !== group || distance >= least || distance < PEAK_MARGIN) continue;
    if (!beads.isMidway(bead, STEM_BEADS)) continue;
    if (bead >= beads.outerCount || sideOf(beads, bead, point) > 0) {
      [root, least] = [bead, distance];
    }
  }
  return root;
}

/** 1 if a point lies to the right of the wall at a bead, and -1 if to its left. */
function sideOf(beads: Beads, bead: number, [x, y]: Point): number {
  const [alongX, alongY] = beads.heading(beads.parent[bead], beads.next[bead]);
  return alongX * (y - beads.y[bead]) - alongY * (x - beads.x[bead]) > 0 ? 1 : -1;
}

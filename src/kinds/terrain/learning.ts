// Choosing how to learn a sample: `n`, `symmetry` and `sampleWrap`, wherever an entry leaves them
// out. The choice is made from the sample alone, with looser ones to fall back on.
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import {
  collapse,
  fitsInland,
  interiorShare,
  type Learning,
  learnModel,
  type Model,
  type Symmetry,
  windowDistance,
} from "../../engines/wfc/mod.ts";
import { cellsBySide } from "../../grid/directions.ts";
import type { Grid } from "../../grid/grid.ts";

/** A sample narrower than this has too few windows of 3 to vary them, or to follow a shape. */
const LEAST_SIDE_FOR_3 = 6, LEAST_SIDE_FOR_3_IN_SHAPE = 12;
/** With more patterns than this, few of them fit each other, and the map copies the sample. */
const MOST_PATTERNS_FOR_3 = 1000;
/** Windows are turned only if this much of the sample already occurs turned. */
const LEAST_TURNED = 0.3;
/** A sample has an up and a down if this much more of it occurs mirrored than turned. */
const MIRROR_LEAD = 0.25;
/** The edges are joined if, without that, less of the sample than this could lie inland. */
const LEAST_INTERIOR = 0.8;
/** The trial is the same for every seed and size, so that they all get one look. */
const TRIAL = { width: 96, height: 72, wrap: false, seed: "trial", patience: 100_000 };
/** A lively map of a rich sample comes to about 0.2, and stripes to 0.4 or more. */
const MOST_TRIAL_DISTANCE = 0.3;

/**
 * The ways to learn a sample that agree with what is `written`. The first keeps most of the
 * sample's look. Each later one is looser, for when a map or its steering needs more freedom.
 */
export function learningsFor(
  sample: Ground,
  written: Partial<Learning> & { ground: boolean },
  map: { wrap: boolean; hasShape: boolean },
): Learning[] {
  const { ground } = written;
  // Turning a window of tiles would not turn the tiles' pictures with it.
  const symmetry = written.symmetry ??
    (sample.art ? "none" : ground ? "mirror" : symmetryOf(sample));
  const loosestSymmetry = written.symmetry ?? (sample.art || ground ? symmetry : "all");
  const learningOf = (n: number, symmetry: Symmetry): Learning => {
    const sampleWrap = written.sampleWrap ??
      (ground ? map.wrap : hasEvenRim(sample) || needsWrap(sample, { n, symmetry }));
    return { n, symmetry, sampleWrap, ground };
  };
  const n = written.n ?? (!sample.art && suitsThree(sample, symmetry, map.hasShape) ? 3 : 2);
  const first = learningOf(n, symmetry);
  const best = written.n || sample.art || ground ? first : chooseByTrial(sample, [
    first,
    { ...first, sampleWrap: written.sampleWrap ?? true },
    learningOf(2, symmetry),
    learningOf(2, loosestSymmetry),
  ], written.sampleWrap ?? edgesMeet(sample));
  const small = { ...best, n: written.n ?? 2 };
  const joined = { ...small, sampleWrap: written.sampleWrap ?? true };
  const turned = { ...joined, symmetry: loosestSymmetry };
  return distinct([best, small, joined, turned]);
}

/**
 * The `looser` learnings as a pin or a causeway may use them. They must not make terrains touch that
 * the rest of the map keeps apart, as joining a sample's sea to the peaks on its far edge would.
 */
export function looserNearby(
  sample: Grid,
  learning: Learning,
  looser: readonly Learning[],
): readonly Learning[] {
  if (learning.sampleWrap || edgesMeet(sample)) return looser;
  return distinct([learning, ...looser].map((it) => ({ ...it, sampleWrap: false }))).slice(1);
}

function distinct(learnings: readonly Learning[]): Learning[] {
  const keyOf = ({ n, symmetry, sampleWrap }: Learning): string => `${n} ${symmetry} ${sampleWrap}`;
  return [...new Map(learnings.map((learning) => [keyOf(learning), learning])).values()];
}

function suitsThree(sample: Grid, symmetry: Symmetry, hasShape: boolean): boolean {
  const leastSide = hasShape ? LEAST_SIDE_FOR_3_IN_SHAPE : LEAST_SIDE_FOR_3;
  if (Math.min(sample.width, sample.height) < leastSide) return false;
  const model = modelIfAny(sample, { n: 3, symmetry });
  return model !== undefined && model.weights.length <= MOST_PATTERNS_FOR_3;
}

/** The first candidate that passes a trial, or else simply the first. */
function chooseByTrial(sample: Grid, candidates: Learning[], mayWrap: boolean): Learning {
  const unique = distinct(candidates), [first] = unique;
  const allowed = unique.filter((it) => mayWrap || !it.sampleWrap);
  if (allowed.every((it) => it === first)) return first;
  return allowed.find((it) => passesTrial(sample, it)) ?? first;
}

/**
 * Whether a trial map uses the sample's windows about as often as the sample does. Where few of them
 * fit each other, the solver repeats those few, and the map is stripes or wallpaper.
 */
function passesTrial(sample: Grid, learning: Learning): boolean {
  try {
    const model = learnModel(sample, learning), cells = collapse(model, TRIAL);
    return windowDistance(model, { ...TRIAL, cells }) <= MOST_TRIAL_DISTANCE;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A figure on an even background loses nothing by having its edges joined. */
function hasEvenRim(sample: Grid): boolean {
  return cellsBySide(sample).flat().every((cell) => sample.cells[cell] === sample.cells[0]);
}

/** Whether much of the sample, or the whole of some terrain, could otherwise lie only at an edge. */
function needsWrap(sample: Ground, learning: Partial<Learning>): boolean {
  const model = modelIfAny(sample, learning);
  if (model === undefined) return false;
  if (interiorShare(model) < LEAST_INTERIOR) return true;
  if (sample.art || !edgesMeet(sample)) return false;
  return [...new Set(sample.cells)].some((item) => !fitsInland(model, item));
}

/** Whether joining opposite edges brings together only terrains that touch inside the sample. */
function edgesMeet({ width, height, cells }: Grid): boolean {
  const inside = new Set<string>(), across = new Set<string>();
  const pairOf = (a: number, b: number): string => String([cells[a], cells[b]].sort());
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      (x + 1 < width ? inside : across).add(pairOf(cell, y * width + (x + 1) % width));
      (y + 1 < height ? inside : across).add(pairOf(cell, (y + 1) % height * width + x));
    }
  }
  return [...across].every((pair) => inside.has(pair));
}

/** Where a cell of a window with `last` as its last row and column comes from, in another pose. */
type Pose = (x: number, y: number, last: number) => [x: number, y: number];

const TURNED: Pose = (x, y, last) => [last - y, x];
const MIRRORED: Pose = (x, y, last) => [last - x, y];
const UPSIDE_DOWN: Pose = (x, y, last) => [x, last - y];

function symmetryOf(sample: Grid): Symmetry {
  const [twos, threes] = [2, 3].map((n) => modelIfAny(sample, { n, symmetry: "none" }));
  if (twos && shareFound(twos, TURNED) < LEAST_TURNED) return "none";
  if (!threes) return "all";
  const otherWayUp = Math.min(shareFound(threes, TURNED), shareFound(threes, UPSIDE_DOWN));
  return shareFound(threes, MIRRORED) > otherWayUp + MIRROR_LEAD ? "mirror" : "all";
}

/** Of the windows that a pose changes, the share that the sample also has in that pose. */
function shareFound({ n, weights, windows }: Model, pose: Pose): number {
  const upright = Array.from(weights, (_, at) => windows.subarray(at * n * n, (at + 1) * n * n));
  const known = new Set(upright.map(String));
  let changed = 0, found = 0;
  upright.forEach((window, pattern) => {
    const posed = String(window.map((_, place) => {
      const [x, y] = pose(place % n, Math.floor(place / n), n - 1);
      return window[y * n + x];
    }));
    if (posed === String(window)) return;
    changed += weights[pattern];
    if (known.has(posed)) found += weights[pattern];
  });
  return changed === 0 ? 1 : found / changed;
}

/** Undefined if the sample is too small or too rich to be learned so. */
export function modelIfAny(sample: Grid, learning: Partial<Learning>): Model | undefined {
  try {
    return learnModel(sample, learning);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

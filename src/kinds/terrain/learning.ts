// Choosing how to learn a sample: `n`, `symmetry` and `sampleWrap`, wherever an entry leaves them
// out. The choice is made from the sample alone, and loosened if it gives no map or a blank one.
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { listOf } from "../../core/words.ts";
import {
  collapse,
  type CollapseOptions,
  fitsInland,
  interiorShare,
  type Learning,
  learnModel,
  type Model,
  type Symmetry,
} from "../../engines/wfc/mod.ts";
import { cellsBySide } from "../../grid/directions.ts";
import type { Grid } from "../../grid/grid.ts";

export type SampleStats = {
  patterns: number;
  /** How the sample was learned in the end. A map saved by 0.1.0 does not say. */
  learning?: LearningStats;
  /** The looser way that it was learned round some pin or for `connect`, if that was needed. */
  loosened?: LearningStats;
  /** Why the map is not much like its sample, or an edit did not stay in its place. */
  warnings?: string[];
};

type LearningStats = Omit<Learning, "ground">;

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
  const n = written.n ?? (!sample.art && suitsThree(sample, symmetry, map.hasShape) ? 3 : 2);
  const sampleWrap = written.sampleWrap ??
    (ground ? map.wrap : hasEvenRim(sample) || needsWrap(sample, { n, symmetry }));
  const best = { n, symmetry, sampleWrap, ground };
  const small = { ...best, n: written.n ?? 2 };
  const joined = { ...small, sampleWrap: written.sampleWrap ?? true };
  const turned = {
    ...joined,
    symmetry: written.symmetry ?? (sample.art || ground ? symmetry : "all"),
  };
  const ladder = [best, small, joined, turned];
  return [...new Map(ladder.map((learning) => [JSON.stringify(learning), learning])).values()];
}

function suitsThree(sample: Grid, symmetry: Symmetry, hasShape: boolean): boolean {
  const leastSide = hasShape ? LEAST_SIDE_FOR_3_IN_SHAPE : LEAST_SIDE_FOR_3;
  if (Math.min(sample.width, sample.height) < leastSide) return false;
  const model = modelIfAny(sample, { n: 3, symmetry });
  return model !== undefined && model.weights.length <= MOST_PATTERNS_FOR_3;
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

/**
 * Fills a map by the first of `learnings` that gives a lively one. If none does, the result is the
 * first map that was finished, with a warning, or else the loosest one's error.
 */
export function solveSample(
  sample: Ground,
  learnings: readonly Learning[],
  options: CollapseOptions,
  mayBeBlank: boolean,
): Solved {
  let blank: Solved | undefined, failure: InputError | undefined;
  for (const [index, learning] of learnings.entries()) {
    if (blank || failure) replay(options, () => -1);
    try {
      const solved = solveBy(sample, learning, learnings.slice(index + 1), options);
      const { cells, stats } = solved, isBlank = !mayBeBlank && isNearBlank(cells, sample);
      const warning = isBlank
        ? blankWarning(sample, cells, learning)
        : copyWarning(sample, learning);
      if (warning) stats.warnings = [warning, ...stats.warnings ?? []];
      if (!isBlank) return solved;
      blank ??= solved;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure = error;
    }
  }
  if (!blank) throw failure;
  replay(options, (cell) => blank.cells[cell]);
  return blank;
}

interface Solved {
  cells: number[];
  stats: SampleStats;
}

/** Fills a map by one learning. The `looser` ones serve a pin or a connection that would change too much. */
function solveBy(
  sample: Ground,
  learning: Learning,
  looser: readonly Learning[],
  options: CollapseOptions,
): Solved {
  const model = learnModel(sample, learning);
  let models: (Model | undefined)[] | undefined;
  const stats: SampleStats = { patterns: model.weights.length, learning: statsOf(learning) };
  const cells = collapse(model, {
    ...options,
    looser: () =>
      (models ??= looser.map((it) => modelIfAny(sample, it))).flatMap((model) => model ?? []),
    onLoosened: (model) => stats.loosened = statsOf(looser[models!.indexOf(model)]),
    warn: (warning) => stats.warnings = [...new Set(stats.warnings).add(warning)],
  });
  return { cells, stats };
}

function statsOf({ n, symmetry, sampleWrap }: Learning): LearningStats {
  return { n, symmetry, sampleWrap };
}

/** Tells whoever watches the map being made what every cell now holds. */
function replay({ width, height, watch }: CollapseOptions, itemAt: (cell: number) => number): void {
  for (let cell = 0; watch && cell < width * height; cell++) watch(cell, itemAt(cell));
}

/** A map is near blank if its detail is under this much of it, and this much of the sample's. */
const LEAST_DETAIL = 0.05, LEAST_OF_SAMPLES_DETAIL = 0.2;

export function isNearBlank(cells: ArrayLike<number>, sample: Ground): boolean {
  const detail = detailOf(cells, sample);
  return detail < LEAST_DETAIL && detail < LEAST_OF_SAMPLES_DETAIL * detailOf(sample.cells, sample);
}

/** The share of the cells that are not the commonest terrain. */
function detailOf(cells: ArrayLike<number>, { legend }: Ground): number {
  const counts = new Int32Array(legend.length);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
  return 1 - counts.reduce((most, count) => Math.max(most, count)) / cells.length;
}

function blankWarning(sample: Ground, cells: number[], { n, sampleWrap }: Learning): string {
  const [inMap, inSample] = [cells, sample.cells].map((it) => percent(1 - detailOf(it, sample)));
  const ideas = [
    ...cells.length < sample.cells.length ? ["a larger map"] : [],
    ...n > 2 ? ["a lower n"] : [],
    ...sampleWrap ? [] : ["setting sampleWrap"],
    "drawing each shape whole, with background all round it",
  ];
  return `the map is nearly blank: one terrain covers ${inMap} of it, and none more than ` +
    `${inSample} of the sample. Little else in the sample can be fitted together there. ` +
    `Try ${listOf(ideas, "or")}.`;
}

/** A Tiled map can only be copied if less of it than this could lie inland by its own joins. */
const LEAST_INTERIOR_TO_VARY = 0.3;

function copyWarning(sample: Ground, learning: Learning): string | undefined {
  if (!sample.art || !learning.sampleWrap) return undefined;
  const model = modelIfAny(sample, { ...learning, sampleWrap: false });
  const share = model ? interiorShare(model) : 1;
  if (share >= LEAST_INTERIOR_TO_VARY) return undefined;
  return `the map mostly repeats the sample, because only ${percent(share)} of the sample fits ` +
    "together in any other way: most of its groups of tiles occur just once. Try hiding its " +
    "layers of decoration, painting it with fewer tiles, or kind: tiles with its tileset's Wang set.";
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** Undefined if the sample is too small or too rich to be learned so. */
function modelIfAny(sample: Grid, learning: Partial<Learning>): Model | undefined {
  try {
    return learnModel(sample, learning);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

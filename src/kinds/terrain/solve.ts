// Filling a map from a sample. Each way to learn the sample is tried in turn, until one gives a map
// that is not blank and, if it wraps, is like the sample.
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { listOf } from "../../core/words.ts";
import {
  collapse,
  type CollapseOptions,
  interiorShare,
  type Learning,
  learnModel,
  type Model,
} from "../../engines/wfc/mod.ts";
import type { Grid } from "../../grid/grid.ts";
import { looserNearby, modelIfAny } from "./learning.ts";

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
  if (options.wrap) learnings = forWrapping(sample, learnings);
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

/**
 * A map that wraps has to cross a coast both ways. Turning the sample's windows allows that, and is
 * tried before joining its edges, which would put its sea against its far inland.
 */
function forWrapping(sample: Ground, [first, ...looser]: readonly Learning[]): Learning[] {
  const nearby = looserNearby(sample, first, looser);
  return [...new Set([first, ...nearby, ...looser.slice(-1)])];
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
  const stats: SampleStats = { patterns: model.weights.length, learning: statsOf(learning) };
  let learningByModel: Map<Model, Learning> | undefined;
  const learnLooser = (): Map<Model, Learning> =>
    new Map(
      looserNearby(sample, learning, looser).flatMap((it) => {
        const model = modelIfAny(sample, it);
        return model ? [[model, it] as const] : [];
      }),
    );
  const { width, height, wrap } = options;
  const vet = (cells: readonly number[], mixDistance: number): void => {
    if (!isUnlike({ width, height, cells }, sample, mixDistance)) return;
    if (looserNearby(sample, learning, looser).length === 0) return;
    throw new InputError("the map is unlike its sample, so a looser learning is due.");
  };
  const cells = collapse(model, {
    ...options,
    // With no edge to run off, a painted shape that cannot close is left out or drawn straight.
    vet: wrap && !sample.art ? vet : undefined,
    looser: () => [...(learningByModel ??= learnLooser()).keys()],
    onLoosened: (model) => stats.loosened = statsOf(learningByModel!.get(model)!),
    warn: (warning) => stats.warnings = [...new Set(stats.warnings).add(warning)],
  });
  return { cells, stats };
}

/** A map is unlike its sample if its mix is off by this much of it, and by this many cells. */
const UNLIKE_SHARE = 0.1, UNLIKE_CELLS = 100;

function isUnlike(map: Grid<readonly number[]>, sample: Ground, mixDistance: number): boolean {
  const most = Math.max(UNLIKE_SHARE, UNLIKE_CELLS / map.cells.length);
  return mixDistance > most || isStriped(map) && !isStriped(sample);
}

/** Whether all the rows are alike, or all the columns. */
function isStriped({ width, cells }: Grid<readonly number[]>): boolean {
  return cells.every((item, cell) => item === cells[cell % width]) ||
    cells.every((item, cell) => item === cells[cell - cell % width]);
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

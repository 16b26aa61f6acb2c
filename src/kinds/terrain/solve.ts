// Filling a map from a sample. Each way to learn the sample is tried in turn, until one gives a map
// that is not blank.
import type { Ground } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { formatPercent, listOf } from "../../core/words.ts";
import {
  collapse,
  type CollapseOptions,
  interiorShare,
  type Learning,
  learnModel,
  type Model,
} from "../../engines/wfc/mod.ts";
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
  for (const [index, learning] of learnings.entries()) {
    if (blank || failure) replay(options, () => -1);
    try {
      const solved = solveBy(sample, learning, learnings.slice(index + 1), options);
      const { cells, stats } = solved;
      // A row of houses is as lively under a tall sky as under a low one.
      const stretch = learning.ground ? Math.max(1, options.height / sample.height) : 1;
      const isBlank = !mayBeBlank && isNearBlank(cells, sample, stretch);
      const warning = isBlank
        ? blankWarning(sample, cells, learning)
        : sideViewWarning(learning, learnings[0]) ?? copyWarning(sample, learning);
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

/** About two seconds of dead ends. A Tiled map has no such limit: looser ways spoil its joins. */
const PATIENCE = 3_000_000;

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
  const cells = collapse(model, {
    ...options,
    patience: looser.length > 0 && !sample.art ? PATIENCE : Infinity,
    looser: () => [...(learningByModel ??= learnLooser()).keys()],
    onLoosened: (model) => stats.loosened = statsOf(learningByModel!.get(model)!),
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

/** `stretch` is how many times taller than its sample a side view is. The extra sky does not count. */
export function isNearBlank(
  cells: ArrayLike<number>,
  sample: Ground,
  stretch: number = 1,
): boolean {
  const detail = stretch * detailOf(cells, sample);
  return detail < LEAST_DETAIL && detail < LEAST_OF_SAMPLES_DETAIL * detailOf(sample.cells, sample);
}

/** The share of the cells that are not the commonest terrain. */
function detailOf(cells: ArrayLike<number>, { legend }: Ground): number {
  const counts = new Int32Array(legend.length);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
  return 1 - counts.reduce((most, count) => Math.max(most, count)) / cells.length;
}

function blankWarning(sample: Ground, cells: number[], { n, sampleWrap }: Learning): string {
  const [inMap, inSample] = [cells, sample.cells].map((it) =>
    formatPercent(1 - detailOf(it, sample))
  );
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

function sideViewWarning(used: Learning, { n }: Learning): string | undefined {
  if (!used.ground || used.n >= n) return undefined;
  return `this side view could not be made with n: ${n}, so it uses n: 2, which can leave things ` +
    "floating in the sky. Try a map nearer to the sample's height, or fewer shares. To see what " +
    `failed, write n: ${n}.`;
}

/** A Tiled map can only be copied if less of it than this could lie inland by its own joins. */
const LEAST_INTERIOR_TO_VARY = 0.3;

function copyWarning(sample: Ground, learning: Learning): string | undefined {
  if (!sample.art || !learning.sampleWrap) return undefined;
  const model = modelIfAny(sample, { ...learning, sampleWrap: false });
  const share = model ? interiorShare(model) : 1;
  if (share >= LEAST_INTERIOR_TO_VARY) return undefined;
  return `the map mostly repeats the sample, because only ${formatPercent(share)} of the sample ` +
    "fits together in any other way: most of its groups of tiles occur just once. Try hiding its " +
    "layers of decoration, painting it with fewer tiles, or kind: tiles with its tileset's Wang set.";
}

import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { Random } from "../../core/random.ts";
import { formatNumber } from "../../core/words.ts";
import type { Size } from "../../grid/grid.ts";
import { mixDistance } from "./balance.ts";
import { type ConstraintParts, type Demand, mixLimitsOf } from "./constraints.ts";
import { deadEndError, imposeDemands } from "./demands.ts";
import { wordsFor } from "./domains.ts";
import { type EditOptions, solveAndEdit } from "./edits.ts";
import { describePatterns, type Model } from "./model.ts";
import { mendFlaws, SolvedMap } from "./redraw.ts";
import { sideView } from "./side-view.ts";
import { SlotGrid } from "./slot-grid.ts";
import { Solver } from "./solver.ts";
import { Wave } from "./wave.ts";

const BYTES_PER_MIB = 1 << 20;

export interface CollapseOptions extends Size, EditOptions {
  /** Whether the map's opposite edges must fit each other. */
  wrap: boolean;
  watch?: Watch;
  /**
   * Gives up early on a map that is full of dead ends, for a caller with another model to try. It is
   * the work that they may cost, on top of 100 for each slot decided. Reopening a slot costs 2, and 1
   * more for every 32 patterns.
   */
  patience?: number;
}

/**
 * Hears of each cell as it is given a legend index, and with -1 when a repair takes that back.
 * Replaying the calls on a grid of -1 gives the map.
 */
export type Watch = (cell: number, item: number) => void;

/**
 * Fills a map from a model, and returns its legend indexes row by row. Every window is one of
 * the model's and every constraint holds; if that cannot be done, it throws an `InputError`.
 */
export function collapse(model: Model, options: CollapseOptions): number[] {
  try {
    return collapseUnlessStalled(model, options);
  } catch (error) {
    if (!(error instanceof Stalled)) throw error;
    const { draft, looser: [next, ...rest] } = error;
    options.onLoosened?.(next);
    const constraints = [() => ({ draft }), ...options.constraints ?? []];
    return collapse(next, { ...options, constraints, looser: () => rest });
  }
}

/**
 * Hands a map that cannot be mended to a model with smaller windows. An island that was drawn round
 * has no window of 3 where a causeway leaves it, but it has all the windows of 2.
 */
class Stalled extends Error {
  constructor(readonly draft: number[], readonly looser: Model[]) {
    super();
  }
}

function collapseUnlessStalled(model: Model, options: CollapseOptions): number[] {
  const { width, height, wrap, seed } = options, size = { width, height };
  const constraints = [
    ...options.constraints ?? [],
    // A looser model has rows of its own.
    ...model.rows
      ? [(size: Size, model: Model) => sideView(model.rows!, seed, wrap)(size, model)]
      : [],
  ];
  checkSize(model, size, wrap);
  return solveAndEdit(
    new Wave(model, new SlotGrid(size, model.n, wrap)),
    { ...options, constraints },
    (wave, parts, demands) => solveAndMend(wave, parts, demands, options),
  );
}

function solveAndMend(
  wave: Wave,
  parts: readonly ConstraintParts[],
  demands: readonly Demand[],
  { seed, watch, looser, patience }: CollapseOptions,
): number[] {
  const { model, slots } = wave, onChange = watch && reporter(wave, watch);
  const random = new Random(seed, "collapse"), mixLimits = mixLimitsOf(parts);
  const weightBiases = parts.flatMap(({ weightBias }) => weightBias ?? []);
  const anchors = parts.flatMap(({ anchors }) => anchors ?? []);
  const inspectors = parts.flatMap(({ inspect }) => inspect ?? []);
  const draft = parts.find(({ draft }) => draft)?.draft;
  const solve = (): number[] => {
    imposeDemands(wave, demands);
    const solver = new Solver(wave, { random, weightBiases, mixLimits, onChange });
    const anchorSlots = anchors.map((cell) => slots.locate(cell)[0]);
    const deadEnd = solver.solve(anchorSlots, draft, draft ? Infinity : patience);
    if (deadEnd) throw deadEndError(wave, deadEnd, demands);

    const map = new SolvedMap(solver);
    if (inspectors.length === 0) return map.cells;
    const unmended = map.cells.slice();
    const flaw = mendFlaws(map, inspectors, () => {
      const models = looser?.() ?? [];
      if (models[0]?.n < model.n) throw new Stalled(unmended, models);
    });
    if (flaw) throw flaw.explain();
    return map.cells;
  };
  return model.source === "sample" && weightBiases.length === 0 ? nearestMix(wave, solve) : solve();
}

/** A map whose mix is further than this from its sample's is made again, up to this many times. */
const FAR_MIX = 0.09, RETRIES = 3;
/** A smaller map has no room for the whole mix, and a larger one evens out by itself. */
const FEWEST_SLOTS = 32 * 32, MOST_SLOTS = 128 * 128;

/** One early choice can force a shape over half of a small map, which no feedback makes up for. */
function nearestMix(wave: Wave, solve: () => number[]): number[] {
  const { model, slots: { count } } = wave;
  const first = solve();
  if (count < FEWEST_SLOTS || count > MOST_SLOTS) return first;
  const judge = (cells: number[]) => ({
    cells,
    distance: mixDistance(model, cells),
    patterns: wave.patterns.slice(),
  });
  let best = judge(first), isInWave = true;
  for (let retry = 0; retry < RETRIES && best.distance > FAR_MIX; retry++) {
    isInWave = false;
    try {
      const next = judge(solve());
      if (next.distance < best.distance) [best, isInWave] = [next, true];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  // Edits and watchers go by the wave.
  if (!isInWave) wave.restore(wave.slots.all(), best.patterns);
  return best.cells;
}

/** Refuses a map that is too small for one pattern, or too large for memory. */
function checkSize(model: Model, { width, height }: Size, wraps: boolean): void {
  const { n, weights } = model;
  if (!wraps && (width < n || height < n)) {
    throw new InputError(
      `the map is ${width}x${height}, too small to hold a window of ${n}x${n}. ` +
        "Make it larger, or lower n.",
      { option: ["size"] },
    );
  }
  if (width * height * weights.length <= LIMITS.cellPatterns) return;
  // The solver holds a set of patterns for each cell.
  const mebibytes = Math.ceil(width * height * wordsFor(weights.length) * 4 / BYTES_PER_MIB);
  const side = Math.floor(Math.sqrt(LIMITS.cellPatterns / weights.length));
  throw new InputError(
    `a map of ${width}x${height} from ${describePatterns(model)} would need about ` +
      `${formatNumber(mebibytes)} MiB of memory. The largest that fits is ${side}x${side}: ` +
      `make it smaller, or use a simpler ${model.source}.`,
    { option: ["size"] },
  );
}

/** Turns changes of slots into changes of cells. */
function reporter(wave: Wave, watch: Watch): (slot: number) => void {
  const { model: { n, windows }, slots } = wave;
  const shown = new Int32Array(slots.map.width * slots.map.height).fill(-1);
  return (slot) =>
    slots.eachCell(slot, (cell, place) => {
      const item = wave.isDecided(slot) ? windows[wave.patternAt(slot) * n * n + place] : -1;
      if (item !== shown[cell]) watch(cell, shown[cell] = item);
    });
}

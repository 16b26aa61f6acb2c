import { InputError } from "../../core/errors.ts";
import { clamp } from "../../core/math.ts";
import { formatPercent } from "../../core/words.ts";
import { type Box, cellsIn } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import {
  type Constraint,
  type ConstraintParts,
  nameOf,
  type TerrainChoice,
} from "./constraints.ts";
import { itemsBesides, meansOf, type Model } from "./model.ts";
import type { Flaw, SolvedMap } from "./redraw.ts";

export interface Share extends TerrainChoice {
  /** Fractions of all the cells. */
  least: number;
  most: number;
}

/** A pattern's weight is multiplied by the tilt once for each eighth of it that is the terrain. */
const PARTS = 8;
const TILT_PER_ROUND = 1.12;
const STEEPEST_TILT = 1000;
/** The tilt is at its steepest well before this many rounds, and each redraws the whole map. */
const PATIENCE = 20;
/** Mending aims this much of the map inside the limits, so that other mending leaves them met. */
const SLACK = 0.01;
/** A share is close within this many cells, and far beyond this much of the map. */
const CLOSE = 8, FAR = 0.02;
const WIDEST_PATCH = 40;
/** After so many fruitless rounds, a terrain that is short by few cells is forced into each patch. */
const FORCING_EFFORT = 12, FEW_TO_FORCE = 30;
/** A far share's round stops after this many cells unless it is set to close this much of the gap. */
const TRIAL_CELLS = 12_000, WORTHWHILE = 0.15;
/** On a map larger than this, only so many whole rounds may follow one that did not help. */
const LARGE_AREA = 200 * 200, MOST_WASTED = 2;
/** Forgives the rounding in a product such as 0.1 × 30. */
const EPSILON = 1e-6;

/**
 * A terrain covers between two fractions of the map. A map that misses them is redrawn patch by
 * patch, with the weights tilted a little further each round, and a patch is kept if it helps.
 */
export function share(target: Share): Constraint {
  const isAllOrNothing = target.most === 0 || target.least === 1;
  return (size, model) => (isAllOrNothing ? everywhere : quota)(target, size, model);
}

/** All or nothing needs no search: it is a demand on every cell. */
function everywhere(target: Share, { width, height }: Size, model: Model): ConstraintParts {
  const { items, option, least } = target;
  const demand = {
    cells: { [Symbol.iterator]: () => new Array(width * height).keys() },
    items: least === 1 ? items : itemsBesides(model, items),
    label: `the share of ${formatPercent(least)} for ${nameOf(target)}`,
    option,
  };
  return { demands: [demand] };
}

function quota(target: Share, { width, height }: Size, model: Model): ConstraintParts {
  const area = width * height, isWanted: boolean[] = [];
  for (const item of target.items) isWanted[item] = true;
  const partsByPattern = meansOf(model, (item) => isWanted[item] ? PARTS : 0);
  // Limits so close that no whole number of cells lies between them mean the nearest number.
  let least = Math.ceil(target.least * area - EPSILON);
  let most = Math.floor(target.most * area + EPSILON);
  if (least > most) least = most = Math.round(target.least * area);
  const slack = Math.floor(Math.min(SLACK * area, (most - least) / 2));
  const shortfall = (count: number): number => clamp(count, least + slack, most - slack) - count;
  /** For each pattern, what the tilt does to its weight. */
  const factors = new Float64Array(model.weights.length).fill(1);
  let tilt = 1, wastedRounds = 0;
  checkWithinReach(target, model, partsByPattern, { width, height });

  function countIn(map: SolvedMap, cells: Iterable<number>): number {
    let count = 0;
    for (const cell of cells) if (isWanted[map.cells[cell]]) count++;
    return count;
  }

  function steepen(wantsMore: boolean, by: number): void {
    tilt = wantsMore
      ? Math.min(Math.max(tilt, 1) * by, STEEPEST_TILT)
      : Math.max(Math.min(tilt, 1) / by, 1 / STEEPEST_TILT);
    partsByPattern.forEach((parts, pattern) => {
      factors[pattern] = 1;
      for (let part = 0.5; part < parts; part++) factors[pattern] *= tilt;
    });
  }

  function mend(map: SolvedMap, count: number, effort: number): void {
    // A share that is all but met needs small changes, which a steep tilt would overshoot.
    const isClose = Math.abs(shortfall(count)) < CLOSE && effort % 2 === 1;
    steepen(shortfall(count) > 0, isClose ? 1 : TILT_PER_ROUND * (1 + effort / 8));
    const side = isClose
      ? model.n + 2 + map.random.below(4)
      : 2 * model.n + 5 + map.random.below(Math.min(4 + 4 * effort, WIDEST_PATCH));
    const patches = patchesOf(map, side), first = count, wanted = Math.abs(shortfall(count));
    // No tilt can draw a terrain where the map has no ground that it may touch, but a demand can.
    const mustForce = effort >= FORCING_EFFORT && shortfall(count) > 0 && wanted < FEW_TO_FORCE;
    for (const [index, box] of patches.entries()) {
      const cells = cellsIn(box, map), elsewhere = count - countIn(map, cells);
      const recount = (): number => elsewhere + countIn(map, cells);
      const isBetter = (): boolean => Math.abs(shortfall(recount())) < Math.abs(shortfall(count));
      const force = mustForce ? [{ cells: [map.random.pick(cells)], items: target.items }] : [];
      if (map.redraw({ box, force, isBetter })) count = recount();
      if (shortfall(count) === 0) return;
      // The first patches of a large map show what the whole round would gain.
      const isJudged = wanted > FAR * area && index * side * side > TRIAL_CELLS;
      if (isJudged && Math.abs(count - first) * patches.length < WORTHWHILE * wanted * index) {
        return;
      }
    }
    // What a whole round gains, another constraint may take back.
    if (effort > 0 && wanted > FAR * area && area > LARGE_AREA) wastedRounds++;
  }

  function inspect(map: SolvedMap): Flaw | undefined {
    const count = countIn(map, map.cells.keys());
    if (count >= least && count <= most) return undefined;
    return {
      size: Math.max(least - count, count - most),
      patience: wastedRounds < MOST_WASTED ? PATIENCE : 0,
      mend: (effort) => mend(map, count, effort),
      explain: () =>
        missedError(
          target,
          model,
          `redrawing came no nearer than ${formatPercent(count / area)}`,
          count < least,
        ),
    };
  }

  return { quota: target, weightBias: () => factors, leavesOpen: "all", inspect };
}

/** No map has more of a terrain than the fullest window, or less than the emptiest, but at its rim. */
function checkWithinReach(
  target: Share,
  model: Model,
  partsByPattern: Float64Array,
  { width, height }: Size,
): void {
  const rim = 2 * (model.n - 1) * (1 / width + 1 / height) + EPSILON;
  const fullest = partsByPattern.reduce((a, b) => Math.max(a, b)) / PARTS;
  const emptiest = partsByPattern.reduce((a, b) => Math.min(a, b)) / PARTS;
  const isShort = target.least > fullest + rim;
  if (!isShort && target.most >= emptiest - rim) return;
  const bound = isShort
    ? `more than ${formatPercent(fullest)}`
    : `less than ${formatPercent(emptiest)}`;
  throw missedError(target, model, `no pattern has ${bound} of it`, isShort);
}

function missedError(target: Share, model: Model, reason: string, isShort: boolean): InputError {
  const { least, most, option } = target, name = nameOf(target);
  const wanted = isShort ? `at least ${formatPercent(least)}` : `at most ${formatPercent(most)}`;
  return new InputError(
    `${name} must cover ${wanted} of the map, but ${reason}. ` +
      `Ease this share or the other constraints, or give the ` +
      `${model.source} a way to fill an area ${isShort ? "with" : "without"} ${name}.`,
    { option },
  );
}

/** Overlapping squares that cover the map, at a random offset and in a random order. */
function patchesOf(map: SolvedMap, side: number): Box[] {
  const { width, height, random } = map;
  const step = Math.ceil(side * 2 / 3);
  const patches: Box[] = [];
  for (let y = -random.below(step); y < height; y += step) {
    for (let x = -random.below(step); x < width; x += step) {
      patches.push({ x, y, width: side, height: side });
    }
  }
  return random.shuffle(patches);
}

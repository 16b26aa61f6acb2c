import { InputError } from "../../core/errors.ts";
import { clamp, roundTo } from "../../core/math.ts";
import { type Box, cellsIn } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { type Constraint, type Demand, nameOf, type TerrainChoice } from "./constraints.ts";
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
/** Forgives the rounding in a product such as 0.1 × 30. */
const EPSILON = 1e-6;

/**
 * A terrain covers between two fractions of the map. A map that misses them is redrawn patch by
 * patch, with the weights tilted a little further each round, and a patch is kept if it helps.
 */
export function share(target: Share): Constraint {
  return (size, model) => {
    if (target.most === 0 || target.least === 1) {
      return { demands: [everywhere(target, size, model)] };
    }
    const quota = new Quota(target, size, model);
    return { weightBias: () => quota.factors, inspect: (map) => quota.inspect(map) };
  };
}

/** All or nothing needs no search: it is a demand on every cell. */
function everywhere(target: Share, { width, height }: Size, model: Model): Demand {
  const { items, option, least } = target;
  return {
    cells: { [Symbol.iterator]: () => new Array(width * height).keys() },
    items: least === 1 ? items : itemsBesides(model, items),
    label: `the share of ${percent(least)} for ${nameOf(target)}`,
    option,
  };
}

class Quota {
  /** For each pattern, what the tilt does to its weight. */
  readonly factors: Float64Array;
  readonly #target: Share;
  readonly #model: Model;
  readonly #isWanted: boolean[] = [];
  readonly #partsByPattern: Float64Array;
  /** The limits, in cells. */
  readonly #least: number;
  readonly #most: number;
  #tilt = 1;

  constructor(target: Share, { width, height }: Size, model: Model) {
    this.#target = target;
    this.#model = model;
    for (const item of target.items) this.#isWanted[item] = true;
    this.#partsByPattern = meansOf(model, (item) => this.#isWanted[item] ? PARTS : 0);
    this.factors = new Float64Array(model.weights.length).fill(1);
    // Limits so close that no whole number of cells lies between them mean the nearest number.
    const cells = width * height;
    this.#least = Math.ceil(target.least * cells - EPSILON);
    this.#most = Math.floor(target.most * cells + EPSILON);
    if (this.#least > this.#most) this.#least = this.#most = Math.round(target.least * cells);
  }

  inspect(map: SolvedMap): Flaw | undefined {
    const { width, height } = map;
    const count = this.#countIn(map, map.cells.keys());
    const size = Math.abs(count - clamp(count, this.#least, this.#most));
    if (size === 0) return undefined;
    return {
      size,
      patience: PATIENCE,
      mend: (effort) => this.#mend(map, count, effort),
      explain: () => this.#explain(count / (width * height), count < this.#least),
    };
  }

  #mend(map: SolvedMap, count: number, effort: number): void {
    const slack = Math.floor(Math.min(SLACK * map.cells.length, (this.#most - this.#least) / 2));
    const shortfall = (cells: number): number =>
      clamp(cells, this.#least + slack, this.#most - slack) - cells;
    this.#steepen(shortfall(count) > 0, TILT_PER_ROUND * (1 + effort / 8));
    const side = 2 * this.#model.n + 5 + map.random.below(4 + 4 * effort);
    for (const box of patchesOf(map, side)) {
      const cells = cellsIn(box, map), elsewhere = count - this.#countIn(map, cells);
      const recount = (): number => elsewhere + this.#countIn(map, cells);
      const isBetter = (): boolean => Math.abs(shortfall(recount())) < Math.abs(shortfall(count));
      if (map.redraw({ box, isBetter })) count = recount();
      if (shortfall(count) === 0) return;
    }
  }

  #steepen(wantsMore: boolean, by: number): void {
    const tilt = wantsMore
      ? Math.min(Math.max(this.#tilt, 1) * by, STEEPEST_TILT)
      : Math.max(Math.min(this.#tilt, 1) / by, 1 / STEEPEST_TILT);
    this.#tilt = tilt;
    this.#partsByPattern.forEach((parts, pattern) => {
      this.factors[pattern] = 1;
      for (let part = 0.5; part < parts; part++) this.factors[pattern] *= tilt;
    });
  }

  #countIn({ cells }: SolvedMap, places: Iterable<number>): number {
    let count = 0;
    for (const cell of places) if (this.#isWanted[cells[cell]]) count++;
    return count;
  }

  #explain(reached: number, isShort: boolean): InputError {
    const { least, most, option } = this.#target, name = nameOf(this.#target);
    const wanted = isShort ? `at least ${percent(least)}` : `at most ${percent(most)}`;
    return new InputError(
      `${name} must cover ${wanted} of the map, but redrawing came no nearer than ` +
        `${percent(reached)}. Ease this share or the other constraints, or give the ` +
        `${this.#model.source} a way to fill an area ${isShort ? "with" : "without"} ${name}.`,
      { option },
    );
  }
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

function percent(fraction: number): string {
  return `${roundTo(100 * fraction, 10)}%`;
}

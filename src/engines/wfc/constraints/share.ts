import { InputError } from "../../../core/errors.ts";
import type { Size } from "../../../grid/grid.ts";
import { clamp, roundTo } from "../../../core/math.ts";
import {
  type Canvas,
  type Constraint,
  type Demand,
  type Flaw,
  nameOf,
  type Wish,
} from "../constraint.ts";
import { type Box, cellsIn } from "../lattice.ts";
import { itemsBesides, meansOf, type Model } from "../model.ts";

export interface Share extends Wish {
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
 * A terrain covers between two fractions of the map. A picture that misses them is redrawn patch by
 * patch, with the weights tilted a little further each round, and a patch is kept if it helps.
 */
export function share(wish: Share): Constraint {
  return (picture, model) => {
    if (wish.most === 0 || wish.least === 1) return { demands: [everywhere(wish, picture, model)] };
    const quota = new Quota(wish, picture, model);
    return { lean: () => quota.factors, inspect: (canvas) => quota.inspect(canvas) };
  };
}

/** All or nothing needs no search: it is a demand on every cell. */
function everywhere(wish: Share, { width, height }: Size, model: Model): Demand {
  const { items, option, least } = wish;
  return {
    cells: { [Symbol.iterator]: () => new Array(width * height).keys() },
    items: least === 1 ? items : itemsBesides(model, items),
    label: `the share of ${percent(least)} for ${nameOf(wish)}`,
    option,
  };
}

class Quota {
  /** For each pattern, what the tilt does to its weight. */
  readonly factors: Float64Array;
  readonly #wish: Share;
  readonly #model: Model;
  readonly #isWanted: boolean[] = [];
  readonly #partsByPattern: Float64Array;
  /** The limits, in cells. */
  readonly #least: number;
  readonly #most: number;
  #tilt = 1;

  constructor(wish: Share, { width, height }: Size, model: Model) {
    this.#wish = wish;
    this.#model = model;
    for (const item of wish.items) this.#isWanted[item] = true;
    this.#partsByPattern = meansOf(model, (item) => this.#isWanted[item] ? PARTS : 0);
    this.factors = new Float64Array(model.weights.length).fill(1);
    // Limits so close that no whole number of cells lies between them mean the nearest number.
    const cells = width * height;
    this.#least = Math.ceil(wish.least * cells - EPSILON);
    this.#most = Math.floor(wish.most * cells + EPSILON);
    if (this.#least > this.#most) this.#least = this.#most = Math.round(wish.least * cells);
  }

  inspect(canvas: Canvas): Flaw | undefined {
    const { width, height } = canvas;
    const count = this.#countIn(canvas, canvas.cells.keys());
    const size = Math.abs(count - clamp(count, this.#least, this.#most));
    if (size === 0) return undefined;
    return {
      size,
      patience: PATIENCE,
      mend: (effort) => this.#mend(canvas, count, effort),
      explain: () => this.#explain(count / (width * height), count < this.#least),
    };
  }

  #mend(canvas: Canvas, count: number, effort: number): void {
    const slack = Math.floor(Math.min(SLACK * canvas.cells.length, (this.#most - this.#least) / 2));
    const shortfall = (cells: number): number =>
      clamp(cells, this.#least + slack, this.#most - slack) - cells;
    this.#steepen(shortfall(count) > 0, TILT_PER_ROUND * (1 + effort / 8));
    const side = 2 * this.#model.n + 5 + canvas.random.below(4 + 4 * effort);
    for (const box of patchesOf(canvas, side)) {
      const cells = cellsIn(box, canvas), elsewhere = count - this.#countIn(canvas, cells);
      const recount = (): number => elsewhere + this.#countIn(canvas, cells);
      const isBetter = (): boolean => Math.abs(shortfall(recount())) < Math.abs(shortfall(count));
      if (canvas.redraw({ box, isBetter })) count = recount();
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

  #countIn({ cells }: Canvas, places: Iterable<number>): number {
    let count = 0;
    for (const cell of places) if (this.#isWanted[cells[cell]]) count++;
    return count;
  }

  #explain(reached: number, isShort: boolean): InputError {
    const { least, most, option } = this.#wish, name = nameOf(this.#wish);
    const wanted = isShort ? `at least ${percent(least)}` : `at most ${percent(most)}`;
    return new InputError(
      `${name} must cover ${wanted} of the map, but redrawing came no nearer than ` +
        `${percent(reached)}. Ease this share or the other constraints, or give the ` +
        `${this.#model.source} a way to fill an area ${isShort ? "with" : "without"} ${name}.`,
      { option },
    );
  }
}

/** Overlapping squares that cover the picture, at a random offset and in a random order. */
function patchesOf(canvas: Canvas, side: number): Box[] {
  const { width, height, random } = canvas;
  const step = Math.ceil(side * 2 / 3);
  const patches: Box[] = [];
  for (let top = -random.below(step); top < height; top += step) {
    for (let left = -random.below(step); left < width; left += step) {
      patches.push({ left, top, right: left + side, bottom: top + side });
    }
  }
  return random.shuffle(patches);
}

function percent(fraction: number): string {
  return `${roundTo(100 * fraction, 10)}%`;
}

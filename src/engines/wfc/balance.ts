// Feedback that keeps a map's mix near its model's. Weights alone do not: a pattern is drawn only
// where it fits, so whatever fits in most places takes far more than its share.
import { clamp } from "../../core/math.ts";
import { type Model, normalised } from "./model.ts";

/** Some legend items must cover between two fractions of the map. */
export interface Quota {
  items: readonly number[];
  least: number;
  most: number;
}

/** What the constraints say about the mix. */
export interface MixLimits {
  /** For each plan that the map follows, the legend items whose mix it leaves open. */
  leftOpen: readonly (readonly number[])[];
  quotas: readonly Quota[];
}

/** The counts fade once they pass this many slots, so that they speak of the district at hand. */
const MEMORY = 1024, FADING = 0.75;
/** Added to both what is due and what is there, so that the first few slots move nothing far. */
const ITEM_PRIOR = 30, PATTERN_PRIOR = 2;
/** How far a lack of terrain counts. It is raised to the 32nd power, giving about 4,000 and 90. */
const MOST_LACK = 1.3, MOST_LACK_UNDER_PLAN = 1.15;
/** A quota is aimed at from this far inside its limits. */
const QUOTA_MARGIN = 0.02;

/**
 * Counts the patterns and terrains decided lately. The lack of either is what is due over what is
 * there, and a pattern's weight is multiplied by a steep power of its terrains' lack and a gentle
 * one of its own.
 */
export class Balance {
  /** False if a plan leaves nothing to balance. */
  readonly isActive: boolean;
  readonly #windows: Int32Array;
  readonly #area: number;
  /** A slot is counted as the terrain at this place in its window. */
  readonly #middle: number;
  readonly #mostLack: number;
  /** Each legend item's share of the cells that are balanced; 0 for one that is left alone. */
  readonly #shareByItem: Float64Array;
  /** Each pattern's share of the slots; all 0 where the model's own mix is not the aim. */
  readonly #shareByPattern: Float64Array;
  readonly #countByItem: Float64Array;
  readonly #countByPattern: Float64Array;
  #cells = 0;
  #slots = 0;

  constructor({ n, windows, weights, shares }: Model, { leftOpen, quotas }: MixLimits) {
    const aims = withinQuotas(shares, quotas);
    const open = aims.map((aim, item) => leftOpen.every((items) => items.includes(item)) ? aim : 0);
    const isOwnMix = leftOpen.length === 0 && aims === shares;
    this.isActive = isOwnMix || open.filter((share) => share > 0).length > 1;
    this.#windows = windows;
    this.#area = n * n;
    this.#middle = (n >> 1) * (n + 1);
    this.#mostLack = leftOpen.length === 0 ? MOST_LACK : MOST_LACK_UNDER_PLAN;
    this.#shareByItem = normalised(open);
    this.#shareByPattern = isOwnMix ? normalised(weights) : new Float64Array(weights.length);
    this.#countByItem = new Float64Array(shares.length);
    this.#countByPattern = new Float64Array(weights.length);
  }

  /** Takes note that a slot was given a pattern. */
  add(pattern: number): void {
    this.#count(pattern, 1);
    if (this.#slots > MEMORY) this.fade(FADING);
  }

  /** Takes note that a slot lost its pattern, whose count may have faded since. */
  remove(pattern: number): void {
    this.#count(pattern, -Math.min(1, this.#countByPattern[pattern]));
  }

  /** Multiplies every count. */
  fade(factor: number): void {
    for (const counts of [this.#countByItem, this.#countByPattern]) {
      for (let at = 0; at < counts.length; at++) counts[at] *= factor;
    }
    this.#cells *= factor;
    this.#slots *= factor;
  }

  /** What a pattern's weight is multiplied by. */
  factorOf(pattern: number): number {
    const area = this.#area;
    let sum = 0;
    for (let at = pattern * area; at < (pattern + 1) * area; at++) {
      const item = this.#windows[at], due = this.#shareByItem[item] * this.#cells;
      sum += (due + ITEM_PRIOR) / (this.#countByItem[item] + ITEM_PRIOR);
    }
    let factor = clamp(sum / area, 1 / this.#mostLack, this.#mostLack);
    for (let squaring = 0; squaring < 5; squaring++) factor *= factor;
    if (this.#shareByPattern[pattern] === 0) return factor;
    const due = this.#shareByPattern[pattern] * this.#slots;
    const lack = (due + PATTERN_PRIOR) / (this.#countByPattern[pattern] + PATTERN_PRIOR);
    return factor * lack * lack;
  }

  #count(pattern: number, change: number): void {
    const item = this.#windows[pattern * this.#area + this.#middle];
    this.#countByPattern[pattern] += change;
    this.#slots += change;
    if (this.#shareByItem[item] === 0) return;
    this.#countByItem[item] += change;
    this.#cells += change;
  }
}

/** How much of a map would have to change terrain for it to have the model's mix. */
export function mixDistance({ shares }: Model, cells: readonly number[]): number {
  const counts = new Int32Array(shares.length);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
  return shares.reduce(
    (sum, share, item) => sum + Math.max(0, share - counts[item] / cells.length),
    0,
  );
}

/** Moves shares just inside the quotas. The other terrains keep their proportions. */
function withinQuotas(shares: Float64Array, quotas: readonly Quota[]): Float64Array {
  let aims = shares;
  // Meeting one quota can undo another, but by less each time round.
  for (const { items, least, most } of [...quotas, ...quotas, ...quotas]) {
    const margin = Math.min(QUOTA_MARGIN, (most - least) / 2);
    const share = items.reduce((sum, item) => sum + (aims[item] ?? 0), 0);
    const aim = clamp(share, least > 0 ? least + margin : 0, most < 1 ? most - margin : 1);
    if (aim === share || share === 0 || share >= 1) continue;
    aims = aims.map((old, item) =>
      old * (items.includes(item) ? aim / share : (1 - aim) / (1 - share))
    );
  }
  return aims;
}

// Feedback that keeps a map's mix near its model's. Weights alone do not: a pattern is drawn only
// where it fits, so whatever fits in most places takes far more than its share.
import { clamp } from "../../core/math.ts";
import type { Grid } from "../../grid/grid.ts";
import { PatternIndex } from "./draft.ts";
import { Lookahead } from "./lookahead.ts";
import { type Model, normalised } from "./model.ts";
import type { Wave } from "./wave.ts";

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
/** A tileset has many counts, each of them small, so it needs more slots to tell which are off. */
const TILE_MEMORY = 4096;
/** Added to both what is due and what is there, so that the first few slots move nothing far. */
const ITEM_PRIOR = 30, PATTERN_PRIOR = 2;
/**
 * How far a lack of terrain counts: less for tiles and under a plan. It is raised to the 32nd power,
 * giving about 4,000 and 90.
 */
const MOST_LACK = 1.3, MOST_GENTLE_LACK = 1.15;
/** A terrain floods the map once its count is so many times what is due, and this much more. */
const FLOOD_RATIO = 2, FLOOD = 60;
/** A quota is aimed at from this far inside its limits. */
const QUOTA_MARGIN = 0.02;
/** Every tile's lack is worked out again after this many slots. */
const REVIEW_PERIOD = 32;
/** The prior and the limit for a tileset that is far off its weights, whose feedback is steeper. */
const STRICT_PRIOR = 10, MOST_STRICT_LACK = 1.07;

/**
 * Counts the patterns and terrains decided lately. The lack of either is what is due over what is
 * there, and a pattern's weight is multiplied by a steep power of its terrains' lack and a gentle
 * one of its own.
 */
export class Balance {
  /** False if a plan leaves nothing to balance. */
  readonly isActive: boolean;
  readonly #wave: Wave;
  readonly #isPlanned: boolean;
  /** Whether a tileset's own weights are the aim. */
  readonly #isOwnTiles: boolean;
  readonly #memory: number;
  readonly #windows: Int32Array;
  readonly #area: number;
  /** A slot is counted as the terrain at this place in its window. */
  readonly #middle: number;
  /** Each legend item's share of the cells that are balanced; 0 for one that is left alone. */
  readonly #shareByItem: Float64Array;
  /** Each pattern's share of the slots; all 0 where the model's own mix is not the aim. */
  readonly #shareByPattern: Float64Array;
  readonly #countByItem: Float64Array;
  readonly #countByPattern: Float64Array;
  /** As last worked out. The lookahead reads it too. */
  readonly #lackByItem: Float64Array;
  #cells = 0;
  #slots = 0;
  /** Whether some tile was far over its weight at the last review, and the slots decided since. */
  #isFarOff = false;
  #age = 0;
  #lookahead?: Lookahead;

  constructor(wave: Wave, { leftOpen, quotas }: MixLimits) {
    this.#wave = wave;
    const { n, weights, windows, shares, source } = wave.model, aims = withinQuotas(shares, quotas);
    const open = aims.map((aim, item) => leftOpen.every((items) => items.includes(item)) ? aim : 0);
    const isOwnMix = leftOpen.length === 0 && aims === shares;
    this.#isOwnTiles = isOwnMix && source === "tileset";
    this.isActive = isOwnMix || open.filter((share) => share > 0).length > 1;
    this.#isPlanned = leftOpen.length > 0;
    this.#memory = this.#isOwnTiles ? TILE_MEMORY : MEMORY;
    this.#windows = windows;
    this.#area = n * n;
    this.#middle = (n >> 1) * (n + 1);
    this.#shareByItem = normalised(open);
    this.#shareByPattern = isOwnMix ? normalised(weights) : new Float64Array(weights.length);
    this.#countByItem = new Float64Array(shares.length);
    this.#countByPattern = new Float64Array(weights.length);
    this.#lackByItem = new Float64Array(shares.length);
  }

  /** Takes note that a slot was given a pattern. */
  add(pattern: number): void {
    this.#count(pattern, 1);
    this.#age++;
    if (this.#slots > this.#memory) this.#fade(FADING);
  }

  /** Takes note that a slot lost its pattern, whose count may have faded since. */
  remove(pattern: number): void {
    this.#count(pattern, -Math.min(1, this.#countByPattern[pattern]));
  }

  /** Forgets all that was decided. */
  reset(): void {
    this.#fade(0);
    this.#age = 0;
    this.#isFarOff = false;
  }

  /** Whether some terrain has lately spread far past its share of a map that has no plan. */
  isFlooded(): boolean {
    return !this.#isPlanned &&
      this.#countByItem.some((count, item) =>
        count > FLOOD_RATIO * this.#shareByItem[item] * this.#cells + FLOOD
      );
  }

  /** Multiplies the odds of the first `count` patterns on offer by the feedback. */
  apply(slot: number, offered: Int32Array, odds: Float64Array, count: number): void {
    if (!this.#isOwnTiles) return this.#applyToWindows(offered, odds, count);
    if (this.#age >= REVIEW_PERIOD) this.#reviewTiles();
    if (this.#isFarOff) this.#applyStrictly(slot, offered, odds, count);
    else this.#applyToTiles(offered, odds, count);
  }

  #applyToWindows(offered: Int32Array, odds: Float64Array, count: number): void {
    const windows = this.#windows, area = this.#area, lacks = this.#lackByItem;
    const most = this.#isPlanned ? MOST_GENTLE_LACK : MOST_LACK, least = 1 / most;
    // A picture has a few colours, and a Tiled map hundreds of tiles, of which few are on offer.
    const isTabled = lacks.length < count * area;
    for (let item = 0; isTabled && item < lacks.length; item++) lacks[item] = this.#lackOf(item);
    for (let at = 0; at < count; at++) {
      const pattern = offered[at], share = this.#shareByPattern[pattern];
      let sum = 0;
      for (let place = pattern * area, end = place + area; place < end; place++) {
        sum += isTabled ? lacks[windows[place]] : this.#lackOf(windows[place]);
      }
      const lack = share === 0
        ? 1
        : (share * this.#slots + PATTERN_PRIOR) / (this.#countByPattern[pattern] + PATTERN_PRIOR);
      odds[at] *= steeply(clamp(sum / area, least, most)) * lack * lack;
    }
  }

  /** A tile is both a terrain and a pattern. */
  #applyToTiles(offered: Int32Array, odds: Float64Array, count: number): void {
    const shares = this.#shareByPattern, counts = this.#countByPattern, slots = this.#slots;
    for (let at = 0; at < count; at++) {
      const tile = offered[at];
      const lack = (shares[tile] * slots + PATTERN_PRIOR) / (counts[tile] + PATTERN_PRIOR);
      const asTerrain = clamp(this.#lackOf(tile), 1 / MOST_GENTLE_LACK, MOST_GENTLE_LACK);
      odds[at] *= steeply(asTerrain) * lack * lack;
    }
  }

  /** The 128th power lets a small lack outweigh whatever fits most often. */
  #applyStrictly(slot: number, offered: Int32Array, odds: Float64Array, count: number): void {
    for (let at = 0; at < count; at++) this.#noteStrictLack(offered[at]);
    this.#lookahead ??= new Lookahead(this.#wave, this.#lackByItem);
    const lacks = this.#lookahead.lacksAt(slot, offered, count);
    for (let at = 0; at < count; at++) {
      const squared = lacks[at] * lacks[at];
      odds[at] *= steeply(squared * squared);
    }
  }

  #lackOf(item: number, prior: number = ITEM_PRIOR): number {
    return (this.#shareByItem[item] * this.#cells + prior) / (this.#countByItem[item] + prior);
  }

  /** Most tilesets keep to their weights without looking ahead, which is slower. */
  #reviewTiles(): void {
    this.#isFarOff = false;
    for (let tile = 0; tile < this.#lackByItem.length; tile++) {
      this.#noteStrictLack(tile);
      this.#isFarOff ||= this.#lackOf(tile) < 1 / MOST_GENTLE_LACK;
    }
    this.#age = 0;
  }

  #noteStrictLack(tile: number): void {
    const lack = this.#lackOf(tile, STRICT_PRIOR);
    this.#lackByItem[tile] = clamp(lack, 1 / MOST_STRICT_LACK, MOST_STRICT_LACK);
  }

  #count(pattern: number, change: number): void {
    const item = this.#windows[pattern * this.#area + this.#middle];
    this.#countByPattern[pattern] += change;
    this.#slots += change;
    if (this.#shareByItem[item] === 0) return;
    this.#countByItem[item] += change;
    this.#cells += change;
  }

  #fade(factor: number): void {
    for (const counts of [this.#countByItem, this.#countByPattern]) {
      for (let at = 0; at < counts.length; at++) counts[at] *= factor;
    }
    this.#cells *= factor;
    this.#slots *= factor;
  }
}

/** Raises a lack to the 32nd power. */
function steeply(lack: number): number {
  for (let squaring = 0; squaring < 5; squaring++) lack *= lack;
  return lack;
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

/**
 * How much of a map would have to change for its windows to be as common as the model's weights
 * say. Every window must be one of the model's.
 */
export function windowDistance(model: Model, map: Grid): number {
  const index = new PatternIndex(model), lacks = normalised(model.weights);
  const columns = map.width - model.n + 1, rows = map.height - model.n + 1;
  const bounded = { ...map, wrap: false };
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) lacks[index.patternAt(bounded, x, y)] -= 1 / (columns * rows);
  }
  return lacks.reduce((sum, lack) => sum + Math.max(0, lack), 0);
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

// Feedback that keeps a map's mix near its model's. Weights alone do not: a pattern is drawn only
// where it fits, so whatever fits in most places takes far more than its share.
import { clamp } from "../../core/math.ts";
import { EAST, opposite, SOUTH } from "../../grid/directions.ts";
import { type Face, type Model, normalised } from "./model.ts";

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
/**
 * How far a lack of terrain counts: less for tiles and under a plan. It is raised to the 32nd power,
 * giving about 4,000 and 90.
 */
const MOST_LACK = 1.3, MOST_GENTLE_LACK = 1.15;
/** A terrain floods the map once its count is so many times what is due, and this much more. */
const FLOOD_RATIO = 2, FLOOD = 60;
/** A quota is aimed at from this far inside its limits. */
const QUOTA_MARGIN = 0.02;
/** A tile's neighbours are weighed again after this many slots, or one for so many pairs of tiles. */
const LEAST_PERIOD = 200, PAIRS_PER_SLOT = 4;

/**
 * Counts the patterns and terrains decided lately. The lack of either is what is due over what is
 * there, and a pattern's weight is multiplied by a steep power of its terrains' lack and a gentle
 * one of its own.
 */
export class Balance {
  /** False if a plan leaves nothing to balance. */
  readonly isActive: boolean;
  readonly #model: Model;
  readonly #isPlanned: boolean;
  /** Whether a tileset's own weights are the aim. */
  readonly #isOwnTiles: boolean;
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
  readonly #lackByItem: Float64Array;
  #cells = 0;
  #slots = 0;
  /** For a tileset that is off its weights, a factor for each tile, and how long they stand. */
  #neighbourFactors?: number[];
  readonly #period: number;
  #age = 0;

  constructor(model: Model, { leftOpen, quotas }: MixLimits) {
    const { n, weights, shares, source } = this.#model = model, aims = withinQuotas(shares, quotas);
    const open = aims.map((aim, item) => leftOpen.every((items) => items.includes(item)) ? aim : 0);
    const isOwnMix = leftOpen.length === 0 && aims === shares;
    const isOwnTiles = this.#isOwnTiles = isOwnMix && source === "tileset";
    this.isActive = isOwnMix || open.filter((share) => share > 0).length > 1;
    this.#isPlanned = leftOpen.length > 0;
    this.#windows = model.windows;
    this.#area = n * n;
    this.#middle = (n >> 1) * (n + 1);
    this.#shareByItem = normalised(open);
    this.#shareByPattern = isOwnMix ? normalised(weights) : new Float64Array(weights.length);
    this.#countByItem = new Float64Array(shares.length);
    this.#countByPattern = new Float64Array(weights.length);
    this.#lackByItem = new Float64Array(shares.length);
    this.#period = isOwnTiles ? Math.max(LEAST_PERIOD, pairsIn(model) / PAIRS_PER_SLOT) : Infinity;
  }

  /** Takes note that a slot was given a pattern. */
  add(pattern: number): void {
    this.#count(pattern, 1);
    this.#age++;
    if (this.#slots > MEMORY) this.#fade(FADING);
  }

  /** Takes note that a slot lost its pattern, whose count may have faded since. */
  remove(pattern: number): void {
    this.#count(pattern, -Math.min(1, this.#countByPattern[pattern]));
  }

  /** Forgets all that was decided. */
  reset(): void {
    this.#fade(0);
    this.#age = 0;
    this.#neighbourFactors = undefined;
  }

  /** Whether some terrain has lately spread far past its share of a map that has no plan. */
  isFlooded(): boolean {
    return !this.#isPlanned &&
      this.#countByItem.some((count, item) =>
        count > FLOOD_RATIO * this.#shareByItem[item] * this.#cells + FLOOD
      );
  }

  /** Multiplies the odds of the first `count` patterns on offer by the feedback. */
  apply(offered: Int32Array, odds: Float64Array, count: number): void {
    if (this.#isOwnTiles) this.#applyToTiles(offered, odds, count);
    else this.#applyToWindows(offered, odds, count);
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
    if (this.#age >= this.#period) this.#weighNeighbours();
    const shares = this.#shareByPattern, counts = this.#countByPattern, slots = this.#slots;
    const neighbours = this.#neighbourFactors;
    for (let at = 0; at < count; at++) {
      const tile = offered[at], due = shares[tile] * slots, there = counts[tile];
      const lack = (due + PATTERN_PRIOR) / (there + PATTERN_PRIOR);
      odds[at] *= steeply(gently((due + ITEM_PRIOR) / (there + ITEM_PRIOR))) * lack * lack;
      if (neighbours) odds[at] *= neighbours[tile];
    }
  }

  #lackOf(item: number): number {
    const due = this.#shareByItem[item] * this.#cells;
    return (due + ITEM_PRIOR) / (this.#countByItem[item] + ITEM_PRIOR);
  }

  /** Most tilesets keep to their weights without this, so it waits until some tile is far over. */
  #weighNeighbours(): void {
    const lacks = this.#lackByItem;
    let isFarOver = false;
    for (let tile = 0; tile < lacks.length; tile++) {
      lacks[tile] = gently(this.#lackOf(tile));
      isFarOver ||= lacks[tile] === gently(0);
    }
    this.#neighbourFactors = isFarOver ? neighbourFactors(this.#model, lacks) : undefined;
    this.#age = 0;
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

function gently(lack: number): number {
  return clamp(lack, 1 / MOST_GENTLE_LACK, MOST_GENTLE_LACK);
}

/** Raises a lack to the 32nd power. */
function steeply(lack: number): number {
  for (let squaring = 0; squaring < 5; squaring++) lack *= lack;
  return lack;
}

function pairsIn({ right, down }: Model): number {
  return right.reduce(
    (sum, { seconds }, tile) => sum + seconds.length + down[tile].seconds.length,
    0,
  );
}

/**
 * A tile commits its neighbours, as the start of a road calls for more road. So it also answers for
 * the root of the mean lack of the tiles that may lie on each side of it.
 */
function neighbourFactors({ weights, right, down }: Model, lacks: Float64Array): number[] {
  // For each tile and side: the weight of the tiles that may lie there, and that times their lack.
  const totals: number[] = new Array(4 * weights.length).fill(0), sums = totals.slice();
  const addPairs = (faces: readonly Face[], side: number): void => {
    for (let tile = 0; tile < faces.length; tile++) {
      for (const other of faces[tile].seconds) {
        const ahead = 4 * tile + side, back = 4 * other + opposite(side);
        totals[ahead] += weights[other];
        sums[ahead] += weights[other] * lacks[other];
        totals[back] += weights[tile];
        sums[back] += weights[tile] * lacks[tile];
      }
    }
  };
  addPairs(right, EAST);
  addPairs(down, SOUTH);
  const factors: number[] = [];
  for (let tile = 0; tile < weights.length; tile++) {
    let product = 1;
    for (let at = 4 * tile; at < 4 * tile + 4; at++) {
      if (totals[at] > 0) product *= sums[at] / totals[at];
    }
    factors.push(steeply(Math.sqrt(product)));
  }
  return factors;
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

import { InputError, type OptionPath } from "../../core/errors.ts";
import { clamp } from "../../core/math.ts";
import { boxOfCells, clipBox, crop, grow } from "../../grid/box.ts";
import { cheapestStepsTo } from "../../grid/distance.ts";
import { cellAt, formatPoint, type Grid, type Point, pointOf } from "../../grid/grid.ts";
import { findRegions } from "../../grid/regions.ts";
import { Speckle } from "../../grid/speckle.ts";
import type { Constraint } from "./constraints.ts";
import { itemsBesides, type Model } from "./model.ts";
import type { Flaw, SolvedMap } from "./redraw.ts";

export interface Connection {
  /** The legend indexes of open ground. */
  items: readonly number[];
  /** Cells that must be open and joined. Without them, all open ground must be joined. */
  points?: readonly Point[];
  /** The option that errors blame. A point is blamed as an item of it. */
  option?: OptionPath;
}

/** A long gap is opened this many cells at a time, so that each redrawing stays small. */
const STRETCH = 8;
/**
 * Digging has stalled if its first rounds leave more than this much of many strays, or if filling
 * them in leaves less than this much of the open ground.
 */
const TRIAL_ROUNDS = 2, STALLED = 0.7, FEW_STRAYS = 8;
/** It has also stalled after so many fruitless rounds in a row. */
const STALLED_EFFORT = 3;

/**
 * Open ground is joined by four-way steps inside the map. The map is solved freely first,
 * then a way is dug to each stray region across the fewest blocked cells, so that the map keeps its
 * character: a door in a wall, or a spit of land across a strait.
 */
export function connect(connection: Connection): Constraint {
  const { items, points = [], option } = connection;
  return (size, model) => {
    let digger: Digger | undefined;
    return {
      demands: points.map((point, index) => ({
        cells: [cellAt(size, point)],
        items,
        label: `the open ground to connect at ${formatPoint(point)}`,
        option: option && [...option, index],
      })),
      inspect(map): Flaw | undefined {
        // A map whose mix is far from its sample's is solved again, and inspected afresh.
        if (digger?.map !== map) digger = new Digger(connection, map, model);
        return digger.inspect();
      },
    };
  };
}

class Digger {
  readonly #isOpen: boolean[] = [];
  readonly #blockedItems: number[];
  /** How many regions were astray at first, and the area of all that were to be joined. */
  #first?: { strays: number; area: number };
  #rounds = 0;
  #effort = 0;
  #prices?: DigPrices;

  constructor(readonly connection: Connection, readonly map: SolvedMap, readonly model: Model) {
    for (const item of connection.items) this.#isOpen[item] = true;
    this.#blockedItems = itemsBesides(model, connection.items);
  }

  inspect(): Flaw | undefined {
    const [home, ...strays] = this.#regionsToJoin();
    if (strays.length === 0) return undefined;
    const area = strays.reduce((sum, stray) => sum + stray.length, home.length);
    const first = this.#first ??= { strays: strays.length, area };
    const isSlow = this.#rounds === TRIAL_ROUNDS &&
      strays.length > Math.max(FEW_STRAYS, STALLED * first.strays);
    return {
      size: strays.length,
      isStalled: isSlow || this.#effort >= STALLED_EFFORT || area < STALLED * first.area,
      mend: (effort) => this.#mend(home[0], strays, effort),
      explain: () => this.#explain(home, strays[0]),
    };
  }

  /** The cells of each region that must be joined, with the largest first. */
  #regionsToJoin(): Int32Array[] {
    const { map } = this;
    const regions = findRegions(map, this.#isOpen);
    const listed = this.connection.points?.map((at) => regions.regionByCell[cellAt(map, at)]);
    return [...new Set(listed ?? regions.bySize())].map((region) => regions.cellsOf(region))
      .sort((a, b) => b.length - a.length);
  }

  #mend(home: number, strays: Int32Array[], effort: number): void {
    const { map } = this, { items, points } = this.connection;
    const strategy = strategyFor(effort, this.model.n);
    const prices = this.#prices ??= new DigPrices(
      map,
      (cell) => this.#isOpen[map.cells[cell]] || map.permits(cell, items),
    );
    this.#rounds++;
    this.#effort = effort;
    if (strategy.startsAfresh) prices.reset(strategy.wanders);
    const nextByCell = cheapestStepsTo(home, prices.toCross(this.#isOpen));
    // The smallest go first, so that no way is dug to a region that is then filled in.
    for (const region of strays.toReversed()) {
      const gaps = this.#gapsFrom(region, nextByCell);
      const isBetterFilled = !points && (strategy.fillsIn || region.length < gaps.flat().length);
      if (isBetterFilled && this.#redraw(region, strategy, 1, this.#blockedItems)) continue;
      for (const gap of gaps) {
        if (strategy.scrambles) this.#redraw(gap, strategy, -Infinity);
        else this.#dig(gap, strategy, prices);
      }
    }
  }

  /** The runs of blocked cells on a region's way home, with their ends, cut to `STRETCH`. */
  #gapsFrom(region: Int32Array, nextByCell: Int32Array): number[][] {
    const gaps: number[][] = [];
    let gap: number[] = [];
    for (let cell = region[0], next; (next = nextByCell[cell]) >= 0 && next !== cell; cell = next) {
      const isBlocked = !this.#isOpen[this.map.cells[next]];
      if (gap.length === 0 && !isBlocked) continue;
      if (gap.length === 0) gaps.push(gap = [cell]);
      gap.push(next);
      if (isBlocked && gap.length <= STRETCH) continue;
      gap = [];
      // When all ground is to be joined, the next region digs its own way on from there, and a gap
      // that outgrows its region need not be followed. That keeps a round linear in the map.
      if (!this.connection.points && (!isBlocked || gaps.length * STRETCH > region.length)) break;
    }
    return gaps;
  }

  #dig(gap: number[], strategy: DigStrategy, prices: DigPrices): void {
    const isThrough = this.#isOpen[this.map.cells[gap[gap.length - 1]]];
    const gain = isThrough && !strategy.tradesWays ? 1 : 0;
    if (this.#redraw(gap, strategy, gain, this.connection.items)) return;
    prices.raise(gap);
    if (strategy.reshapes) this.#redraw(gap, strategy, 0);
  }

  /**
   * Redraws the ground round some cells, giving them one of `items` if there are any. It is kept
   * if the regions nearby are fewer by `gain`.
   */
  #redraw(
    cells: Iterable<number>,
    { reach }: DigStrategy,
    gain: number,
    items?: readonly number[],
  ): boolean {
    const { map } = this;
    const margin = 2 * this.model.n + map.random.below(2 + reach);
    const box = grow(boxOfCells(map, cells), margin);
    const view = clipBox(grow(box, 1), map);
    const countRegions = (): number => findRegions(crop(map, view), this.#isOpen).count;
    const before = countRegions();
    const force = items && [{ cells, items }];
    return map.redraw({ box, force, isBetter: () => countRegions() <= before - gain });
  }

  #explain(home: Int32Array, stray: Int32Array): InputError {
    const { map } = this, { points = [] } = this.connection;
    const [from, to] = [stray, home].map((region) =>
      formatPoint(
        points.find((at) => region.includes(cellAt(map, at))) ?? pointOf(map, region[0]),
      )
    );
    return new InputError(
      `the open ground at ${from} could not be joined to that at ${to}. Remove any pins that ` +
        `wall it off, or give the ${this.model.source} a way through, such as a door or a bridge.`,
      { option: this.connection.option },
    );
  }
}

/** How one round of digging goes about it. */
interface DigStrategy {
  /** Follows winding lines of soft ground, called veins, rather than the shortest way. */
  wanders: boolean;
  /** Forgets where digging has failed, since detours soon grow too crooked for most samples. */
  startsAfresh: boolean;
  /** Fills in a stray region of any size, rather than only a small one. */
  fillsIn: boolean;
  /** Lets a way open by closing another, which may have been a spare. */
  tradesWays: boolean;
  /** Redraws the ground where digging fails, as it may leave no room for a way through. */
  reshapes: boolean;
  /** As a last resort, redraws the gaps whatever that breaks. */
  scrambles: boolean;
  /** How much wider than usual a redrawn box may be. */
  reach: number;
}

const FURTHEST_REACH = 12;

/**
 * Bolder measures take turns as fruitless rounds mount, each with its own period so that they mix.
 */
function strategyFor(effort: number, n: number): DigStrategy {
  return {
    // Windows of 2 can draw any bend.
    wanders: n === 2 && effort === 0,
    startsAfresh: effort % 3 === 0,
    fillsIn: effort > 2 && effort % 2 === 1,
    tradesWays: effort % 4 === 1,
    reshapes: effort > 1,
    scrambles: effort % 9 === 8,
    reach: Math.min(effort, FURTHEST_REACH),
  };
}

const FORBIDDEN = -1;
/** Keeps a price within its byte. */
const HIGHEST_PRICE = 100;
/** Veins lie about this many cells apart, and repeat in tiles of this size. */
const VEIN_SPACING = 4, VEIN_TILE = { width: 64, height: 64 };
/** Ground off the veins costs about this many times as much to dig. */
const HARDNESS = 20;

/** The price of digging through each cell, which rises where digging fails. */
class DigPrices {
  readonly #even: Int8Array;
  #veined?: Int8Array;
  #priceByCell: Int8Array;

  constructor(readonly map: SolvedMap, canOpen: (cell: number) => boolean) {
    this.#even = new Int8Array(map.cells.length).map((_, cell) => canOpen(cell) ? 1 : FORBIDDEN);
    this.#priceByCell = this.#even.slice();
  }

  reset(hasVeins: boolean): void {
    this.#priceByCell.set(hasVeins ? this.#veined ??= this.#drawVeins() : this.#even);
  }

  raise(cells: readonly number[]): void {
    const prices = this.#priceByCell;
    for (const cell of cells) {
      prices[cell] = Math.min(prices[cell] + this.map.random.below(3), HIGHEST_PRICE);
    }
  }

  /** What it costs to pass each cell of the map as it stands: nothing, where it is open. */
  toCross(isOpen: readonly boolean[]): Grid {
    const { width, height, cells } = this.map;
    const costs = this.#priceByCell.map((price, cell) => isOpen[cells[cell]] ? 0 : price);
    return { width, height, cells: costs };
  }

  /** Prices that are low along the winding valleys of a speckle field, and high between them. */
  #drawVeins(): Int8Array {
    const { width, random } = this.map;
    const hardness = new Speckle(VEIN_TILE, VEIN_SPACING, random);
    return this.#even.map((price, cell) => {
      const extra = HARDNESS * hardness.at(cell % width, Math.floor(cell / width));
      return price === FORBIDDEN ? price : clamp(price + extra, price, HIGHEST_PRICE);
    });
  }
}

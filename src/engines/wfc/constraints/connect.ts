import { InputError, type OptionPath } from "../../../core/errors.ts";
import { cellAt, formatPoint, type Point, pointOf } from "../../../core/grid.ts";
import { clamp } from "../../../core/math.ts";
import { Speckle } from "../../speckle.ts";
import type { Canvas, Constraint, Flaw } from "../constraint.ts";
import { type Box, clipped, grown } from "../lattice.ts";
import { itemsBesides, type Model } from "../model.ts";
import { regionsIn, waysTo } from "./regions.ts";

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
/** The fruitless rounds after which digging starts afresh. */
const FRESH_START = 9;
/** Keeps a price within its byte. */
const HIGHEST_PRICE = 100;
/** Veins lie about this many cells apart, and repeat in tiles of this size. */
const VEIN_SPACING = 4, VEIN_TILE = { width: 64, height: 64 };
/** Ground off the veins costs about this many times as much to dig. */
const HARDNESS = 20;

/**
 * Open ground is joined by four-way steps inside the picture. The picture is solved freely first,
 * then a way is dug to each stray region across the fewest blocked cells, so that the map keeps its
 * character: a door in a wall, or a spit of land across a strait.
 */
export function connect(connection: Connection): Constraint {
  const { items, points = [], option } = connection;
  return (picture, model) => {
    let digger: Digger | undefined;
    return {
      demands: points.map((point, index) => ({
        cells: [cellAt(picture, point)],
        items,
        label: `the open ground to connect at ${formatPoint(point)}`,
        option: option && [...option, index],
      })),
      inspect: (canvas) => (digger ??= new Digger(connection, canvas, model)).inspect(),
    };
  };
}

class Digger {
  readonly #connection: Connection;
  readonly #canvas: Canvas;
  readonly #model: Model;
  readonly #isOpen: boolean[] = [];
  readonly #blockedItems: number[];
  /** The price of digging through each cell. It rises where digging fails; -1 forbids it. */
  #priceByCell: Int8Array = new Int8Array(0);
  #evenPrices?: Int8Array;
  #veinedPrices?: Int8Array;
  #effort = 0;

  constructor(connection: Connection, canvas: Canvas, model: Model) {
    this.#connection = connection;
    this.#canvas = canvas;
    this.#model = model;
    for (const item of connection.items) this.#isOpen[item] = true;
    this.#blockedItems = itemsBesides(model, connection.items);
  }

  inspect(): Flaw | undefined {
    const [home, ...strays] = this.#regionsToJoin();
    if (strays.length === 0) return undefined;
    return {
      size: strays.length,
      mend: (effort) => this.#mend(home[0], strays, effort),
      explain: () => this.#explain(home, strays[0]),
    };
  }

  /** The cells of each region that must be joined, with the largest first. */
  #regionsToJoin(): Int32Array[] {
    const canvas = this.#canvas;
    const whole = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
    const { regionByCell, members } = regionsIn(canvas, whole, this.#isOpen);
    const listed = this.#connection.points?.map((at) => members[regionByCell[cellAt(canvas, at)]]);
    return [...new Set(listed ?? members)].sort((a, b) => b.length - a.length);
  }

  #mend(home: number, strays: Int32Array[], effort: number): void {
    const { width, cells } = this.#canvas;
    this.#effort = effort;
    // Detours round failures grow too crooked for most samples, so they are soon forgotten.
    if (effort % 3 === 0) this.#priceByCell = this.#startingPrices();
    const prices = this.#priceByCell;
    const tolls = prices.map((price, cell) => this.#isOpen[cells[cell]] ? 0 : price);
    const nextByCell = waysTo(home, width, tolls);
    // The smallest go first, so that no way is dug to a region that is then filled in.
    for (const region of strays.toReversed()) {
      const gaps = this.#gapsFrom(region, nextByCell);
      if (this.#isBetterFilled(region, gaps) && this.#redraw(region, 1, this.#blockedItems)) {
        continue;
      }
      for (const gap of gaps) {
        if (effort % FRESH_START < FRESH_START - 1) this.#dig(gap);
        // As a last resort the ground is redrawn whatever that breaks.
        else this.#redraw(gap, -Infinity);
      }
    }
  }

  /** Windows of 2 can draw any bend, so their ways wander, unless that has been failing. */
  #startingPrices(): Int8Array {
    const { cells, permits } = this.#canvas, { items } = this.#connection;
    const even = this.#evenPrices ??= new Int8Array(cells.length).map((_, cell) =>
      this.#isOpen[cells[cell]] || permits(cell, items) ? 1 : -1
    );
    const wanders = this.#model.n === 2 && this.#effort === 0;
    return (wanders ? this.#veinedPrices ??= veined(even, this.#canvas) : even).slice();
  }

  /** The runs of blocked cells on a region's way home, with their ends, cut to `STRETCH`. */
  #gapsFrom(region: Int32Array, nextByCell: Int32Array): number[][] {
    const gaps: number[][] = [];
    let gap: number[] = [];
    for (let cell = region[0], next; (next = nextByCell[cell]) >= 0 && next !== cell; cell = next) {
      const isBlocked = !this.#isOpen[this.#canvas.cells[next]];
      if (gap.length === 0 && !isBlocked) continue;
      if (gap.length === 0) gaps.push(gap = [cell]);
      gap.push(next);
      if (isBlocked && gap.length <= STRETCH) continue;
      gap = [];
      // When all ground is to be joined, the next region digs its own way on from there, and a gap
      // that outgrows its region need not be followed. That keeps a round linear in the map.
      if (!this.#connection.points && (!isBlocked || gaps.length * STRETCH > region.length)) break;
    }
    return gaps;
  }

  /** A region is filled in if that is the smaller change, or now and then if digging is stuck. */
  #isBetterFilled(region: Int32Array, gaps: number[][]): boolean {
    if (this.#connection.points) return false;
    const isStuck = this.#effort > 2 && this.#effort % 2 === 1;
    return isStuck || region.length < gaps.flat().length;
  }

  #dig(gap: number[]): void {
    // A way that opens by closing another may only be undone next round. Now and then it is a step
    // forward, since the other may have been a spare.
    const isThrough = this.#isOpen[this.#canvas.cells[gap[gap.length - 1]]];
    const gain = isThrough && this.#effort % 4 !== 1 ? 1 : 0;
    if (this.#redraw(gap, gain, this.#connection.items)) return;
    const prices = this.#priceByCell;
    for (const cell of gap) {
      prices[cell] = Math.min(prices[cell] + this.#canvas.random.below(3), HIGHEST_PRICE);
    }
    // The ground itself may leave no room for a way through, so it is given another shape.
    if (this.#effort > 1) this.#redraw(gap, 0);
  }

  /**
   * Redraws the ground round some cells, giving them one of `items` if there are any. It is kept
   * if the regions nearby are fewer by `gain`.
   */
  #redraw(cells: Iterable<number>, gain: number, items?: readonly number[]): boolean {
    const canvas = this.#canvas;
    const margin = 2 * this.#model.n + canvas.random.below(2 + Math.min(this.#effort, 12));
    const box = grown(boxOf(canvas, cells), margin);
    const view = clipped(grown(box, 1), canvas);
    const countRegions = (): number => regionsIn(canvas, view, this.#isOpen).members.length;
    const before = countRegions();
    const force = items && { cells, items };
    return canvas.redraw({ box, force, isBetter: () => countRegions() <= before - gain });
  }

  #explain(home: Int32Array, stray: Int32Array): InputError {
    const canvas = this.#canvas, { points = [] } = this.#connection;
    const [from, to] = [stray, home].map((region) =>
      formatPoint(
        points.find((at) => region.includes(cellAt(canvas, at))) ?? pointOf(canvas, region[0]),
      )
    );
    return new InputError(
      `the open ground at ${from} could not be joined to that at ${to}. Remove any pins that ` +
        `wall it off, or give the ${this.#model.source} a way through, such as a door or a bridge.`,
      { option: this.#connection.option },
    );
  }
}

/** Prices that are low along the winding valleys of a speckle field, and high between them. */
function veined(prices: Int8Array, { width, random }: Canvas): Int8Array {
  const hardness = new Speckle(VEIN_TILE, VEIN_SPACING, random);
  return prices.map((price, cell) => {
    const extra = HARDNESS * hardness.at(cell % width, Math.floor(cell / width));
    return price < 0 ? price : clamp(price + extra, price, HIGHEST_PRICE);
  });
}

function boxOf(canvas: Canvas, cells: Iterable<number>): Box {
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  for (const cell of cells) {
    const [x, y] = pointOf(canvas, cell);
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.max(box.bottom, y + 1);
  }
  return box;
}

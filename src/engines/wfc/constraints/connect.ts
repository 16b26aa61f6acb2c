import { InputError, type OptionPath } from "../../../core/errors.ts";
import { cellAt, formatPoint, type Point, pointOf } from "../../../core/grid.ts";
import type { Canvas, Constraint, Flaw } from "../constraint.ts";
import { type Box, clipped, grown } from "../lattice.ts";
import type { Model } from "../model.ts";
import { regionsIn, waysTo } from "./regions.ts";

export interface Connection {
  /** The legend indexes of open ground. */
  items: readonly number[];
  /** Cells that must be open and joined. Without them, all open ground must be joined. */
  points?: readonly Point[];
  option: OptionPath;
}

/** A long gap is opened this many cells at a time, so that each redrawing stays small. */
const STRETCH = 8;
/** Keeps a toll within its byte. */
const HIGHEST_TOLL = 100;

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
        option: [...option, index],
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
  #priceByCell?: Int8Array;
  #effort = 0;

  constructor(connection: Connection, canvas: Canvas, model: Model) {
    this.#connection = connection;
    this.#canvas = canvas;
    this.#model = model;
    for (const item of connection.items) this.#isOpen[item] = true;
    this.#blockedItems = [...new Set(model.windows)].filter((item) => !this.#isOpen[item]);
  }

  inspect(): Flaw | undefined {
    const [home, ...strays] = this.#regionsToJoin();
    if (strays.length === 0) return undefined;
    return {
      size: strays.length,
      mend: (effort) => this.#mend(home[0], strays, effort),
      explain: () => this.#explain(home[0], strays[0][0]),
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
    const prices = this.#priceByCell ??= new Int8Array(cells.length).map((_, cell) =>
      this.#canvas.permits(cell, this.#connection.items) ? 1 : -1
    );
    const tolls = prices.map((price, cell) => this.#isOpen[cells[cell]] ? 0 : price);
    const nextByCell = waysTo(home, width, tolls);
    for (const region of strays) {
      const gaps = this.#gapsFrom(region[0], nextByCell);
      if (this.#isBetterFilled(region, gaps) && this.#force(region, this.#blockedItems)) continue;
      for (const gap of gaps) this.#dig(gap);
      // The next stray to meet this way home can stop there.
      for (let cell = region[0], next; (next = nextByCell[cell]) >= 0; cell = next) {
        nextByCell[cell] = -1;
      }
    }
  }

  /** The runs of blocked cells on the way home, none longer than `STRETCH`. */
  #gapsFrom(start: number, nextByCell: Int32Array): number[][] {
    const gaps: number[][] = [];
    let gap: number[] = [];
    for (let cell = start, next; (next = nextByCell[cell]) >= 0 && next !== cell; cell = next) {
      const isBlocked = !this.#isOpen[this.#canvas.cells[next]];
      if (gap.length === 0 && isBlocked) gaps.push(gap = [cell]);
      if (gap.length > 0) gap.push(next);
      if (!isBlocked || gap.length > STRETCH) gap = [];
    }
    return gaps;
  }

  /** A region is filled in if that is the smaller change, or now and then if digging is stuck. */
  #isBetterFilled(region: Int32Array, gaps: number[][]): boolean {
    if (this.#connection.points) return false;
    const isStuck = this.#effort > 2 && this.#effort % 2 === 1;
    return isStuck || region.length < (gaps[0]?.length ?? 0);
  }

  #dig(gap: number[]): void {
    if (this.#force(gap, this.#connection.items)) return;
    const prices = this.#priceByCell!;
    for (const cell of gap) {
      prices[cell] = Math.min(prices[cell] + this.#canvas.random.below(3), HIGHEST_TOLL);
    }
  }

  /** Gives cells one of some items, unless that breaks the ground nearby into more regions. */
  #force(cells: Iterable<number>, items: readonly number[]): boolean {
    const canvas = this.#canvas;
    const margin = 2 * this.#model.n + canvas.random.below(2 + this.#effort);
    const box = clipped(grown(boxOf(canvas, cells), margin), canvas);
    const view = clipped(grown(box, 1), canvas);
    const countRegions = (): number => regionsIn(canvas, view, this.#isOpen).members.length;
    const before = countRegions();
    return canvas.redraw({
      box,
      force: { cells, items },
      isBetter: () => countRegions() <= before,
    });
  }

  #explain(home: number, stray: number): InputError {
    const [from, to] = [stray, home].map((cell) => formatPoint(pointOf(this.#canvas, cell)));
    return new InputError(
      `the open ground at ${from} could not be joined to that at ${to}. Remove any pins that ` +
        `wall it off, or give the ${this.#model.source} a way through, such as a door or a bridge.`,
      { option: this.#connection.option },
    );
  }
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

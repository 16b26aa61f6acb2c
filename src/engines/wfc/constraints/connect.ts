import { InputError, type OptionPath } from "../../../core/errors.ts";
import { cellAt, formatPoint, type Point, pointOf } from "../../../grid/grid.ts";
import type { Canvas, Constraint, Flaw } from "../constraint.ts";
import { type Box, clipped, grown } from "../lattice.ts";
import { itemsBesides, type Model } from "../model.ts";
import { Prices } from "./prices.ts";
import { regionsIn, waysTo } from "./regions.ts";
import { type Tactics, tacticsFor } from "./tactics.ts";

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
  #prices?: Prices;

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
      mend: (effort) => this.#mend(home[0], strays, tacticsFor(effort, this.#model.n)),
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

  #mend(home: number, strays: Int32Array[], tactics: Tactics): void {
    const canvas = this.#canvas, { items, points } = this.#connection;
    const prices = this.#prices ??= new Prices(
      canvas,
      (cell) => this.#isOpen[canvas.cells[cell]] || canvas.permits(cell, items),
    );
    if (tactics.startsAfresh) prices.reset(tactics.wanders);
    const nextByCell = waysTo(home, canvas.width, prices.tolls(this.#isOpen));
    // The smallest go first, so that no way is dug to a region that is then filled in.
    for (const region of strays.toReversed()) {
      const gaps = this.#gapsFrom(region, nextByCell);
      const isBetterFilled = !points && (tactics.fillsIn || region.length < gaps.flat().length);
      if (isBetterFilled && this.#redraw(region, tactics, 1, this.#blockedItems)) continue;
      for (const gap of gaps) {
        if (tactics.scrambles) this.#redraw(gap, tactics, -Infinity);
        else this.#dig(gap, tactics, prices);
      }
    }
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

  #dig(gap: number[], tactics: Tactics, prices: Prices): void {
    const isThrough = this.#isOpen[this.#canvas.cells[gap[gap.length - 1]]];
    const gain = isThrough && !tactics.tradesWays ? 1 : 0;
    if (this.#redraw(gap, tactics, gain, this.#connection.items)) return;
    prices.raise(gap);
    if (tactics.reshapes) this.#redraw(gap, tactics, 0);
  }

  /**
   * Redraws the ground round some cells, giving them one of `items` if there are any. It is kept
   * if the regions nearby are fewer by `gain`.
   */
  #redraw(
    cells: Iterable<number>,
    { reach }: Tactics,
    gain: number,
    items?: readonly number[],
  ): boolean {
    const canvas = this.#canvas;
    const margin = 2 * this.#model.n + canvas.random.below(2 + reach);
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

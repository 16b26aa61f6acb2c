import type { Look } from "../../../art/ground.ts";
import type { Box } from "../../../grid/box.ts";
import type { MapCanvas } from "../canvas.ts";

/** Sites to a cell, each way, on a map of the usual size. */
const FINENESS = 3;
/** In cells. A larger mark stands for the ground around it, and not just the cell at its foot. */
const LARGEST_EXACT_MARK = 1.5;
/** The sites that have a say in that, across and down. */
const AROUND = [-2, -1, 0, 1, 2], REACH = 2;
/** A landscape is known by its peaks and woods, even where they are less than half of it. */
const PROMINENCE: Partial<Record<Look, number>> = { mountain: 1.7, forest: 1.7 };

/** A lattice of spots where a mark may stand, no larger for a huge map than for a middling one. */
export class Sites {
  /** From one site to the next, in cells. */
  readonly step: number;
  readonly width: number;
  readonly height: number;
  /** The legend item that each site stands for. */
  readonly items: Int32Array;
  /** From each site to the edge of its ground, in cells of a map of the usual size. */
  readonly insets: Float32Array;

  constructor(canvas: MapCanvas) {
    this.step = canvas.markScale / FINENESS;
    this.width = Math.ceil(canvas.map.width / this.step);
    this.height = Math.ceil(canvas.map.height / this.step);
    const items = new Int32Array(this.width * this.height)
      .map((_, site) => canvas.itemAt(this.xOf(site), this.yOf(site)));
    this.items = canvas.markScale > LARGEST_EXACT_MARK ? this.#prevailing(items, canvas) : items;
    this.insets = this.#measureInsets();
  }

  xOf(site: number): number {
    return (site % this.width + 0.5) * this.step;
  }

  yOf(site: number): number {
    return (Math.floor(site / this.width) + 0.5) * this.step;
  }

  /** Visits the sites whose own squares `box` touches. */
  within({ x, y, width, height }: Box, visit: (site: number) => void): void {
    const left = Math.max(0, Math.floor(x / this.step));
    const right = Math.min(this.width - 1, Math.floor((x + width) / this.step));
    const bottom = Math.min(this.height - 1, Math.floor((y + height) / this.step));
    for (let row = Math.max(0, Math.floor(y / this.step)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) visit(row * this.width + column);
    }
  }

  /** The commonest item about each site, so that a range broken by passes is still a range. */
  #prevailing(items: Int32Array, { map: { legend } }: MapCanvas): Int32Array {
    const weights = legend.map(({ look }) => PROMINENCE[look ?? "plain"] ?? 1);
    const votes = new Float32Array(legend.length), { width, height } = this;
    const offsets = AROUND.flatMap((down) => AROUND.map((across) => down * width + across));
    const winners = items.slice(), voters = new Int32Array(offsets.length);
    for (let row = REACH; row < height - REACH; row++) {
      for (let column = REACH; column < width - REACH; column++) {
        const site = row * width + column;
        for (let near = 0; near < offsets.length; near++) {
          const item = voters[near] = items[site + offsets[near]];
          if ((votes[item] += weights[item]) > votes[winners[site]]) winners[site] = item;
        }
        for (let near = 0; near < voters.length; near++) votes[voters[near]] = 0;
      }
    }
    return winners;
  }

  /** A chamfer transform: one sweep down and one up. */
  #measureInsets(): Float32Array {
    const { width, height, items } = this;
    const insets = new Float32Array(items.length).fill(Infinity);
    const offer = (site: number, column: number, row: number, length: number): void => {
      if (column < 0 || column >= width || row < 0 || row >= height) return;
      const other = row * width + column;
      const inset = items[other] === items[site] ? insets[other] + length : length / 2;
      if (inset < insets[site]) insets[site] = inset;
    };
    for (const way of [1, -1]) {
      for (let count = 0; count < items.length; count++) {
        const site = way > 0 ? count : items.length - 1 - count;
        const column = site % width, row = (site - column) / width;
        offer(site, column - way, row, 1 / FINENESS);
        offer(site, column, row - way, 1 / FINENESS);
        offer(site, column - 1, row - way, Math.SQRT2 / FINENESS);
        offer(site, column + 1, row - way, Math.SQRT2 / FINENESS);
      }
    }
    return insets;
  }
}

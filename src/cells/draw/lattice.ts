// The spots where a mark may stand, with the terrain of each and how far within that it lies.
import type { Look } from "../../art/ground.ts";
import type { Box } from "../../grid/box.ts";
import { distancesToBorder } from "../../grid/distance.ts";
import type { MapCanvas } from "./canvas.ts";

/** Sites to a mark, each way. */
export const FINENESS = 3;
/** In cells. A larger mark stands for the ground around it, and not just the cell at its foot. */
const LARGEST_EXACT_MARK = 2.2;
/** The sites that count towards that, on each side. */
const REACH = 2;
/** A landscape is known by its peaks and woods, even where they are less than half of it. */
const PROMINENCE: Partial<Record<Look, number>> = { mountain: 1.7, forest: 1.7 };

/** The first and last of some columns and rows of sites. */
export interface SiteRange {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** It is no larger for a huge map than for a middling one. */
export class Lattice {
  /** From one site to the next, in cells. */
  readonly step: number;
  readonly width: number;
  readonly height: number;
  /** The legend item that each site stands for. */
  readonly items: Int32Array;
  /** From each site to the edge of its ground, in marks. */
  readonly insets: Float32Array;

  constructor(canvas: MapCanvas) {
    this.step = canvas.markScale / FINENESS;
    const width = this.width = Math.ceil(canvas.map.width / this.step);
    const height = this.height = Math.ceil(canvas.map.height / this.step);
    const items = this.#itemsUnder(canvas);
    this.items = canvas.markScale > LARGEST_EXACT_MARK ? this.#prevailing(items, canvas) : items;
    this.insets = distancesToBorder({ width, height, cells: this.items }, FINENESS);
  }

  xOf(site: number): number {
    return (site % this.width + 0.5) * this.step;
  }

  yOf(site: number): number {
    return (Math.floor(site / this.width) + 0.5) * this.step;
  }

  /** The sites whose own squares a box touches. */
  rangeUnder({ x, y, width, height }: Box): SiteRange {
    return {
      left: Math.max(0, Math.floor(x / this.step)),
      right: Math.min(this.width - 1, Math.floor((x + width) / this.step)),
      top: Math.max(0, Math.floor(y / this.step)),
      bottom: Math.min(this.height - 1, Math.floor((y + height) / this.step)),
    };
  }

  /** The greatest of the values that the sites under a box have, or 0. */
  greatestIn(box: Box, valueBySite: Uint16Array): number {
    const { left, right, top, bottom } = this.rangeUnder(box);
    let most = 0;
    for (let first = top * this.width; first <= bottom * this.width; first += this.width) {
      for (let at = left; at <= right; at++) most = Math.max(most, valueBySite[first + at]);
    }
    return most;
  }

  fillIn(box: Box, valueBySite: Uint16Array, value: number): void {
    const { left, right, top, bottom } = this.rangeUnder(box);
    for (let first = top * this.width; first <= bottom * this.width; first += this.width) {
      for (let at = left; at <= right; at++) valueBySite[first + at] = value;
    }
  }

  #itemsUnder(canvas: MapCanvas): Int32Array {
    const { width, height, step } = this, standIns = standInsOf(canvas);
    const items = new Int32Array(width * height);
    for (let row = 0, site = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        items[site++] = standIns[canvas.itemAt((column + 0.5) * step, (row + 0.5) * step)];
      }
    }
    return items;
  }

  /** The commonest item about each site, so that a range broken by passes is still a range. */
  #prevailing(items: Int32Array, { map: { legend } }: MapCanvas): Int32Array {
    const weights = legend.map(({ look }) => PROMINENCE[look ?? "plain"] ?? 1);
    const votes = new Float32Array(legend.length), { width, height } = this;
    const around = Array.from({ length: 2 * REACH + 1 }, (_, at) => at - REACH);
    const offsets = around.flatMap((down) => around.map((across) => down * width + across));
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
}

/** For each legend item, the one whose marks it bears: snow that lies on ranges is part of them. */
function standInsOf(canvas: MapCanvas): number[] {
  const { cells, legend } = canvas.map, [range] = canvas.itemsThatLook("mountain");
  // How much more often each item follows a mountain along a row than it does anything else.
  const leads = legend.map(() => 0);
  for (let cell = 1; cell < cells.length; cell++) {
    if (cells[cell] === cells[cell - 1]) continue;
    leads[cells[cell]] += legend[cells[cell - 1]].look === "mountain" ? 1 : -1;
  }
  return legend.map(({ look }, item) => look === "snow" && leads[item] > 0 ? range : item);
}

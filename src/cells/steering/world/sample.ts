// What the plan of a world reads from the sample: how much there is of each terrain, which may
// touch, how much of the shore is beach, and the small patches that lie within other ground.
import type { Ground, Look } from "../../../art/ground.ts";
import { boxOfCells, cellsIn, grow } from "../../../grid/box.ts";
import { eachNeighbour } from "../../../grid/directions.ts";
import { signedDistances } from "../../../grid/fields.ts";
import type { Grid } from "../../../grid/grid.ts";
import { findPatches } from "../../../grid/regions.ts";
import { itemsWhere } from "../../terrains.ts";

/** A patch of fewer cells than this is a speck. */
export const LEAST_PATCH = 4;
const LARGEST_INCLUSION = 16;

/** A small patch with one terrain all round it, such as a glade, a copse or a pond. */
export interface Inclusion {
  item: number;
  host: number;
  /** 1 on the patch, with a rim of 0. */
  mask: Grid<number[]>;
}

export class SampleSurvey {
  /** The cells of each legend item. Those of an inclusion count for its host. */
  readonly areas: number[];
  /** For two items, the sides of cells along which they meet. */
  readonly contacts: number[][];
  /** For two items, the fewest steps from one to the other through terrains that touch. */
  readonly steps: number[][];
  readonly inclusions: Inclusion[] = [];
  /** From deep to shallow, which is the legend's order. */
  readonly waters: number[];
  readonly landArea: number;

  constructor(readonly sample: Ground) {
    const { cells, legend } = sample;
    this.areas = legend.map(() => 0);
    this.contacts = legend.map(() => legend.map(() => 0));
    cells.forEach((item, cell) => {
      this.areas[item]++;
      eachNeighbour(sample, cell, (other) => this.contacts[item][cells[other]]++);
    });
    this.steps = stepsBetween(this.contacts);
    this.#findInclusions();
    this.waters = itemsWhere(legend, ({ look }) => look === "water")
      .filter((item) => cells.includes(item));
    this.landArea = cells.length - this.waters.reduce((sum, item) => sum + this.areas[item], 0);
  }

  /** The commonest terrain with a look, unless it occurs only in inclusions. */
  itemThatLooks(look: Look): number | undefined {
    return itemsWhere(this.sample.legend, (terrain) => terrain.look === look)
      .filter((item) => this.areas[item] > 0).sort((a, b) => this.areas[b] - this.areas[a])[0];
  }

  /** The fraction of the land that has a look. */
  landFractionOf(look: Look): number {
    return itemsWhere(this.sample.legend, (terrain) => terrain.look === look)
      .reduce((sum, item) => sum + this.areas[item], 0) / this.landArea;
  }

  /** The fraction of the shore that a terrain lines. */
  shoreFractionOf(item: number): number {
    const shoreOf = (land: number): number =>
      this.waters.includes(land)
        ? 0
        : this.waters.reduce((sum, water) => sum + this.contacts[land][water], 0);
    return shoreOf(item) / Math.max(1, this.areas.reduce((sum, _, it) => sum + shoreOf(it), 0));
  }

  /** The fraction of a look's cells that do not touch the water. */
  inlandFractionOf(look: Look): number {
    const { sample } = this, { cells, legend } = sample;
    const depths = signedDistances(sample, (cell) => !this.waters.includes(cells[cell]));
    const own = depths.filter((_, cell) => legend[cells[cell]].look === look);
    return own.filter((depth) => depth > 1).length / Math.max(1, own.length);
  }

  #findInclusions(): void {
    const { sample } = this, patches = findPatches(sample), totals = [...this.areas];
    for (let patch = 0; patch < patches.count; patch++) {
      const cells = patches.cellsOf(patch), item = sample.cells[cells[0]];
      // Snow belongs on the heights, however small its patches.
      if (cells.length > LARGEST_INCLUSION || sample.legend[item].look === "snow") continue;
      const box = grow(boxOfCells(sample, cells), 1);
      const isAtEdge = box.x < 0 || box.y < 0 || box.x + box.width > sample.width ||
        box.y + box.height > sample.height;
      const around = new Set<number>();
      for (const cell of cells) eachNeighbour(sample, cell, (it) => around.add(sample.cells[it]));
      around.delete(item);
      const [host] = around;
      // A small sample's only wood or range stands for all woods or ranges, and is no detail.
      const isWhole = cells.length >= LEAST_PATCH && 2 * cells.length > totals[item];
      if (isAtEdge || around.size !== 1 || isWhole) continue;
      const mask = cellsIn(box, sample).map((cell) => +(patches.regionByCell[cell] === patch));
      this.inclusions.push({ item, host, mask: { ...box, cells: mask } });
      this.areas[item] -= cells.length;
      this.areas[host] += cells.length;
    }
  }
}

/** Floyd and Warshall's shortest paths. Terrains that are never joined are far apart. */
function stepsBetween(contacts: number[][]): number[][] {
  const steps = contacts.map((row, from) =>
    row.map((count, to): number => from === to ? 0 : count > 0 ? 1 : row.length)
  );
  for (const via of steps.keys()) {
    for (const row of steps) {
      for (const to of steps.keys()) row[to] = Math.min(row[to], row[via] + steps[via][to]);
    }
  }
  return steps;
}

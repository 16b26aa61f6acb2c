// The plan of a world is a terrain for every cell. These are the ways to paint it, and to bring it
// near enough to the sample's rules for the solver to follow.
import type { Look } from "../../../art/ground.ts";
import { cosOfTurns, sinOfTurns } from "../../../core/math.ts";
import type { Random } from "../../../core/random.ts";
import type { Share } from "../../../engines/wfc/mod.ts";
import { eachNeighbour, STEP_X, STEP_Y } from "../../../grid/directions.ts";
import {
  cellNear,
  cellsToFrame,
  featureScale,
  fieldOf,
  fractalNoise,
  levelOfHighest,
  signedDistances,
} from "../../../grid/fields.ts";
import { type Extent, type Point, pointOf } from "../../../grid/grid.ts";
import { valueAt } from "../../../grid/raster.ts";
import { findPatches } from "../../../grid/regions.ts";
import { type Inclusion, LEAST_PATCH, type SampleSurvey } from "./sample.ts";

/** A share is aimed this much of the map within its limits, since the solver moves edges a little. */
const SHARE_MARGIN = 0.015;
/** Islets lie no further out than this, in units of `featureScale`, and no nearer the frame. */
const INSHORE = 5;
const TRIES_PER_INCLUSION = 10;
/** Where two terrains may not meet, these keep their ground, and the last of them most firmly. */
const FIRM_LOOKS: readonly (Look | undefined)[] = ["hills", "mountain", "water"];

export class WorldPlan {
  /** Legend indexes. */
  readonly cells: Uint8Array;
  /** What the land is where nothing else is painted. */
  readonly lowland: number;
  readonly #scale: number;
  /** For each item, its place in the order in which terrains give way to each other. */
  readonly #firmness: number[];

  /** Starts as the shallowest water and plain lowland. */
  constructor(readonly extent: Extent, readonly survey: SampleSurvey, shore: Float32Array) {
    const { waters, areas, sample: { legend } } = survey;
    const [commonest] = [...areas.keys()].filter((item) => !waters.includes(item))
      .sort((a, b) => areas[b] - areas[a]);
    const lowland = this.lowland = survey.itemThatLooks("plain") ?? commonest;
    const water = waters.at(-1) ?? lowland;
    this.cells = new Uint8Array(shore.length).map((_, cell) => shore[cell] > 0 ? lowland : water);
    this.#scale = featureScale(extent);
    this.#firmness = legend.map(({ look }, item) =>
      FIRM_LOOKS.indexOf(look) * legend.length - item
    );
  }

  countOf(items: readonly number[]): number {
    return this.cells.reduce((count, item) => count + +items.includes(item), 0);
  }

  /** In units of `featureScale`, and negative on the water. */
  distancesFromWater(): Float32Array {
    return this.#distancesWithin(this.survey.waters).map((distance) => -distance);
  }

  paintHighest(item: number, count: number, scoreOf: (cell: number) => number): void {
    const scores = fieldOf(this.extent, scoreOf), level = levelOfHighest(scores, count);
    for (let cell = 0; cell < scores.length; cell++) {
      if (scores[cell] > level) this.cells[cell] = item;
    }
  }

  /** Merges each patch of less than `leastArea` into what lies most round it. The shore stays. */
  sieve(leastArea: (item: number) => number, movesShore: boolean = false): void {
    const { cells, extent, survey: { waters, areas, steps } } = this;
    const patches = findPatches({ ...extent, cells });
    for (const patch of patches.bySize().reverse()) {
      const members = patches.cellsOf(patch), item = cells[members[0]];
      const least = Math.max(LEAST_PATCH, leastArea(item) * this.#scale * this.#scale);
      if (members.length >= least) continue;
      const votes = areas.map(() => 0);
      for (const cell of members) eachNeighbour(extent, cell, (other) => votes[cells[other]]++);
      // A patch that an earlier one has joined is no longer so small.
      if (votes[item] > this.#innerSides(members, patches.regionByCell)) continue;
      const around = [...votes.keys()].filter((other) => other !== item && votes[other] > 0);
      const [best] = around.filter((other) =>
        movesShore || waters.includes(other) === waters.includes(item) &&
          around.every((next) => steps[other][next] <= 1)
      ).sort((a, b) => votes[b] - votes[a]);
      if (best !== undefined) { for (const cell of members) cells[cell] = best; }
    }
  }

  /** Joins cells of a terrain that meet only at a corner, which few samples allow. */
  joinCorners(): void {
    const { cells, extent: { width, height } } = this;
    for (let y = 0; y < height - 1; y++) {
      for (let x = 0, at = y * width; x < width - 1; x++, at++) {
        if (cells[at] !== cells[at + width + 1] || cells[at + 1] !== cells[at + width]) continue;
        if (this.#firmness[cells[at]] < this.#firmness[cells[at + 1]]) cells[at + 1] = cells[at];
        else cells[at] = cells[at + 1];
      }
    }
  }

  /** Where two terrains meet that never do in the sample, puts in those that lie between them. */
  separate(): void {
    const { cells, extent, survey: { steps, areas, waters } } = this, firmness = this.#firmness;
    // Water touches most terrains, but a moat is the last thing to part two of them with.
    const byArea = [...areas.keys()]
      .sort((a, b) => +waters.includes(a) - +waters.includes(b) || areas[b] - areas[a]);
    const queue: number[] = [], isSettled = new Uint8Array(cells.length);
    for (let cell = 0; cell < cells.length; cell++) if (this.#isOnEdge(cell)) queue.push(cell);
    const changed: number[] = [];
    const settle = (cell: number): void => {
      const x = cell % extent.width, y = (cell - x) / extent.width, near = steps[cells[cell]];
      isSettled[cell] = 1;
      for (let way = 0; way < 8; way++) {
        const other = cellNear(extent, x + STEP_X[way], y + STEP_Y[way]);
        if (isSettled[other] || near[cells[other]] <= 1) continue;
        const far = steps[cells[other]];
        const between = byArea.find((item) => near[item] === 1 && far[item] < far[cells[cell]]);
        if (between === undefined) continue;
        cells[other] = between;
        changed.push(other);
      }
    };
    for (const item of [...areas.keys()].sort((a, b) => firmness[b] - firmness[a])) {
      for (const cell of queue) if (cells[cell] === item && !isSettled[cell]) settle(cell);
      for (const cell of changed) if (!isSettled[cell]) settle(cell);
      changed.length = 0;
    }
  }

  /** Copies the sample's glades, copses and islets into their own ground, as thickly as it has them. */
  scatterInclusions(random: Random): void {
    const { cells, extent, survey: { inclusions, areas } } = this;
    const zoom = Math.max(1, this.#scale), shore = this.distancesFromWater();
    const cellsByHost = areas.map((): number[] => []);
    shore.forEach((distance, cell) => {
      const isInshore = distance > -INSHORE && cellsToFrame(extent, cell) > INSHORE * this.#scale;
      if (distance > 0 || isInshore) cellsByHost[cells[cell]].push(cell);
    });
    for (const inclusion of inclusions) {
      const size = inclusion.mask.cells.filter(Boolean).length, hosts = cellsByHost[inclusion.host];
      // A speck in the sample is copied only where the terrain is nothing but specks, as towns are.
      if (size < LEAST_PATCH && areas[inclusion.item] > 0) continue;
      const wanted = hosts.length / (areas[inclusion.host] * zoom * zoom);
      let left = Math.floor(wanted + random.fraction());
      for (let tries = left * TRIES_PER_INCLUSION; tries > 0 && left > 0; tries--) {
        // Cell for cell, only a quarter turn keeps a small patch whole.
        const turns = zoom > 1 && size >= LEAST_PATCH ? random.fraction() : random.below(4) / 4;
        if (this.#stamp(inclusion, pointOf(extent, random.pick(hosts)), turns, zoom)) left--;
      }
    }
  }

  /** Widens or narrows a terrain's patches until it covers its share. True if it did not already. */
  meetShare({ items, least, most }: Share, others: readonly Share[], random: Random): boolean {
    const { cells, extent, survey: { waters, steps, areas } } = this, count = this.countOf(items);
    const margin = Math.min(SHARE_MARGIN, (most - least) / 2, least || 1);
    const low = least > 0 ? (least + margin) * cells.length : 0;
    const high = most < 1 ? (most - margin) * cells.length : cells.length;
    const slack = margin * cells.length / 2;
    if (count >= low - slack && count <= high + slack) return false;
    const depths = this.#distancesWithin(items);
    const noise = fractalNoise(extent, random, 11 * this.#scale, 3);
    if (count < low) {
      const isWanted = (item: number): boolean =>
        others.some((other) => other.least > 0 && other.items.includes(item));
      const reluctance = areas.map((_, item) =>
        (waters.includes(item) ? 30 : 0) + (isWanted(item) ? 60 : 0) + 3 * steps[items[0]][item]
      );
      const scoreOf = (cell: number): number =>
        depths[cell] > 0
          ? -Infinity
          : Math.max(depths[cell], -12) + 1.5 * noise[cell] - reluctance[cells[cell]];
      this.paintHighest(items[0], low - count, scoreOf);
    } else {
      const [instead] = [this.lowland, ...areas.keys()].filter((item) => !items.includes(item))
        .sort((a, b) => steps[items[0]][a] - steps[items[0]][b]);
      const scoreOf = (cell: number): number =>
        depths[cell] > 0 ? noise[cell] - depths[cell] : -Infinity;
      this.paintHighest(instead ?? items[0], count - high, scoreOf);
    }
    return true;
  }

  /** Whether a cell may have another terrain beside it, or at a corner. */
  #isOnEdge(cell: number): boolean {
    const { cells, extent: { width } } = this, item = cells[cell];
    for (let at = cell - width; at <= cell + width; at += width) {
      if (cells[at - 1] !== item || cells[at] !== item || cells[at + 1] !== item) return true;
    }
    return false;
  }

  #distancesWithin(items: readonly number[]): Float32Array {
    const isAmong = this.survey.areas.map((_, item) => items.includes(item));
    return signedDistances(this.extent, (cell) => isAmong[this.cells[cell]])
      .map((distance) => distance / this.#scale);
  }

  #innerSides(members: Int32Array, patchByCell: Int32Array): number {
    let count = 0;
    for (const cell of members) {
      eachNeighbour(
        this.extent,
        cell,
        (other) => count += +(patchByCell[other] === patchByCell[cell]),
      );
    }
    return count;
  }

  /** Paints an inclusion, turned about its middle, if its host lies all round it. */
  #stamp({ item, host, mask }: Inclusion, [x, y]: Point, turns: number, zoom: number): boolean {
    const { cells, extent } = this, covered: number[] = [];
    const cos = cosOfTurns(turns) / zoom, sin = sinOfTurns(turns) / zoom;
    const reach = Math.ceil(zoom * Math.max(mask.width, mask.height) / 2) + 1;
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const u = (mask.width >> 1) + dx * cos - dy * sin,
          v = (mask.height >> 1) + dx * sin + dy * cos;
        if (valueAt(mask, u + 0.5, v + 0.5) < 0.4) continue;
        for (let way = 0; way < 8; way++) {
          if (cells[cellNear(extent, x + dx + STEP_X[way], y + dy + STEP_Y[way])] !== host) {
            return false;
          }
        }
        covered.push(cellNear(extent, x + dx, y + dy));
      }
    }
    for (const cell of covered) cells[cell] = item;
    return true;
  }
}

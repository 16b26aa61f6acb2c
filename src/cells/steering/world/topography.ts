// The large forms of a world: where the land lies, the ranges that cross it, and the gulfs,
// estuaries and lakes that are cut into it. Lengths are in units of `featureScale` unless they are
// said to be in cells.
import { cosOfTurns, ease, hypot, lerp, sinOfTurns, turnsOf } from "../../../core/math.ts";
import type { Random } from "../../../core/random.ts";
import {
  cellNear,
  cellsToFrame,
  featureScale,
  fieldOf,
  fractalNoise,
  signedDistances,
} from "../../../grid/fields.ts";
import { type Extent, indexWithin, middleOf, type Point, pointOf } from "../../../grid/grid.ts";
import { noiseAt } from "../../../grid/noise.ts";
import { valueAt } from "../../../grid/raster.ts";
import type { Landform } from "../relief.ts";
import { outlineOf } from "./outlines.ts";

export interface Topography {
  /** Roughly the distance from the water: above 0 on land. */
  shore: Float32Array;
  /** Roughly the distance within a range: above 0 in one, and never below `-FOOTHILLS`. */
  ridge: Float32Array;
  /** From 0 to 1, and highest at the heads of estuaries and the ends of lakes. */
  wetland: Float32Array;
  /** The direction of the longest range, in turns. */
  strike: number;
}

/** How far from a range its presence is felt. */
export const FOOTHILLS = 9;
/** Half the width of a usual range. */
const RANGE_RADIUS = 2.6;
/** The lowland that is left between two ranges. */
const RANGE_GAP = 8;
/** Each range, gulf and lake is the best of this many that are tried. */
const TRIES = 14;
/** The area of land for each gulf, estuary and lake. */
const [GULF_AREA, ESTUARY_AREA, LAKE_AREA] = [1300, 950, 2300];

/** `mountainFraction` is the fraction of the land that ranges should cover. */
export function topographyOf(
  landform: Landform,
  extent: Extent,
  mountainFraction: number,
  random: Random,
): Topography {
  const land = new Landmass(extent, outlineOf(landform, extent, random), random);
  const { area } = land;
  const strike = land.raiseRanges(mountainFraction * area / (2 * RANGE_RADIUS));
  const times = (count: number, cut: (index: number) => void): void => {
    for (let index = 0; index < Math.floor(count + 0.4); index++) cut(index);
  };
  // A silhouette must still be known for what it is.
  const isDrawn = typeof landform !== "string" || landform === "caverns";
  if (landform === "island" || landform === "coast") {
    times(area / GULF_AREA, (index) => land.cutGulf(index === 0 ? 0.4 : random.between(0.1, 0.24)));
  }
  if (landform !== "inland") {
    times(area / ESTUARY_AREA / (isDrawn ? 2 : 1), () => land.cutEstuary());
  }
  const lakes = landform === "inland" ? Math.max(1, 2.2 * area / LAKE_AREA) : area / LAKE_AREA;
  times(lakes, () => land.cutLake(landform === "inland" ? 1.5 : 1));
  const shore = land.roughShore(isDrawn ? 0.3 : landform === "archipelago" ? 0.75 : 1);
  return { shore, ridge: land.ridge, wetland: land.wetland, strike };
}

class Landmass {
  readonly area: number;
  readonly #scale: number;
  /** The distance from the sea, and from the inland waters, which are roughened less. */
  readonly #coast: Float32Array;
  readonly #banks: Float32Array;
  /** The distance from the ranges, and from the wetlands, up to `FOOTHILLS`. */
  readonly #ranges: Float32Array;
  readonly #wetlands: Float32Array;
  readonly #landCells: number[] = [];
  readonly #coastCells: number[] = [];

  constructor(readonly extent: Extent, outline: Float32Array, readonly random: Random) {
    const scale = this.#scale = featureScale(extent);
    this.#coast = signedDistances(extent, (cell) => outline[cell] > 0).map((it) => it / scale);
    this.#coast.forEach((distance, cell) => {
      if (distance > 0) (distance * scale < 1 ? this.#coastCells : this.#landCells).push(cell);
    });
    this.area = (this.#landCells.length + this.#coastCells.length) / (scale * scale);
    this.#banks = new Float32Array(outline.length).fill(FOOTHILLS);
    this.#ranges = this.#banks.slice();
    this.#wetlands = this.#banks.slice();
  }

  get ridge(): Float32Array {
    return this.#ranges.map((distance) => -distance);
  }

  get wetland(): Float32Array {
    return this.#wetlands.map((distance) => Math.min(1, 1 - distance / FOOTHILLS));
  }

  /** Lays ranges of this length in all, the longest first, and returns the direction of that. */
  raiseRanges(totalLength: number): number {
    const { random } = this, longest = 27 + 0.36 * Math.sqrt(this.area);
    let strike = 0;
    for (let left = totalLength, count = 0; left > 7 && this.#landCells.length > 0; count++) {
      const length = Math.min(
        left + 4,
        longest * (count === 0 ? random.between(0.65, 1.1) : random.between(0.35, 0.8)),
      );
      const spine = this.#best(() => this.#spine(length), (cell) => this.#roomForRange(cell));
      left -= Math.max(spine.length, 4);
      if (spine.length < 5) continue;
      const [first, last] = [spine[0], spine[spine.length - 1]];
      if (count === 0) strike = turnsOf(last[0] - first[0], last[1] - first[1]);
      const radius = RANGE_RADIUS * lerp(0.75, 1.15, spine.length / longest);
      this.#raise(spine, (along) => radius * (0.3 + 0.7 * Math.sqrt(sinOfTurns(along / 2))));
      for (let spurs = Math.floor(spine.length / 24); spurs > 0; spurs--) {
        const spur = this.#branchOf(spine, random.between(7, 12), (at) => this.#coast[at] > 2);
        this.#raise(spur, (along) => radius * lerp(0.75, 0.25, along));
        left -= spur.length / 3;
      }
    }
    return strike;
  }

  /** A broad arm of the sea, whose length is a `fraction` of the way across the land. */
  cutGulf(fraction: number): void {
    const length = Math.min(fraction * Math.sqrt(this.area), 34), line = this.#inlet(length, 5);
    const radiusAt = (along: number): number => 1 + 0.17 * line.length * lerp(1, 0.35, along);
    this.#sweep(this.#coast, line, radiusAt);
  }

  /** A drowned river mouth, which narrows as it winds inland. */
  cutEstuary(): void {
    const line = this.#inlet(this.random.between(7, 12), 3);
    this.#flood(line, (along) => lerp(1.9, 0.6, Math.sqrt(along)));
    if (this.random.below(2) === 0) this.#soak(line.slice(-3));
  }

  /** A long lake with an arm or two, as in a flooded valley. */
  cutLake(size: number): void {
    const { random } = this, length = size * random.between(9, 15);
    if (this.#landCells.length === 0) return;
    const isOpen = (cell: number): boolean =>
      this.#coast[cell] > 6.5 && this.#ranges[cell] > 3 && this.#banks[cell] > 5;
    const line = this.#best(
      () => this.#walk(this.#anyOf(this.#landCells), random.fraction(), length, 5, isOpen),
      (cell) => this.#banks[cell] + Math.min(4, this.#fromFrame(cell)),
    );
    // A short one would be a plain oval.
    if (line.length < 7) return;
    const radius = Math.sqrt(size) * random.between(1, 1.4);
    const arms = Array.from(
      { length: 1 + random.below(2) },
      () => this.#branchOf(line, length * random.between(0.45, 0.65), isOpen),
    );
    this.#flood(line, (along) => radius * (0.5 + 0.55 * sinOfTurns(along / 2)));
    for (const arm of arms) this.#flood(arm, (along) => radius * lerp(0.8, 0.45, along));
    this.#soak(line.slice(-1));
  }

  /**
   * Adds headlands, coves and skerries. The noise goes on the distance from the shore and not on a
   * height, so that steep coasts are as broken as gentle ones.
   */
  roughShore(roughness: number): Float32Array {
    const { extent, random } = this, scale = this.#scale;
    const noise = (size: number, octaves: number, gain?: number): Float32Array =>
      fractalNoise(extent, random, size * scale, octaves, gain);
    const bays = noise(13, 2, 0.7), coves = noise(4.2, 2, 0.55), wildness = noise(26, 1);
    const reefs = noise(4.5, 1);
    return fieldOf(extent, (cell) => {
      const coast = this.#coast[cell], wild = ease(0.5 + 0.6 * wildness[cell]);
      // Deep inland and far out, no noise may make a pond or a rock.
      const near = ease((9 - Math.abs(coast)) / 4) * roughness;
      const skerry = wild * ease(reefs[cell] - 0.5) * ease(-coast / 2.5) * ease((coast + 8) / 3);
      const rough = 1.25 * bays[cell] + lerp(0.45, 1.35, wild) * coves[cell] + 5.5 * skerry;
      const footing = coast > -1 ? Math.max(0, 3 - this.#ranges[cell]) : 0;
      // Land that was clear of the frame stays so.
      const room = coast < this.#fromFrame(cell) ? this.#fromFrame(cell) - 2 : Infinity;
      const sea = coast + Math.min(near * rough + roughness * footing, Math.max(0, room) / 1.5);
      return Math.min(sea, this.#banks[cell] + 0.5 * Math.min(coves[cell], 0.2));
    });
  }

  #fromFrame(cell: number): number {
    return cellsToFrame(this.extent, cell) / this.#scale;
  }

  #roomForRange(cell: number): number {
    return 1 + Math.min(this.#coast[cell], 8, this.#fromFrame(cell)) / 5 -
      (this.#ranges[cell] < FOOTHILLS ? 1 : 0);
  }

  #spine(length: number): Point[] {
    const start = this.#anyOf(this.#landCells), heading = this.random.fraction();
    const isOpen = (cell: number): boolean =>
      this.#coast[cell] > 2 && this.#ranges[cell] > RANGE_GAP;
    const back = this.#walk(start, heading + 0.5, length / 2, 15, isOpen);
    const on = this.#walk(start, heading, length - back.length, 15, isOpen);
    return [...back.slice(1).reverse(), ...on];
  }

  /** A line from the coast inland, which keeps `clearance` from the ranges and from other water. */
  #inlet(length: number, clearance: number): Point[] {
    if (this.#coastCells.length === 0) return [];
    const coast = { ...this.extent, cells: this.#coast };
    const tryOne = (): Point[] => {
      const [x, y] = this.#anyOf(this.#coastCells), step = 3 * this.#scale;
      const at = (dx: number, dy: number): number => valueAt(coast, ...middleOf([x + dx, y + dy]));
      const inland = turnsOf(at(step, 0) - at(-step, 0), at(0, step) - at(0, -step));
      const heading = inland + this.random.between(-0.08, 0.08);
      const isOpen = (cell: number, walked: number): boolean =>
        this.#ranges[cell] > clearance && this.#banks[cell] > clearance &&
        this.#coast[cell] > Math.min(walked / 2 - 1, clearance + 1);
      const line = this.#walk([x, y], heading, length, 1.8 * clearance, isOpen);
      // It starts out at sea, so that no roughening of the coast can dam it.
      const mouth = this.#walk([x, y], heading + 0.5, 4, 9, () => true);
      return line.length < 4 ? [] : [...mouth.slice(1).reverse(), ...line];
    };
    return this.#best(tryOne, (cell) => 2 + Math.min(this.#coast[cell], 6));
  }

  #branchOf(line: Point[], length: number, isOpen: (cell: number) => boolean): Point[] {
    const { random } = this, at = Math.floor((line.length - 1) * random.between(0.25, 0.75));
    const heading = turnsOf(line[at + 1][0] - line[at][0], line[at + 1][1] - line[at][1]);
    const turn = random.pick([-1, 1]) * random.between(0.12, 0.22);
    return this.#walk(line[at], heading + turn, length, 8, isOpen);
  }

  /** Points a unit apart, along a line that bends about every `bendLength`, while the way is open. */
  #walk(
    [x, y]: Point,
    heading: number,
    length: number,
    bendLength: number,
    isOpen: (cell: number, walked: number) => boolean,
  ): Point[] {
    const { width, height, wrap } = this.extent, salt = this.random.bits(), line: Point[] = [];
    const isOnMap = (): boolean => wrap || x >= 0 && y >= 0 && x < width && y < height;
    while (line.length < length && isOnMap() && isOpen(cellNear(this.extent, x, y), line.length)) {
      line.push([x, y]);
      const bend = 0.15 * (noiseAt(line.length / bendLength, 0, salt) - noiseAt(0, 0, salt));
      x += this.#scale * cosOfTurns(heading + bend);
      y += this.#scale * sinOfTurns(heading + bend);
    }
    return line;
  }

  #anyOf(cells: readonly number[]): Point {
    return pointOf(this.extent, this.random.pick(cells));
  }

  /** Of several lines, the one whose cells are worth most. */
  #best(tryOne: () => Point[], worthOf: (cell: number) => number): Point[] {
    let best: Point[] = [], most = 0;
    for (let tries = 0; tries < TRIES; tries++) {
      const line = tryOne();
      const worth = line.reduce((sum, [x, y]) => sum + worthOf(cellNear(this.extent, x, y)), 0);
      if (worth > most) [best, most] = [line, worth];
    }
    return best;
  }

  #raise(line: Point[], radiusAt: (along: number) => number): void {
    this.#sweep(this.#ranges, line, radiusAt);
  }

  #flood(line: Point[], radiusAt: (along: number) => number): void {
    // Water narrower than a cell would fall apart into ponds.
    this.#sweep(this.#banks, line, (along) => Math.max(radiusAt(along), 0.8 / this.#scale));
  }

  #soak(line: Point[]): void {
    this.#sweep(this.#wetlands, line, () => 1);
  }

  /** Adds a band that swells and narrows to whatever `distances` are measured from. */
  #sweep(distances: Float32Array, line: Point[], radiusAt: (along: number) => number): void {
    const { width, height, wrap } = this.extent, scale = this.#scale, salt = this.random.bits();
    line.forEach(([middleX, middleY], index) => {
      const swell = 1 + 0.4 * noiseAt(index / 4.5, 0, salt);
      const radius = swell * radiusAt((index + 0.5) / line.length);
      const reach = (radius + FOOTHILLS) * scale, rim = wrap ? Infinity : 0;
      const right = Math.min(middleX + reach, width - 1 + rim);
      const bottom = Math.min(middleY + reach, height - 1 + rim);
      for (let y = Math.max(Math.ceil(middleY - reach), 0 - rim); y <= bottom; y++) {
        const row = indexWithin(y, height, wrap) * width;
        for (let x = Math.max(Math.ceil(middleX - reach), 0 - rim); x <= right; x++) {
          const cell = row + indexWithin(x, width, wrap);
          const distance = hypot(x - middleX, y - middleY) / scale - radius;
          if (distance < distances[cell]) distances[cell] = distance;
        }
      }
    });
  }
}

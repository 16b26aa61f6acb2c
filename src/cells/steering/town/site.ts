// Where a town stands: its sea and rivers, its market, and how far out it is built.
import { clamp, cosOfTurns, hypot, sinOfTurns, turnsOf } from "../../../core/math.ts";
import { Random } from "../../../core/random.ts";
import { cellNear, fieldOf, signedDistances } from "../../../grid/fields.ts";
import { middleOf, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { noiseAt } from "../../../grid/noise.ts";
import { distanceBetween, turn } from "../../../grid/polyline.ts";
import { blur } from "../../../grid/raster.ts";
import type { Landform } from "../relief.ts";
import { topographyOf } from "../world/topography.ts";

export interface TownRequest {
  landform?: Landform;
  isPort: boolean;
  hasWall: boolean;
  rivers: number;
  proportions: Proportions;
}

/** The size of each part of the map, where 1 is the usual. */
export interface Proportions {
  town: number;
  market: number;
  water: number;
}

export const USUAL_PROPORTIONS: Proportions = { town: 1, market: 1, water: 1 };

/** From the market to the town's edge, as a part of the map's width or height. */
const [TOWN_RADIUS, PORT_RADIUS] = [0.38, 0.42];
/** How much further a town reaches one way than another. A wall is dear, and keeps it compact. */
const [WALLED_SPRAWL, OPEN_SPRAWL] = [0.04, 0.2];
/** A town is at most this much longer than it is broad. */
const MOST_OBLONG = 1.45;
/** In cells. */
const COAST_BLUR = 1.8;

export function heading(turns: number, length: number = 1): Point {
  return [length * cosOfTurns(turns), length * sinOfTurns(turns)];
}

export class TownSite {
  /** 1 on a map of the usual size. Markets and rivers grow with it, and houses do not. */
  readonly scale: number;
  readonly marketRadius: number;
  readonly riverWidth: number;
  readonly market: Point;
  /** In turns: the way from the market to the sea, which is also the way that rivers flow. */
  readonly downhill: number;
  /** For each cell, its distance from the sea, which is negative at sea. */
  readonly shore?: Float32Array;
  readonly isRiver: Uint8Array;
  /** For each cell, a number that changes only at the middle of a river. */
  readonly bank: Uint8Array;
  /** For each cell: 0 at the market, 1 at the town's edge, and more in the country. */
  readonly remoteness: Float32Array;

  constructor(readonly size: Size, seed: string, request: TownRequest) {
    const { width, height } = size, { landform, isPort, proportions } = request;
    const random = new Random(seed, "town site");
    this.scale = Math.sqrt(Math.sqrt(width * height / (64 * 48)));
    this.marketRadius = proportions.market *
      Math.min(3.1 * this.scale, 7, Math.min(width, height) / 7);
    this.riverWidth = Math.max(
      2.2,
      Math.min(2.9 * this.scale, 9) * (isPort ? 1 : proportions.water),
    );
    this.downhill = random.fraction();
    this.market = [width * random.between(0.47, 0.53), height * random.between(0.48, 0.52)];
    let outline: Float32Array | undefined;
    if (isPort && (landform === "coast" || landform === undefined || landform === "inland")) {
      // More sea pushes the whole town inland.
      const [dx, dy] = heading(this.downhill, clamp(0.33 - 0.3 * proportions.water, -0.4, 0.4));
      this.market = [this.market[0] + dx * width, this.market[1] + dy * height];
      this.shore = this.#bay(random);
    } else if (isPort || typeof landform === "object") {
      const { shore } = topographyOf(landform!, size, 0, random);
      // A world's coves and skerries are too fine for a quay to follow.
      const { cells } = blur({ width, height, cells: shore }, COAST_BLUR);
      const depths = signedDistances(size, (cell) => cells[cell] > 0);
      this.market = this.#bestCell(depths, isPort ? this.marketRadius + 4 : Infinity);
      if (isPort) this.downhill = this.#wayDown(this.shore = depths);
      else outline = depths;
    }
    const radius = proportions.town * (isPort ? PORT_RADIUS : TOWN_RADIUS);
    const sprawl = request.hasWall ? WALLED_SPRAWL : OPEN_SPRAWL;
    // With no shape, the map is all town.
    this.remoteness = outline?.map((depth) => 1 - depth / (12 * this.scale)) ??
      this.#polygon(landform ? radius : 3 * radius, sprawl, random);
    this.isRiver = new Uint8Array(width * height);
    this.bank = new Uint8Array(width * height);
    for (let river = 0; river < request.rivers; river++) this.#addRiver(river ? -1 : 1, random);
  }

  isSea(cell: number): boolean {
    return this.shore !== undefined && this.shore[cell] <= 0;
  }

  /** A value for each cell, by how far it lies downhill of the market and how far to one side. */
  #fieldAlongSlope(valueAt: (down: number, aside: number) => number): Float32Array {
    const { size, market } = this, [dx, dy] = heading(this.downhill);
    return fieldOf(size, (_, column, row) => {
      const x = column + 0.5 - market[0], y = row + 0.5 - market[1];
      return valueAt(x * dx + y * dy, y * dx - x * dy);
    });
  }

  /** A coast, with a bay between two headlands that comes up close to the market. */
  #bay(random: Random): Float32Array {
    const salt = random.bits(), unit = this.scale * this.scale;
    const middle = random.between(-3, 3) * unit, breadth = random.between(8, 12) * unit;
    const depth = random.between(10, 19) * unit, head = this.marketRadius + 3.5 * this.scale;
    const land = this.#fieldAlongSlope((down, aside) => {
      const out = (aside - middle) / breadth, squared = out * out;
      const headland = depth * squared / (1 + squared * (0.6 + 0.16 * squared));
      const roughness = unit * noiseAt(aside / 7 / unit, down / 7 / unit, salt) +
        0.5 * noiseAt(aside / 3.5, down / 3.5, salt + 1);
      return head + 0.75 * headland + Math.min(1.8, 0.3 + squared) * roughness - down;
    });
    return signedDistances(this.size, (cell) => land[cell] > 0);
  }

  /** The cell whose depth is nearest to `wanted`, on a large piece of land near the middle. */
  #bestCell(depths: Float32Array, wanted: number): Point {
    const { size } = this, deepest = depths.reduce((a, b) => Math.max(a, b));
    const heart = pointOf(size, depths.indexOf(deepest)), aim = Math.min(wanted, deepest);
    const faults = depths.map((depth, cell) =>
      4 * Math.abs(depth - aim) + distanceBetween(pointOf(size, cell), heart)
    );
    return middleOf(pointOf(size, faults.indexOf(faults.reduce((a, b) => Math.min(a, b)))));
  }

  #wayDown(depths: Float32Array): number {
    const [x, y] = this.market;
    const at = (dx: number, dy: number): number => depths[cellNear(this.size, x + dx, y + dy)];
    return turnsOf(at(-2, 0) - at(2, 0), at(0, -2) - at(0, 2));
  }

  /** The town's edge has straight sides, so that a wall can follow it from tower to tower. */
  #polygon(radius: number, sprawl: number, random: Random): Float32Array {
    const { size, market } = this, { width, height } = size;
    const reachX = radius * Math.min(width, MOST_OBLONG * height);
    const reachY = radius * Math.min(height, MOST_OBLONG * width);
    const count = Math.round(6 + 5 * this.scale), first = random.fraction();
    const lobes = 2 + random.below(2);
    const corners = Array.from(
      { length: count },
      (_, corner) =>
        heading(
          first + corner / count,
          random.between(0.88, 1.12) + sprawl * sinOfTurns(lobes * corner / count),
        ),
    );
    const centre: Point = [0, 0];
    return fieldOf(size, (_, column, row) => {
      const x = (column + 0.5 - market[0]) / reachX, y = (row + 0.5 - market[1]) / reachY;
      const side = Math.floor((turnsOf(x, y) - first + 2) * count) % count;
      const from = corners[side], to = corners[(side + 1) % count];
      return 1 - turn(from, to, [x, y]) / turn(from, to, centre);
    });
  }

  /** A river passes the market on one `side`, and winds more the further it is from it. */
  #addRiver(side: number, random: Random): void {
    const unit = this.scale * this.scale, salt = random.bits(), phase = random.fraction();
    const offset = this.marketRadius + this.riverWidth / 2 + random.between(3, 5) * unit;
    const courseAt = (down: number): number => {
      const swing = Math.min(4, 1 + Math.abs(down) / unit / 6) * unit;
      const wave = 0.6 * sinOfTurns(phase + down / unit / 34) + noiseAt(down / unit / 13, 0, salt);
      return side * (offset + 0.8 * swing * wave);
    };
    this.#fieldAlongSlope((down, aside) => {
      const course = courseAt(down);
      return (aside - course) / hypot(1, courseAt(down + 1) - course);
    }).forEach((offset, cell) => {
      this.isRiver[cell] |= +(Math.abs(offset) < this.riverWidth / 2);
      this.bank[cell] += +(offset > 0);
    });
  }
}

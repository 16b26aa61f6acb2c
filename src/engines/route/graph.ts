import { LIMITS } from "../../core/limits.ts";
import { type Box, boxAround, clipBox } from "../../grid/box.ts";
import {
  ALL_SIDES,
  EAST,
  EAST_BIT,
  NORTH,
  NORTH_BIT,
  opposite,
  SOUTH_BIT,
  STEPS,
  WEST_BIT,
} from "../../grid/directions.ts";
import type { Grid, Point } from "../../grid/grid.ts";
import { Regions, UNREACHED } from "../../grid/regions.ts";

/** What the router needs to know of a terrain. */
export interface TerrainCost {
  /** The cost of entering a cell; `null` is blocked. */
  cost: number | null;
  /** Sides that no step may cross: 1 north, 2 east, 4 south, 8 west. */
  walls?: number;
}

/** `cells` are indexes into `legend`. Any `map.json` of cells is one. */
export interface CostGrid extends Grid {
  legend: readonly TerrainCost[];
  /** Entering one of the `cells`, given as `y * width + x`, costs `factor` times as much. */
  costFactors?: readonly { factor: number; cells: readonly number[] }[];
  /** What every cost is multiplied by, such as the days that a cost of 1 takes. */
  costScale?: number;
  /** Whether a router takes diagonal steps, unless it is told otherwise. */
  diagonal?: boolean;
}

// A search waits mostly on memory, so all that it asks about a cell is packed in one number:
//   bits 0 to 7   the steps that are allowed, by direction; every step is allowed both ways
//   bits 8 to 12  whether the ground is even, by the direction of arrival: see `EVEN_BITS`
//   from bit 13   the terrain
export const ALL_STEPS = 0xff;
const ALL_EVEN = 0x1f00, AMID_ONE_TERRAIN = 0x1000, TERRAIN_SHIFT = 13;

/**
 * By the direction of a step, the bit that is set where it arrives on even ground. That is where
 * the eight cells round it are of its terrain, with nothing in the way. For a straight step, it is
 * also wherever the step can go on and need not turn: see `#canTurnSooner`.
 */
export const EVEN_BITS: Int32Array = Int32Array.from(
  STEPS,
  (_, step) => 0x100 << Math.min(step, 4),
);

/** By the direction of a step, those that may follow it, as bits. No cheapest route turns back. */
export const STEPS_AHEAD: Uint8Array = stepsWithin(2);
/** Nor does it turn at a right angle amid one terrain, if it could cut the corner. */
const STEPS_NEARLY_STRAIGHT = stepsWithin(1);

/** Doubles hold whole numbers, and the halves that estimates need, exactly up to here. */
const EXACT_UP_TO = Number.MAX_SAFE_INTEGER / 2;
/** And so do single-precision numbers, up to here. */
const SINGLE_EXACT_UP_TO = 1 << 23;
/** With fewer units than this in the cheapest step, rounding could favour a dearer route. */
const LEAST_UNITS = 1 << 22;

/**
 * The steps that a map allows, and their prices. A price is a cost in units so small that it
 * can be a whole number: sums then do not depend on their order, and routes that tie, tie exactly.
 */
export class StepGraph {
  readonly width: number;
  readonly height: number;
  readonly bitsByCell: Int32Array;
  /** What a step adds to a cell's number. */
  readonly offsetByDirection: Int32Array;
  readonly costByTerrain: Float64Array;
  /** The price of entering a terrain is at `2 * terrain`, and diagonally at `2 * terrain + 1`. */
  readonly prices: Float64Array;
  /** False where costs lie too far apart for whole numbers; prices are then plain fractions. */
  readonly isExact: boolean;
  /** True where half the memory holds every route's price exactly. */
  readonly fitsFloat32: boolean;
  readonly unitsPerCost: number;
  /** That of the cheapest step that the legend allows. */
  readonly leastPrice: number;
  /** And that of the cheapest straight step into a terrain that is, or once was, on the map. */
  leastPriceOnMap = Infinity;
  /** The cost of the legend's dearest open terrain, over that of its cheapest. */
  readonly costRatio: number;
  readonly #openSidesByTerrain: Uint8Array;

  constructor({ width, height, cells, legend }: CostGrid, readonly diagonal: boolean) {
    if (cells.length !== width * height) throw new RangeError("cells must number width × height");
    if (cells.length > LIMITS.routerCells) {
      throw new RangeError(`a map may have ${LIMITS.routerCells} cells at most`);
    }
    if (legend.length > LIMITS.routerTerrains) {
      throw new RangeError(`a legend may have ${LIMITS.routerTerrains} items at most`);
    }
    this.width = width;
    this.height = height;
    this.bitsByCell = new Int32Array(cells.length);
    this.offsetByDirection = Int32Array.from(STEPS, ([x, y]) => y * width + x);
    this.costByTerrain = Float64Array.from(legend, costOf);
    this.#openSidesByTerrain = Uint8Array.from(legend, openSidesOf);

    const costs = this.costByTerrain.filter((cost) => cost < Infinity).sort();
    const [least = 1, most = 1] = [costs.at(0), costs.at(-1)];
    // No route enters a cell twice, and no estimate exceeds the dearest route.
    const scale = powerOfTwoWithin(EXACT_UP_TO / (2 * Math.SQRT2 * (cells.length + 1)) / most);
    const needsNoRounding = !diagonal && scale >= 1 && costs.every(Number.isInteger);
    this.isExact = needsNoRounding || least * scale >= LEAST_UNITS;
    this.fitsFloat32 = needsNoRounding && most * cells.length <= SINGLE_EXACT_UP_TO;
    this.costRatio = most / least;
    this.unitsPerCost = scale;
    this.leastPrice = this.#priceOf(least, 1);
    this.prices = Float64Array.from(
      { length: 2 * legend.length },
      (_, index) => this.#priceOf(this.costByTerrain[index >> 1], index & 1 ? Math.SQRT2 : 1),
    );
    this.#setAll(cells);
    this.#link({ x: 0, y: 0, width, height });
  }

  get isUniform(): boolean {
    return this.costRatio === 1;
  }

  isOpen(cell: number): boolean {
    return this.cost(cell) < Infinity;
  }

  cost(cell: number): number {
    return this.costByTerrain[terrainOf(this.bitsByCell[cell])];
  }

  /** Bit `direction` is set where that step is allowed. */
  steps(cell: number): number {
    return this.bitsByCell[cell] & ALL_STEPS;
  }

  /** Those that a cheapest route may take next, having come by a step in direction `arrival`. */
  stepsAfter(cell: number, arrival: number): number {
    const bits = this.bitsByCell[cell];
    const cutsCorners = (bits & AMID_ONE_TERRAIN) !== 0 && this.diagonal;
    return bits & (cutsCorners ? STEPS_NEARLY_STRAIGHT : STEPS_AHEAD)[arrival];
  }

  canStep(cell: number, direction: number): boolean {
    return ((this.bitsByCell[cell] >> direction) & 1) === 1;
  }

  /** The price of entering `cell` by a step in `direction`, or in its opposite. */
  price(cell: number, direction: number): number {
    return this.prices[2 * terrainOf(this.bitsByCell[cell]) + (direction >> 2)];
  }

  findRegions(): Regions {
    const { width, height, bitsByCell } = this, markByCell = new Int32Array(bitsByCell.length);
    const markByTerrain = Int8Array.from(
      this.costByTerrain,
      (cost) => cost < Infinity ? UNREACHED : -1,
    );
    for (let cell = 0; cell < markByCell.length; cell++) {
      markByCell[cell] = markByTerrain[terrainOf(bitsByCell[cell])];
    }
    return new Regions({ width, height, sidesByCell: bitsByCell }, markByCell);
  }

  paint(x: number, y: number, terrain: number): void {
    this.#set(y * this.width + x, terrain);
    this.#link(clipBox(boxAround([x, y], 1), this));
  }

  #priceOf(cost: number, length: number): number {
    const price = cost * this.unitsPerCost;
    return this.isExact ? Math.round(Math.round(price) * length) : price * length;
  }

  #setAll(cells: CostGrid["cells"]): void {
    for (let cell = 0; cell < cells.length; cell++) this.#set(cell, cells[cell]);
  }

  #set(cell: number, terrain: number): void {
    if (this.costByTerrain[terrain] === undefined) {
      throw new RangeError(`the legend has no item ${terrain}`);
    }
    this.bitsByCell[cell] = terrain << TERRAIN_SHIFT;
    const price = this.prices[2 * terrain];
    if (price < this.leastPriceOnMap) this.leastPriceOnMap = price;
  }

  /** Works out the steps from each cell in a box. */
  #link({ x: left, y: top, width, height }: Box): void {
    const right = left + width, bottom = top + height;
    for (let y = top; y < bottom; y++) this.#linkSides(y, left, right);
    for (let y = top; y < bottom; y++) this.#linkAround(y, left, right);
  }

  #linkSides(y: number, left: number, right: number): void {
    const { width, height, bitsByCell } = this;
    for (let x = left, cell = y * width + left; x < right; x++, cell++) {
      let facing = 0;
      if (y > 0) facing |= (this.#openSides(cell - width) & SOUTH_BIT) >> 2;
      if (x < width - 1) facing |= (this.#openSides(cell + 1) & WEST_BIT) >> 2;
      if (y < height - 1) facing |= (this.#openSides(cell + width) & NORTH_BIT) << 2;
      if (x > 0) facing |= (this.#openSides(cell - 1) & EAST_BIT) << 2;
      bitsByCell[cell] = bitsByCell[cell] & ~(ALL_EVEN | ALL_STEPS) |
        this.#openSides(cell) & facing;
    }
  }

  #linkAround(y: number, left: number, right: number): void {
    const { width, bitsByCell, diagonal, isExact } = this;
    const amidOneTerrain = diagonal ? ALL_EVEN | ALL_STEPS : ALL_EVEN;
    for (let cell = y * width + left; cell < y * width + right; cell++) {
      // With inexact prices no ground is even: a small price can be lost in a sum, and tie wrongly.
      if (isExact && this.steps(cell) === ALL_SIDES && this.#isAmidSameTerrain(cell)) {
        bitsByCell[cell] |= amidOneTerrain;
        continue;
      }
      if (isExact) this.#markStraightOn(cell, EAST);
      if (isExact && diagonal) this.#markStraightOn(cell, NORTH);
      if (diagonal) this.#linkCorners(cell);
    }
  }

  #openSides(cell: number): number {
    return this.#openSidesByTerrain[terrainOf(this.bitsByCell[cell])];
  }

  #isAmidSameTerrain(cell: number): boolean {
    const { bitsByCell, width } = this, bits = bitsByCell[cell];
    let differences = 0;
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      differences |= bitsByCell[middle - 1] ^ bits | bitsByCell[middle] ^ bits |
        bitsByCell[middle + 1] ^ bits;
    }
    return terrainOf(differences) === 0;
  }

  /** Marks a cell as even for a step in `direction`, or its opposite, that need not turn there. */
  #markStraightOn(cell: number, direction: number): void {
    const steps = this.steps(cell), side = direction ^ 1;
    if (((steps >> direction) & (steps >> opposite(direction)) & 1) === 0) return;
    for (let arrival = direction; arrival < 4; arrival += 2) {
      if (!this.#canTurnSooner(cell, arrival, side)) continue;
      if (this.#canTurnSooner(cell, arrival, opposite(side))) {
        this.bitsByCell[cell] |= EVEN_BITS[arrival];
      }
    }
  }

  /**
   * Whether every route that turns to one side at `cell` has a rival, no dearer, that turns at the
   * last cell instead. This is the rule of jump point search, for ground of any costs.
   *
   *     corner  beside  ahead
   *     last -> cell
   */
  #canTurnSooner(cell: number, arrival: number, turn: number): boolean {
    if (!this.canStep(cell, turn)) return true;
    const forward = this.offsetByDirection[arrival], beside = cell + this.offsetByDirection[turn];
    const corner = beside - forward, ahead = beside + forward;
    if (this.cost(this.diagonal ? beside : corner) > this.cost(cell)) return false;
    if (!this.canStep(cell - forward, turn) || !this.canStep(corner, arrival)) return false;
    return !this.diagonal || !this.canStep(beside, arrival) ||
      this.cost(beside) <= this.cost(ahead);
  }

  /** A diagonal needs both ways round it to be open, so it never cuts a corner. */
  #linkCorners(cell: number): void {
    const { offsetByDirection } = this, steps = this.steps(cell);
    for (let side = 0; side < 4; side++) {
      const next = (side + 1) & 3;
      if (((steps >> side) & (steps >> next) & 1) === 0) continue;
      const viaSide = this.steps(cell + offsetByDirection[side]) >> next;
      const viaNext = this.steps(cell + offsetByDirection[next]) >> side;
      this.bitsByCell[cell] |= (viaSide & viaNext & 1) << (4 + side);
    }
  }
}

/** For each direction, those within so many eighths of a turn, as bits. */
function stepsWithin(eighths: 1 | 2): Uint8Array {
  const isWithin = ([x, y]: Point, [u, v]: Point): boolean => x * u + y * v >= 2 - eighths;
  return Uint8Array.from(
    STEPS,
    (step) => STEPS.reduce((bits, next, turn) => bits | Number(isWithin(step, next)) << turn, 0),
  );
}

export function terrainOf(bits: number): number {
  return bits >>> TERRAIN_SHIFT;
}

/** Of two exact prices, with no branch for the processor to mispredict. */
export function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

function costOf({ cost }: TerrainCost): number {
  if (cost === null || cost > 0) return cost ?? Infinity;
  throw new RangeError(`a cost must be above 0, or null for blocked, and not ${cost}`);
}

function openSidesOf(terrain: TerrainCost): number {
  return costOf(terrain) === Infinity ? 0 : ALL_SIDES & ~(terrain.walls ?? 0);
}

/** Scaling by a power of two rounds nothing, so costs of 1 and 2 still add up to a cost of 3. */
function powerOfTwoWithin(limit: number): number {
  let power = 1;
  while (power > limit) power /= 2;
  while (2 * power <= Math.min(limit, Number.MAX_VALUE)) power *= 2;
  return power;
}

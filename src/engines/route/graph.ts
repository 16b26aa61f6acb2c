import { LIMITS } from "../../core/limits.ts";
import { type Box, boxAround, clipBox } from "../../grid/box.ts";
import {
  ALL_SIDES,
  EAST_BIT,
  NORTH_BIT,
  SOUTH_BIT,
  STEPS,
  WEST_BIT,
} from "../../grid/directions.ts";
import type { Grid } from "../../grid/grid.ts";
import { type Exits, Regions, UNREACHED } from "../../grid/regions.ts";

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
//   bits 0 to 7  the steps that are allowed, by direction; every step is allowed both ways
//   bit 8        even ground: the eight cells round it are of its terrain, with nothing in the way
//   from bit 9   the terrain
const ALL_STEPS = 0xff, EVEN_SHIFT = 8, EVEN = 1 << EVEN_SHIFT, TERRAIN_SHIFT = 9;

/** Doubles hold whole numbers, and the halves that landmarks need, exactly up to here. */
const EXACT_UP_TO = Number.MAX_SAFE_INTEGER / 2;
/** With fewer units than this in the cheapest step, rounding could favour a dearer route. */
const LEAST_UNITS = 1 << 22;

/**
 * The steps that a map allows, and their prices. A price is a cost in units so small that it
 * can be a whole number: sums then do not depend on their order, and routes that tie, tie exactly.
 */
export class StepGraph {
  readonly width: number;
  readonly height: number;
  readonly bitsByCell: Uint16Array | Int32Array;
  /** What a step adds to a cell's number. */
  readonly offsetByDirection: Int32Array;
  readonly costByTerrain: Float64Array;
  /** The price of entering a terrain is at `2 * terrain`, and diagonally at `2 * terrain + 1`. */
  readonly prices: Float64Array;
  /** False where costs lie too far apart for whole numbers; prices are then plain fractions. */
  readonly isExact: boolean;
  readonly unitsPerCost: number;
  /** That of the cheapest step that the legend allows. */
  readonly leastPrice: number;
  /** 1 for each terrain that is, or once was, on the map. */
  readonly #isUsed: Uint8Array;
  readonly #openSidesByTerrain: Uint8Array;

  constructor({ width, height, cells, legend }: CostGrid, readonly diagonal: boolean) {
    if (cells.length !== width * height) throw new RangeError("cells must number width × height");
    if (cells.length > LIMITS.routerCells) {
      throw new RangeError(`a map may have ${LIMITS.routerCells} cells at most`);
    }
    this.width = width;
    this.height = height;
    const isNarrow = legend.length << TERRAIN_SHIFT <= 1 << 16;
    this.bitsByCell = new (isNarrow ? Uint16Array : Int32Array)(cells.length);
    this.offsetByDirection = Int32Array.from(STEPS, ([x, y]) => y * width + x);
    this.costByTerrain = Float64Array.from(legend, costOf);
    this.#openSidesByTerrain = Uint8Array.from(legend, openSidesOf);
    this.#isUsed = new Uint8Array(legend.length);

    const costs = this.costByTerrain.filter((cost) => cost < Infinity).sort();
    const [least = 1, most = 1] = [costs.at(0), costs.at(-1)];
    // No route enters a cell twice, and no estimate exceeds the dearest route.
    const scale = powerOfTwoWithin(EXACT_UP_TO / (2 * Math.SQRT2 * most * (cells.length + 1)));
    const needsNoRounding = !diagonal && scale >= 1 && costs.every(Number.isInteger);
    this.isExact = needsNoRounding || least * scale >= LEAST_UNITS;
    this.unitsPerCost = scale;
    this.leastPrice = this.#priceOf(least, 1);
    this.prices = Float64Array.from(
      { length: 2 * legend.length },
      (_, index) => this.#priceOf(this.costByTerrain[index >> 1], index & 1 ? Math.SQRT2 : 1),
    );
    this.#setAll(cells);
    this.#link({ x: 0, y: 0, width, height });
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

  /** The price of entering `cell` by a step in `direction`, or in its opposite. */
  price(cell: number, direction: number): number {
    return this.prices[2 * terrainOf(this.bitsByCell[cell]) + (direction >> 2)];
  }

  /** What a straight step costs into the cheapest and the dearest open terrain on the map. */
  priceRange(): [least: number, most: number] {
    let least = Infinity, most = 0;
    for (let terrain = 0; terrain < this.#isUsed.length; terrain++) {
      const price = this.prices[2 * terrain];
      if (!this.#isUsed[terrain] || price === Infinity) continue;
      least = Math.min(least, price);
      most = Math.max(most, price);
    }
    return [least, most];
  }

  /** The straight steps, as region labelling reads them. */
  exits(): Exits {
    return { width: this.width, height: this.height, sidesByCell: this.bitsByCell };
  }

  findRegions(): Regions {
    const { bitsByCell } = this, markByCell = new Int32Array(bitsByCell.length);
    const markByTerrain = Int8Array.from(
      this.costByTerrain,
      (cost) => cost < Infinity ? UNREACHED : -1,
    );
    for (let cell = 0; cell < markByCell.length; cell++) {
      markByCell[cell] = markByTerrain[terrainOf(bitsByCell[cell])];
    }
    return new Regions(this.exits(), markByCell);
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
    if (this.#isUsed[terrain] === undefined) {
      throw new RangeError(`the legend has no item ${terrain}`);
    }
    this.bitsByCell[cell] = terrain << TERRAIN_SHIFT;
    this.#isUsed[terrain] = 1;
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
      bitsByCell[cell] = bitsByCell[cell] & ~(EVEN | ALL_STEPS) | this.#openSides(cell) & facing;
    }
  }

  #linkAround(y: number, left: number, right: number): void {
    const { width, bitsByCell, diagonal } = this, even = diagonal ? EVEN | ALL_STEPS : EVEN;
    for (let cell = y * width + left; cell < y * width + right; cell++) {
      if (this.steps(cell) === ALL_SIDES && this.#isAmidSameTerrain(cell)) bitsByCell[cell] |= even;
      else if (diagonal) this.#linkCorners(cell);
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

/** By the direction of a step, those that may follow it, as bits. No cheapest route turns back. */
export const STEPS_AHEAD: Uint8Array = Uint8Array.from(
  STEPS,
  ([x, y]) => STEPS.reduce((bits, [u, v], turn) => bits | Number(x * u + y * v >= 0) << turn, 0),
);

/** 1 on even ground, and 0 elsewhere. */
export function evennessOf(bits: number): number {
  return (bits >> EVEN_SHIFT) & 1;
}

export function terrainOf(bits: number): number {
  return bits >> TERRAIN_SHIFT;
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

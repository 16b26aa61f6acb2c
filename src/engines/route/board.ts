import type { Grid } from "../../core/grid.ts";

/** What the router needs to know of a terrain. */
export interface Footing {
  /** The cost of entering a cell; `null` is blocked. */
  cost: number | null;
  /** Sides that no step may cross: 1 north, 2 east, 4 south, 8 west. */
  walls?: number;
}

/** `cells` are indexes into `legend`. Any `map.json` of cells is one. */
export interface Country extends Grid {
  legend: readonly Footing[];
}

// Directions are numbered like this, so that `direction >> 2` is 1 for a diagonal:
//   7 0 4
//   3 · 1
//   6 2 5
export const STEP_X = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
export const STEP_Y = Int8Array.of(-1, 0, 1, 0, -1, 1, 1, -1);
const NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8, ALL_SIDES = 15;

/** A cell's number and a direction must fit in one 32-bit integer. */
const MOST_CELLS = 1 << 27;
/** Doubles hold whole numbers, and the halves that landmarks need, exactly up to here. */
const EXACT_UP_TO = Number.MAX_SAFE_INTEGER / 2;
/** With fewer units than this in the cheapest step, rounding could favour a dearer route. */
const LEAST_UNITS = 1 << 22;

/**
 * The steps that a country allows, and their prices. A price is a cost in units so small that it
 * can be a whole number: sums then do not depend on their order, and routes that tie, tie exactly.
 */
export class Board {
  readonly width: number;
  readonly height: number;
  readonly terrainByCell: Uint8Array | Int32Array;
  /** Bit `direction` is set where that step is allowed. Every step is allowed both ways. */
  readonly stepsByCell: Uint8Array;
  /** 1 where a cell and the eight round it are of one terrain, with nothing in the way. */
  readonly isEven: Uint8Array;
  /** What a step adds to a cell's number. */
  readonly offsetByDirection: Int32Array;
  readonly costByTerrain: Float64Array;
  /** The price of entering a terrain is at `2 * terrain`, and diagonally at `2 * terrain + 1`. */
  readonly prices: Float64Array;
  /** False where costs lie too far apart for whole numbers; prices are then plain fractions. */
  readonly isExact: boolean;
  readonly unitsPerCost: number;
  readonly dearestPrice: number;
  /** 1 for each terrain that is, or once was, on the board. */
  readonly #isUsed: Uint8Array;
  readonly #openSidesByTerrain: Uint8Array;

  constructor({ width, height, cells, legend }: Country, readonly diagonal: boolean) {
    if (cells.length !== width * height) throw new RangeError("cells must number width × height");
    if (cells.length > MOST_CELLS) {
      throw new RangeError(`a map may have ${MOST_CELLS} cells at most`);
    }
    this.width = width;
    this.height = height;
    this.terrainByCell = new (legend.length <= 256 ? Uint8Array : Int32Array)(cells.length);
    this.stepsByCell = new Uint8Array(cells.length);
    this.isEven = new Uint8Array(cells.length);
    this.offsetByDirection = Int32Array.from(STEP_X, (x, index) => x + STEP_Y[index] * width);
    this.costByTerrain = Float64Array.from(legend, costOf);
    this.#openSidesByTerrain = Uint8Array.from(legend, openSidesOf);
    this.#isUsed = new Uint8Array(legend.length);

    const costs = this.costByTerrain.filter((cost) => cost < Infinity).sort();
    const [least = 1, most = 1] = [costs.at(0), costs.at(-1)];
    // No route enters a cell twice, and no estimate exceeds the dearest route.
    const scale = powerOfTwoWithin(EXACT_UP_TO / (2 * Math.SQRT2 * most * (cells.length + 1)));
    this.isExact = least * scale >= LEAST_UNITS;
    this.unitsPerCost = scale;
    this.dearestPrice = this.#priceOf(most, Math.SQRT2);
    this.prices = Float64Array.from(
      { length: 2 * legend.length },
      (_, index) => this.#priceOf(this.costByTerrain[index >> 1], index & 1 ? Math.SQRT2 : 1),
    );
    for (let cell = 0; cell < cells.length; cell++) this.#set(cell, cells[cell]);
    this.#link(0, 0, width, height);
  }

  isOpen(cell: number): boolean {
    return this.costByTerrain[this.terrainByCell[cell]] < Infinity;
  }

  /** The price of entering `cell` by a step in `direction`, or in its opposite. */
  price(cell: number, direction: number): number {
    return this.prices[2 * this.terrainByCell[cell] + (direction >> 2)];
  }

  /** The open terrains on the board, cheapest first. */
  openTerrains(): number[] {
    const costs = this.costByTerrain;
    return [...costs.keys()].filter((terrain) => this.#isUsed[terrain] && costs[terrain] < Infinity)
      .sort((a, b) => costs[a] - costs[b]);
  }

  paint(x: number, y: number, terrain: number): void {
    this.#set(y * this.width + x, terrain);
    const right = Math.min(x + 2, this.width), bottom = Math.min(y + 2, this.height);
    this.#link(Math.max(x - 1, 0), Math.max(y - 1, 0), right, bottom);
  }

  #priceOf(cost: number, length: number): number {
    const price = cost * this.unitsPerCost;
    return this.isExact ? Math.round(Math.round(price) * length) : price * length;
  }

  #set(cell: number, terrain: number): void {
    if (this.#isUsed[terrain] === undefined) {
      throw new RangeError(`the legend has no item ${terrain}`);
    }
    this.terrainByCell[cell] = terrain;
    this.#isUsed[terrain] = 1;
  }

  /** Works out the steps from each cell in a box. */
  #link(left: number, top: number, right: number, bottom: number): void {
    const { width, height, terrainByCell, stepsByCell } = this, open = this.#openSidesByTerrain;
    for (let y = top; y < bottom; y++) {
      for (let x = left, cell = y * width + left; x < right; x++, cell++) {
        let facing = 0;
        if (y > 0) facing |= (open[terrainByCell[cell - width]] & SOUTH) >> 2;
        if (x < width - 1) facing |= (open[terrainByCell[cell + 1]] & WEST) >> 2;
        if (y < height - 1) facing |= (open[terrainByCell[cell + width]] & NORTH) << 2;
        if (x > 0) facing |= (open[terrainByCell[cell - 1]] & EAST) << 2;
        stepsByCell[cell] = open[terrainByCell[cell]] & facing;
      }
    }
    for (let y = top; y < bottom; y++) {
      for (let cell = y * width + left; cell < y * width + right; cell++) {
        this.isEven[cell] = stepsByCell[cell] === ALL_SIDES && this.#isAmidItsLike(cell) ? 1 : 0;
        if (this.isEven[cell] === 1 && this.diagonal) stepsByCell[cell] = 0xff;
        else if (this.diagonal) this.#linkCorners(cell);
      }
    }
  }

  #isAmidItsLike(cell: number): boolean {
    const { terrainByCell, width } = this, terrain = terrainByCell[cell];
    let differences = 0;
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      differences |= terrainByCell[middle - 1] ^ terrain | terrainByCell[middle] ^ terrain |
        terrainByCell[middle + 1] ^ terrain;
    }
    return differences === 0;
  }

  /** A diagonal needs both ways round it to be open, so it never cuts a corner. */
  #linkCorners(cell: number): void {
    const { stepsByCell, offsetByDirection } = this, steps = stepsByCell[cell];
    for (let side = 0; side < 4; side++) {
      const next = (side + 1) & 3;
      if (((steps >> side) & (steps >> next) & 1) === 0) continue;
      const viaSide = stepsByCell[cell + offsetByDirection[side]] >> next;
      const viaNext = stepsByCell[cell + offsetByDirection[next]] >> side;
      stepsByCell[cell] |= (viaSide & viaNext & 1) << (4 + side);
    }
  }
}

/** The number of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & (0 - bits));
}

function costOf({ cost }: Footing): number {
  if (cost === null || cost > 0) return cost ?? Infinity;
  throw new RangeError(`a cost must be above 0, or null for blocked, and not ${cost}`);
}

function openSidesOf(footing: Footing): number {
  return costOf(footing) === Infinity ? 0 : ALL_SIDES & ~(footing.walls ?? 0);
}

/** Scaling by a power of two rounds nothing, so costs of 1 and 2 still add up to a cost of 3. */
function powerOfTwoWithin(limit: number): number {
  let power = 1;
  while (power > limit) power /= 2;
  while (2 * power <= Math.min(limit, Number.MAX_VALUE)) power *= 2;
  return power;
}

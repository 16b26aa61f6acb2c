import type { Grid } from "../../grid/grid.ts";
import { LIMITS } from "../../core/limits.ts";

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
const NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8;
export const ALL_SIDES = 15;

// A search waits mostly on memory, so all that it asks about a cell is packed in one number:
//   bits 0 to 7  the steps that are allowed, by direction; every step is allowed both ways
//   bit 8        even ground: the eight cells round it are of its terrain, with nothing in the way
//   from bit 9   the terrain
const ALL_STEPS = 0xff, EVEN_SHIFT = 8, EVEN = 1 << EVEN_SHIFT, TERRAIN_SHIFT = 9;

/** Doubles hold whole numbers, and the halves that landmarks need, exactly up to here. */
const EXACT_UP_TO = Number.MAX_SAFE_INTEGER / 2;
/** And so do single-precision numbers, up to here. */
const SINGLE_EXACT_UP_TO = 1 << 23;
/** With fewer units than this in the cheapest step, rounding could favour a dearer route. */
const LEAST_UNITS = 1 << 22;

/**
 * The steps that a country allows, and their prices. A price is a cost in units so small that it
 * can be a whole number: sums then do not depend on their order, and routes that tie, tie exactly.
 */
export class Board {
  readonly width: number;
  readonly height: number;
  readonly factsByCell: Uint16Array | Int32Array;
  /** What a step adds to a cell's number. */
  readonly offsetByDirection: Int32Array;
  readonly costByTerrain: Float64Array;
  /** The price of entering a terrain is at `2 * terrain`, and diagonally at `2 * terrain + 1`. */
  readonly prices: Float64Array;
  /** False where costs lie too far apart for whole numbers; prices are then plain fractions. */
  readonly isExact: boolean;
  /** True where half the memory holds every route's price exactly. */
  readonly isCoarse: boolean;
  readonly unitsPerCost: number;
  readonly dearestPrice: number;
  /** 1 for each terrain that is, or once was, on the board. */
  readonly #isUsed: Uint8Array;
  readonly #openSidesByTerrain: Uint8Array;

  constructor({ width, height, cells, legend }: Country, readonly diagonal: boolean) {
    if (cells.length !== width * height) throw new RangeError("cells must number width × height");
    if (cells.length > LIMITS.routerCells) {
      throw new RangeError(`a map may have ${LIMITS.routerCells} cells at most`);
    }
    this.width = width;
    this.height = height;
    const isNarrow = legend.length << TERRAIN_SHIFT <= 1 << 16;
    this.factsByCell = new (isNarrow ? Uint16Array : Int32Array)(cells.length);
    this.offsetByDirection = Int32Array.from(STEP_X, (x, index) => x + STEP_Y[index] * width);
    this.costByTerrain = Float64Array.from(legend, costOf);
    this.#openSidesByTerrain = Uint8Array.from(legend, openSidesOf);
    this.#isUsed = new Uint8Array(legend.length);

    const costs = this.costByTerrain.filter((cost) => cost < Infinity).sort();
    const [least = 1, most = 1] = [costs.at(0), costs.at(-1)];
    // No route enters a cell twice, and no estimate exceeds the dearest route.
    const scale = powerOfTwoWithin(EXACT_UP_TO / (2 * Math.SQRT2 * most * (cells.length + 1)));
    const needsNoRounding = !diagonal && scale >= 1 && costs.every(Number.isInteger);
    this.isExact = needsNoRounding || least * scale >= LEAST_UNITS;
    this.isCoarse = needsNoRounding && most * cells.length <= SINGLE_EXACT_UP_TO;
    this.unitsPerCost = scale;
    this.dearestPrice = this.#priceOf(most, Math.SQRT2);
    this.prices = Float64Array.from(
      { length: 2 * legend.length },
      (_, index) => this.#priceOf(this.costByTerrain[index >> 1], index & 1 ? Math.SQRT2 : 1),
    );
    this.#setAll(cells);
    this.#link(0, 0, width, height);
  }

  isOpen(cell: number): boolean {
    return this.cost(cell) < Infinity;
  }

  cost(cell: number): number {
    return this.costByTerrain[terrainOf(this.factsByCell[cell])];
  }

  /** Bit `direction` is set where that step is allowed. */
  steps(cell: number): number {
    return this.factsByCell[cell] & ALL_STEPS;
  }

  /** The price of entering `cell` by a step in `direction`, or in its opposite. */
  price(cell: number, direction: number): number {
    return this.prices[2 * terrainOf(this.factsByCell[cell]) + (direction >> 2)];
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

  #setAll(cells: Country["cells"]): void {
    for (let cell = 0; cell < cells.length; cell++) this.#set(cell, cells[cell]);
  }

  #set(cell: number, terrain: number): void {
    if (this.#isUsed[terrain] === undefined) {
      throw new RangeError(`the legend has no item ${terrain}`);
    }
    this.factsByCell[cell] = terrain << TERRAIN_SHIFT;
    this.#isUsed[terrain] = 1;
  }

  /** Works out the steps from each cell in a box. */
  #link(left: number, top: number, right: number, bottom: number): void {
    for (let y = top; y < bottom; y++) this.#linkSides(y, left, right);
    for (let y = top; y < bottom; y++) this.#linkAround(y, left, right);
  }

  #linkSides(y: number, left: number, right: number): void {
    const { width, height, factsByCell } = this;
    for (let x = left, cell = y * width + left; x < right; x++, cell++) {
      let facing = 0;
      if (y > 0) facing |= (this.#openSides(cell - width) & SOUTH) >> 2;
      if (x < width - 1) facing |= (this.#openSides(cell + 1) & WEST) >> 2;
      if (y < height - 1) facing |= (this.#openSides(cell + width) & NORTH) << 2;
      if (x > 0) facing |= (this.#openSides(cell - 1) & EAST) << 2;
      factsByCell[cell] = factsByCell[cell] & ~(EVEN | ALL_STEPS) | this.#openSides(cell) & facing;
    }
  }

  #linkAround(y: number, left: number, right: number): void {
    const { width, factsByCell, diagonal } = this, even = diagonal ? EVEN | ALL_STEPS : EVEN;
    for (let cell = y * width + left; cell < y * width + right; cell++) {
      if (this.steps(cell) === ALL_SIDES && this.#isAmidItsLike(cell)) factsByCell[cell] |= even;
      else if (diagonal) this.#linkCorners(cell);
    }
  }

  #openSides(cell: number): number {
    return this.#openSidesByTerrain[terrainOf(this.factsByCell[cell])];
  }

  #isAmidItsLike(cell: number): boolean {
    const { factsByCell, width } = this, facts = factsByCell[cell];
    let differences = 0;
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      differences |= factsByCell[middle - 1] ^ facts | factsByCell[middle] ^ facts |
        factsByCell[middle + 1] ^ facts;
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
      this.factsByCell[cell] |= (viaSide & viaNext & 1) << (4 + side);
    }
  }
}

/** 1 on even ground, and 0 elsewhere. */
export function evennessOf(facts: number): number {
  return (facts >> EVEN_SHIFT) & 1;
}

export function terrainOf(facts: number): number {
  return facts >> TERRAIN_SHIFT;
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

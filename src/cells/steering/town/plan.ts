// The plan of a town is a use for every cell. These are the ways to paint it, and to keep it a town:
// every street leads to the market, and every house stands on a street.
import { OUTWARD, STEP_X, STEP_Y, STEPS } from "../../../grid/directions.ts";
import { cheapestStepsTo } from "../../../grid/distance.ts";
import { cellsToFrame } from "../../../grid/fields.ts";
import { cellAt, cellUnder, contains, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { findRegions } from "../../../grid/regions.ts";

export const GARDEN = 0, ORCHARD = 1, FIELD = 2, HOUSE = 3, WALL = 4, WATER = 5, TEMPLE = 6;
export const STREET = 7, MARKET = 8, GATE = 9, BRIDGE = 10, QUAY = 11, PIER = 12;

/** In cells, from the street to the back of a house. */
const HOUSE_DEPTH = 2;
/** The cost of a new street over each use. Over any other, a street is there already. */
const COST_BY_USE = [10, 10, 10, 12, 200, 50, -1];
/** The eight neighbours of a cell, clockwise from the north. */
const AROUND = [0, 4, 1, 5, 2, 6, 3, 7].map((direction) => STEPS[direction]);

/** The use of a legend index, where `items` has the index of each use. */
export function useOf(item: number, items: readonly number[]): number {
  return Math.max(GARDEN, items.indexOf(item));
}

export function isPaved(use: number): boolean {
  return use >= STREET;
}

export function isOpen(use: number): boolean {
  return use <= FIELD || isPaved(use);
}

/** Whether a use can give way to a garden without cutting a street, a wall or a river. */
export function isPlot(use: number): boolean {
  return use <= HOUSE;
}

export class TownPlan {
  readonly width: number;
  readonly height: number;

  constructor(
    { width, height }: Size,
    readonly cells: Uint8Array = new Uint8Array(width * height),
  ) {
    this.width = width;
    this.height = height;
  }

  /** Beyond the map lie gardens. */
  useAt(x: number, y: number): number {
    const { width, height, cells } = this;
    return x < 0 || y < 0 || x >= width || y >= height ? GARDEN : cells[y * width + x];
  }

  cellsWhere(test: (use: number, cell: number) => boolean): number[] {
    const found: number[] = [];
    this.cells.forEach((use, cell) => test(use, cell) && found.push(cell));
    return found;
  }

  /** Whether a use lies beside a cell, or at its corner. */
  touches(cell: number, use: number): boolean {
    const x = cell % this.width, y = (cell - x) / this.width;
    for (let way = 0; way < 8; way++) {
      if (this.useAt(x + STEP_X[way], y + STEP_Y[way]) === use) return true;
    }
    return false;
  }

  /** The cells along a line, each sharing a side with the last, until it leaves the map. */
  cellsAlong(line: readonly Point[]): number[] {
    let [x, y] = cellUnder(line[0]);
    const cells = [cellAt(this, [x, y])];
    for (const [toX, toY] of line) {
      while (x !== Math.floor(toX) || y !== Math.floor(toY)) {
        const across = Math.floor(toX) - x, down = Math.floor(toY) - y;
        const isAcross = down === 0 ||
          across !== 0 && Math.abs(toX - x - 0.5) > Math.abs(toY - y - 0.5);
        if (isAcross) x += Math.sign(across);
        else y += Math.sign(down);
        if (!contains(this, [x, y])) return cells;
        cells.push(y * this.width + x);
      }
    }
    return cells;
  }

  /** A street crosses water by a bridge, and a wall by a gate. */
  pave(cell: number): void {
    const use = this.cells[cell];
    if (!isPaved(use)) this.cells[cell] = use === WATER ? BRIDGE : use === WALL ? GATE : STREET;
  }

  /** Joins each street to the market the cheapest way, or removes it if it is not worth the work. */
  joinStreets(
    mayPave: (cell: number) => boolean,
    mustKeep: (cell: number) => boolean = () => false,
  ): void {
    const { cells } = this, market = cells.indexOf(MARKET);
    if (market < 0) return;
    const streets = findRegions(this, Array.from({ length: PIER + 1 }, (_, use) => isPaved(use)));
    if (streets.count === 1) return;
    const costs = Array.from(
      cells,
      (use, cell) => isPaved(use) ? 1 : mayPave(cell) ? COST_BY_USE[use] : -1,
    );
    const nextByCell = cheapestStepsTo(market, { ...this, cells: costs });
    for (let street = 0; street < streets.count; street++) {
      if (street === streets.regionByCell[market]) continue;
      const members = streets.cellsOf(street), way: number[] = [];
      for (let cell = members[0]; cell >= 0 && cell !== market; cell = nextByCell[cell]) {
        if (!isPaved(cells[cell])) way.push(cell);
      }
      const isWorthIt = nextByCell[members[0]] >= 0 &&
        (way.length <= members.length || members.some(mustKeep));
      if (isWorthIt) way.forEach((cell) => this.pave(cell));
      else members.forEach((cell) => this.#unpave(cell));
    }
  }

  /** Where streets meet at a sharp angle they run together. This leaves each one cell wide. */
  thinStreets(mayNarrow: (cell: number) => boolean): void {
    for (const cell of this.cellsWhere((use, cell) => use === STREET && mayNarrow(cell))) {
      const [x, y] = pointOf(this, cell);
      const paved = AROUND.map(([dx, dy]) => isPaved(this.useAt(x + dx, y + dy)));
      const sides = [0, 2, 4, 6].filter((at) => paved[at]);
      const squares = sides.filter((at) => paved[at + 1] && paved[(at + 2) % 8]).length;
      // The sides that are paved stay joined to each other round the corners.
      if (squares > 0 && sides.length - squares === 1) this.cells[cell] = GARDEN;
    }
  }

  /** How many cells a house here would lie from its street, through houses; 0 if it has none. */
  depthAt(cell: number): number {
    const [x, y] = pointOf(this, cell);
    for (let depth = 1; depth <= HOUSE_DEPTH; depth++) {
      const fronts = OUTWARD.some(([dx, dy]) =>
        isPaved(this.useAt(x + depth * dx, y + depth * dy)) &&
        (depth === 1 || this.useAt(x + dx, y + dy) === HOUSE)
      );
      if (fronts) return depth;
    }
    return 0;
  }

  /** The cells of the houses that have no street. */
  landlockedHouses(): number[] {
    return this.cellsWhere((use, cell) => use === HOUSE && this.depthAt(cell) === 0);
  }

  /** Gives the outermost cells one use. The roads stop short of it, unless it is paved. */
  addBorder(use: number): void {
    const { cells } = this, depthOf = (cell: number): number => cellsToFrame(this, cell);
    cells.forEach((old, cell) => {
      if (depthOf(cell) < 1) cells[cell] = use;
      else if (depthOf(cell) < 2 && !isPaved(use) && old !== WALL && old !== WATER) {
        this.#unpave(cell);
      }
    });
    this.joinStreets((cell) => depthOf(cell) >= 2 && isPlot(cells[cell]));
  }

  /** Pulls down the fewest houses that shut some cells off from the market. */
  openUp(goals: readonly number[]): void {
    const { cells } = this, market = cells.indexOf(MARKET), isDone = new Uint8Array(cells.length);
    if (market < 0) return;
    const costs = Array.from(cells, (use) => use === HOUSE ? 40 : isOpen(use) ? 0 : -1);
    const nextByCell = cheapestStepsTo(market, { ...this, cells: costs });
    for (let cell of goals) {
      for (; nextByCell[cell] >= 0 && !isDone[cell]; cell = nextByCell[cell]) {
        isDone[cell] = 1;
        if (cells[cell] === HOUSE) cells[cell] = GARDEN;
      }
    }
  }

  /** The stretches of unused ground that `isWithin`, as streets, walls and water part them. */
  blocks(isWithin: (cell: number) => boolean): number[][] {
    const cells = this.cells.map((use, cell) => +(use === GARDEN && isWithin(cell)));
    const regions = findRegions({ ...this, cells }, [false, true]);
    return Array.from({ length: regions.count }, (_, block) => [...regions.cellsOf(block)]);
  }

  #unpave(cell: number): void {
    const use = this.cells[cell];
    this.cells[cell] = use === GATE ? WALL : use === BRIDGE || use === PIER ? WATER : GARDEN;
  }
}

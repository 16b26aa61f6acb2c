import { cellAt, contains, formatPoint, type Point, pointOf } from "../../grid/grid.ts";
import type { Regions } from "../../grid/regions.ts";
import { AStar } from "./a-star.ts";
import { type CostGrid, StepGraph, terrainOf } from "./graph.ts";
import { RunSearch } from "./run-search.ts";
import { Search } from "./search.ts";

export interface RouterOptions {
  /** Allow diagonal steps, which cost √2 times as much and never cut a blocked corner. */
  diagonal?: boolean;
}

/** The way from one cell to another, as the router finds it. */
export interface Way {
  cost: number;
  /** Both ends included. */
  steps: Point[];
}

/** Which finder a router uses depends only on its legend, and on whether it allows diagonals. */
interface RouteFinder {
  /** The cells of the route between two open cells, in memory that the next query reuses. */
  find(start: number, goal: number): Int32Array | undefined;
  /** Makes queries quicker, above all within `region`, but never changes their answers. */
  prepare(region: Int32Array, landmarks: number): void;
  forgetMap(): void;
}

const USUAL_LANDMARKS = 16;

/**
 * Finds cheapest routes on one map. An answer depends only on the map and the two ends: never on
 * earlier queries, nor on whether `prepare` was called.
 */
export class Router {
  readonly #graph: StepGraph;
  readonly #search: Search;
  readonly #legendLength: number;
  readonly #costScale: number;
  // These two are made when they are first needed.
  #routeFinder: RouteFinder | undefined;
  #regions: Regions | undefined;

  constructor(grid: CostGrid, { diagonal = grid.diagonal ?? false }: RouterOptions = {}) {
    this.#graph = new StepGraph(withoutFactors(grid), diagonal);
    this.#search = new Search(this.#graph);
    this.#legendLength = grid.legend.length;
    this.#costScale = grid.costScale ?? 1;
  }

  /** The cheapest route, and the straightest of several; undefined if there is no way. */
  find(from: Point, to: Point): Way | undefined {
    const cells = this.findCells(from, to);
    if (cells === undefined) return undefined;
    // `Array.from` takes five times as long.
    const steps: Point[] = [];
    for (const cell of cells) steps.push(pointOf(this.#graph, cell));
    return { cost: this.costOf(cells), steps };
  }

  /** The same route as `y * width + x` for each step, in memory that the next query reuses. */
  findCells(from: Point, to: Point): Int32Array | undefined {
    const start = this.#cellAt(from), goal = this.#cellAt(to);
    if (!this.#graph.isOpen(start) || !this.#graph.isOpen(goal)) return undefined;
    if (this.#regions?.regionByCell[start] !== this.#regions?.regionByCell[goal]) return undefined;
    return this.#finder().find(start, goal);
  }

  /** The cost of walking through `cells`, each a neighbour of the last. */
  costOf(cells: ArrayLike<number>): number {
    const graph = this.#graph, { width } = graph;
    let straight = 0, diagonal = 0;
    for (let index = 1; index < cells.length; index++) {
      const from = cells[index - 1], to = cells[index], cost = graph.cost(to);
      const isDiagonal = Math.abs(to - from) !== width &&
        ((to / width) | 0) !== ((from / width) | 0);
      if (isDiagonal) diagonal += cost;
      else straight += cost;
    }
    return (straight + diagonal * Math.SQRT2) * this.#costScale;
  }

  /** The cheapest cost from one cell to every cell; Infinity where there is no way. */
  costsFrom(from: Point): Float64Array {
    const start = this.#cellAt(from), { unitsPerCost } = this.#graph, scale = this.#costScale;
    const costs = new Float64Array(this.#search.pricesFrom(start));
    for (let cell = 0; cell < costs.length; cell++) {
      costs[cell] = costs[cell] / unitsPerCost * scale;
    }
    return this.#graph.isOpen(start) ? costs : costs.fill(Infinity);
  }

  /** The cheapest cost from each of `points` to each; Infinity where there is no way. */
  costsBetween(points: readonly Point[]): number[][] {
    const graph = this.#graph, { regionByCell } = this.regions(), search = this.#search;
    const cells = points.map((point) => this.#cellAt(point));
    const prices = cells.map(() => cells.map(() => Infinity));
    // Without diagonals, the way back is the same way, and differs only by its two ends. So a point
    // that is done need not be reached again, and taking the outermost first shortens the rest.
    const isReversible = !graph.diagonal && graph.isExact;
    const order = outermostFirst(points).filter((index) => graph.isOpen(cells[index]));
    order.forEach((from, turn) => {
      const start = cells[from];
      const goals = order.slice(isReversible ? turn : 0)
        .filter((to) => regionByCell[cells[to]] === regionByCell[start]);
      search.begin(start);
      for (const to of goals) {
        const price = prices[from][to] = search.priceOf(cells[to]);
        if (isReversible) {
          prices[to][from] = price - graph.price(cells[to], 0) + graph.price(start, 0);
        }
      }
    });
    return prices.map((row) => row.map((price) => price / graph.unitsPerCost * this.#costScale));
  }

  regions(): Regions {
    return this.#regions ??= this.#graph.findRegions();
  }

  /**
   * Makes later queries several times faster, by measuring the map from some far-flung `landmarks`.
   * A map of four-way steps that all cost the same needs none: it has its dead ends found instead.
   */
  prepare(landmarks: number = USUAL_LANDMARKS): this {
    const regions = this.regions();
    if (regions.largest !== -1) this.#finder().prepare(regions.cellsOf(regions.largest), landmarks);
    return this;
  }

  /** Gives a cell another of the legend's terrains, as when a door opens. It undoes `prepare`. */
  paint(at: Point, terrain: number): void {
    const old = terrainOf(this.#graph.bitsByCell[this.#cellAt(at)]), count = this.#legendLength;
    if (!(terrain >= 0 && terrain < count)) {
      throw new RangeError(`the legend has no item ${terrain}`);
    }
    this.#graph.paint(at[0], at[1], old - old % count + terrain);
    this.#routeFinder?.forgetMap();
    this.#regions = undefined;
  }

  #finder(): RouteFinder {
    const graph = this.#graph;
    return this.#routeFinder ??= graph.isUniform && !graph.diagonal
      ? new RunSearch(graph)
      : new AStar(this.#search);
  }

  #cellAt(point: Point): number {
    const isWhole = Number.isInteger(point[0]) && Number.isInteger(point[1]);
    if (isWhole && contains(this.#graph, point)) return cellAt(this.#graph, point);
    throw new RangeError(`${formatPoint(point)} is not a cell of the map`);
  }
}

/**
 * The same costs with no factors. The legend is repeated once for each factor, and a cell takes its
 * terrain from the repeat of the last factor that lists it.
 */
function withoutFactors(grid: CostGrid): CostGrid {
  const { width, height, legend, costFactors = [] } = grid;
  if (costFactors.length === 0) return grid;
  const cells = new Int32Array(grid.cells);
  costFactors.forEach((listed, index) => {
    for (const cell of listed.cells) cells[cell] = (index + 1) * legend.length + grid.cells[cell];
  });
  const repeats = costFactors.flatMap(({ factor }) =>
    legend.map(({ cost, walls }) => ({ cost: cost && cost * factor, walls }))
  );
  return { width, height, cells, legend: [...legend, ...repeats] };
}

/** The indexes of `points`, from the furthest from their middle to the nearest. */
function outermostFirst(points: readonly Point[]): number[] {
  const [middleX, middleY] = [0, 1]
    .map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const reaches = points.map(([x, y]) => Math.abs(x - middleX) + Math.abs(y - middleY));
  return [...points.keys()].sort((a, b) => reaches[b] - reaches[a]);
}

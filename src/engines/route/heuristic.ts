// The lower bounds that guide A*: a straight line over the cheapest terrain and, once the map has
// been measured from a few landmarks, the triangle inequality (the ALT method).
import { floodFill, UNREACHED } from "../../grid/regions.ts";
import type { StepGraph } from "./graph.ts";
import type { Heuristic, Search } from "./search.ts";

/**
 * A price that no route between a fixed cell, the anchor, and another cell can beat: that of a
 * beeline over the cheapest terrain, or what the landmarks prove.
 */
export class LowerBound implements Heuristic {
  #anchorX = 0;
  #anchorY = 0;
  #anchorPrice = 0;
  // A beeline's price is `perStep * (across + down) + perSkew * |across - down|`.
  #perStep = 0;
  #perSkew = 0;
  #isUniform = false;
  #hasLandmarks = false;
  // One landmark from beyond each end of the route. More cost more to consult than they save.
  #beyondAnchor: DistanceTable = new Int16Array();
  #beyondFar: DistanceTable = new Int16Array();
  #anchorFromBeyond = 0;
  #anchorFromBeyondFar = 0;
  #unit = 0;

  /** `sense` is 1 for routes that end at the anchor, and -1 for those that leave it. */
  constructor(readonly graph: StepGraph, readonly sense: 1 | -1) {}

  /** Takes note of the map's cheapest terrain. Until then, every bound is 0. */
  readTerrains(): void {
    const { graph } = this, terrains = graph.openTerrains();
    // Prices that are not exact would let rounding push a bound too high, so they get none.
    if (terrains.length === 0 || !graph.isExact) return;
    const straight = graph.prices[2 * terrains[0]];
    this.#perStep = graph.diagonal ? graph.prices[2 * terrains[0] + 1] / 2 : straight;
    this.#perSkew = straight - this.#perStep;
    this.#isUniform = straight === graph.prices[2 * terrains.at(-1)!];
  }

  /** Sets the anchor, and picks the landmarks that say most about the route to or from `far`. */
  aim(anchor: number, far: number, { tables, unit }: Landmarks): void {
    this.#anchorX = anchor % this.graph.width;
    this.#anchorY = (anchor / this.graph.width) | 0;
    this.#anchorPrice = this.graph.price(anchor, 0);
    this.#hasLandmarks = tables.length > 0;
    if (!this.#hasLandmarks) return;
    let most = -Infinity, least = Infinity;
    for (const table of tables) {
      const rise = table[far] - table[anchor];
      if (rise > most) {
        most = rise;
        this.#beyondAnchor = table;
      }
      if (rise < least) {
        least = rise;
        this.#beyondFar = table;
      }
    }
    this.#anchorFromBeyond = this.#beyondAnchor[anchor];
    this.#anchorFromBeyondFar = this.#beyondFar[anchor];
    this.#unit = unit;
  }

  at(cell: number): number {
    const { width } = this.graph, y = (cell / width) | 0, x = cell - y * width;
    const across = Math.abs(x - this.#anchorX), down = Math.abs(y - this.#anchorY);
    const beeline = this.#perStep * (across + down) + this.#perSkew * Math.abs(across - down);
    return this.#hasLandmarks ? larger(beeline, this.#byLandmarks(cell)) : beeline;
  }

  /** The triangle inequality, once for each landmark. */
  #byLandmarks(cell: number): number {
    const distance = this.#unit * larger(
      this.#beyondAnchor[cell] - this.#anchorFromBeyond,
      this.#anchorFromBeyondFar - this.#beyondFar[cell],
    );
    if (this.#isUniform) return distance;
    // A distance charges half for each end, where a route pays all for its last cell and no more.
    return distance + this.sense * (this.#anchorPrice - this.graph.price(cell, 0)) / 2;
  }
}

/** With no branch for the processor to mispredict. Prices are small enough for it to be exact. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

type DistanceTable = Float64Array | Float32Array | Int16Array;

/** Far-flung cells. The distance from one, as `Search.measure` has it, is `unit * table[cell]`. */
interface Landmarks {
  tables: readonly DistanceTable[];
  unit: number;
}

export const NO_LANDMARKS: Landmarks = { tables: [], unit: 1 };

/** A large map gets fewer landmarks, so that their tables fit in 256 MB. */
const MOST_DISTANCES = 1 << 25;
/** One cell in this many may become a landmark. Weighing them all finds none much better. */
const CANDIDATE_GAP = 13;

/** Starting from `first`, each landmark is the cell farthest from all those before it. */
export function placeLandmarks(search: Search, first: number, count: number): Landmarks {
  const { graph } = search, cells = graph.width * graph.height;
  const prices = graph.openTerrains().map((terrain) => graph.prices[2 * terrain]);
  const hasOnePrice = !graph.diagonal && prices[0] === prices.at(-1);
  const measure = hasOnePrice ? measureBySteps(graph) : measureBySearch(search);
  const nearestByCandidate = new Float64Array(Math.ceil(cells / CANDIDATE_GAP)).fill(Infinity);
  const tables: DistanceTable[] = [];
  for (let cell = first; tables.length < Math.min(count, MOST_DISTANCES / cells);) {
    const table = measure(cell);
    tables.push(table);
    cell = farthest(table, nearestByCandidate) ?? first;
  }
  return { tables, unit: hasOnePrice ? prices[0] : 1 };
}

/** Both measures give one negative number to all the cells of other regions. */
function measureBySearch(search: Search): (cell: number) => DistanceTable {
  return (landmark) => {
    search.measure(landmark);
    const table = search.priceByCell.slice();
    for (let cell = 0; cell < table.length; cell++) table[cell] = Math.max(-table[cell], -1);
    return table;
  };
}

/** Counting steps is several times quicker than a search, and its tables are mostly far smaller. */
function measureBySteps(graph: StepGraph): (cell: number) => DistanceTable {
  const found = new Int32Array(graph.bitsByCell.length), stepsByCell = found.slice();
  return (landmark) => {
    stepsByCell.fill(UNREACHED)[landmark] = 0;
    const last = found[floodFill(graph.exits(), landmark, stepsByCell, 1, found) - 1];
    const isShort = stepsByCell[last] < 1 << 15;
    return new (isShort ? Int16Array : Float64Array)(stepsByCell);
  };
}

function farthest(table: DistanceTable, nearestByCandidate: Float64Array): number | undefined {
  let best: number | undefined, bestDistance = 0;
  for (let cell = 0, candidate = 0; cell < table.length; cell += CANDIDATE_GAP, candidate++) {
    const distance = Math.min(nearestByCandidate[candidate], table[cell]);
    nearestByCandidate[candidate] = distance;
    if (distance > bestDistance) {
      best = cell;
      bestDistance = distance;
    }
  }
  return best;
}

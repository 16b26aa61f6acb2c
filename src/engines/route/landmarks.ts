// Lower bounds from the triangle inequality (the ALT method). If one cell costs so much more than
// another to reach from a landmark, then no route from the other to it costs less.
import { larger, type StepGraph } from "./graph.ts";
import type { Prices, Search } from "./search.ts";

/** The price from a landmark to every cell. */
type LandmarkTable = Prices;

/** A large map gets fewer landmarks, so that their tables fit in 256 MB. */
const MOST_PRICES = 1 << 25;
/** One cell in this many may become a landmark. Weighing them all finds none much better. */
const CANDIDATE_GAP = 13;

export class Landmarks {
  readonly #graph: StepGraph;
  readonly #tables: LandmarkTable[];
  /** Whether a route walked backwards costs the same, but for the cell at which it ends. */
  readonly #isReversible: boolean;

  #start = 0;
  #priceOfStart = 0;
  // The two landmarks that lie most nearly behind the start, and the one most nearly beyond the
  // goal. To consult more at every cell costs more than it saves.
  #behind: LandmarkTable = new Float64Array();
  #nextBehind = this.#behind;
  #beyond = this.#behind;
  #goalFromBehind = 0;
  #goalFromNextBehind = 0;
  #goalToBeyond = 0;
  /** The cells on the cheapest routes to the goal from the two behind, as a list and as 1s. */
  readonly #markedCells: number[] = [];
  readonly #isMarked: Uint8Array;
  /** For `rulesOut`: the landmark that last ruled out a cell, and the number of the next to try. */
  #lastUseful = this.#behind;
  #turn = 0;

  constructor(search: Search, region: Int32Array, count: number) {
    const { graph } = search;
    this.#graph = graph;
    this.#tables = placeLandmarks(search, region, count);
    this.#isReversible = !graph.diagonal || graph.isUniform;
    this.#isMarked = new Uint8Array(graph.width * graph.height);
  }

  /** Picks the landmarks for a route. False if they lie in another region, and are of no use. */
  aim(start: number, goal: number): boolean {
    const tables = this.#tables.filter((table) => table[start] < Infinity)
      .sort((a, b) => (b[goal] - b[start]) - (a[goal] - a[start]));
    if (tables.length === 0) return false;
    this.#start = start;
    this.#priceOfStart = this.#graph.price(start, 0);
    [this.#behind, this.#nextBehind = this.#behind] = tables;
    this.#beyond = this.#lastUseful = tables.at(-1)!;
    this.#goalFromBehind = this.#behind[goal];
    this.#goalFromNextBehind = this.#nextBehind[goal];
    this.#goalToBeyond = this.#toLandmark(this.#beyond, goal);
    for (const cell of this.#markedCells) this.#isMarked[cell] = 0;
    this.#markedCells.length = 0;
    this.#markRoute(this.#behind, goal);
    this.#markRoute(this.#nextBehind, goal);
    return true;
  }

  /** A price that no route from `cell` to the goal can beat. */
  at(cell: number): number {
    const bound = larger(
      this.#goalFromBehind - this.#behind[cell],
      this.#goalFromNextBehind - this.#nextBehind[cell],
    );
    if (!this.#isReversible) return bound;
    return larger(bound, this.#toLandmark(this.#beyond, cell) - this.#goalToBeyond);
  }

  /**
   * Cheapest routes merge, so most join one from a landmark long before the goal. The bound is
   * exact from there on, and the search can stop.
   */
  isExactAt(cell: number): boolean {
    return this.#isMarked[cell] === 1;
  }

  /**
   * True only if the start cannot reach `cell` for `price`. The cells asked about lie side by side,
   * so the last useful landmark, with one other each time, rules out nearly as many as all would.
   */
  rulesOut(cell: number, price: number): boolean {
    if (this.#isTooFar(this.#lastUseful, cell, price)) return true;
    if (++this.#turn === this.#tables.length) this.#turn = 0;
    if (!this.#isTooFar(this.#tables[this.#turn], cell, price)) return false;
    this.#lastUseful = this.#tables[this.#turn];
    return true;
  }

  #isTooFar(table: LandmarkTable, cell: number, price: number): boolean {
    const lead = table[cell] - table[this.#start];
    return lead > price ||
      this.#isReversible && this.#graph.price(cell, 0) - this.#priceOfStart - lead > price;
  }

  /** On a reversible map: the price from a cell to a landmark, less that of the last step. */
  #toLandmark(table: LandmarkTable, cell: number): number {
    return table[cell] - this.#graph.price(cell, 0);
  }

  /** Walks back from the goal towards a landmark, until it is as near to that as the start is. */
  #markRoute(table: LandmarkTable, goal: number): void {
    const graph = this.#graph, lastDirection = graph.diagonal ? 7 : 3;
    for (let cell = goal, direction = 0; table[cell] > table[this.#start];) {
      const next = cell + graph.offsetByDirection[direction];
      const isAllowed = graph.canStep(cell, direction);
      if (isAllowed && table[next] + graph.price(cell, direction) === table[cell]) {
        cell = next;
        this.#isMarked[cell] = 1;
        this.#markedCells.push(cell);
      } else {
        direction = (direction + 1) & lastDirection;
      }
    }
  }
}

/** Each landmark is the cell of `region` that is farthest from all those before it. */
function placeLandmarks(search: Search, region: Int32Array, count: number): LandmarkTable[] {
  const most = Math.min(count, Math.floor(MOST_PRICES / search.priceByCell.length));
  const tables: LandmarkTable[] = [];
  const nearest = new Float64Array(Math.ceil(region.length / CANDIDATE_GAP)).fill(Infinity);
  for (let farthest = 0; tables.length < most;) {
    const table = search.pricesFrom(region[farthest * CANDIDATE_GAP]);
    tables.push(table);
    farthest = 0;
    for (let candidate = 0; candidate < nearest.length; candidate++) {
      nearest[candidate] = Math.min(nearest[candidate], table[region[candidate * CANDIDATE_GAP]]);
      if (nearest[candidate] > nearest[farthest]) farthest = candidate;
    }
  }
  return tables;
}

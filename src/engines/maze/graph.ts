/** Cells, and which of them adjoin. Every algorithm sees a grid only as this. */
export interface Graph {
  cells: number;
  /** The most that any cell has. */
  sides: number;
  /**
   * For each side in turn, what to add to a cell's number to cross it. Where nothing lies across,
   * the step is 0: it leads to a cell that a search has seen already, so no loop tests for the edge.
   */
  steps: Int32Array;
  /**
   * Where a cell's steps start. On a regular grid most cells share theirs, which keeps them in the
   * processor's cache, where a table of every cell's neighbours would not fit.
   */
  firstStepByCell: Uint8Array | Int32Array;
}

/** A graph in which each cell has steps of its own, and no neighbour yet. */
export function emptyGraph(cells: number, sides: number): Graph & { firstStepByCell: Int32Array } {
  const firstStepByCell = new Int32Array(cells);
  for (let cell = 0; cell < cells; cell++) firstStepByCell[cell] = cell * sides;
  return { cells, sides, steps: new Int32Array(cells * sides), firstStepByCell };
}

/** The cell across a side; the cell itself if there is none. */
export function neighbourOf(graph: Graph, cell: number, side: number): number {
  return cell + graph.steps[graph.firstStepByCell[cell] + side];
}

/** The side of `cell` that `other` lies across, or -1. */
export function sideTowards(graph: Graph, cell: number, other: number): number {
  for (let side = 0; side < graph.sides; side++) {
    if (neighbourOf(graph, cell, side) === other) return side;
  }
  return -1;
}

/** Visits each adjoining pair once, the lower cell first. */
export function forEachPair(
  graph: Graph,
  visit: (cell: number, other: number, side: number) => void,
): void {
  for (let cell = 0; cell < graph.cells; cell++) {
    for (let side = 0; side < graph.sides; side++) {
      const other = neighbourOf(graph, cell, side);
      if (other > cell) visit(cell, other, side);
    }
  }
}

/** A graph whose links are added and removed one by one. Its sides are in no fixed order. */
export class Links implements Graph {
  readonly steps: Int32Array;
  readonly firstStepByCell: Int32Array;
  readonly degreeByCell: Uint8Array;

  constructor(readonly cells: number, readonly sides: number) {
    ({ steps: this.steps, firstStepByCell: this.firstStepByCell } = emptyGraph(cells, sides));
    this.degreeByCell = new Uint8Array(cells);
  }

  join(a: number, b: number): void {
    this.steps[a * this.sides + this.degreeByCell[a]++] = b - a;
    this.steps[b * this.sides + this.degreeByCell[b]++] = a - b;
  }

  part(a: number, b: number): void {
    this.#drop(a, b);
    this.#drop(b, a);
  }

  has(a: number, b: number): boolean {
    return a !== b && sideTowards(this, a, b) !== -1;
  }

  #drop(cell: number, other: number): void {
    const first = cell * this.sides, last = first + --this.degreeByCell[cell];
    this.steps[first + sideTowards(this, cell, other)] = this.steps[last];
    this.steps[last] = 0;
  }
}

export interface Flood {
  /** The cells reached, each after its parent. */
  order: Int32Array;
  /** The step back towards the start: the start is its own, and -1 is out of reach. */
  parentByCell: Int32Array;
}

/** Finds the shortest way to every cell, and lists the nearest first. */
export function flood(graph: Graph, start: number): Flood {
  const { cells, sides, steps, firstStepByCell } = graph;
  const order = new Int32Array(cells), parentByCell = new Int32Array(cells).fill(-1);
  order[0] = parentByCell[start] = start;
  let reached = 1;
  for (let index = 0; index < reached; index++) {
    const cell = order[index];
    for (let slot = firstStepByCell[cell], end = slot + sides; slot < end; slot++) {
      const next = cell + steps[slot];
      if (parentByCell[next] !== -1) continue;
      parentByCell[next] = cell;
      order[reached++] = next;
    }
  }
  return { order: order.subarray(0, reached), parentByCell };
}

/** Each cell's steps from the start of the flood. */
export function distancesOf({ order, parentByCell }: Flood): Int32Array {
  const distanceByCell = new Int32Array(parentByCell.length);
  for (let index = 1; index < order.length; index++) {
    distanceByCell[order[index]] = distanceByCell[parentByCell[order[index]]] + 1;
  }
  return distanceByCell;
}

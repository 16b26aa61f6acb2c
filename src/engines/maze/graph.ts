/** Cells, and which of them adjoin. Every algorithm sees a grid only as this. */
export interface Graph {
  cells: number;
  /** The most that any cell has. */
  sides: number;
  /**
   * `neighbours[cell * sides + side]` is the cell across that side. Where there is none it is the
   * cell itself, which a search has always seen already, so no loop needs a test for the edge.
   */
  neighbours: Int32Array;
}

/** A graph in which no cell has a neighbour yet. */
export function emptyGraph(cells: number, sides: number): Graph {
  const neighbours = new Int32Array(cells * sides);
  for (let cell = 0, slot = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++) neighbours[slot++] = cell;
  }
  return { cells, sides, neighbours };
}

/** The side of `cell` that `other` lies across, or -1. */
export function sideTowards({ sides, neighbours }: Graph, cell: number, other: number): number {
  for (let side = 0; side < sides; side++) {
    if (neighbours[cell * sides + side] === other) return side;
  }
  return -1;
}

/** Visits each adjoining pair once, the lower cell first, with its index in `neighbours`. */
export function forEachPair(
  graph: Graph,
  visit: (cell: number, other: number, slot: number) => void,
): void {
  const { cells, sides, neighbours } = graph;
  for (let cell = 0, slot = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++, slot++) {
      if (neighbours[slot] > cell) visit(cell, neighbours[slot], slot);
    }
  }
}

/** A graph whose links are added and removed one by one. Its sides are in no fixed order. */
export class Links implements Graph {
  readonly neighbours: Int32Array;
  readonly degreeByCell: Uint8Array;

  constructor(readonly cells: number, readonly sides: number) {
    this.neighbours = emptyGraph(cells, sides).neighbours;
    this.degreeByCell = new Uint8Array(cells);
  }

  join(a: number, b: number): void {
    this.neighbours[a * this.sides + this.degreeByCell[a]++] = b;
    this.neighbours[b * this.sides + this.degreeByCell[b]++] = a;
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
    this.neighbours[first + sideTowards(this, cell, other)] = this.neighbours[last];
    this.neighbours[last] = cell;
  }
}

export interface Flood {
  /** The cells reached, nearest first. */
  order: Int32Array;
  /** The step back towards the start: the start is its own, and -1 is out of reach. */
  parentByCell: Int32Array;
}

/** Breadth-first search. */
export function flood({ cells, sides, neighbours }: Graph, start: number): Flood {
  const order = new Int32Array(cells + 1), parentByCell = new Int32Array(cells).fill(-1);
  order[0] = parentByCell[start] = start;
  let reached = 1;
  for (let index = 0; index < reached; index++) {
    const cell = order[index];
    for (let slot = cell * sides, end = slot + sides; slot < end; slot++) {
      // In a maze the processor cannot guess whether a cell is new, so no branch depends on it.
      const next = order[reached] = neighbours[slot], isNew = parentByCell[next] >>> 31;
      parentByCell[next] += isNew * (cell + 1);
      reached += isNew;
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

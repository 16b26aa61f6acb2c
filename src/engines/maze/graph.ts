import { UnionFind } from "../../grid/union-find.ts";

/** Cells, and which of them adjoin. Every algorithm sees a grid only as this. */
export interface Graph {
  cells: number;
  /** The most that any cell has. */
  sides: number;
  /**
   * For each side in turn, what to add to a cell's number to cross it. Where nothing lies across,
   * the step is 0: it leads to a cell that a search has seen already, so no loop tests for the edge.
   * No step is much longer than a row or a ring, so within the limits 16 bits hold it.
   */
  steps: Int16Array;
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
  return { cells, sides, steps: new Int16Array(cells * sides), firstStepByCell };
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

/** Joins adjoining cells into pieces; with labels, only those whose labels are equal. */
export function piecesOf(graph: Graph, labelByCell?: ArrayLike<number>): UnionFind {
  const pieces = new UnionFind(graph.cells);
  forEachPair(graph, (a, b) => labelByCell?.[a] === labelByCell?.[b] && pieces.join(a, b));
  return pieces;
}

/** A graph whose links are added and removed one by one. Its sides are in no fixed order. */
export class Links implements Graph {
  readonly steps: Int16Array;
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

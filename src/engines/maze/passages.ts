// The passages of a maze, and the two ways to list them outwards from a cell.
import { type Graph, Links } from "./graph.ts";

export type Pair = [from: number, to: number];

/** Passage `index` leads from cell `from[index]` to cell `to[index]`. */
export class Passages {
  count = 0;
  from: Int32Array;
  to: Int32Array;

  /** A maze without loops has a passage for every cell but one, and there is room for those. */
  constructor(readonly cells: number) {
    this.from = new Int32Array(cells);
    this.to = new Int32Array(cells);
  }

  /** Makes room for `more` passages. */
  reserve(more: number): void {
    const { from, to, count } = this;
    (this.from = new Int32Array(count + more)).set(from.subarray(0, count));
    (this.to = new Int32Array(count + more)).set(to.subarray(0, count));
  }

  add(from: number, to: number): void {
    this.set(this.count++, from, to);
  }

  set(index: number, from: number, to: number): void {
    this.from[index] = from;
    this.to[index] = to;
  }

  at(index: number): Pair {
    return [this.from[index], this.to[index]];
  }

  /** Where the passage between two cells is listed, whichever way it leads. There must be one. */
  indexOf(a: number, b: number): number {
    const { from, to } = this;
    let index = 0;
    while (from[index] + to[index] !== a + b || (from[index] !== a && from[index] !== b)) index++;
    return index;
  }

  forEach(visit: (from: number, to: number) => void): void {
    const { from, to, count } = this;
    for (let index = 0; index < count; index++) visit(from[index], to[index]);
  }
}

/** Passages without loops, listed outwards: each leads from a cell already reached to a new one. */
export type Tree = Passages;

/** The graph in which two cells adjoin if a passage joins them. */
export function linksOf({ cells, sides }: Graph, passages: Passages): Links {
  const links = new Links(cells, sides);
  passages.forEach((from, to) => links.join(from, to));
  return links;
}

export function countDeadEnds({ cells, count, from, to }: Passages): number {
  const degreeByCell = new Uint8Array(cells);
  // Every cell has a passage, and is a dead end until it gets a second.
  let deadEnds = cells;
  for (let index = 0; index < count; index++) {
    deadEnds -= +(++degreeByCell[from[index]] === 2) + +(++degreeByCell[to[index]] === 2);
  }
  return deadEnds;
}

/** The shortest ways from `root` to every cell that can be reached, the nearest first. */
export function flood(graph: Graph, root: number): Tree {
  const { cells, sides, steps, firstStepByCell } = graph;
  const tree = new Passages(cells), isReached = new Uint8Array(cells);
  isReached[root] = 1;
  for (let index = 0, cell = root; index <= tree.count; cell = tree.to[index++]) {
    for (let slot = firstStepByCell[cell], end = slot + sides; slot < end; slot++) {
      const next = cell + steps[slot];
      if (isReached[next] === 1) continue;
      isReached[next] = 1;
      tree.add(cell, next);
    }
  }
  return tree;
}

/**
 * Lists a maze without loops outwards from `root`, with no graph to search. Each cell keeps only
 * the sum of its neighbours, which at a dead end is the one neighbour: its parent. Pruning that
 * cell may make the parent a dead end, and so on until only the root is left.
 */
export function treeFrom({ cells, count, from, to }: Passages, root: number): Tree {
  // The lowest three bits of a tally count the neighbours, and the rest are their sum.
  const tallyByCell = new Int32Array(cells), tree = new Passages(cells);
  for (let index = 0; index < count; index++) {
    tallyByCell[from[index]] += to[index] << 3 | 1;
    tallyByCell[to[index]] += from[index] << 3 | 1;
  }
  const { from: parents, to: children } = tree;
  let left = tree.count = count;
  for (let start = 0; start < cells; start++) {
    for (let cell = start, tally = tallyByCell[cell]; (tally & 7) === 1 && cell !== root;) {
      const parent = parents[--left] = tally >> 3;
      children[left] = cell;
      tallyByCell[cell] = 0;
      tally = tallyByCell[parent] -= cell << 3 | 1;
      cell = parent;
    }
  }
  return tree;
}

/** The root, and then each cell as it is reached. */
export function cellsOf({ count, from, to }: Tree): Int32Array {
  const cells = new Int32Array(count + 1);
  cells[0] = from[0];
  cells.set(to.subarray(0, count), 1);
  return cells;
}

/** Each cell's steps from the tree's root. */
export function distancesOf({ cells, count, from, to }: Tree): Int32Array {
  const distanceByCell = new Int32Array(cells);
  for (let index = 0; index < count; index++) {
    distanceByCell[to[index]] = distanceByCell[from[index]] + 1;
  }
  return distanceByCell;
}

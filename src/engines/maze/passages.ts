// The passages of a maze, and the two ways to list them outwards from a cell.
import { type Graph, Links } from "./graph.ts";

export type CellPair = [from: number, to: number];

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

  at(index: number): CellPair {
    return [this.from[index], this.to[index]];
  }

  forEach(visit: (from: number, to: number) => void): void {
    const { from, to, count } = this;
    for (let index = 0; index < count; index++) visit(from[index], to[index]);
  }
}

/** Passages without loops, listed outwards: each leads from a cell already reached to a new one. */
export interface Tree extends Passages {
  /** A number for each cell, free for any use. Fresh memory takes as long as a pass over a maze. */
  scratch?: Int32Array;
}

/** The graph in which two cells adjoin if a passage joins them. */
export function linksOf({ cells, sides }: Graph, passages: Passages): Links {
  const links = new Links(cells, sides);
  passages.forEach((from, to) => links.join(from, to));
  return links;
}

/** The shortest ways from `root` through a maze, which may have loops. */
export function shortestWays(graph: Graph, passages: Passages, root: number): Tree {
  const hasLoops = passages.count >= graph.cells;
  return hasLoops ? flood(linksOf(graph, passages), root) : treeFrom(passages, root);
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
export function treeFrom(passages: Passages, root: number): Tree {
  const tallyByCell = tallyNeighbours(passages), tree: Tree = new Passages(passages.cells);
  // One neighbour too many keeps the root from looking like a dead end until the last.
  tallyByCell[root]++;
  prune(tallyByCell, tree, queueDeadEnds(tallyByCell, tree.to));
  // The root is the last in the queue, and no passage leads to it.
  tree.from = tree.from.subarray(1);
  tree.to = tree.to.subarray(1);
  tree.count = passages.count;
  tree.scratch = tallyByCell;
  return tree;
}

/** The lowest three bits of a tally count the cell's neighbours, and the rest are their sum. */
function tallyNeighbours({ cells, count, from, to }: Passages): Int32Array {
  const tallyByCell = new Int32Array(cells);
  for (let index = 0; index < count; index++) {
    tallyByCell[from[index]] += to[index] << 3 | 1;
    tallyByCell[to[index]] += from[index] << 3 | 1;
  }
  return tallyByCell;
}

/**
 * Fills the queue from its end, and returns its next free place. To write every cell and keep only
 * some is faster than a branch that cannot be predicted.
 */
function queueDeadEnds(tallyByCell: Int32Array, queue: Int32Array): number {
  let free = queue.length - 1;
  for (let cell = 0; cell < tallyByCell.length; cell++) {
    queue[free] = cell;
    free -= +((tallyByCell[cell] & 7) === 1);
  }
  return free;
}

function prune(tallyByCell: Int32Array, { from, to: queue }: Tree, free: number): void {
  for (let index = queue.length - 1; index > free && index > 0; index--) {
    const cell = queue[index], parent = from[index] = queue[free] = tallyByCell[cell] >> 3;
    free -= +(((tallyByCell[parent] -= cell << 3 | 1) & 7) === 1);
  }
}

/** The root, and then each cell as it is reached. */
export function cellsOf({ count, from, to }: Tree): Int32Array {
  const cells = new Int32Array(count + 1);
  cells[0] = from[0];
  cells.set(to.subarray(0, count), 1);
  return cells;
}

/** Each cell's steps from the tree's root. */
export function distancesOf({ cells, count, from, to }: Tree, into?: Int32Array): Int32Array {
  const distanceByCell = into?.fill(0) ?? new Int32Array(cells);
  for (let index = 0; index < count; index++) {
    distanceByCell[to[index]] = distanceByCell[from[index]] + 1;
  }
  return distanceByCell;
}

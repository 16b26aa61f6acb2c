// The algorithms that grow one tree, a cell at a time, and so list its passages outwards.
import type { Random } from "../../core/random.ts";
import { type Graph, neighbourOf } from "./graph.ts";
import { cellsOf, flood, type Passages } from "./passages.ts";

const OUTSIDE = 0, IN_TREE = 1;

/** Which cells the tree has reached. */
class GrowingTree {
  readonly stateByCell: Uint8Array;
  /** The neighbours that `look` found last. */
  readonly #found: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly random: Random,
    private readonly passages: Passages,
    root: number,
  ) {
    this.stateByCell = new Uint8Array(graph.cells);
    this.stateByCell[root] = IN_TREE;
    this.#found = new Int32Array(graph.sides);
  }

  /** Counts a cell's neighbours in the given state, with no branch for the processor to guess at. */
  look(cell: number, state: number): number {
    const { sides, steps, firstStepByCell } = this.graph,
      { stateByCell } = this,
      found = this.#found;
    let count = 0;
    for (let slot = firstStepByCell[cell], end = slot + sides; slot < end; slot++) {
      const other = found[count] = cell + steps[slot];
      count += 1 ^ state ^ stateByCell[other];
    }
    return count;
  }

  /** One of the `count` neighbours that `look` has just found. */
  pick(count: number): number {
    return this.#found[this.random.below(count)];
  }

  /** Adds a cell by a passage from the tree, and returns it. */
  add(from: number, cell: number): number {
    this.stateByCell[cell] = IN_TREE;
    this.passages.add(from, cell);
    return cell;
  }

  /** Adds a cell beside the tree, by a passage from a random neighbour in it. */
  adopt(cell: number): void {
    this.add(this.pick(this.look(cell, IN_TREE)), cell);
  }
}

/**
 * Walks at random, and when it is stuck goes back to the newest cell that had another way on. It is
 * the default, so its loop is written out, with one branch for the processor to guess at.
 */
export function backtracker(graph: Graph, random: Random, passages: Passages): void {
  const { cells, sides, steps, firstStepByCell } = graph, { from, to } = passages;
  const isOutside = new Uint8Array(cells).fill(1);
  const forks = new Int32Array(cells), found = new Int32Array(sides);
  let cell = random.below(cells), depth = 0, count = 0;
  isOutside[cell] = 0;
  while (count < cells - 1) {
    let ways = 0;
    for (let slot = firstStepByCell[cell], end = slot + sides; slot < end; slot++) {
      ways += isOutside[found[ways] = cell + steps[slot]];
    }
    if (ways === 0) cell = forks[--depth];
    else {
      from[count] = forks[depth] = cell;
      depth += +(ways > 1);
      to[count++] = cell = found[random.below(ways)];
      isOutside[cell] = 0;
    }
  }
  passages.count = count;
}

/** How often `growingTree` grows from its newest cell. */
const NEWEST_SHARE = 0.75;

/** Grows from the newest cell that still can, or now and then from any. */
export function growingTree(graph: Graph, random: Random, passages: Passages): void {
  const active = new Int32Array(graph.cells);
  active[0] = random.below(graph.cells);
  const tree = new GrowingTree(graph, random, passages, active[0]);
  for (let count = 1; count > 0;) {
    const index = random.fraction() < NEWEST_SHARE ? count - 1 : random.below(count);
    const cell = active[index], ways = tree.look(cell, OUTSIDE);
    if (ways <= 1) active[index] = active[--count];
    if (ways > 0) active[count++] = tree.add(cell, tree.pick(ways));
  }
}

/** Walks until it is stuck, then starts again from the first cell not yet reached. */
export function huntAndKill(graph: Graph, random: Random, passages: Passages): void {
  // In flood order that cell always adjoins the tree, whatever the outline, so one hunt does.
  const order = cellsOf(flood(graph, random.below(graph.cells)));
  const tree = new GrowingTree(graph, random, passages, order[0]);
  order.forEach((start, index) => {
    if (index > 0 && tree.stateByCell[start] === IN_TREE) return;
    if (index > 0) tree.adopt(start);
    for (let cell = start, ways; (ways = tree.look(cell, OUTSIDE)) > 0;) {
      cell = tree.add(cell, tree.pick(ways));
    }
  });
}

/** Adds a random cell from the frontier round the tree. */
export function prim(graph: Graph, random: Random, passages: Passages): void {
  const { cells, sides } = graph;
  const frontier = new Int32Array(cells), isListed = new Uint8Array(cells);
  let cell = random.below(cells), count = 0;
  const tree = new GrowingTree(graph, random, passages, cell);
  isListed[cell] = 1;
  for (let added = 1; added < cells; added++) {
    for (let side = 0; side < sides; side++) {
      const other = frontier[count] = neighbourOf(graph, cell, side);
      count += 1 - isListed[other];
      isListed[other] = 1;
    }
    const index = random.below(count);
    cell = frontier[index];
    frontier[index] = frontier[--count];
    tree.adopt(cell);
  }
}

/** Adds loop-erased random walks, which makes every possible maze equally likely. */
export function wilson(graph: Graph, random: Random, passages: Passages): void {
  const { cells, sides } = graph;
  const tree = new GrowingTree(graph, random, passages, random.below(cells));
  const { stateByCell } = tree;
  /** How the walk last left each cell. Keeping only the last is what erases the loops. */
  const exitByCell = new Int32Array(cells);
  const path = new Int32Array(cells);
  for (let start = 0; start < cells; start++) {
    for (let cell = start; stateByCell[cell] === OUTSIDE;) {
      cell = exitByCell[cell] = neighbourOf(graph, cell, random.below(sides));
    }
    let length = 0;
    for (let cell = start; stateByCell[cell] === OUTSIDE; cell = exitByCell[cell]) {
      path[length++] = cell;
    }
    while (length-- > 0) tree.add(exitByCell[path[length]], path[length]);
  }
}

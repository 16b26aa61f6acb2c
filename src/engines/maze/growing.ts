// The algorithms that grow one tree, a cell at a time.
import type { Random } from "../../core/random.ts";
import { flood, type Graph } from "./graph.ts";
import type { Passages } from "./passages.ts";

const OUTSIDE = 0, IN_TREE = 1;

/** Which cells the tree has reached. */
class Tree {
  readonly stateByCell: Uint8Array;
  readonly #options: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly random: Random,
    private readonly passages: Passages,
    root: number,
  ) {
    this.stateByCell = new Uint8Array(graph.cells);
    this.stateByCell[root] = IN_TREE;
    this.#options = new Int32Array(graph.sides);
  }

  /** Adds a random neighbour of a cell of the tree, and returns it; -1 if all are in already. */
  growFrom(cell: number): number {
    const next = this.#pickNeighbour(cell, OUTSIDE);
    if (next !== -1) this.add(cell, next);
    return next;
  }

  /** Adds a cell beside the tree, by a passage from a random neighbour in it. */
  adopt(cell: number): void {
    this.add(this.#pickNeighbour(cell, IN_TREE), cell);
  }

  add(from: number, cell: number): void {
    this.stateByCell[cell] = IN_TREE;
    this.passages.add(from, cell);
  }

  #pickNeighbour(cell: number, state: number): number {
    const { sides, neighbours } = this.graph, options = this.#options;
    let count = 0;
    // Counted without a branch, as in `flood`.
    for (let slot = cell * sides, end = slot + sides; slot < end; slot++) {
      const other = options[count] = neighbours[slot];
      count += 1 ^ state ^ this.stateByCell[other];
    }
    return count === 0 ? -1 : options[this.random.below(count)];
  }
}

/** Grows from the newest cell that still can, or, `1 - newestShare` of the time, from any. */
function growTree(graph: Graph, random: Random, passages: Passages, newestShare: number): void {
  const active = new Int32Array(graph.cells);
  active[0] = random.below(graph.cells);
  const tree = new Tree(graph, random, passages, active[0]);
  for (let count = 1; count > 0;) {
    const takesNewest = newestShare === 1 || random.fraction() < newestShare;
    const index = takesNewest ? count - 1 : random.below(count);
    const next = tree.growFrom(active[index]);
    if (next === -1) active[index] = active[--count];
    else active[count++] = next;
  }
}

export function backtracker(graph: Graph, random: Random, passages: Passages): void {
  growTree(graph, random, passages, 1);
}

export function growingTree(graph: Graph, random: Random, passages: Passages): void {
  growTree(graph, random, passages, 0.75);
}

/** Walks until it is stuck, then starts again from the first cell not yet reached. */
export function huntAndKill(graph: Graph, random: Random, passages: Passages): void {
  // In flood order that cell always adjoins the tree, whatever the outline, so one hunt does.
  const { order } = flood(graph, random.below(graph.cells));
  const tree = new Tree(graph, random, passages, order[0]);
  order.forEach((start, index) => {
    if (index > 0 && tree.stateByCell[start] === IN_TREE) return;
    if (index > 0) tree.adopt(start);
    for (let cell = start; cell !== -1;) cell = tree.growFrom(cell);
  });
}

/** Adds a random cell from the frontier round the tree. */
export function prim(graph: Graph, random: Random, passages: Passages): void {
  const { cells, sides, neighbours } = graph;
  const frontier = new Int32Array(cells), isListed = new Uint8Array(cells);
  let cell = random.below(cells), count = 0;
  const tree = new Tree(graph, random, passages, cell);
  isListed[cell] = 1;
  for (let added = 1; added < cells; added++) {
    for (let slot = cell * sides, end = slot + sides; slot < end; slot++) {
      const other = frontier[count] = neighbours[slot];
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
  const { cells, sides, neighbours } = graph;
  const tree = new Tree(graph, random, passages, random.below(cells));
  const { stateByCell } = tree;
  /** How the walk last left each cell. Keeping only the last is what erases the loops. */
  const exitByCell = new Int32Array(cells);
  const path = new Int32Array(cells);
  for (let start = 0; start < cells; start++) {
    for (let cell = start; stateByCell[cell] === OUTSIDE;) {
      cell = exitByCell[cell] = neighbours[cell * sides + random.below(sides)];
    }
    let length = 0;
    for (let cell = start; stateByCell[cell] === OUTSIDE; cell = exitByCell[cell]) {
      path[length++] = cell;
    }
    while (length-- > 0) tree.add(exitByCell[path[length]], path[length]);
  }
}

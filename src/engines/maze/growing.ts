// The algorithms that grow one tree, a cell at a time, and so list its passages outwards.
import type { Random } from "../../core/random.ts";
import {
  ALL_SIDES,
  EAST_BIT,
  innerSides,
  NORTH_BIT,
  SOUTH_BIT,
  WEST_BIT,
} from "../../grid/directions.ts";
import type { Size } from "../../grid/grid.ts";
import type { Board } from "./board.ts";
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

  /** Counts a cell's neighbours in the given state. It has no branch, which would be mispredicted. */
  look(cell: number, state: number): number {
    const { sides, steps, firstStepByCell } = this.graph;
    const { stateByCell } = this, found = this.#found;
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
  attach(cell: number): void {
    this.add(this.pick(this.look(cell, IN_TREE)), cell);
  }
}

/** Grows from the newest cell that still can, or, `1 - newestChance` of the time, from any. */
function growTree(graph: Graph, random: Random, passages: Passages, newestChance: number): void {
  const active = new Int32Array(graph.cells);
  active[0] = random.below(graph.cells);
  const tree = new GrowingTree(graph, random, passages, active[0]);
  for (let count = 1; count > 0;) {
    const takesNewest = newestChance === 1 || random.fraction() < newestChance;
    const index = takesNewest ? count - 1 : random.below(count), cell = active[index];
    const ways = tree.look(cell, OUTSIDE);
    if (ways <= 1) active[index] = active[--count];
    if (ways > 0) active[count++] = tree.add(cell, tree.pick(ways));
  }
}

export function growingTree(graph: Graph, random: Random, passages: Passages): void {
  growTree(graph, random, passages, 0.75);
}

export function backtracker(board: Board, random: Random, passages: Passages): void {
  const { cells, sides, lattice } = board, isRectangle = sides === 4 && cells === lattice.cells;
  if (isRectangle) backtrackInRectangle(lattice.size, random, passages);
  else growTree(board, random, passages, 1);
}

/** 1, 2, 3 and 4 all divide this, so one draw picks the same side as `random.below(sides)` would. */
const DRAWS = 12;

/**
 * The default maze, carved as `growTree` would carve it but twice as fast. Each cell keeps the set
 * of sides that lead out of the tree, so that choosing a step is one look in a table.
 */
function backtrackInRectangle(size: Size, random: Random, passages: Passages): void {
  // V8 keeps a size's sides as doubles and reloads each import, which cost a third of the time.
  const width = size.width | 0, last = passages.cells - 1;
  const north = NORTH_BIT, east = EAST_BIT, south = SOUTH_BIT, west = WEST_BIT;
  const { cells, from, to } = passages, stepByChoice = stepTable(width);
  // Cell 0 is at `width`: a spare row above and below saves testing for the edge.
  const exits = innerSides({ width, height: size.height + 2 }), forks = new Int32Array(cells);
  for (let column = 0; column < width; column++) {
    exits[width + column] &= ~north;
    exits[cells + column] &= ~south;
  }
  passages.count = last;
  for (let cell = random.below(cells), depth = 0, count = 0; count < last; count++) {
    exits[cell] &= ~south;
    exits[cell + width - 1] &= ~east;
    exits[cell + width + 1] &= ~west;
    exits[cell + 2 * width] &= ~north;
    let sides = exits[cell + width];
    while (sides === 0) sides = exits[(cell = forks[--depth]) + width];
    from[count] = forks[depth] = cell;
    // Only a cell with a second way on is worth coming back to.
    depth += +((sides & (sides - 1)) !== 0);
    to[count] = cell += stepByChoice[sides * DRAWS + random.below(DRAWS)];
  }
}

/** For each set of sides and each draw, what to add to a cell's number. */
function stepTable(width: number): Int32Array {
  return Int32Array.from({ length: (ALL_SIDES + 1) * DRAWS }, (_, choice) => {
    const steps = [-width, 1, width, -1].filter((_, side) => (choice / DRAWS) & (1 << side));
    return steps[Math.floor(choice % DRAWS * steps.length / DRAWS)];
  });
}

/** Walks until it is stuck, then starts again from the first cell not yet reached. */
export function huntAndKill(graph: Graph, random: Random, passages: Passages): void {
  // In flood order that cell always adjoins the tree, whatever the outline, so one hunt does.
  const order = cellsOf(flood(graph, random.below(graph.cells)));
  const tree = new GrowingTree(graph, random, passages, order[0]);
  order.forEach((start, index) => {
    if (index > 0 && tree.stateByCell[start] === IN_TREE) return;
    if (index > 0) tree.attach(start);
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
    tree.attach(cell);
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

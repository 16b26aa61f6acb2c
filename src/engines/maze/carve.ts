// The table of algorithms, with Kruskal's and those that work row by row. The rest are in growing.ts.
import type { Random } from "../../core/random.ts";
import type { Size } from "../../grid/grid.ts";
import { UnionFind } from "../../grid/union-find.ts";
import type { Board } from "./board.ts";
import { forEachPair, type Graph, neighbourOf } from "./graph.ts";
import { backtracker, growingTree, huntAndKill, prim, wilson } from "./growing.ts";
import { Passages } from "./passages.ts";

const ON_ANY_GRID = {
  backtracker,
  wilson,
  kruskal,
  prim,
  "growing-tree": growingTree,
  "hunt-and-kill": huntAndKill,
};

const ON_SQUARES = {
  eller,
  sidewinder,
  "binary-tree": binaryTree,
  "recursive-division": recursiveDivision,
};

export type Algorithm = keyof typeof ON_ANY_GRID | keyof typeof ON_SQUARES;

export const ALGORITHMS = Object.keys({ ...ON_ANY_GRID, ...ON_SQUARES }) as Algorithm[];

export function needsSquares(algorithm: Algorithm): algorithm is keyof typeof ON_SQUARES {
  return algorithm in ON_SQUARES;
}

/** Whether the algorithm lists its passages as a `Tree`. */
export function growsOutwards(algorithm: Algorithm): boolean {
  return algorithm !== "kruskal" && !needsSquares(algorithm);
}

/** Carves a maze with exactly one way between any two cells. */
export function carve(board: Board, algorithm: Algorithm, random: Random): Passages {
  const passages = new Passages(board.cells), { cellByPlot } = board;
  if (!needsSquares(algorithm)) ON_ANY_GRID[algorithm](board, random, passages);
  else if (cellByPlot === undefined) {
    ON_SQUARES[algorithm](board.lattice.size, random, passages);
  } else {
    // Rows know nothing of outlines, so carve the whole grid, cut it out and rejoin the pieces.
    const whole = new Passages(board.lattice.cells);
    ON_SQUARES[algorithm](board.lattice.size, random, whole);
    whole.forEach((a, b) => {
      if (cellByPlot[a] !== -1 && cellByPlot[b] !== -1) passages.add(cellByPlot[a], cellByPlot[b]);
    });
    kruskal(board, random, passages);
  }
  return passages;
}

/** Opens walls in random order wherever they part two pieces. It keeps passages carved already. */
export function kruskal(graph: Graph, random: Random, passages: Passages): void {
  const pieces = new UnionFind(graph.cells);
  passages.forEach((from, to) => pieces.join(from, to));
  const walls = new Int32Array(graph.cells * graph.sides >> 1);
  let count = 0;
  forEachPair(graph, (cell, _other, side) => walls[count++] = cell * graph.sides + side);
  for (const wall of random.shuffle(walls.subarray(0, count))) {
    const cell = (wall / graph.sides) | 0;
    const other = neighbourOf(graph, cell, wall - cell * graph.sides);
    if (pieces.join(cell, other)) passages.add(cell, other);
  }
}

/** Each cell opens to the north or to the east. */
function binaryTree({ width, height }: Size, random: Random, passages: Passages): void {
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0; column < width; column++, cell++) {
      const canGoEast = column < width - 1;
      if (row > 0 && (!canGoEast || random.bits() < 0)) passages.add(cell, cell - width);
      else if (canGoEast) passages.add(cell, cell + 1);
    }
  }
}

/** Each row is cut into runs, and each run opens to the north once. */
function sidewinder({ width, height }: Size, random: Random, passages: Passages): void {
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0, runStart = cell; column < width; column++, cell++) {
      if (column < width - 1 && (row === 0 || random.bits() < 0)) passages.add(cell, cell + 1);
      else if (row > 0) {
        const chosen = runStart + random.below(cell + 1 - runStart);
        passages.add(chosen, chosen - width);
        runStart = cell + 1;
      }
    }
  }
}

/**
 * Works down the rows, knowing only which cells of the present row are joined. Passages cannot
 * cross, so each piece is a ring of columns in order, and a column shares a piece with the one to
 * its right exactly when that one comes next in its ring.
 */
function eller(size: Size, random: Random, passages: Passages): void {
  // V8 keeps a size's sides as doubles, which would slow every sum below.
  const width = size.width | 0, height = size.height | 0;
  const next = Int32Array.from({ length: width }, (_, column) => column), previous = next.slice();
  const link = (left: number, right: number): void => {
    next[left] = right;
    previous[right] = left;
  };
  for (let row = 0, cell = 0; row < height; row++) {
    const isLast = row === height - 1;
    for (let column = 0; column < width; column++, cell++) {
      const coins = random.bits(), right = column + 1;
      if (right < width && next[column] !== right && (isLast || coins & 1)) {
        link(previous[right], next[column]);
        link(column, right);
        passages.add(cell, cell + 1);
      }
      if (isLast) continue;
      // The last cell of a piece must go down. Above any other, a new piece may start instead.
      if (next[column] === column || coins & 2) passages.add(cell, cell + width);
      else {
        link(previous[column], next[column]);
        link(column, column);
      }
    }
  }
}

/** Cuts the room in two across its longer side, leaves one door, and does the same to each half. */
function recursiveDivision(size: Size, random: Random, passages: Passages): void {
  const { width } = size;
  /** Three numbers for each room still to divide: its top left cell, its columns and its rows. */
  const rooms = [0, size.width, size.height];
  while (rooms.length > 0) {
    const rows = rooms.pop()!, columns = rooms.pop()!, first = rooms.pop()!;
    if (rows === 1 && columns === 1) continue;
    if (columns > rows || (columns === rows && random.bits() < 0)) {
      const left = 1 + random.below(columns - 1);
      const door = first + random.below(rows) * width + left;
      passages.add(door - 1, door);
      rooms.push(first + left, columns - left, rows, first, left, rows);
    } else {
      const upper = 1 + random.below(rows - 1);
      const door = first + upper * width + random.below(columns);
      passages.add(door - width, door);
      rooms.push(first + upper * width, columns, rows - upper, first, columns, upper);
    }
  }
}

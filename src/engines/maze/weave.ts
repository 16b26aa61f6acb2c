// Crossings on the square grid. One passage runs straight through a crossing's cell, and another,
// the tunnel, runs beneath it: that is a passage between the two cells on either side.
import type { Random } from "../../core/random.ts";
import { opposite } from "../../grid/directions.ts";
import { UnionFind } from "../../grid/union-find.ts";
import type { Board } from "./board.ts";
import { kruskal } from "./carve.ts";
import { emptyGraph, type Graph, neighbourOf, sideTowards } from "./graph.ts";
import { Passages } from "./passages.ts";

export interface WeaveCrossing {
  cell: number;
  /** One of the two sides that the tunnel passes under. */
  side: number;
}

/** The longest step that a graph can hold. */
const LONGEST_STEP = 0x7fff;

/**
 * Lays `fraction` of the crossings that fit, then every carved passage that makes no loop with them,
 * and last whatever else it takes to join the maze up.
 */
export function weave(
  board: Board,
  carved: Passages,
  fraction: number,
  random: Random,
): { board: Board; passages: Passages } {
  const all = scatterCrossings(board, random);
  let crossings = all.slice(0, Math.ceil(fraction * all.length));
  for (;;) {
    const woven = wovenBoard(board, crossings), passages = new Passages(board.cells);
    const pieces = new UnionFind(board.cells);
    const add = (a: number, b: number): void => void (pieces.join(a, b) && passages.add(a, b));
    for (const crossing of crossings) {
      const [before, after, left, right] = cellsRound(board, crossing);
      add(left, crossing.cell);
      add(crossing.cell, right);
      add(before, after);
    }
    carved.forEach((a, b) => sideTowards(woven, a, b) !== -1 && add(a, b));
    kruskal(woven, random, passages);
    if (passages.count === board.cells - 1) return { board: woven, passages };
    // In a narrow outline, a crossing may be the only place where its two passages could meet.
    passages.forEach((a, b) => pieces.join(a, b));
    crossings = crossings.filter(({ cell, side }) =>
      pieces.rootOf(cell) === pieces.rootOf(neighbourOf(board, cell, side))
    );
  }
}

/** As many as fit, in random order. No two adjoin, and their passages make no loop. */
function scatterCrossings(board: Board, random: Random): WeaveCrossing[] {
  const pieces = new UnionFind(board.cells), isTaken = new Uint8Array(board.cells);
  const crossings: WeaveCrossing[] = [];
  for (const cell of random.shuffle(Int32Array.from(isTaken.keys()))) {
    const crossing = { cell, side: random.below(2) }, round = cellsRound(board, crossing);
    if (round.some((other) => other === cell || isTaken[other] === 1)) continue;
    const [before, after, left, right] = round.map((other) => pieces.rootOf(other));
    const isOver = (root: number): boolean => root === left || root === right;
    if (left === right || before === after || (isOver(before) && isOver(after))) continue;
    if (Math.abs(round[0] - round[1]) > LONGEST_STEP) continue;
    pieces.join(left, cell);
    pieces.join(cell, right);
    pieces.join(before, after);
    isTaken[cell] = 1;
    crossings.push(crossing);
  }
  return crossings;
}

/** The tunnel's two ends, and then the two cells that the upper passage leads to. */
function cellsRound(board: Graph, { cell, side }: WeaveCrossing): number[] {
  return [0, 2, 1, 3].map((turns) => neighbourOf(board, cell, (side + turns) & 3));
}

/** The board on which each tunnel's ends adjoin each other, and not the cell between them. */
export function wovenBoard(board: Board, crossings: readonly WeaveCrossing[]): Board {
  const { cells, sides } = board, { steps, firstStepByCell } = emptyGraph(cells, sides);
  const isCrossing = new Uint8Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++) {
      steps[cell * sides + side] = neighbourOf(board, cell, side) - cell;
    }
  }
  for (const crossing of crossings) {
    const { cell, side } = crossing, back = opposite(side);
    const [before, after] = cellsRound(board, crossing);
    steps[cell * sides + side] = steps[cell * sides + back] = 0;
    steps[before * sides + back] = after - before;
    steps[after * sides + side] = before - after;
    isCrossing[cell] = 1;
  }
  return { ...board, steps, firstStepByCell, isCrossing };
}

/** On a board of squares that is not woven: the crossing that lies between two cells, if any. */
export function crossingBetween(board: Graph, from: number, to: number): WeaveCrossing | undefined {
  for (let side = 0; side < board.sides; side++) {
    const cell = neighbourOf(board, from, side);
    if (cell !== from && cell !== to && neighbourOf(board, cell, side) === to) {
      return { cell, side };
    }
  }
}

// Opens a maze's dead ends into loops.
import type { Random } from "../../core/random.ts";
import { type Graph, type Links, neighbourOf } from "./graph.ts";
import { cellsOf, distancesOf, flood, linksOf, type Tree, treeFrom } from "./passages.ts";
import { type CarvedMaze, solve, type SolvedMaze } from "./solve.ts";

/** Opens `fraction` of the dead ends into loops, or all that have a wall to open, and solves again. */
export function braid(
  maze: CarvedMaze,
  solution: number[],
  fraction: number,
  random: Random,
): SolvedMaze {
  const { board, passages, ends } = maze, links = linksOf(board, passages);
  const tree = treeFrom(passages, ends.entrance), forks = new Forks(tree, solution);
  const isDeadEnd = (cell: number): boolean => links.degreeByCell[cell] === 1;
  const deadEnds = random.shuffle(cellsOf(tree).filter(isDeadEnd));
  let toOpen = Math.round(fraction * deadEnds.length);
  passages.reserve(toOpen);
  for (const cell of deadEnds) {
    if (toOpen <= 0) break;
    const other = isDeadEnd(cell) ? leastShortCut(board, links, forks, cell, random) : -1;
    if (other === -1) continue;
    toOpen -= isDeadEnd(other) ? 2 : 1;
    links.join(cell, other);
    passages.add(cell, other);
  }
  // The tree of shortest ways leaves the loops out, and so has dead ends that the maze lacks.
  const left = deadEnds.filter(isDeadEnd).length;
  return { ...solve(flood(links, ends.entrance), ends), deadEnds: left };
}

/** The walled-off neighbour that takes least off the solution, so that a hard maze stays hard. */
function leastShortCut(
  board: Graph,
  links: Links,
  forks: Forks,
  cell: number,
  random: Random,
): number {
  let chosen = -1, best = -Infinity;
  for (let side = 0; side < board.sides; side++) {
    const other = neighbourOf(board, cell, side);
    if (other === cell || links.has(cell, other)) continue;
    const merit = Math.min(0, forks.detourThrough(cell, other) ?? 0) + random.fraction();
    if (merit > best) [chosen, best] = [other, merit];
  }
  return chosen;
}

/** Where the way to each cell leaves the solution. */
class Forks {
  readonly stepByCell: Int32Array;
  readonly #distanceByCell: Int32Array;

  /** The tree's root is the entrance. */
  constructor(tree: Tree, solution: readonly number[]) {
    const { cells, count, from, to } = tree;
    const stepByCell = this.stepByCell = new Int32Array(cells);
    solution.forEach((cell, step) => stepByCell[cell] = step);
    for (let index = 0; index < count; index++) stepByCell[to[index]] ||= stepByCell[from[index]];
    this.#distanceByCell = distancesOf(tree);
  }

  /**
   * How much longer than the solution the way would be through the wall between two cells;
   * undefined if both leave it at one step, so that the way would have to retrace itself.
   */
  detourThrough(a: number, b: number): number | undefined {
    const stepA = this.stepByCell[a], stepB = this.stepByCell[b];
    if (stepA === stepB) return undefined;
    return this.#distanceByCell[a] + this.#distanceByCell[b] + 1 - 2 * Math.max(stepA, stepB);
  }
}

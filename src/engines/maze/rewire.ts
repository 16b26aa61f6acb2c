// Changes to a maze once it is carved: swaps that set its difficulty, and loops.
import { clamp } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Difficulty } from "../difficulty.ts";
import { forEachPair, type Graph, type Links, neighbourOf } from "./graph.ts";
import {
  cellsOf,
  distancesOf,
  flood,
  linksOf,
  type Pair,
  type Passages,
  type Tree,
  treeFrom,
} from "./passages.ts";
import { type Course, solve, type Solved } from "./solve.ts";

/** A maze as it is being worked on. */
export interface Draft {
  board: Graph;
  passages: Passages;
  course: Course;
}

/** The score to aim for, over that of the maze as carved, which is medium. */
const AIM = { easy: 0.5, hard: 2 };
/** No swap cuts the solution below this many times the straight line, where it is no puzzle. */
const LEAST_DETOUR = 1.8;
/** Each try searches the whole maze, so a large one gets fewer. */
const MOST_TRIES = 60, FEWEST_TRIES = 8, CELLS_TO_SEARCH = 6_000_000;

/**
 * Opening one wall between two wrong turns, and closing the solution between their mouths, gives a
 * new solution in what is still a tree. A few such swaps change the score far more than choosing
 * among many mazes does, and leave the algorithm's texture as it was. Only those that move the
 * score towards the aim are kept.
 */
export function reroute(
  draft: Draft,
  difficulty: Exclude<Difficulty, "medium">,
  random: Random,
): Solved {
  const { board, passages, course } = draft;
  let tree = treeFrom(passages, course.entrance), solved = solve(tree, course);
  const sign = Math.sign(AIM[difficulty] - 1), aim = AIM[difficulty] * solved.rating.score;
  let tries = clamp(CELLS_TO_SEARCH / board.cells, FEWEST_TRIES, MOST_TRIES);
  while (tries-- > 0 && sign * (aim - solved.rating.score) > 0) {
    const swap = chooseSwap(draft, new Forks(tree, solved.solution), sign, random);
    if (swap === undefined) break;
    const index = passages.indexOf(...swap.closed), before = passages.at(index);
    passages.set(index, ...swap.opened);
    const swapped = treeFrom(passages, course.entrance), tried = solve(swapped, course);
    if (sign * (tried.rating.score - solved.rating.score) > 0) [tree, solved] = [swapped, tried];
    else passages.set(index, ...before);
  }
  return solved;
}

/** Favours the swaps that most lengthen the solution, or with `sign` -1 most shorten it. */
function chooseSwap(
  { board, course }: Draft,
  forks: Forks,
  sign: number,
  random: Random,
): { opened: Pair; closed: Pair } | undefined {
  const { solution, stepByCell } = forks;
  const mostSaved = Math.max(0, solution.length - 1 - LEAST_DETOUR * course.span);
  let opened: Pair | undefined, best = 0;
  forEachPair(board, (a, b) => {
    const detour = forks.detourThrough(a, b);
    if (detour === undefined || -detour > mostSaved || sign * detour + 1 <= best) return;
    if (forks.isStep(a, b) || forks.isStep(b, a)) return;
    const merit = (sign * detour + 1) * random.fraction();
    if (merit > best) [opened, best] = [[a, b], merit];
  });
  if (opened === undefined) return undefined;
  const [first, last] = opened.map((cell) => stepByCell[cell]).sort((a, b) => a - b);
  const step = first + random.below(last - first);
  return { opened, closed: [solution[step], solution[step + 1]] };
}

/** Opens `share` of the dead ends into loops, or all that have a wall to open, and solves again. */
export function braid(draft: Draft, solution: number[], share: number, random: Random): Solved {
  const { board, passages, course } = draft, links = linksOf(board, passages);
  const tree = treeFrom(passages, course.entrance), forks = new Forks(tree, solution);
  const isDeadEnd = (cell: number): boolean => links.degreeByCell[cell] === 1;
  const deadEnds = random.shuffle(cellsOf(tree).filter(isDeadEnd));
  let toOpen = Math.round(share * deadEnds.length);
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
  return { ...solve(flood(links, course.entrance), course), deadEnds: left };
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
  constructor(tree: Tree, readonly solution: readonly number[]) {
    const { cells, count, from, to } = tree;
    const stepByCell = this.stepByCell = new Int32Array(cells);
    solution.forEach((cell, step) => stepByCell[cell] = step);
    for (let index = 0; index < count; index++) stepByCell[to[index]] ||= stepByCell[from[index]];
    this.#distanceByCell = distancesOf(tree);
  }

  /** Whether the solution goes straight from one cell to the other. */
  isStep(from: number, to: number): boolean {
    const step = this.stepByCell[from];
    return this.solution[step] === from && this.solution[step + 1] === to;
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

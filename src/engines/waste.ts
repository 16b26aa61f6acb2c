// Wasted effort: the fraction of a maze that a solver explores in vain, if they head for the goal and
// see short dead ends at a glance. It is a model, and has not been tried on people.
import { roundTo } from "../core/math.ts";
import type { Point } from "../grid/grid.ts";

/** A solver sees at a glance that a dead end is this many cells long or fewer, and spends nothing. */
export const GLANCE = 4;
/** How many steps past a fork the solver looks, to see which way comes nearer the goal. */
const LOOK_AHEAD = 3;
/** Squared distances that differ by less than this are a tie. */
const TIE = 1e-9;

/** A maze without loops, as a solver sees it. Its cells are about one passage width apart. */
export interface SolverView {
  cells: number;
  /** The most ways that lead from any cell. */
  ways: number;
  /** Where one of a cell's ways leads: to the cell itself, if it has no such way. */
  next(cell: number, way: number): number;
  /** The square of the straight distance from a cell to one at a gate. */
  squaredDistance(cell: number, gate: number): number;
}

/** A way off the solution. */
export interface WrongTurn {
  /** Where in the solution it forks. */
  step: number;
  /** Its first cell. */
  mouth: number;
  /** How many of its cells are not dismissed at a glance. */
  size: number;
}

/** From 0 to 1. A maze can be solved from either end, so the easier end counts. */
export function wasteOf(
  view: SolverView,
  solution: readonly number[],
  turns: readonly WrongTurn[],
): number {
  let forwards = 0, backwards = 0;
  for (const turn of turns) {
    forwards += turn.size * chanceOf(view, solution, turn, 1);
    backwards += turn.size * chanceOf(view, solution, turn, -1);
  }
  return roundTo(Math.min(forwards, backwards) / view.cells, 10_000);
}

/** The chance that a solver takes a wrong turn, going from the entrance (1) or the exit (-1). */
export function chanceOf(
  view: SolverView,
  solution: readonly number[],
  { step, mouth }: WrongTurn,
  heading: 1 | -1,
): number {
  const last = heading > 0 ? solution.length - 1 : 0;
  if (step === last) return 0;
  const fork = solution[step], goal = solution[last];
  const lead = nearestApproach(view, solution[step + heading], fork, goal, LOOK_AHEAD) -
    nearestApproach(view, mouth, fork, goal, LOOK_AHEAD);
  return lead > TIE ? 0.9 : lead < -TIE ? 0.1 : 0.5;
}

/** The nearest that a way comes to the goal within `steps` more steps, squared. */
function nearestApproach(
  view: SolverView,
  cell: number,
  from: number,
  goal: number,
  steps: number,
): number {
  let least = view.squaredDistance(cell, goal);
  for (let way = 0; steps > 0 && way < view.ways; way++) {
    const next = view.next(cell, way);
    if (next === cell || next === from) continue;
    least = Math.min(least, nearestApproach(view, next, cell, goal, steps - 1));
  }
  return least;
}

/** The waste of any tree of points. Cell 0 is the entrance, and each comes after its parent. */
export function wasteOfTree(
  points: readonly Point[],
  parentByCell: ArrayLike<number>,
  exit: number,
): number {
  const cells = points.length, solution = [exit], waysByCell = points.map((): number[] => []);
  for (let cell = exit; cell !== 0;) solution.push(cell = parentByCell[cell]);
  solution.reverse();
  const outwards = Int32Array.from({ length: cells - 1 }, (_, index) => index + 1);
  for (const cell of outwards) {
    waysByCell[cell].push(parentByCell[cell]);
    waysByCell[parentByCell[cell]].push(cell);
  }
  const view: SolverView = {
    cells,
    ways: waysByCell.reduce((most, { length }) => Math.max(most, length), 0),
    next: (cell, way) => waysByCell[cell][way] ?? cell,
    squaredDistance: (cell, other) => squaredDistance(points[cell], points[other]),
  };
  return wasteOf(view, solution, wrongTurnsOf(solution, parentByCell, outwards));
}

/** The wrong turns that waste effort. `outwards` lists every cell but the entrance, after its parent. */
export function wrongTurnsOf(
  solution: readonly number[],
  parentByCell: ArrayLike<number>,
  outwards: ArrayLike<number>,
): WrongTurn[] {
  // A height stops counting once it is past a glance, so a byte holds it.
  const cells = outwards.length + 1, belowByCell = new Uint8Array(cells), turns: WrongTurn[] = [];
  // In place of a size, a cell of the solution holds its step, inverted.
  const sizeByCell = new Int32Array(cells);
  solution.forEach((cell, step) => sizeByCell[cell] = ~step);
  for (let index = outwards.length - 1; index >= 0; index--) {
    const cell = outwards[index], parent = parentByCell[cell], height = belowByCell[cell] + 1;
    if (sizeByCell[cell] < 0) continue;
    const size = sizeByCell[cell] + +(height > GLANCE);
    belowByCell[parent] = Math.max(belowByCell[parent], Math.min(height, GLANCE));
    if (sizeByCell[parent] >= 0) sizeByCell[parent] += size;
    else if (size > 0) turns.push({ step: ~sizeByCell[parent], mouth: cell, size });
  }
  return turns;
}

export function squaredDistance(a: Point, b: Point): number {
  const across = a[0] - b[0], down = a[1] - b[1];
  return across * across + down * down;
}

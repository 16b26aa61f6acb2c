import { rateMaze, type Rating } from "../difficulty.ts";
import { distancesOf, type Flood, type Graph } from "./graph.ts";
import type { Passages } from "./passages.ts";

/** Where a maze starts and ends. */
interface Course {
  entrance: number;
  exit: number;
  /** The straight distance between them. */
  span: number;
}

/** A maze as it is being worked on. */
export interface Draft {
  board: Graph;
  passages: Passages;
  course: Course;
}

export interface Solved extends Flood {
  /** The shortest way from the entrance to the exit. */
  solution: number[];
  rating: Rating;
}

/** Takes a flood from the entrance. */
export function solve(reached: Flood, { entrance, exit, span }: Course): Solved {
  const solution = [exit];
  for (let cell = exit; cell !== entrance;) solution.push(cell = reached.parentByCell[cell]);
  solution.reverse();
  const wrongTurnDepths = measureWrongTurns(reached, solution);
  const rating = rateMaze({ length: solution.length - 1, span, wrongTurnDepths });
  return { ...reached, solution, rating };
}

const ON_SOLUTION = -1;

/** How far each way off the solution leads. Nobody turns off at the exit. */
function measureWrongTurns({ order, parentByCell }: Flood, solution: number[]): number[] {
  /** The most steps that can be taken beyond each cell, away from the entrance. */
  const reachByCell = new Int32Array(order.length), exit = solution.at(-1), depths: number[] = [];
  for (const cell of solution) reachByCell[cell] = ON_SOLUTION;
  for (let index = order.length - 1; index > 0; index--) {
    const cell = order[index], parent = parentByCell[cell], depth = reachByCell[cell] + 1;
    if (reachByCell[parent] !== ON_SOLUTION) {
      reachByCell[parent] = Math.max(reachByCell[parent], depth);
    } else if (depth > 0 && parent !== exit) depths.push(depth);
  }
  return depths;
}

/** How each cell hangs from the solution. */
export class Forks {
  /** The step of the solution where the way to each cell leaves it. */
  readonly stepByCell: Int32Array;
  readonly #distanceByCell: Int32Array;

  constructor(solved: Solved) {
    const { order, parentByCell, solution } = solved;
    const stepByCell = this.stepByCell = new Int32Array(order.length).fill(-1);
    solution.forEach((cell, step) => stepByCell[cell] = step);
    for (const cell of order) {
      if (stepByCell[cell] === -1) stepByCell[cell] = stepByCell[parentByCell[cell]];
    }
    this.#distanceByCell = distancesOf(solved);
  }

  /**
   * How much longer than the solution the way would be through the wall between two cells;
   * undefined if both hang from one step, so that the way would have to retrace itself.
   */
  detourThrough(a: number, b: number): number | undefined {
    const stepA = this.stepByCell[a], stepB = this.stepByCell[b];
    if (stepA === stepB) return undefined;
    return this.#distanceByCell[a] + this.#distanceByCell[b] + 1 - 2 * Math.max(stepA, stepB);
  }
}

import { rateMaze, type Rating } from "../difficulty.ts";
import { distancesOf, type Flood, flood, type Graph, type Links, neighbourOf } from "./graph.ts";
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
  /** These two hold the same pairs: one in order, and one by cell. */
  passages: Passages;
  links: Links;
  course: Course;
}

export interface Solved extends Flood {
  /** The shortest way from the entrance to the exit. */
  solution: number[];
  rating: Rating;
}

export function solve({ passages, links, course: { entrance, exit, span } }: Draft): Solved {
  const hasLoops = passages.count >= links.cells;
  const { order, parentByCell } = flood(links, entrance, hasLoops ? "breadth" : "depth");
  const solution = [exit];
  for (let cell = exit; cell !== entrance;) solution.push(cell = parentByCell[cell]);
  solution.reverse();

  /** The most steps that can be taken beyond each cell, away from the entrance. */
  const reachByCell = new Int32Array(links.cells);
  for (let index = order.length - 1; index > 0; index--) {
    const cell = order[index], parent = parentByCell[cell];
    reachByCell[parent] = Math.max(reachByCell[parent], reachByCell[cell] + 1);
  }
  const wrongTurnDepths: number[] = [];
  for (let step = 0; step < solution.length - 1; step++) {
    const cell = solution[step];
    for (let side = 0; side < links.sides; side++) {
      const turn = neighbourOf(links, cell, side);
      if (turn === cell || turn === solution[step + 1] || parentByCell[turn] !== cell) continue;
      wrongTurnDepths.push(reachByCell[turn] + 1);
    }
  }
  const rating = rateMaze({ length: solution.length - 1, span, wrongTurnDepths });
  return { order, parentByCell, solution, rating };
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

// Finds the way through a maze, and measures the wrong turns along it.
import { rateMaze, type Rating } from "../difficulty.ts";
import type { Tree } from "./passages.ts";

/** Where a maze starts and ends. */
export interface Course {
  entrance: number;
  exit: number;
  /** The straight distance between them. */
  span: number;
}

export interface Solved {
  /** The cells from the entrance to the exit. */
  solution: number[];
  rating: Rating;
}

/**
 * The tree may have any root, so a maze that grew outwards is solved just as it was carved. The ways
 * from the two gates to the root meet, and go on as one more wrong turn, the trunk:
 *
 *     entrance ─────┬───── exit
 *                   │ trunk
 *                  root
 */
export function solve(tree: Tree, { entrance, exit, span }: Course): Solved {
  const wayIn = wayToRoot(tree, entrance), wayOut = wayToRoot(tree, exit);
  let shared = 1;
  while (wayIn.at(-1 - shared) === wayOut.at(-1 - shared)) shared++;
  const trunk = wayIn.slice(-shared);
  const solution = wayIn.slice(0, -shared).concat(trunk[0], wayOut.slice(0, -shared).reverse());
  const wrongTurnDepths = measureWrongTurns(tree, solution, trunk);
  return { solution, rating: rateMaze({ length: solution.length - 1, span, wrongTurnDepths }) };
}

function wayToRoot({ count, from, to }: Tree, cell: number): number[] {
  const way = [cell];
  for (let index = count - 1; index >= 0; index--) {
    if (to[index] === cell) way.push(cell = from[index]);
  }
  return way;
}

/** How far each way off the solution leads. Nobody turns off at the exit. */
function measureWrongTurns(tree: Tree, solution: number[], trunk: number[]): number[] {
  const { cells, count, from, to } = tree, exit = solution.at(-1), depths: number[] = [];
  /**
   * The most steps that lead on from each cell, away from the root. On the solution it is -1, and
   * along the trunk -2, -3 and so on.
   */
  const heightByCell = new Int32Array(cells);
  for (let step = 0; step < solution.length; step++) heightByCell[solution[step]] = -1;
  for (let step = 1; step < trunk.length; step++) heightByCell[trunk[step]] = -1 - step;
  let trunkDepth = trunk.length - 1;
  for (let index = count - 1; index >= 0; index--) {
    const parent = from[index], height = heightByCell[parent], depth = heightByCell[to[index]] + 1;
    if (height >= 0) heightByCell[parent] = Math.max(height, depth);
    else if (depth <= 0) continue;
    else if (height < -1) trunkDepth = Math.max(trunkDepth, depth - 1 - height);
    else if (parent !== exit) depths.push(depth);
  }
  if (trunkDepth > 0 && trunk[0] !== exit) depths.push(trunkDepth);
  return depths;
}

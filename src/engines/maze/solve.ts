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
  const { count, from, to } = tree;
  const wayIn = [entrance], wayOut = [exit], trunk: number[] = [];
  for (let index = count - 1, a = entrance, b = exit; index >= 0; index--) {
    const cell = to[index];
    if (cell === a && cell === b) trunk.push(a = b = from[index]);
    else if (cell === a) wayIn.push(a = from[index]);
    else if (cell === b) wayOut.push(b = from[index]);
  }
  const meeting = wayOut.pop()!, solution = wayIn.concat(wayOut.reverse());
  const wrongTurnDepths = measureWrongTurns(tree, solution, trunk, meeting);
  return { solution, rating: rateMaze({ length: solution.length - 1, span, wrongTurnDepths }) };
}

/** How far each way off the solution leads. Nobody turns off at the exit. */
function measureWrongTurns(
  tree: Tree,
  solution: number[],
  trunk: number[],
  meeting: number,
): number[] {
  const { cells, count, from, to } = tree, exit = solution.at(-1), depths: number[] = [];
  /**
   * The most steps that lead on from each cell, away from the root. On the solution it is -1, and
   * along the trunk -2, -3 and so on.
   */
  const heightByCell = new Int32Array(cells);
  for (let step = 0; step < solution.length; step++) heightByCell[solution[step]] = -1;
  for (let step = 0; step < trunk.length; step++) heightByCell[trunk[step]] = -2 - step;
  let trunkDepth = trunk.length;
  for (let index = count - 1; index >= 0; index--) {
    const parent = from[index], height = heightByCell[parent], depth = heightByCell[to[index]] + 1;
    if (height >= 0) heightByCell[parent] = Math.max(height, depth);
    else if (depth <= 0) continue;
    else if (height < -1) trunkDepth = Math.max(trunkDepth, depth - 1 - height);
    else if (parent !== exit) depths.push(depth);
  }
  if (trunkDepth > 0 && meeting !== exit) depths.push(trunkDepth);
  return depths;
}

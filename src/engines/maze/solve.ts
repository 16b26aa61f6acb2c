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
  const { wayIn, wayOut, trunk } = climbToRoot(tree, entrance, exit);
  const meeting = wayOut.pop()!, solution = wayIn.concat(wayOut.reverse());
  const turns = measureWrongTurns(tree, markWays(tree, solution, trunk), exit, trunk.length);
  const wrongTurnDepths = turns.depths;
  if (meeting !== exit) wrongTurnDepths.push(turns.trunkDepth);
  return { solution, rating: rateMaze({ length: solution.length - 1, span, wrongTurnDepths }) };
}

/** The ways from the gates up to the cell where they meet, and the trunk beyond it. */
function climbToRoot(
  { count, from, to }: Tree,
  entrance: number,
  exit: number,
): { wayIn: number[]; wayOut: number[]; trunk: number[] } {
  const wayIn = [entrance], wayOut = [exit], trunk: number[] = [], ways = { wayIn, wayOut, trunk };
  for (let index = count - 1, a = entrance, b = exit; index >= 0; index--) {
    const cell = to[index], parent = from[index], isIn = cell === a, isOut = cell === b;
    if (isIn) a = parent;
    if (isOut) b = parent;
    if (isIn || isOut) (isIn ? (isOut ? trunk : wayIn) : wayOut).push(parent);
  }
  return ways;
}

/** Marks the solution with -1, and the trunk with -2, -3 and so on. Other cells are 0. */
function markWays({ cells }: Tree, solution: number[], trunk: number[]): Int32Array {
  const markByCell = new Int32Array(cells);
  solution.forEach((cell) => markByCell[cell] = -1);
  trunk.forEach((cell, step) => markByCell[cell] = -2 - step);
  return markByCell;
}

/**
 * How far each way off the solution leads. Nobody turns off at the exit. From the dead ends
 * inwards, each unmarked cell takes its height: the most steps that lead on from it.
 */
function measureWrongTurns(
  { count, from, to }: Tree,
  heightByCell: Int32Array,
  exit: number,
  trunkLength: number,
): { depths: number[]; trunkDepth: number } {
  const turns = { depths: [] as number[], trunkDepth: trunkLength };
  for (let index = count - 1; index >= 0; index--) {
    const parent = from[index], height = heightByCell[parent], depth = heightByCell[to[index]] + 1;
    if (height >= 0) heightByCell[parent] = Math.max(height, depth);
    else if (depth <= 0) continue;
    else if (height < -1) turns.trunkDepth = Math.max(turns.trunkDepth, depth - 1 - height);
    else if (parent !== exit) turns.depths.push(depth);
  }
  return turns;
}

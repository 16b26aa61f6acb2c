// Finds the way through a maze, and measures the wrong turns along it.
import { rateMaze, type Rating } from "../difficulty.ts";
import { type SolverView, squaredDistance, wasteOf, wrongTurnsOf } from "../waste.ts";
import { type Board, centreOf } from "./board.ts";
import { neighbourOf } from "./graph.ts";
import { type Passages, shortestWays, type Tree } from "./passages.ts";

/** Where a maze starts and ends. */
export interface Ends {
  entrance: number;
  exit: number;
  /** The straight distance between them. */
  span: number;
}

/** A maze as it is being worked on. */
export interface CarvedMaze {
  board: Board;
  passages: Passages;
  ends: Ends;
}

export interface SolvedMaze {
  /** The cells from the entrance to the exit. */
  solution: number[];
  rating: Rating;
  deadEnds: number;
}

/**
 * The tree may have any root, so a maze that grew outwards is solved just as it was carved. The ways
 * from the two gates to the root meet, and go on as one more wrong turn, the trunk:
 *
 *     entrance ─────┬───── exit
 *                   │ trunk
 *                  root
 */
export function solve(tree: Tree, { entrance, exit, span }: Ends): SolvedMaze {
  const heightByCell = tree.scratch?.fill(0) ?? new Int32Array(tree.cells);
  const climb = climbToRoot(tree, entrance, exit, heightByCell);
  const meeting = climb.cells[climb.inEnd], solution = joinWays(climb);
  const root = tree.from[0], trunkDepth = ON_SOLUTION - heightByCell[root];
  const turns: WrongTurns = { depths: [], trunkDepth, tips: new Set([entrance, exit, root]) };
  if (meeting !== root || (root !== entrance && root !== exit)) turns.tips.delete(meeting);
  const leaves = measureWrongTurns(tree, heightByCell, exit, turns);
  const wrongTurnDepths = turns.depths;
  if (meeting !== exit) wrongTurnDepths.push(turns.trunkDepth);
  return {
    solution,
    rating: rateMaze({ length: solution.length - 1, span, wrongTurnDepths }),
    deadEnds: leaves + turns.tips.size,
  };
}

/** The mark of the solution's cells. Along the trunk, the marks go on: -2, -3 and so on. */
const ON_SOLUTION = -1;

/** `cells` holds the way from the entrance up to `inEnd`, and the way to the exit from `outStart`. */
interface Climb {
  cells: Int32Array;
  /** Both places hold the cell where the ways meet. */
  inEnd: number;
  outStart: number;
}

/** Climbs from both gates at once. It marks the ways until they meet, and the trunk beyond. */
function climbToRoot(tree: Tree, entrance: number, exit: number, markByCell: Int32Array): Climb {
  const { count, from, to } = tree, cells = new Int32Array(tree.cells + 1);
  const climb = { cells, inEnd: 0, outStart: tree.cells };
  markByCell[cells[0] = entrance] = markByCell[cells[tree.cells] = exit] = ON_SOLUTION;
  for (let index = count - 1, a = entrance, b = exit; index >= 0; index--) {
    const cell = to[index];
    if (cell !== a && cell !== b) continue;
    const parent = from[index];
    markByCell[parent] = markByCell[cell] - +(a === b);
    if (a === b) a = b = parent;
    else if (cell === a) cells[++climb.inEnd] = a = parent;
    else cells[--climb.outStart] = b = parent;
  }
  return climb;
}

function joinWays({ cells, inEnd, outStart }: Climb): number[] {
  cells.copyWithin(inEnd, outStart);
  const solution = new Array<number>(inEnd + cells.length - outStart);
  for (let step = 0; step < solution.length; step++) solution[step] = cells[step];
  return solution;
}

interface WrongTurns {
  /** How far each way off the solution leads, but for the trunk. Nobody turns off at the exit. */
  depths: number[];
  trunkDepth: number;
  /** The ends of the marked ways, each a dead end unless a way turns off there. */
  tips: Set<number>;
}

/**
 * From the leaves inwards, each unmarked cell takes its height: the most steps that lead on from
 * it. Returns how many of those cells are dead ends.
 */
function measureWrongTurns(
  { count, from, to }: Tree,
  heightByCell: Int32Array,
  exit: number,
  turns: WrongTurns,
): number {
  let leaves = 0;
  for (let index = count - 1; index >= 0; index--) {
    const parent = from[index], height = heightByCell[parent], depth = heightByCell[to[index]] + 1;
    leaves += +(depth === 1);
    if (height >= 0) heightByCell[parent] = Math.max(height, depth);
    else if (depth > 0) {
      turns.tips.delete(parent);
      turns.trunkDepth = Math.max(turns.trunkDepth, height < ON_SOLUTION ? depth - 1 - height : 0);
      if (height === ON_SOLUTION && parent !== exit) turns.depths.push(depth);
    }
  }
  return leaves;
}

/** In a maze with loops, this is the waste of the shortest ways from the entrance. */
export function measureWaste({ board, passages, ends }: CarvedMaze, solution: number[]): number {
  const { cells, count, from, to, scratch } = shortestWays(board, passages, ends.entrance);
  const parentByCell = scratch ?? new Int32Array(cells);
  for (let index = 0; index < count; index++) parentByCell[to[index]] = from[index];
  parentByCell[ends.entrance] = -1;
  const view: SolverView = {
    cells,
    ways: board.sides,
    next: (cell, side) => {
      const other = neighbourOf(board, cell, side);
      return parentByCell[cell] === other || parentByCell[other] === cell ? other : cell;
    },
    squaredDistance: (cell, gate) => squaredDistance(centreOf(board, cell), centreOf(board, gate)),
  };
  return wasteOf(view, solution, wrongTurnsOf(solution, parentByCell, to.subarray(0, count)));
}

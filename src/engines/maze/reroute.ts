// Difficulty. Opening one wall between two wrong turns, and closing the solution between their
// mouths, gives a new solution in what is still a tree. A few such swaps change the score far more
// than choosing among many mazes does, and leave the algorithm's texture as it was.
import { clamp } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import type { Difficulty } from "../difficulty.ts";
import { forEachPair } from "./graph.ts";
import type { Pair } from "./passages.ts";
import { type Draft, Forks, solve, type Solved } from "./solve.ts";

/** The score to aim for, over that of the maze as carved. */
const AIM: Record<Difficulty, number> = { easy: 0.5, medium: 1, hard: 2 };
/** No swap cuts the solution below this many times the straight line, where it is no puzzle. */
const LEAST_DETOUR = 1.8;
/** Each try searches the whole maze, so a large one gets fewer. */
const MOST_TRIES = 60, FEWEST_TRIES = 8, CELLS_TO_SEARCH = 6_000_000;

/** Moves the score towards the aim, and keeps only the swaps that do so. */
export function reroute(draft: Draft, difficulty: Difficulty, random: Random): Solved {
  const { board, passages, course } = draft;
  const solveDraft = (): Solved => solve(passages.hangFrom(course.entrance), course);
  let solved = solveDraft();
  const sign = Math.sign(AIM[difficulty] - 1), aim = AIM[difficulty] * solved.rating.score;
  let tries = clamp(CELLS_TO_SEARCH / board.cells, FEWEST_TRIES, MOST_TRIES);
  while (tries-- > 0 && sign * (aim - solved.rating.score) > 0) {
    const swap = chooseSwap(draft, solved, sign, random);
    if (swap === undefined) break;
    const index = passages.indexOf(...swap.closed), before = passages.at(index);
    passages.set(index, ...swap.opened);
    const tried = solveDraft();
    if (sign * (tried.rating.score - solved.rating.score) > 0) solved = tried;
    else passages.set(index, ...before);
  }
  return solved;
}

/** Favours the swaps that most lengthen the solution, or with `sign` -1 most shorten it. */
function chooseSwap(
  { board, course }: Draft,
  solved: Solved,
  sign: number,
  random: Random,
): { opened: Pair; closed: Pair } | undefined {
  const forks = new Forks(solved), { parentByCell, solution } = solved;
  const mostSaved = Math.max(0, solution.length - 1 - LEAST_DETOUR * course.span);
  let opened: Pair | undefined, best = 0;
  forEachPair(board, (a, b) => {
    const detour = forks.detourThrough(a, b);
    if (detour === undefined || -detour > mostSaved || sign * detour + 1 <= best) return;
    if (parentByCell[a] === b || parentByCell[b] === a) return;
    const merit = (sign * detour + 1) * random.fraction();
    if (merit > best) [opened, best] = [[a, b], merit];
  });
  if (opened === undefined) return undefined;
  const [first, last] = opened.map((cell) => forks.stepByCell[cell]).sort((a, b) => a - b);
  const step = first + random.below(last - first);
  return { opened, closed: [solution[step], solution[step + 1]] };
}

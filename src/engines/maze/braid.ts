import type { Random } from "../../core/random.ts";
import { flood, type Graph, Links, neighbourOf } from "./graph.ts";
import { type Draft, Forks, solve, type Solved } from "./solve.ts";

/** Opens `share` of the dead ends into loops, or all that have a wall to open, and solves again. */
export function braid(draft: Draft, solved: Solved, share: number, random: Random): Solved {
  const { board, passages, course } = draft, forks = new Forks(solved);
  const links = new Links(board.cells, board.sides);
  passages.forEach((from, to) => links.join(from, to));
  const isDeadEnd = (cell: number): boolean => links.degreeByCell[cell] === 1;
  const deadEnds = random.shuffle(solved.order.filter(isDeadEnd));
  let toOpen = Math.round(share * deadEnds.length);
  for (const cell of deadEnds) {
    if (toOpen <= 0) break;
    const other = isDeadEnd(cell) ? leastShortCut(board, links, forks, cell, random) : -1;
    if (other === -1) continue;
    toOpen -= isDeadEnd(other) ? 2 : 1;
    links.join(cell, other);
    passages.add(cell, other);
  }
  return solve(flood(links, course.entrance), course);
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

import type { Random } from "../../core/random.ts";
import { type Links, neighbourOf } from "./graph.ts";
import { type Draft, Forks, type Solved } from "./solve.ts";

export function countDeadEnds({ degreeByCell }: Links): number {
  let count = 0;
  for (let cell = 0; cell < degreeByCell.length; cell++) count += Number(degreeByCell[cell] === 1);
  return count;
}

/** Opens `share` of the dead ends into loops, or all that have a wall to open. */
export function braid(draft: Draft, solved: Solved, share: number, random: Random): void {
  const { links, passages } = draft, forks = new Forks(solved);
  const deadEnds = random.shuffle(solved.order.filter((cell) => links.degreeByCell[cell] === 1));
  let toOpen = Math.round(share * deadEnds.length);
  for (const cell of deadEnds) {
    if (toOpen <= 0) return;
    const other = links.degreeByCell[cell] === 1 ? leastShortCut(draft, forks, cell, random) : -1;
    if (other === -1) continue;
    toOpen -= links.degreeByCell[other] === 1 ? 2 : 1;
    links.join(cell, other);
    passages.add(cell, other);
  }
}

/** The walled-off neighbour that takes least off the solution, so that a hard maze stays hard. */
function leastShortCut(
  { board, links }: Draft,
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

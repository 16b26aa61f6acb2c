// Reversing a piece of wall moves its gap: one door shuts and another opens. Annealing those moves
// steers the solution while the walls stay where they grew, with no knowledge of it, so that nothing
// in their pattern can give it away.
import type { Random } from "../../core/random.ts";
import { squaredDistance } from "../waste.ts";
import type { Aims } from "./aims.ts";
import { type Beads, NONE } from "./beads.ts";
import { PassageTree } from "./passages.ts";
import type { WallPieces } from "./pieces.ts";
import { isAlongBorder } from "./solution.ts";

// Every miss is counted in lengths of passage.
/** Near enough, as a fraction of the length wanted. */
const NEAR_ENOUGH = 0.05;
/** The fraction of the solution that may run along the border for free, and the cost of any more. */
const FREE_BORDER = 0.2, BORDER_COST = 4;
/** To miss the waste by a tenth is as bad as to miss the length by this many tenths. */
const WASTE_COST = 3;
/** The fraction of the solution that should lie in a picture's subject. */
const IN_SUBJECT = 0.35;
/** What it costs to pass a peak further off than the reach. All but the first cost half. */
const PEAK_COST = 10;

const MOVES_PER_PIECE = 20, MOST_MOVES = 15_000;
/** The miss that is good enough grows with each move, up to this fraction of the length. */
const SETTLING = 0.25;
/** How much worse a move may make things, at the start. */
const FIRST_TEMPERATURE = 60;
/** The fraction of moves that shut a door on the solution. In a large maze, few others matter. */
const ON_SOLUTION = 0.5;

/** Reverses pieces until the solution meets its aims, or the moves run out. Gives its length. */
export function steerSolution(pieces: WallPieces, aims: Aims, random: Random): number {
  const tree = new PassageTree(pieces.mapCorridors()),
    costs = new SolutionCost(tree, pieces.beads, aims);
  const reversible = pieces.reversible();
  const moves = Math.min(MOST_MOVES, MOVES_PER_PIECE * reversible.length);
  let way = tree.wayBack(), miss = costs.missOf(way, Infinity), onWay: number[] = [];
  const isOnWay = new Uint8Array(tree.points.length);
  const findPiecesOnWay = (): number[] => {
    isOnWay.fill(0);
    for (const node of way) isOnWay[node] = 1;
    return reversible.filter((piece) =>
      pieces.doorsOf(piece).some((door) => {
        const node = tree.nodeBeyond(door);
        return node !== NONE && isOnWay[node];
      })
    );
  };
  // A length or waste that cannot be had exactly is not worth all the moves, but a peak is.
  const settling = aims.peaks.length === 0 ? SETTLING * aims.length : 0;
  for (let move = 0; move < moves; move++) {
    if (miss <= settling * move / moves) break;
    if (move % Math.ceil(reversible.length / 8) === 0) onWay = findPiecesOnWay();
    const isAimed = onWay.length > 0 && random.fraction() < ON_SOLUTION;
    const piece = random.pick(isAimed ? onWay : reversible), doors = pieces.doorsOf(piece);
    if (!pieces.canReverse(piece) || !tree.swap(...doors)) continue;
    const allowed = miss + FIRST_TEMPERATURE * (1 - move / moves) * random.fraction();
    const newWay = tree.wayBack(), newMiss = costs.missOf(newWay, allowed);
    if (newMiss > allowed) tree.swap(...doors);
    else {
      pieces.reverse(piece);
      [way, miss] = [newWay, newMiss];
    }
  }
  return way.reduce((sum, node) => sum + tree.step[node], 0);
}

/** Says how far a solution is from its aims. */
class SolutionCost {
  readonly #isAlongBorder: Uint8Array;
  readonly #isInSubject: Uint8Array;

  constructor(readonly tree: PassageTree, beads: Beads, readonly aims: Aims) {
    this.#isAlongBorder = Uint8Array.from(tree.points, (point) => +isAlongBorder(beads, point));
    this.#isInSubject = Uint8Array.from(
      tree.points,
      (point) => +(aims.isInSubject?.(point) ?? true),
    );
  }

  /** 0 if it meets them all. Once the miss is over `allowed`, the rest is not reckoned. */
  missOf(way: readonly number[], allowed: number): number {
    const { tree, aims } = this;
    let length = 0, borderLength = 0, subjectLength = 0;
    for (const node of way) {
      length += tree.step[node];
      borderLength += tree.step[node] * this.#isAlongBorder[node];
      subjectLength += tree.step[node] * this.#isInSubject[node];
    }
    let miss = Math.max(0, Math.abs(length - aims.length) - NEAR_ENOUGH * aims.length) +
      BORDER_COST * Math.max(0, borderLength - FREE_BORDER * length) +
      Math.max(0, IN_SUBJECT * length - subjectLength);
    aims.peaks.forEach((peak, rank) => {
      let least = Infinity;
      for (const node of way) least = Math.min(least, squaredDistance(tree.points[node], peak));
      miss += PEAK_COST * (rank === 0 ? 1 : 0.5) * Math.max(0, Math.sqrt(least) - aims.reach);
    });
    if (miss > allowed) return miss;
    const [least, most] = aims.waste, [low, high] = tree.waste(way);
    return miss + WASTE_COST * aims.length * (Math.max(0, least - low) + Math.max(0, high - most));
  }
}

/** How one round of digging goes about it. */
export interface Tactics {
  /** Follows veins, rather than the shortest way. */
  wanders: boolean;
  /** Forgets where digging has failed, since detours soon grow too crooked for most samples. */
  startsAfresh: boolean;
  /** Fills in a stray region of any size, rather than only a small one. */
  fillsIn: boolean;
  /** Lets a way open by closing another, which may have been a spare. */
  tradesWays: boolean;
  /** Redraws the ground where digging fails, as it may leave no room for a way through. */
  reshapes: boolean;
  /** As a last resort, redraws the gaps whatever that breaks. */
  scrambles: boolean;
  /** How much wider than usual a redrawn box may be. */
  reach: number;
}

const FURTHEST_REACH = 12;

/** Bolder tactics take turns as fruitless rounds mount, each to its own beat so that they mix. */
export function tacticsFor(effort: number, n: number): Tactics {
  return {
    // Windows of 2 can draw any bend.
    wanders: n === 2 && effort === 0,
    startsAfresh: effort % 3 === 0,
    fillsIn: effort > 2 && effort % 2 === 1,
    tradesWays: effort % 4 === 1,
    reshapes: effort > 1,
    scrambles: effort % 9 === 8,
    reach: Math.min(effort, FURTHEST_REACH),
  };
}

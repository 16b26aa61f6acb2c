import type { Puzzle } from "./solver.ts";

export const FIRST_RADIUS = 3;
const GROWTH = 1.5;

// The budget counts the slots reopened since the map was last nearer to done than ever before. Its
// fixed part is shared among the words of a domain, so that any model gives up in about equal time.
const BUDGET = 6_000_000;
const BUDGET_PER_SLOT = 12;

interface Repair {
  radius: number;
  /** The repair has worked once fewer slots than this are undecided. */
  goal: number;
}

/**
 * Chooses how much to reopen round each dead end. Two repairs of one size that have not worked
 * make way for one of the next size, so the radii run 3, 5, 3, 8, 3, 5, 3, 12, … and each scale
 * gets a like share of the time. A repair that works is forgotten, so that the ordinary dead ends
 * met while refilling a large square do not make the next square larger.
 */
export class Repairs {
  /** The repairs that have yet to work, largest first. */
  readonly #pending: Repair[] = [];
  readonly #longestSide: number;
  readonly #budget: number;
  #spent = 0;
  #fewestUndecided = Infinity;

  constructor({ lattice: { width, height, count }, wave }: Puzzle) {
    this.#longestSide = Math.max(width, height);
    this.#budget = BUDGET / (2 + wave.words) + BUDGET_PER_SLOT * count;
  }

  /** Takes note of how far the solver has come. */
  advance(undecided: number): void {
    const pending = this.#pending;
    while (pending.length > 0 && undecided < pending[pending.length - 1].goal) pending.pop();
    if (undecided >= this.#fewestUndecided) return;
    this.#fewestUndecided = undecided;
    this.#spent = 0;
  }

  /** The radius of the square to reopen at a dead end. */
  nextRadius(undecided: number): number {
    let radius = FIRST_RADIUS;
    while (this.#pending.at(-1)?.radius === radius) {
      this.#pending.pop();
      radius = Math.ceil(radius * GROWTH);
    }
    if (radius < this.#longestSide) {
      this.#pending.push({ radius, goal: undecided - radius * radius });
    }
    return radius;
  }

  /** Pays for reopening some slots. False once the budget is spent. */
  afford(slots: number): boolean {
    return (this.#spent += slots) <= this.#budget;
  }
}

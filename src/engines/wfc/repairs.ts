import { clamp } from "../../core/math.ts";
import { DISTRICT } from "./agenda.ts";
import type { Puzzle } from "./puzzle.ts";

export const FIRST_RADIUS = 3;
const GROWTH = 1.5;
/**
 * On a small map a large square is almost a fresh start, which helps. On a large one it is a hole
 * with a long rim to match, so more tries go before each larger size.
 */
const LARGE_RADIUS = 18, LARGE_TRIES = 4;

// The budget counts the slots reopened since the map was last nearer to done than ever before. It
// is some refills of the whole map, held between two amounts of work, and a few more on any map. Those
// stop growing at 512², since a dead end that no square of that size mends is there to stay.
const REFILLS = 400, SURE_REFILLS = 12, LARGEST_REFILL = 512 * 512;
const LEAST_WORK = 3_000_000, MOST_WORK = 36_000_000;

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
    // The work of filling a slot grows with the words of its domain.
    const cost = 2 + wave.words;
    this.#longestSide = Math.max(width, height);
    this.#budget = clamp(REFILLS * count, LEAST_WORK / cost, MOST_WORK / cost) +
      SURE_REFILLS * Math.min(count, LARGEST_REFILL);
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
    while (this.#pending.at(-this.#triesAt(radius))?.radius === radius) {
      this.#pending.length -= this.#triesAt(radius);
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

  /** How many repairs of one size may be pending before the next size is tried. */
  #triesAt(radius: number): number {
    return radius >= LARGE_RADIUS && this.#longestSide > DISTRICT ? LARGE_TRIES : 1;
  }
}

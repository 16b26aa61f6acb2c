import { pointOf } from "../../grid/grid.ts";
import type { Random } from "../../core/random.ts";
import { Agenda } from "./agenda.ts";
import { Chooser, type Lean } from "./chooser.ts";
import { boxAround } from "./lattice.ts";
import type { Limit } from "./limiter.ts";
import type { Puzzle } from "./puzzle.ts";
import { FIRST_RADIUS, Repairs } from "./repairs.ts";

/** Redoing an area may meet one dead end for this many slots, and one more. Then it gives up. */
const SLOTS_PER_REPAIR = 100;

export interface Search {
  random: Random;
  leans: readonly Lean[];
  /** Hears of each slot that changes. */
  onChange?: (slot: number) => void;
}

export interface Failure {
  slot: number;
  /** Whether there is certainly no solution, rather than none within the budget. */
  proven: boolean;
  steps: number;
}

/** Decides the slots of a wave one by one, and repairs the dead ends that this runs into. */
export class Solver {
  readonly #puzzle: Puzzle;
  readonly #agenda: Agenda;
  readonly #chooser: Chooser;
  /** The domains before the first decision, to which a reopened slot returns. */
  readonly #start: Int32Array;

  constructor(puzzle: Puzzle, { random, leans, onChange }: Search) {
    const { lattice, wave } = this.#puzzle = puzzle;
    const agenda = this.#agenda = new Agenda(lattice, wave.entropies, random);
    this.#chooser = new Chooser(puzzle, leans, random);
    this.#start = wave.domains.slice();
    wave.onChange = (slot: number): void => {
      agenda.update(slot);
      onChange?.(slot);
    };
    for (let slot = 0; onChange && slot < lattice.count; slot++) onChange(slot);
  }

  /** Decides every slot, the anchors first, or says where it could not. */
  solve(anchors: readonly number[]): Failure | undefined {
    const { lattice, wave } = this.#puzzle, agenda = this.#agenda;
    const repairs = new Repairs(this.#puzzle);
    // Until a guess stands, whatever the wave has ruled out is ruled out in every solution.
    let hasGuessed = anchors.length > 0;
    for (const slot of anchors) {
      if (!wave.isDecided(slot)) this.#try(slot, this.#chooser.patternFor(slot));
    }
    for (let steps = 1; agenda.undecided > 0; steps++) {
      const slot = agenda.first(), pattern = this.#chooser.patternFor(slot);
      if (this.#try(slot, pattern)) {
        hasGuessed = true;
        repairs.advance(agenda.undecided);
      } else if (!this.#ruleOut(slot, pattern)) {
        const square = this.#squareAround(slot, repairs.nextRadius(agenda.undecided));
        if (!hasGuessed || !repairs.afford(square.length)) {
          return { slot, proven: !hasGuessed, steps };
        }
        // Filling row by row leaves fewer holes, whose rims may be impossible to match.
        for (const slot of square) agenda.dropLot(slot);
        wave.reopen(square, this.#start);
        hasGuessed = square.length < lattice.count;
      }
    }
  }

  /**
   * Decides some slots of a finished wave afresh, within `limits`, and gives each its pattern in
   * `favourites` where that still fits. False if it cannot, which leaves the slots undecided.
   */
  redo(slots: readonly number[], limits: Limit[], favourites: readonly number[]): boolean {
    const { wave } = this.#puzzle;
    if (!this.#reopenWithin(slots, limits)) return false;
    favourites.forEach((pattern, index) => {
      const slot = slots[index];
      if (!wave.isDecided(slot) && wave.allows(slot, pattern)) this.#try(slot, pattern);
    });
    for (let repairs = 0; this.#agenda.undecided > 0;) {
      const slot = this.#agenda.first(), pattern = this.#chooser.patternFor(slot);
      if (this.#try(slot, pattern) || this.#ruleOut(slot, pattern)) continue;
      if (repairs++ > slots.length / SLOTS_PER_REPAIR) return false;
      const square = new Set(this.#squareAround(slot, FIRST_RADIUS + repairs % 4));
      if (!this.#reopenWithin(slots.filter((slot) => square.has(slot)), limits)) return false;
    }
    return true;
  }

  /** Whether a slot could take some pattern of a set before the first decision. */
  couldTake([slot, set]: Limit): boolean {
    return set.some((bits, word) => (bits & this.#start[slot * set.length + word]) !== 0);
  }

  #squareAround(slot: number, radius: number): number[] {
    const { lattice } = this.#puzzle;
    return lattice.slotsIn(boxAround(pointOf(lattice, slot), radius));
  }

  #reopenWithin(slots: readonly number[], limits: Limit[]): boolean {
    const { wave } = this.#puzzle;
    wave.reopen(slots, this.#start);
    for (const [slot, set] of limits) wave.keep(slot, set);
    return wave.settle();
  }

  #try(slot: number, pattern: number): boolean {
    this.#puzzle.wave.choose(slot, pattern);
    return this.#puzzle.wave.settle();
  }

  #ruleOut(slot: number, pattern: number): boolean {
    this.#puzzle.wave.ban(slot, pattern);
    return this.#puzzle.wave.settle();
  }
}

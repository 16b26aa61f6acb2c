import { pointOf } from "../../core/grid.ts";
import type { Random } from "../../core/random.ts";
import { Agenda } from "./agenda.ts";
import { lowestBit } from "./bits.ts";
import { Entropies } from "./entropies.ts";
import { boxAround, type Lattice } from "./lattice.ts";
import type { Model } from "./model.ts";
import { FIRST_RADIUS, Repairs } from "./repairs.ts";
import type { Wave } from "./wave.ts";

/**
 * Times the root of the number of patterns, this is the wave's horizon. Looking further ahead takes
 * two to ten times as long and avoids few dead ends; looking less far runs into many more.
 */
const HORIZON = 2.5;

/** Redoing an area may meet one dead end for this many slots, and one more. Then it gives up. */
const SLOTS_PER_REPAIR = 100;

/** Gives a factor for each pattern's weight, at the slot whose top left is the given cell. */
export type Lean = (cell: number) => Float64Array;

/** A slot, and the set of patterns that it is limited to. */
export type Limit = [slot: number, set: Int32Array];

export interface Failure {
  slot: number;
  /** Whether there is certainly no solution, rather than none within the budget. */
  proven: boolean;
  steps: number;
}

/** What is to be solved. */
export interface Puzzle {
  model: Model;
  lattice: Lattice;
  wave: Wave;
}

export interface Search extends Puzzle {
  random: Random;
  leans: readonly Lean[];
  /** Hears of each slot that changes. */
  onChange?: (slot: number) => void;
}

/** Decides the slots of a wave one by one, and repairs the dead ends that this runs into. */
export class Solver {
  readonly #search: Search;
  readonly #agenda: Agenda;
  /** The domains before the first decision, to which a reopened slot returns. */
  readonly #start: Int32Array;
  /** The patterns on offer at one slot, and their weights. */
  readonly #offered: Int32Array;
  readonly #odds: Float64Array;

  constructor(search: Search) {
    const { model, lattice, wave, random, onChange } = this.#search = search;
    wave.horizon = Math.ceil(HORIZON * Math.sqrt(model.weights.length));
    const agenda = this.#agenda = new Agenda(lattice, new Entropies(model.weights, wave), random);
    this.#start = wave.domains.slice();
    this.#offered = new Int32Array(model.weights.length);
    this.#odds = new Float64Array(model.weights.length);
    wave.onChange = (slot: number): void => {
      agenda.update(slot);
      onChange?.(slot);
    };
    for (let slot = 0; onChange && slot < lattice.count; slot++) onChange(slot);
  }

  /** Decides every slot, or says where it could not. */
  solve(): Failure | undefined {
    const { lattice, wave } = this.#search, agenda = this.#agenda;
    const repairs = new Repairs(this.#search);
    // Until a guess stands, whatever the wave has ruled out is ruled out in every solution.
    let hasGuessed = false;
    for (let steps = 1; agenda.undecided > 0; steps++) {
      const slot = agenda.first(), pattern = this.#draw(slot);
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
  redo(slots: readonly number[], limits: Limit[], favourites?: ArrayLike<number>): boolean {
    const { wave } = this.#search;
    if (!this.#reopenWithin(slots, limits)) return false;
    for (const slot of favourites ? slots : []) {
      const pattern = favourites![slot];
      if (wave.counts[slot] > 1 && wave.allows(slot, pattern)) this.#try(slot, pattern);
    }
    for (let repairs = 0; this.#agenda.undecided > 0;) {
      const slot = this.#agenda.first(), pattern = this.#draw(slot);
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
    const { lattice } = this.#search;
    return lattice.slotsIn(boxAround(pointOf(lattice, slot), radius));
  }

  #reopenWithin(slots: readonly number[], limits: Limit[]): boolean {
    const { wave } = this.#search;
    wave.reopen(slots, this.#start);
    for (const [slot, set] of limits) wave.keep(slot, set);
    return wave.settle();
  }

  #try(slot: number, pattern: number): boolean {
    this.#search.wave.choose(slot, pattern);
    return this.#search.wave.settle();
  }

  #ruleOut(slot: number, pattern: number): boolean {
    this.#search.wave.ban(slot, pattern);
    return this.#search.wave.settle();
  }

  /** One of the patterns that a slot may take, by weight. */
  #draw(slot: number): number {
    const { model: { weights }, wave: { domains, words }, lattice, leans, random } = this.#search;
    const offered = this.#offered, odds = this.#odds;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = domains[slot * words + word]; bits !== 0; bits &= bits - 1 | 0) {
        const pattern = offered[count] = word << 5 | lowestBit(bits);
        odds[count++] = weights[pattern];
      }
    }
    for (const lean of leans) {
      const factors = lean(lattice.cellOf(slot));
      for (let at = 0; at < count; at++) odds[at] *= factors[offered[at]];
    }
    for (let at = 1; at < count; at++) odds[at] += odds[at - 1];
    const mark = random.fraction() * odds[count - 1];
    let at = 0;
    while (at < count - 1 && odds[at] <= mark) at++;
    return offered[at];
  }
}

// The search. It repeats these until every slot is decided:
//
//     pick a slot ─▶ draw a pattern ─▶ propagate ─▶ it fits: go on
//                                          │
//                          it does not: undo, and rule that pattern out
//                                          │
//                          nothing else fits either: a dead end, so reopen the slots round it
//
// slot-queue.ts picks, and wave.ts propagates and undoes. A retry strategy, at the end of this
// file, says which slots to reopen and when to give up. The same loop solves a whole map, a box
// that is solved again, and a hole in an endless map.
import { clamp, lowestBit } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import { boxAround } from "../../grid/box.ts";
import { pointOf } from "../../grid/grid.ts";
import { Balance, type MixLimits } from "./balance.ts";
import { Snapshot } from "./domains.ts";
import { layDraft } from "./draft.ts";
import { zeros } from "./pool.ts";
import type { SlotGrid } from "./slot-grid.ts";
import { rings, SlotQueue, SQUARE } from "./slot-queue.ts";
import type { Restriction, Wave } from "./wave.ts";

/**
 * A factor for each pattern's weight, at the slot whose top left is `cell`. Whatever guides a map
 * without binding it, such as a shape or a share, does so through one of these.
 */
export type WeightBias = (cell: number) => Float64Array;

interface SolverOptions {
  random: Random;
  weightBiases: readonly WeightBias[];
  mixLimits: MixLimits;
  /** 1 for each slot that the feedback is not to count. */
  uncounted?: Uint8Array;
  /** Hears of each slot that changes. */
  onChange?: (slot: number) => void;
}

/** Some slots to decide, and the decided ones that touch them. */
export interface Hole {
  inside: number[];
  rim: number[];
}

/** Where a search gave up. */
export interface DeadEnd {
  slot: number;
  steps: number;
  /** Whether there is certainly no solution, rather than none within the budget. */
  isProven: boolean;
}

/** What a search does about dead ends. */
interface RetryStrategy {
  /** Whether small repairs have failed, so that any legal pattern will do. */
  readonly isStruggling?: boolean;
  /** Whether the last slots to reopen are to be grown from the frontier, and not as a repair. */
  readonly regrows?: boolean;
  /** Hears that a pattern was placed at `slot`. It may ask for some slots to be reopened even so. */
  onProgress?(slot: number): readonly number[] | undefined;
  /** The slots to reopen for a dead end at `slot`; undefined to give up. */
  slotsToReopen(slot: number): readonly number[] | undefined;
}

export class Solver {
  /** Each edit of a finished map brings its own stream and biases. */
  random: Random;
  weightBiases: readonly WeightBias[];
  /** Whether draws heed the feedback. An edit that should change little turns it off. */
  isBalanced = true;
  readonly #queue: SlotQueue;
  readonly #balance: Balance;
  /** The domains before the first decision, to which a reopened slot returns. */
  readonly #start: Snapshot;
  /** The patterns on offer at one slot, and their weights. */
  readonly #offered: Int32Array;
  readonly #odds: Float64Array;

  constructor(readonly wave: Wave, options: SolverOptions) {
    const { random, weightBiases, mixLimits, uncounted, onChange } = options;
    this.random = random;
    const queue = this.#queue = new SlotQueue(wave);
    const balance = this.#balance = new Balance(wave, mixLimits);
    this.weightBiases = weightBiases;
    this.#start = new Snapshot(wave.domains, wave.words);
    this.#offered = zeros(Int32Array, wave.model.weights.length);
    this.#odds = zeros(Float64Array, wave.model.weights.length);
    wave.onChange = (slot: number, before: number, pattern: number): void => {
      queue.update(slot);
      onChange?.(slot);
      if (uncounted?.[slot]) return;
      if (before >= 0) balance.remove(before);
      if (pattern >= 0) balance.add(pattern);
    };
    for (let slot = 0; onChange && slot < wave.slots.count; slot++) onChange(slot);
  }

  /** Decides slots until none is left, or says where `retry` gave up. */
  #search(
    retry: RetryStrategy,
    restrictions: readonly Restriction[],
  ): Omit<DeadEnd, "isProven"> | undefined {
    const queue = this.#queue;
    for (let steps = 1; this.wave.undecided > 0; steps++) {
      const slot = queue.next(this.random);
      const pattern = this.#drawPattern(slot, !(retry.isStruggling && queue.isInRepair(slot)));
      let slots: readonly number[] | undefined;
      if (this.#place(slot, pattern)) {
        slots = retry.onProgress?.(slot);
        if (!slots) continue;
      } else {
        if (this.#ruleOut(slot, pattern)) continue;
        slots = retry.slotsToReopen(slot);
      }
      if (slots) queue.repair(slots, retry.regrows);
      if (!slots || !this.#reopen(slots, restrictions)) return { slot, steps };
    }
  }

  /** Decides every slot, those of a draft and then the anchors first, or says where it could not. */
  solve(
    anchors: readonly number[],
    draft?: ArrayLike<number>,
    patience: number = Infinity,
  ): DeadEnd | undefined {
    const { wave, random } = this, { width, height, count } = wave.slots;
    // Unless it has anchors, the map grows from somewhere in its first district.
    const x = random.below(Math.min(width, SQUARE)), y = random.below(Math.min(height, SQUARE));
    this.#queue.begin([y * width + x]);
    // A plan already keeps any one tile from flooding the map, and the order of a repair, fewest
    // patterns first, keeps the plan's roads whole.
    if (wave.model.source === "tileset" && !this.#balance.isActive) {
      this.#queue.repair(wave.slots.all());
    }
    for (let slot = 0; slot < count && wave.undecided < count; slot++) {
      if (wave.isDecided(slot)) this.#balance.add(wave.patternAt(slot));
    }
    const isDrafted = draft !== undefined && layDraft(wave, draft);
    for (const slot of anchors) {
      if (!wave.isDecided(slot)) this.#place(slot, this.#drawPattern(slot, false));
    }
    const hasGuessed = isDrafted || anchors.length > 0;
    const retry = new GrowingSquares(wave, this.#balance, hasGuessed, patience);
    const end = this.#search(retry, []);
    return end && { ...end, isProven: !retry.hasGuessed };
  }

  /**
   * Decides some slots of a finished wave afresh, within `restrictions`, and gives each its pattern
   * in `preferred` where that still fits. False if it cannot, which leaves the slots undecided.
   */
  solveAgain(
    slots: readonly number[],
    restrictions: readonly Restriction[],
    preferred: readonly number[],
    repairs: number = slots.length / SLOTS_PER_REPAIR,
  ): boolean {
    const { wave } = this;
    this.#queue.begin(slots.toReversed());
    if (!this.#reopen(slots, restrictions)) return false;
    // What a box becomes must not depend on what was solved before it.
    this.#balance.reset();
    preferred.forEach((pattern, index) => {
      const slot = slots[index];
      if (!wave.isDecided(slot) && wave.allows(slot, pattern)) this.#place(slot, pattern);
    });
    const retry = new SmallSquares(wave.slots, slots, { ...BOX_RETRIES, repairs });
    return !this.#search(retry, restrictions);
  }

  /** Decides a hole's slots from its rim inwards, whatever they held. False if it cannot. */
  fill({ inside, rim }: Hole): boolean {
    const { wave } = this;
    this.#queue.begin(inside.slice(), rings(wave.slots, this.random));
    wave.clear(inside, rim, this.#start);
    this.#balance.reset();
    for (const slot of rim) this.#queue.update(slot);
    return !this.#search(new SmallSquares(wave.slots, inside, HOLE_RETRIES), []);
  }

  /** Whether a slot could take some pattern of a set before the first decision. */
  couldTake([slot, set]: Restriction): boolean {
    const { sets, starts } = this.#start;
    return set.some((bits, word) => (bits & sets[starts[slot] + word]) !== 0);
  }

  #place(slot: number, pattern: number): boolean {
    this.wave.choose(slot, pattern);
    return this.wave.propagate();
  }

  #ruleOut(slot: number, pattern: number): boolean {
    this.wave.ban(slot, pattern);
    return this.wave.propagate();
  }

  /** Takes back the decisions in some slots. False if the restrictions cannot then hold. */
  #reopen(slots: readonly number[], restrictions: readonly Restriction[]): boolean {
    const { wave } = this;
    wave.reopen(slots, this.#start);
    for (const [slot, set] of restrictions) wave.restrict(slot, set);
    return wave.propagate();
  }

  /** One of the patterns that a slot may take, by its weight times the feedback and every bias. */
  #drawPattern(slot: number, mayBalance: boolean): number {
    const count = this.#offer(slot);
    if (mayBalance && this.isBalanced && this.#balance.isActive) {
      this.#balance.apply(slot, this.#offered, this.#odds, count);
    }
    for (const weightBias of this.weightBiases) {
      this.#applyBias(count, weightBias(this.wave.slots.cellOf(slot)));
    }
    const total = accumulate(this.#odds, count);
    return this.#offered[firstAbove(this.#odds, count, this.random.fraction() * total)];
  }

  #applyBias(count: number, factors: Float64Array): void {
    const offered = this.#offered, odds = this.#odds;
    for (let at = 0; at < count; at++) odds[at] *= factors[offered[at]];
  }

  /** Lists a slot's patterns with their weights, and counts them. */
  #offer(slot: number): number {
    const { model: { weights }, domains, words } = this.wave;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = domains[slot * words + word]; bits !== 0; bits &= bits - 1 | 0) {
        const pattern = this.#offered[count] = word << 5 | lowestBit(bits);
        this.#odds[count++] = weights[pattern];
      }
    }
    return count;
  }
}

// Each loop of a draw has a function to itself. V8 compiles a long loop while it runs, and throws
// that code away on every call if something that has never run comes after the loop.

/** Turns the first `count` odds into running totals, and returns the last. */
function accumulate(odds: Float64Array, count: number): number {
  let total = 0;
  for (let at = 0; at < count; at++) odds[at] = total += odds[at];
  return total;
}

/** The first of `count` running totals that is above a mark, or else the last. */
function firstAbove(totals: Float64Array, count: number, mark: number): number {
  let at = 0;
  while (at < count - 1 && totals[at] <= mark) at++;
  return at;
}

const FIRST_RADIUS = 3;
const GROWTH = 1.5;
/**
 * On a small map a large square is almost a fresh start, which helps. On a large one it is a gap
 * with a long rim to match, so more tries go before each larger size.
 */
const LARGE_RADIUS = 18, LARGE_TRIES = 4, LARGE_MAP = 128;
/**
 * Fewest patterns first, the order of a repair, draws a sample's lines out long and straight. On a
 * map that is large or wraps, that spoils the mix and leads to more dead ends. So there, squares
 * from this radius up are grown afresh, until they add up to so many times the map. A small map
 * stops sooner: for it, so large a square is nearly a fresh start, with its seams to close again.
 */
const REGROWN_RADIUS = 12, REGROWTHS = { large: 4, small: 2 };
/**
 * In open ground of one terrain there may be no way to begin its shore, so it floods the map whatever
 * the feedback asks. The square round a flood is grown afresh, until all that was reopened adds up to
 * so many times the map. A map of fewer slots is better solved again whole, and a side view has
 * its terrains in layers.
 */
const FLOOD_RADIUS = 24, FLOOD_REFILLS = 6, LEAST_FLOODED = 64 * 64;
/** The steps between two looks for a flood. */
const FLOOD_CHECK = 32;

// A search gives up once it has reopened a budget of slots without coming nearer to done than ever
// before. The budget is REFILLS times the map, kept between two amounts of work, plus SURE_REFILLS
// times the map. That last part stops growing at 512²: a dead end that no square of that size mends
// is there to stay.
const REFILLS = 400, SURE_REFILLS = 12, LARGEST_REFILL = 512 * 512;
const LEAST_WORK = 3_000_000, MOST_WORK = 36_000_000;
/** A large map meets more dead ends, so each decided slot adds this to a search's patience. */
const PATIENCE_PER_SLOT = 100;

interface Repair {
  radius: number;
  /** The repair has worked once fewer slots than this are undecided. */
  goal: number;
}

/**
 * The retry strategy for a whole map. A repair that has not worked is not made again: one of the
 * next size takes its place, so the radii run 3, 5, 3, 8, 3, 5, 3, 12, … and each scale gets about as
 * much time. A repair that works is forgotten, so that the ordinary dead ends met while
 * refilling a large square do not make the next square larger.
 */
class GrowingSquares implements RetryStrategy {
  isStruggling = false;
  regrows = false;
  /** The repairs that have yet to work, largest first. */
  readonly #unfinished: Repair[] = [];
  readonly #longestSide: number;
  /** The work of filling a slot, which grows with the words of its domain. */
  readonly #cost: number;
  readonly #budget: number;
  /** The slots reopened for dead ends since the search last came nearer to done. */
  #spent = 0;
  #spentInAll = 0;
  /** Once this much is spent, the larger repairs are drawn without feedback. */
  readonly #feedbackLimit: number;
  /** How many more slots may be grown afresh. */
  #regrowable: number;
  /** How many more slots may be reopened, for any reason, before floods are left alone. */
  #floodBudget: number;
  #stepsToFloodCheck = FLOOD_CHECK;
  #fewestUndecided = Infinity;

  /** Until a guess stands, whatever the wave has ruled out is ruled out in every solution. */
  constructor(
    readonly wave: Wave,
    readonly balance: Balance,
    public hasGuessed: boolean,
    readonly patience: number,
  ) {
    const { slots, words } = wave;
    this.#longestSide = Math.max(slots.width, slots.height);
    const isLarge = this.#longestSide > LARGE_MAP;
    const mayRegrow = wave.model.source === "sample" && (isLarge || slots.wraps);
    this.#regrowable = mayRegrow ? REGROWTHS[isLarge ? "large" : "small"] * slots.count : 0;
    const mayFlood = wave.model.source === "sample" && !wave.model.rows &&
      slots.count > LEAST_FLOODED;
    this.#floodBudget = mayFlood ? FLOOD_REFILLS * slots.count : 0;
    // A sample's repairs can stall under feedback. A tileset's seldom do.
    this.#feedbackLimit = wave.model.source === "tileset" ? slots.count : 0;
    const cost = this.#cost = 2 + words;
    this.#budget = clamp(REFILLS * slots.count, LEAST_WORK / cost, MOST_WORK / cost) +
      SURE_REFILLS * Math.min(slots.count, LARGEST_REFILL);
  }

  onProgress(slot: number): number[] | undefined {
    const repairs = this.#unfinished, { undecided } = this.wave;
    this.hasGuessed = true;
    while (repairs.length > 0 && undecided < repairs[repairs.length - 1].goal) repairs.pop();
    if (undecided < this.#fewestUndecided) {
      this.#fewestUndecided = undecided;
      this.#spent = 0;
    }
    return this.#floodBudget > 0 && --this.#stepsToFloodCheck === 0
      ? this.#floodAt(slot)
      : undefined;
  }

  #floodAt(slot: number): number[] | undefined {
    this.#stepsToFloodCheck = FLOOD_CHECK;
    if (!this.balance.isFlooded()) return undefined;
    const square = squareAround(this.wave.slots, slot, FLOOD_RADIUS);
    this.#floodBudget -= square.length;
    this.regrows = true;
    this.isStruggling = false;
    return square;
  }

  slotsToReopen(slot: number): number[] | undefined {
    const radius = this.#nextRadius(), square = squareAround(this.wave.slots, slot, radius);
    this.regrows = radius >= REGROWN_RADIUS && square.length <= this.#regrowable;
    if (this.regrows) this.#regrowable -= square.length;
    this.isStruggling = radius > FIRST_RADIUS && !this.regrows &&
      this.#spent >= this.#feedbackLimit;
    this.#spent += square.length;
    this.#spentInAll += square.length;
    this.#floodBudget -= square.length;
    if (!this.hasGuessed || this.#isOverBudget()) return undefined;
    this.hasGuessed = square.length < this.wave.slots.count;
    return square;
  }

  #isOverBudget(): boolean {
    const { slots, undecided } = this.wave;
    const allowed = this.patience + PATIENCE_PER_SLOT * (slots.count - undecided);
    return this.#spent > this.#budget || this.#spentInAll * this.#cost > allowed;
  }

  #nextRadius(): number {
    const repairs = this.#unfinished;
    let radius = FIRST_RADIUS;
    while (repairs.at(-this.#triesAt(radius))?.radius === radius) {
      repairs.length -= this.#triesAt(radius);
      radius = Math.ceil(radius * GROWTH);
    }
    if (radius < this.#longestSide) {
      repairs.push({ radius, goal: this.wave.undecided - radius * radius });
    }
    return radius;
  }

  /** How many repairs of one size may be unfinished before the next size is tried. */
  #triesAt(radius: number): number {
    return radius >= LARGE_RADIUS && this.#longestSide > LARGE_MAP ? LARGE_TRIES : 1;
  }
}

/** Unless told otherwise, a box may meet one dead end for this many slots, and one more. */
const SLOTS_PER_REPAIR = 100;

interface Retries {
  /** How many dead ends may be met, and one more. */
  repairs: number;
  /** The radii of the squares, which are taken in turn. */
  radii: readonly number[];
  regrows: boolean;
}

const BOX_RETRIES = { radii: [4, 5, 6, 3], regrows: false };
/** These squares are wide enough to join a dead end to what is left of the hole. */
const HOLE_RETRIES = { repairs: 30, radii: [6, 7, 8, 9, 10, 5], regrows: true };

/** The retry strategy for part of a map. It stays inside, and soon gives up: the old part will do. */
class SmallSquares implements RetryStrategy {
  readonly regrows: boolean;
  #repairs = 0;

  constructor(
    readonly grid: SlotGrid,
    readonly part: readonly number[],
    readonly retries: Retries,
  ) {
    this.regrows = retries.regrows;
  }

  slotsToReopen(slot: number): number[] | undefined {
    const { repairs, radii } = this.retries;
    if (this.#repairs > repairs) return undefined;
    const square = new Set(squareAround(this.grid, slot, radii[this.#repairs++ % radii.length]));
    return this.part.filter((slot) => square.has(slot));
  }
}

function squareAround(grid: SlotGrid, slot: number, radius: number): number[] {
  return grid.slotsIn(boxAround(pointOf(grid, slot), radius));
}
